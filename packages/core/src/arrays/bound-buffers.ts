import { type BufferRange, checkBufferSource, checkInside } from '../buffers/buffer-range.ts';
import { type BufferImpl, checkBuffer } from '../buffers/buffer.ts';
import type { BufferSource } from '../buffers/types.ts';
import { checkFlag, checkMultiple, checkObject, checkOneOf } from '../checks.ts';
import type { Binding } from '../layout/types.ts';
import type { DeviceCore } from '../resource/resource.ts';
import type { IndexFormat, IndexSource } from './types.ts';

/** The range that each binding of a layout reads, by name. */
export type BoundBuffers = Readonly<Record<string, BufferRange>>;

export interface BoundIndices extends Required<IndexSource> {
  readonly buffer: BufferImpl;
}

export const INDEX_ARRAYS = { uint8: Uint8Array, uint16: Uint16Array, uint32: Uint32Array };

export const indexBytes = (format: IndexFormat): number => (format === 'uint8' ? 1 : format === 'uint16' ? 2 : 4);

export function checkBinding(device: DeviceCore, binding: Binding, given: BufferSource | undefined): BufferRange {
  const place = `buffers.${binding.name}`;
  const checkWhole = (buffer: unknown) => checkBuffer(device, place, buffer, 'vertex');
  return checkBufferSource(place, given, checkWhole, binding.offsetAlignment);
}

export function checkIndices(device: DeviceCore, given: IndexSource | undefined): BoundIndices | undefined {
  if (given === undefined) return undefined;
  const {
    format,
    offset = 0,
    restart = false,
  } = checkObject('indices', given, ['buffer', 'format', 'offset', 'restart']);
  const buffer = checkBuffer(device, 'indices.buffer', given.buffer, 'index');
  checkOneOf('indices.format', format, ['uint8', 'uint16', 'uint32']);
  checkInside('indices.offset', buffer, checkMultiple('indices.offset', offset, indexBytes(format)));
  return { buffer, format, offset, restart: checkFlag('indices.restart', restart) };
}
