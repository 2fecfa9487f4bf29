// A slow, plain rasterizer in double precision. It knows nothing of vertexkit or of either API.
import { HEIGHT, type KnownPixel, WIDTH } from './stills.ts';

/** Turns a point's interpolated numbers into red, green and blue from 0 to 1. NaN marks a colour as unknown. */
export type Shade = (point: readonly number[]) => readonly number[];

interface Triangle {
  readonly corners: readonly (readonly number[])[];
  readonly shade: Shade;
  /** For each corner, the coefficients of x, y and 1 that give its weight over clip-space w. */
  readonly edges: readonly (readonly number[])[];
}

/** Every third pixel of every third row is looked at. */
const STEP = 3;
const COLUMNS = Math.ceil(WIDTH / STEP);
const ROWS = Math.ceil(HEIGHT / STEP);
/** Where a pixel is sampled, on both axes: at the places of 4× MSAA, and a little outside. */
const OFFSETS = [-0.125, 0.125, 0.375, 0.625, 0.875, 1.125];
const SAMPLES = OFFSETS.length ** 2;
/** A pixel is known if its samples are within this many levels of each other, so that no edge runs through it. */
const MAX_SPREAD = 6;

const cross = (a: readonly number[], b: readonly number[]) => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];
export const dot = (a: readonly number[], b: readonly number[]): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const subtract = (a: readonly number[], b: ArrayLike<number>): number[] => [0, 1, 2].map((i) => a[i] - b[i]);
export const normalize = (a: readonly number[]): number[] => a.map((value) => value / Math.hypot(...a));
export const triple = (values: ArrayLike<number>, index: number): number[] =>
  [0, 1, 2].map((i) => values[index * 3 + i]);

/** The unit normal of a triangle, on the side from which it winds anticlockwise. */
export const faceNormal = ([a, b, c]: readonly (readonly number[])[]): number[] =>
  normalize(cross(subtract(b, a), subtract(c, a)));

/** The cells from `low` to `high` pixels whose samples may be touched. */
function cellRange(low: number, high: number, cells: number): [number, number] {
  return [Math.max(Math.ceil((low - 1.125) / STEP), 0), Math.min(Math.floor((high + 0.125) / STEP), cells - 1)];
}

const sampleX = (column: number, sample: number) => column * STEP + OFFSETS[sample % OFFSETS.length];
const sampleY = (row: number, sample: number) => row * STEP + OFFSETS[Math.floor(sample / OFFSETS.length)];

/** Collects triangles, and tells which pixels have one colour throughout. */
export class Reference {
  private readonly depths = new Float64Array(COLUMNS * ROWS * SAMPLES).fill(1);
  private readonly nearest = new Array<Triangle | undefined>(COLUMNS * ROWS * SAMPLES);

  constructor(private readonly background: readonly number[]) {}

  /** Each corner is a position, then any numbers to interpolate. At equal depth, the later triangle wins. */
  add(viewProjection: ArrayLike<number>, corners: Triangle['corners'], shade: Shade): void {
    const m = viewProjection;
    const clip = corners.map(([x, y, z]) =>
      [0, 1, 2, 3].map((i) => m[i] * x + m[4 + i] * y + m[8 + i] * z + m[12 + i]),
    );
    // Pixels times w: in these coordinates a triangle that passes behind the eye needs no clipping.
    const [a, b, c] = clip.map(([x, y, , w]) => [((w + x) * WIDTH) / 2, ((w - y) * HEIGHT) / 2, w]);
    const bounds = (axis: number, cells: number) => {
      const values = [a, b, c].map((corner) => corner[axis] / corner[2]);
      return Math.min(a[2], b[2], c[2]) > 0
        ? cellRange(Math.min(...values), Math.max(...values), cells)
        : [0, cells - 1];
    };
    const [left, right] = bounds(0, COLUMNS);
    const [top, bottom] = bounds(1, ROWS);
    const volume = dot(a, cross(b, c));
    if (left > right || top > bottom || !volume) return;
    const edges = [cross(b, c), cross(c, a), cross(a, b)].map((edge) => edge.map((value) => value / volume));
    const triangle = { corners, shade, edges };
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) this.cover(triangle, clip, column, row);
    }
  }

  /** Adds an indexed mesh. `corner` gives the numbers of one vertex. */
  addMesh(
    viewProjection: ArrayLike<number>,
    indices: ArrayLike<number>,
    corner: (vertex: number) => number[],
    shade: Shade,
  ): void {
    for (let i = 0; i < indices.length / 3; i++) this.add(viewProjection, triple(indices, i).map(corner), shade);
  }

  /** `rounding` is how many levels the GPU's arithmetic and formats may move a colour. */
  knownPixels(rounding = 2): KnownPixel[] {
    const known: KnownPixel[] = [];
    for (let row = 0; row < ROWS; row++) {
      for (let column = 0; column < COLUMNS; column++) {
        const colors = Array.from({ length: SAMPLES }, (_, sample) => this.colorOf(column, row, sample));
        const low = [0, 1, 2].map((i) => Math.min(...colors.map((color) => color[i])));
        const high = [0, 1, 2].map((i) => Math.max(...colors.map((color) => color[i])));
        const spread = Math.max(...subtract(high, low));
        const color = low.map((value, i) => (value + high[i]) / 2);
        if (spread <= MAX_SPREAD)
          known.push({ x: column * STEP, y: row * STEP, color, tolerance: rounding + spread / 2 });
      }
    }
    return known;
  }

  private cover(triangle: Triangle, clip: number[][], column: number, row: number): void {
    const [a, b, c] = triangle.edges;
    for (let sample = 0; sample < SAMPLES; sample++) {
      const x = sampleX(column, sample);
      const y = sampleY(row, sample);
      const first = a[0] * x + a[1] * y + a[2];
      const second = b[0] * x + b[1] * y + b[2];
      const third = c[0] * x + c[1] * y + c[2];
      const depth = first * clip[0][2] + second * clip[1][2] + third * clip[2][2];
      const at = (row * COLUMNS + column) * SAMPLES + sample;
      if (first < 0 || second < 0 || third < 0 || depth < 0 || depth > this.depths[at]) continue;
      this.depths[at] = depth;
      this.nearest[at] = triangle;
    }
  }

  private colorOf(column: number, row: number, sample: number): number[] {
    const triangle = this.nearest[(row * COLUMNS + column) * SAMPLES + sample];
    let color = this.background;
    if (triangle) {
      const [a, b, c] = triangle.corners;
      const [first, second, third] = triangle.edges.map((edge) =>
        dot(edge, [sampleX(column, sample), sampleY(row, sample), 1]),
      );
      color = triangle.shade(a.map((_, i) => (first * a[i] + second * b[i] + third * c[i]) / (first + second + third)));
    }
    return color.map((channel) => Math.min(Math.max(channel, 0), 1) * 255);
  }
}
