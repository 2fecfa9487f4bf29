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

/** A triangle that comes near a pixel, and how near to the eye it gets there. */
interface Contact {
  readonly triangle: Triangle;
  readonly depth: number;
}

/** Every third pixel of every third row is looked at. */
const STEP = 3;
const COLUMNS = Math.ceil(WIDTH / STEP);
const ROWS = Math.ceil(HEIGHT / STEP);
/** Where a pixel is sampled, on both axes: at the places of 4× MSAA, and a little outside. */
const OFFSETS = [-0.125, 0.125, 0.375, 0.625, 0.875, 1.125];
const SAMPLES = OFFSETS.length ** 2;
/** A triangle this close to a sample touches the pixel. No sliver fits between the samples at that reach. */
const REACH = 0.18;
/** Fragments are shaded in the middle of a pixel, give or take the GPU's snapping of vertices to a grid. */
const MIDDLES = [
  [0.44, 0.44],
  [0.56, 0.44],
  [0.44, 0.56],
  [0.56, 0.56],
];
/** A pixel is known if all that may show in it is within this many levels. */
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

function shadeAt({ corners: [a, b, c], edges, shade }: Triangle, x: number, y: number): readonly number[] {
  const [first, second, third] = edges.map((edge) => dot(edge, [x, y, 1]));
  return shade(a.map((_, i) => (first * a[i] + second * b[i] + third * c[i]) / (first + second + third)));
}

/** Collects triangles, and tells which pixels have one colour throughout. */
export class Reference {
  private readonly depths = new Float64Array(COLUMNS * ROWS * SAMPLES).fill(1);
  private readonly contacts = Array.from({ length: COLUMNS * ROWS }, (): Contact[] => []);

  constructor(private readonly background: readonly number[]) {}

  /** Each corner is a position, then any numbers to interpolate. */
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
        const colors = this.possibleColors(column, row);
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
    const [reachA, reachB, reachC] = triangle.edges.map(([x, y]) => -REACH * Math.hypot(x, y));
    const slope = Math.hypot(
      ...[0, 1].map((axis) => a[axis] * clip[0][2] + b[axis] * clip[1][2] + c[axis] * clip[2][2]),
    );
    const cell = row * COLUMNS + column;
    let contact = Infinity;
    for (let sample = 0; sample < SAMPLES; sample++) {
      const x = column * STEP + OFFSETS[sample % OFFSETS.length];
      const y = row * STEP + OFFSETS[Math.floor(sample / OFFSETS.length)];
      const first = a[0] * x + a[1] * y + a[2];
      const second = b[0] * x + b[1] * y + b[2];
      const third = c[0] * x + c[1] * y + c[2];
      if (first < reachA || second < reachB || third < reachC) continue;
      const depth = first * clip[0][2] + second * clip[1][2] + third * clip[2][2];
      // Hidden triangles that are steep leak through on SwiftShader, as if depth were taken up to a pixel away.
      contact = Math.min(contact, depth - slope);
      const at = cell * SAMPLES + sample;
      if (first >= 0 && second >= 0 && third >= 0 && depth >= 0) this.depths[at] = Math.min(this.depths[at], depth);
    }
    if (contact < 1) this.contacts[cell].push({ triangle, depth: contact });
  }

  /** The colours of all that touches a pixel and is not wholly hidden there. */
  private possibleColors(column: number, row: number): number[][] {
    const cell = row * COLUMNS + column;
    const farthest = Math.max(...this.depths.subarray(cell * SAMPLES, (cell + 1) * SAMPLES));
    const colors = farthest === 1 ? [this.background] : [];
    for (const { triangle, depth } of this.contacts[cell]) {
      if (depth <= farthest)
        for (const [x, y] of MIDDLES) colors.push(shadeAt(triangle, column * STEP + x, row * STEP + y));
    }
    return colors.map((color) => color.map((channel) => Math.min(Math.max(channel, 0), 1) * 255));
  }
}
