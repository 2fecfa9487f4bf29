import type { GLTF } from '@gltf-transform/core';
import type { GltfPrimitive } from '@vertexkit/core/gltf';
import { mat4d, vec3d } from 'wgpu-matrix';
import type { GltfFile } from '../../shared/gltf-files.ts';
import { readColumn } from '../../shared/models.ts';

/** A primitive with every place where its file draws it. */
export interface Part {
  readonly primitive: GltfPrimitive;
  readonly matrices: readonly Float64Array[];
}

const MAX_DRAWS = 10_000;

function compose({ translation, rotation, scale }: Pick<GLTF.INode, 'translation' | 'rotation' | 'scale'>) {
  const placed = mat4d.multiply(mat4d.translation(translation ?? [0, 0, 0]), mat4d.fromQuat(rotation ?? [0, 0, 0, 1]));
  return mat4d.scale(placed, scale ?? [1, 1, 1]);
}

/** The matrix of each node in the file's scene. */
function nodeMatrices({ nodes = [], scenes, scene = 0 }: GLTF.IGLTF): Map<number, Float64Array> {
  const matrices = new Map<number, Float64Array>();
  const pending = (scenes?.[scene]?.nodes ?? []).map((index) => ({ index, parent: mat4d.identity() }));
  for (const { index, parent } of pending) {
    const node = nodes[index];
    if (!node || matrices.has(index)) throw new Error(`node ${index} is missing, or is in the scene twice.`);
    const matrix = mat4d.multiply(parent, node.matrix ?? compose(node));
    matrices.set(index, matrix);
    for (const child of node.children ?? []) pending.push({ index: child, parent: matrix });
  }
  return matrices;
}

/** The file's own instances. The world's take the instance binding, so these become draws. */
function instanceMatrices(primitive: GltfPrimitive): Float64Array[] {
  const count = primitive.instanceCount;
  const [translation, rotation, scale] = ['instanceTranslation', 'instanceRotation', 'instanceScale'].map((name) => {
    if (!primitive.attributes.some((attribute) => attribute.name === name)) return undefined;
    const column = readColumn(primitive, name);
    const size = column.length / count;
    return (i: number) => [...column.subarray(i * size, (i + 1) * size)];
  });
  return Array.from({ length: count }, (_, i) =>
    compose({ translation: translation?.(i), rotation: rotation?.(i), scale: scale?.(i) }),
  );
}

function emptyBox() {
  const min = vec3d.create(Infinity, Infinity, Infinity);
  const max = vec3d.negate(min);
  function include(point: Float64Array) {
    vec3d.min(min, point, min);
    vec3d.max(max, point, max);
  }
  return { min, max, include };
}

/** The matrix that makes all the parts stand on the origin, about one unit high. */
function fitting(parts: readonly Part[]): Float64Array {
  const whole = emptyBox();
  for (const { primitive, matrices } of parts) {
    const own = emptyBox();
    const positions = readColumn(primitive, 'position');
    for (let i = 0; i < positions.length; i += 3) own.include(positions.subarray(i, i + 3));
    for (let corner = 0; corner < 8; corner++) {
      const point = [0, 1, 2].map((axis) => ((corner >> axis) & 1 ? own.max : own.min)[axis]);
      for (const matrix of matrices) whole.include(vec3d.transformMat4(point, matrix));
    }
  }
  const { min, max } = whole;
  const [width, height, depth] = vec3d.subtract(max, min);
  const size = Math.max(width * 1.2, height * 0.8, depth * 1.2);
  if (!(size > 0 && size < Infinity)) throw new Error('its positions have no size, or are not all numbers.');
  // Lifted a little, or a flat model would fight with the ground.
  return mat4d.translate(mat4d.uniformScaling(1 / size), [
    -min[0] - width / 2,
    size / 100 - min[1],
    -min[2] - depth / 2,
  ]);
}

/** Flattens a file's scene, in its rest pose. A file without one shows each of its meshes once. */
export function listParts({ document, primitives }: GltfFile): Part[] {
  const nodes = nodeMatrices(document.json);
  const placed = primitives
    .filter(({ attributes }) => attributes.some(({ name }) => name === 'position'))
    .map((primitive) => ({
      primitive,
      parents: nodes.size
        ? primitive.nodes.flatMap((node) => (nodes.has(node) ? [nodes.get(node)!] : []))
        : [mat4d.identity()],
    }))
    .filter(({ parents }) => parents.length);
  const draws = placed.reduce((sum, { primitive, parents }) => sum + primitive.instanceCount * parents.length, 0);
  if (!draws) throw new Error('its scene has no mesh with positions.');
  if (draws > MAX_DRAWS) throw new Error(`it has ${draws} parts, and this page takes ${MAX_DRAWS} at most.`);

  const parts = placed.map(({ primitive, parents }) => {
    const own = instanceMatrices(primitive);
    return { primitive, matrices: parents.flatMap((parent) => own.map((matrix) => mat4d.multiply(parent, matrix))) };
  });
  const fit = fitting(parts);
  for (const { matrices } of parts) for (const matrix of matrices) mat4d.multiply(fit, matrix, matrix);
  return parts;
}
