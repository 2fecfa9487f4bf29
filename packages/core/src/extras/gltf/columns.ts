// A primitive's attributes as numbers, and the check that another format can hold them.
import { fail } from '../../errors.ts';
import { type FormatInfo, formatInfo, isNormalized, isStoredAsFloat } from '../../layout/formats.ts';
import type { Attribute } from '../../layout/types.ts';
import { storedRange } from '../../pack/decode.ts';
import { createView } from '../../pack/view.ts';
import { placeOf } from './checks.ts';
import type { GltfAttribute, GltfPrimitive } from './types.ts';
import { bytesOf } from './used-vertices.ts';

/** Selecting a target takes time for each of the others, so their number has a limit. */
const MAX_TARGETS = 1024;
const LARGEST_HALF = 65_504;
/** Exporters leave unit vectors and weights a little over 1. */
const UNIT_SLACK = 0.001;

/** One attribute of many vertices. */
export interface Column {
  readonly values: Float64Array;
  /** Numbers for each vertex. */
  readonly size: number;
}

/** Reads the vertices that are `used`, or all. */
export function readColumn(primitive: GltfPrimitive, name: string, used?: Uint32Array): Column {
  const geometry = primitive.select([name]);
  const [binding] = geometry.layout.bindings;
  const { columns, components } = formatInfo(binding.attributes[0].format);
  const values = createView(geometry.layout, binding.name, bytesOf(geometry, used)[binding.name]).getColumn(name);
  return { values, size: columns * components };
}

/** What the morph targets add to the attribute with this name. A target may add nothing. */
export function morphsOf(primitive: GltfPrimitive, name: string): (GltfAttribute & { target: number })[] {
  if (primitive.targetCount > MAX_TARGETS) {
    const problem = `has ${primitive.targetCount} morph targets, and the limit is ${MAX_TARGETS}; remove some.`;
    fail('limit-exceeded', placeOf(primitive), problem);
  }
  const suffix = name[0].toUpperCase() + name.slice(1);
  return primitive.attributes.filter(
    (each): each is GltfAttribute & { target: number } => each.name === `morph${each.target}${suffix}`,
  );
}

function rangeOf(info: FormatInfo): { min: number; max: number } {
  if (isNormalized(info)) return { min: (info.signed ? -1 : 0) - UNIT_SLACK, max: 1 + UNIT_SLACK };
  if (isStoredAsFloat(info)) {
    const max = info.fields[0].bits > 16 ? Infinity : LARGEST_HALF;
    return { min: info.packed ? 0 : -max, max };
  }
  const { min, max } = storedRange(info, info.fields[0].bits);
  return info.kind === 'fixed' ? { min: min / 2 ** 16, max: max / 2 ** 16 } : { min, max };
}

/** Refuses values that the attribute's format would clamp, which would bend a model without a word. */
export function checkFits(primitive: GltfPrimitive, { values, size }: Column, { name, format }: Attribute): void {
  const info = formatInfo(format);
  const { min, max } = rangeOf(info);
  const kept = info.columns * info.components;
  for (let at = 0; at < values.length; at++) {
    if ((values[at] < min || values[at] > max) && at % size < kept) {
      const problem = `has the value ${values[at]}, which ${format} cannot hold; give it a wider format.`;
      fail('out-of-range', `${placeOf(primitive)}.${name}`, problem);
    }
  }
}
