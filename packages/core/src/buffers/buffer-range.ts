import { checkInteger, checkMultiple, checkObject } from '../checks.ts';
import { fail } from '../errors.ts';
import type { Resource } from '../resource/types.ts';
import type { BufferImpl } from './buffer.ts';
import type { BufferSource } from './types.ts';

/** A checked part of a buffer. Without `size`, it runs to the end and follows growth. */
export interface BufferRange {
  readonly buffer: BufferImpl;
  readonly offset: number;
  readonly size?: number;
}

export const availableBytes = ({ buffer, offset, size }: BufferRange): number =>
  Math.max(Math.min(size ?? buffer.size, buffer.size - offset), 0);

/** As `availableBytes`, but a stream and an instance buffer end with what is filled. */
export function filledBytes(range: BufferRange): number {
  const { buffer, offset } = range;
  return Math.max(Math.min(availableBytes(range), (buffer.filledSize?.() ?? buffer.size) - offset), 0);
}

/** Comes before the GPU reads a range. */
export function reportLoss(range: BufferRange): void {
  const { buffer, offset } = range;
  buffer.gpuOnly?.reportLoss(buffer, offset, offset + availableBytes(range));
}

export function checkInside(place: string, { size, label }: BufferImpl, end: number): void {
  if (end > size) fail('out-of-range', place, `reaches byte ${end}, but "${label}" has ${size}.`);
}

const isResource = (given: unknown): given is Resource => 'destroy' in Object(given);

/** An instance buffer, like any resource that wraps a buffer, stands for the whole of it. */
const wholeOf = (given: Resource) => ({ buffer: 'buffer' in given ? given.buffer : given });

/** Checks a buffer or a part of one. `checkWhole` says which buffers will do. */
export function checkBufferSource(
  place: string,
  given: BufferSource | undefined,
  checkWhole: (buffer: unknown) => BufferImpl,
  alignment = 1,
): BufferRange {
  if (!given) fail('missing-binding', place, 'has no buffer; give one.');
  const part = isResource(given) ? wholeOf(given) : checkObject(place, given, ['buffer', 'offset', 'size']);
  const { buffer: wanted, offset = 0, size } = part as Partial<BufferRange>;
  const buffer = checkWhole(wanted);
  checkMultiple(`${place}.offset`, offset, alignment);
  checkInside(place, buffer, offset + checkInteger(`${place}.size`, size ?? 0));
  return { buffer, offset, size };
}
