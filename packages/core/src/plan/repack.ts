import { checkInteger, roundUp } from '../checks.ts';
import { fail } from '../errors.ts';
import { elementCapacity, spanOf } from '../layout/define.ts';
import { formatInfo } from '../layout/formats.ts';
import { componentReader, scaleOf } from '../pack/decode.ts';
import type { RepackedColumn, Slot } from './types.ts';

type Converter = (source: DataView, from: number, target: DataView, to: number) => void;

function converterOf(column: RepackedColumn): Converter {
  const info = formatInfo(column.from.format);
  const { kind, componentBytes, components, bytes } = formatInfo(column.to.format);
  if (kind === info.kind && componentBytes === info.componentBytes) {
    // The same type, perhaps with a fourth component, which must read as 1.
    const one = kind === 'float' ? 0x3c00 : scaleOf(info, componentBytes * 8);
    const kept = info.bytes;
    return (source, from, target, to) => {
      for (let byte = 0; byte < kept; byte++) target.setUint8(to + byte, source.getUint8(from + byte));
      for (let byte = kept; byte < bytes; byte++) target.setUint8(to + byte, one >> ((byte - kept) * 8));
    };
  }
  const readers = info.fields.slice(0, components).map((_, component) => componentReader(info, component));
  return (source, from, target, to) => {
    for (let component = 0; component < readers.length; component++, to += 4) {
      const value = readers[component](source, from);
      if (kind !== 'float') target.setUint32(to, value, true);
      else if (!column.low) target.setFloat32(to, value, true);
      else target.setFloat32(to, Number.isFinite(Math.fround(value)) ? value - Math.fround(value) : 0, true);
    }
  };
}

/** Bytes that one source element takes in a repacked buffer. */
export const repackedBytes = (slot: Slot): number => roundUp(spanOf(slot.fetches), 4) * slot.repeat;

/** How many elements a repack slot gets from bindings of these sizes. */
export const repackedCount = (slot: Slot, sizeOf: (binding: string) => number): number =>
  Math.min(
    slot.stride ? Infinity : 1,
    ...slot.columns.map(({ binding, stride, from }) => elementCapacity(sizeOf(binding), stride, spanOf([from]))),
  );

/**
 * Specialises the conversion of a slot's columns. The result converts source elements `first` to `end`, and allocates
 * nothing while it is given the same arrays.
 */
export function createRepacker(slot: Slot) {
  const converters = slot.columns.map(converterOf);
  const elementBytes = repackedBytes(slot);
  const step = elementBytes / slot.repeat;
  const views = new WeakMap<Uint8Array, DataView>();
  const viewOf = (bytes: Uint8Array) =>
    views.get(bytes) ?? views.set(bytes, new DataView(bytes.buffer, bytes.byteOffset, bytes.length)).get(bytes)!;
  return (sourceOf: (binding: string) => Uint8Array, target: Uint8Array, first: number, end: number): void => {
    const output = viewOf(target);
    for (let index = 0; index < converters.length; index++) {
      const { binding, stride, from, to } = slot.columns[index];
      const input = viewOf(sourceOf(binding));
      for (let element = first; element < end; element++) {
        converters[index](input, element * stride + from.offset, output, element * elementBytes + to.offset);
      }
    }
    for (let at = first * elementBytes; at < end * elementBytes; at += elementBytes) {
      for (let done = step; done < elementBytes; done *= 2) {
        target.copyWithin(at + done, at, at + Math.min(done, elementBytes - done));
      }
    }
  };
}

/** `plan.repack`, for engines that follow a plan by themselves. */
export function repackSlot(
  slot: Slot | undefined,
  maxSize: number,
  sources: Readonly<Record<string, Uint8Array>>,
  target?: Uint8Array,
  first = 0,
  count = 2 ** 31 - 1,
): Uint8Array {
  if (slot?.source !== 'repack') fail('invalid-argument', 'slot', 'give the index of a repack slot.');
  const sourceOf = (name: string) =>
    sources?.[name] instanceof Uint8Array ? sources[name] : fail('missing-binding', name, 'give its Uint8Array.');
  const elements = repackedCount(slot, (name) => sourceOf(name).length);
  const size = checkInteger('repacked size', elements * repackedBytes(slot), 0, maxSize);
  const end = Math.min(elements, checkInteger('first', first) + checkInteger('count', count));
  target ??= new Uint8Array(size);
  if (!(target.length >= size)) fail('out-of-range', 'target', `give a Uint8Array of ${size} bytes.`);
  createRepacker(slot)(sourceOf, target, first, end);
  return target;
}
