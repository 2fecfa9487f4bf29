import {
  type Attribute,
  type Binding,
  createView,
  formatInfo,
  type Layout,
  type Topology,
  type View,
} from '@vertexkit/core';
import type { GltfGeometry } from '@vertexkit/core/gltf';

/** A layout with bytes to draw: a primitive of a file, or sample data. */
export interface MeshData extends GltfGeometry {
  readonly constants: Readonly<Record<string, number[]>>;
  readonly topology: Topology;
  /** Indices to draw, or vertices if it has none. */
  readonly count: number;
  readonly vertexCount: number;
  readonly instanceCount: number;
}

export interface BoundAttribute extends Attribute {
  readonly binding: Binding;
}

export const attributesOf = (layout: Layout): BoundAttribute[] =>
  layout.bindings.flatMap((binding) => binding.attributes.map((attribute) => ({ ...attribute, binding })));

export function viewOf({ layout, ranges }: GltfGeometry, binding: Binding): View {
  const { data, offset, size } = ranges[binding.name];
  return createView(layout, binding.name, data.subarray(offset, offset + size));
}

/** The element of a binding that one run of the vertex shader reads. */
export function elementOf({ stride, divisor }: Binding, vertex: number, instance: number): number {
  if (!stride) return 0;
  return divisor ? Math.floor(instance / divisor) : vertex;
}

export type Role = 'position' | 'normal' | 'color' | 'uv' | 'matrix' | 'translation' | 'rotation' | 'scale';
export type Roles = Partial<Record<Role, BoundAttribute>>;

/** Guesses from names and shapes what attributes are for, to fill them with sense and to draw them. */
export function rolesOf(layout: Layout): Roles {
  let free = attributesOf(layout);
  function take(name: RegExp, stepMode: string | undefined, least: number, columns = 1) {
    const found = free.find((attribute) => {
      const info = formatInfo(attribute.format);
      const fits = info.columns === columns && info.components >= least;
      return (
        fits && name.test(attribute.name) && (stepMode ?? attribute.binding.stepMode) === attribute.binding.stepMode
      );
    });
    free = free.filter((attribute) => attribute !== found);
    return found;
  }
  return {
    position: take(/^(?!morph).*pos/i, 'vertex', 2) ?? take(/^/, 'vertex', 2),
    normal: take(/^(?!morph).*norm/i, 'vertex', 3),
    color: take(/^(?!morph).*(colou?r|tint)/i, undefined, 3),
    uv: take(/uv|texcoord/i, 'vertex', 2),
    matrix: take(/^/, 'instance', 3, 4),
    translation: take(/translation|offset|pos|origin/i, 'instance', 2),
    rotation: take(/rotation/i, 'instance', 4),
    scale: take(/scale/i, 'instance', 3),
  };
}
