import { checkNumbers } from '../../checks.ts';
import { fail } from '../../errors.ts';
import { checkPrimitive, placeOf } from './checks.ts';
import { morphsOf, readColumn } from './columns.ts';
import type { GltfPrimitive } from './types.ts';
import { usedVertices } from './used-vertices.ts';

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** The vertices that a primitive draws, and their matrix. */
interface Placed {
  readonly primitive: GltfPrimitive;
  readonly used: Uint32Array | undefined;
  readonly matrix: readonly number[];
}

function place(primitive: GltfPrimitive, matrix: readonly number[]): Placed {
  return { primitive, matrix, used: usedVertices(primitive.select(['position']), primitive.vertexCount) };
}

/** An attribute of three components, times the matrix. `w` is 1 for points, and 0 for differences. */
function transformed({ primitive, used, matrix }: Placed, name: string, w: 0 | 1): Float64Array {
  const { values, size } = readColumn(primitive, name, used);
  if (size !== 3 || !values.every(Number.isFinite)) {
    fail('invalid-accessor', `${placeOf(primitive)}.${name}`, 'needs three finite numbers for each vertex.');
  }
  for (let at = 0; at < values.length; at += 3) {
    const [x, y, z] = [values[at], values[at + 1], values[at + 2]];
    for (let row = 0; row < 3; row++) {
      values[at + row] = matrix[row] * x + matrix[4 + row] * y + matrix[8 + row] * z + matrix[12 + row] * w;
    }
  }
  return values;
}

/** How far the morph targets together can move each vertex. */
function reachOfMorphs(placed: Placed, vertexCount: number): Float64Array {
  const reach = new Float64Array(vertexCount);
  for (const { name } of morphsOf(placed.primitive, 'position')) {
    const moves = transformed(placed, name, 0);
    for (let at = 0; at < moves.length; at += 3) reach[at / 3] += Math.hypot(moves[at], moves[at + 1], moves[at + 2]);
  }
  return reach;
}

function middleOfBox(primitives: readonly GltfPrimitive[], matrix: readonly number[]): number[] {
  const lows = [Infinity, Infinity, Infinity];
  const highs = [-Infinity, -Infinity, -Infinity];
  for (const primitive of primitives) {
    const points = transformed(place(primitive, matrix), 'position', 1);
    for (let at = 0; at < points.length; at++) {
      lows[at % 3] = Math.min(lows[at % 3], points[at]);
      highs[at % 3] = Math.max(highs[at % 3], points[at]);
    }
  }
  return lows.map((low, axis) => (low <= highs[axis] ? (low + highs[axis]) / 2 : 0));
}

/**
 * A sphere for a culler, around these primitives after a column-major 4 × 4 `matrix`. It holds them at any morph weights
 * from -1 to 1. Skins and the file's own instances are not applied.
 */
export function measureGltfSphere(
  primitives: readonly GltfPrimitive[],
  matrix: ArrayLike<number> = IDENTITY,
): [x: number, y: number, z: number, radius: number] {
  if (!Array.isArray(primitives)) fail('invalid-argument', 'primitives', 'give an array of those from readGltf.');
  const checked = checkNumbers('matrix', matrix, 16);
  if (!checked.every(Number.isFinite)) fail('invalid-argument', 'matrix', 'give finite numbers.');
  const [x, y, z] = middleOfBox(primitives.map(checkPrimitive), checked);
  let radius = 0;
  // Each is read again, since all together could need any amount of memory.
  for (const primitive of primitives) {
    const placed = place(primitive, checked);
    const points = transformed(placed, 'position', 1);
    reachOfMorphs(placed, points.length / 3).forEach((reach, vertex) => {
      const at = vertex * 3;
      radius = Math.max(radius, Math.hypot(points[at] - x, points[at + 1] - y, points[at + 2] - z) + reach);
    });
  }
  return [x, y, z, radius];
}
