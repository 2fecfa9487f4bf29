import { vec3 } from 'wgpu-matrix';
import type { Model } from '../../shared/models.ts';

/** A model with a colour for each vertex. Alpha says how much the instance's tint applies. */
export interface Shape extends Model {
  readonly colors: Float64Array;
}

/** A radius, a height, and the colour of the band that ends there. */
type Ring = readonly [radius: number, y: number, color?: readonly number[]];

const tinted = (shade: number) => [shade, shade, shade, 1];
const WOOD = [0.42, 0.29, 0.2, 0];
const PLASTER = [0.98, 0.93, 0.82, 0];

/** Turns a profile about the y axis, in flat faces that darken towards their lower edge. */
function lathe(sides: number, ...rings: Ring[]): Shape {
  const [positions, normals, colors, indices]: number[][] = [[], [], [], []];
  const point = ([radius, y]: Ring, side: number) => {
    const angle = (2 * Math.PI * side) / sides;
    return [Math.sin(angle) * radius, y, Math.cos(angle) * radius];
  };
  rings.slice(1).forEach((upper, band) => {
    const lower = rings[band];
    const [red, green, blue, alpha] = upper[2] ?? tinted(1);
    for (let side = 0; side < sides; side++) {
      const face = [point(lower, side), point(lower, side + 1), point(upper, side + 1), point(upper, side)];
      const normal = vec3.normalize(vec3.cross(vec3.subtract(face[2], face[0]), vec3.subtract(face[3], face[1])));
      const first = positions.length / 3;
      for (const corner of upper[0] ? face : face.slice(0, 3)) {
        const shade = corner[1] < upper[1] ? 0.78 : 1;
        positions.push(...corner);
        normals.push(...normal);
        colors.push(red * shade, green * shade, blue * shade, alpha);
      }
      indices.push(first, first + 1, first + 2, ...(upper[0] ? [first, first + 2, first + 3] : []));
    }
  });
  return {
    positions: Float64Array.from(positions),
    normals: Float64Array.from(normals),
    colors: Float64Array.from(colors),
    indices: Uint16Array.from(indices),
  };
}

const allTinted = (model: Model): Shape => ({
  ...model,
  colors: new Float64Array((model.positions.length / 3) * 4).fill(1),
});

/** The files that `createShapes` takes, in order. */
export const MODELS = ['bunny-small', 'bunny', 'suzi', 'pmndrs'] as const;

/** Every mesh of the world. All but the water have height 1. */
export function createShapes(models: readonly Model[]) {
  const [rabbit, bunny, suzanne, logo] = models.map(allTinted);
  return {
    house: lathe(4, [0.5, 0], [0.5, 0.5, PLASTER], [0.66, 0.48], [0, 1]),
    pine: lathe(5, [0.06, 0], [0.06, 0.16, WOOD], [0.36, 0.15], [0.12, 0.55, tinted(0.85)], [0.26, 0.5], [0, 1]),
    tree: lathe(5, [0.06, 0], [0.06, 0.3, WOOD], [0.42, 0.5, tinted(0.8)], [0.32, 0.86], [0, 1]),
    rock: lathe(5, [0.8, 0], [0.55, 0.75], [0, 1]),
    rabbit,
    bunny,
    suzanne,
    logo,
    tile: lathe(6, [1, 0], [1, 1, tinted(0.8)], [0, 1]),
    water: lathe(6, [1, 0], [0, 0]),
  };
}

export type ShapeName = keyof ReturnType<typeof createShapes>;
