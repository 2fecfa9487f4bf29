// The caller's bytes, and how many of their elements draws read.
import { type Binding, type Constant, formatInfo, type Layout, type StepMode } from '@vertexkit/core';
import {
  checkBytes,
  checkInteger,
  checkObject,
  elementCapacity,
  fail,
  fieldOf,
  fillConstant,
  MAX_INT,
  spanOf,
} from '@vertexkit/core/backend';
import type { GeometryOptions } from './types.ts';

/** The bytes of a binding, or the value of a constant. */
export interface StoredData {
  /** Its `offsetAlignment` is that of the bytes. */
  readonly binding: Binding;
  readonly bytes: Uint8Array;
  /** The elements that the bytes hold. */
  readonly capacity: number;
  /** The element that the host knows as its first. */
  readonly base: number;
}

const PLAIN_ARRAYS = { f: Float32Array, u: Uint32Array, i: Int32Array };

/** No API uploads from a buffer that can change its size. */
export function isResizable({ buffer }: ArrayBufferView): boolean {
  const { resizable, growable } = buffer as { resizable?: boolean; growable?: boolean };
  return Boolean(resizable || growable);
}

function bindingSource(binding: Binding, { buffers }: GeometryOptions, base: number): StoredData {
  const { name, stride, attributes } = binding;
  const place = `buffers.${name}`;
  const bytes = checkBytes(place, fieldOf(buffers, name) ?? fail('missing-binding', place, 'give its bytes.'));
  const capacity = Math.min(elementCapacity(bytes.length, stride, spanOf(attributes)), stride ? Infinity : 1);
  const first = stride ? base : 0;
  if (first >= capacity) fail('out-of-range', place, `has ${capacity} elements, but element ${first} is read.`);
  const offsetAlignment = ([4, 2, 1] as const).find((step) => (bytes.byteOffset + first * stride) % step === 0)!;
  return { binding: { ...binding, offsetAlignment }, bytes, capacity, base: first };
}

/** A constant is read as a binding with stride 0. */
function constantSource(constant: Constant, { constants = {} }: GeometryOptions): StoredData {
  const { name, format } = constant;
  const info = formatInfo(format);
  const columns = Float64Array.from({ length: info.columns * 4 }, (_, at) => (at % 4 === 3 ? 1 : 0));
  const given = fieldOf(constants, name);
  if (given !== undefined) fillConstant(`constants.${name}`, given, info, columns);
  const values = new PLAIN_ARRAYS[info.base](columns.filter((_, at) => at % 4 < info.components));
  const attributes = [{ ...constant, offset: 0 }];
  return {
    binding: { name: `constants.${name}`, stepMode: 'vertex', divisor: 0, stride: 0, offsetAlignment: 4, attributes },
    bytes: new Uint8Array(values.buffer),
    capacity: 1,
    base: 0,
  };
}

export function sourcesOf(layout: Layout, options: GeometryOptions): StoredData[] {
  const namesOf = (items: readonly { name: string }[]) => items.map(({ name }) => name);
  checkObject('buffers', options.buffers, namesOf(layout.bindings));
  checkObject('constants', options.constants ?? {}, namesOf(layout.constants));
  const baseVertex = checkInteger('baseVertex', options.baseVertex ?? 0, options.indices ? -MAX_INT : 0);
  // A negative base is added to the indices instead.
  const bases = {
    vertex: Math.max(baseVertex, 0),
    instance: checkInteger('firstInstance', options.firstInstance ?? 0),
  };
  return [
    ...layout.bindings.map((binding) => bindingSource(binding, options, bases[binding.stepMode])),
    ...layout.constants.map((constant) => constantSource(constant, options)),
  ];
}

/** The number of vertices or instances: the given one, or all that the sources hold. */
export function countOf(sources: readonly StoredData[], stepMode: StepMode, given: number | undefined): number {
  const place = `${stepMode}Count`;
  const capacities = sources
    .filter(({ binding }) => binding.stepMode === stepMode && binding.stride > 0)
    .map(({ binding, capacity, base }) => (capacity - base) * Math.max(binding.divisor, 1));
  const most = Math.min(...capacities);
  if (given === undefined && most > MAX_INT) fail('invalid-argument', place, 'no buffer sets a limit to it; give it.');
  const count = checkInteger(place, given ?? most, 1);
  if (count > most) fail('out-of-range', place, `got ${count}, but the buffers hold ${most}.`);
  return count;
}
