// Ranges of a mesh's values, to frame and colour its picture.
import { formatInfo } from '@vertexkit/core';
import { mat4, vec3 } from 'wgpu-matrix';
import { type BoundAttribute, elementOf, type MeshData, type Roles, viewOf } from './mesh-data.ts';

class Box {
  readonly low = [Infinity, Infinity, Infinity];
  readonly high = [-Infinity, -Infinity, -Infinity];

  /** Leaves out what is not finite, which overlapping attributes and damaged files can hold. */
  add(axis: number, value: number): void {
    if (!Number.isFinite(value)) return;
    this.low[axis] = Math.min(this.low[axis], value);
    this.high[axis] = Math.max(this.high[axis], value);
  }
}

/** The range of the three components that the picture's shaders take from an attribute. */
export function rangeOf(mesh: MeshData, { name, format, binding }: BoundAttribute): Box {
  const { columns, components } = formatInfo(format);
  const values = viewOf(mesh, binding).getColumn(name);
  const box = new Box();
  for (let at = 0; at < values.length; at += columns * components) {
    for (let axis = 0; axis < 3; axis++) {
      box.add(axis, components < 2 ? values[at] : axis < components ? values[at + axis] : 0);
    }
  }
  return box;
}

/** A sphere around all instances. */
export function boundsOf(mesh: MeshData, roles: Roles & { position: BoundAttribute }) {
  const { low, high } = rangeOf(mesh, roles.position);
  const [matrix, scale, rotation, translation] = [roles.matrix, roles.scale, roles.rotation, roles.translation].map(
    (attribute) => {
      if (!attribute) return undefined;
      const view = viewOf(mesh, attribute.binding);
      return (instance: number) => view.get(attribute.name, elementOf(attribute.binding, 0, instance));
    },
  );
  const rows = roles.matrix ? formatInfo(roles.matrix.format).components : 4;
  const box = new Box();
  const [point, transform] = [vec3.create(), mat4.identity()];
  for (let instance = 0; instance < mesh.instanceCount; instance++) {
    const [cells, factors, turn, shift] = [matrix, scale, rotation, translation].map((read) => read?.(instance));
    for (let cell = 0; cells && cell < 12; cell++) {
      const [column, row] = [Math.floor(cell / 3), cell % 3];
      transform[column * 4 + row] = cells[column * rows + row];
    }
    for (let corner = 0; corner < 8; corner++) {
      for (let axis = 0; axis < 3; axis++) point[axis] = ((corner >> axis) & 1 ? high : low)[axis];
      if (factors) vec3.multiply(point, factors, point);
      if (turn) vec3.transformQuat(point, turn, point);
      vec3.transformMat4(point, transform, point);
      for (let axis = 0; axis < 3; axis++) box.add(axis, point[axis] + (shift?.[axis] ?? 0));
    }
  }
  return { center: [...vec3.midpoint(box.low, box.high)], radius: vec3.distance(box.low, box.high) / 2 };
}
