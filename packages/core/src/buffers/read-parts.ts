// The parts of buffers that a vertex or fragment shader reads by index.
import { checkInteger, checkMultiple } from '../checks.ts';
import { fail } from '../errors.ts';
import { elementCapacity, spanOf } from '../layout/define.ts';
import type { Binding, BindingName, Layout } from '../layout/types.ts';
import type { BufferState, Natives } from '../resource/driver.ts';
import { alive, type DeviceCore } from '../resource/resource.ts';
import { LENGTH_WORDS, OFFSETS_WORDS } from '../shader/reads.ts';
import { availableBytes, type BufferRange, checkBufferSource, filledBytes } from './buffer-range.ts';
import { type BufferImpl, checkBuffer } from './buffer.ts';
import type { InstanceBuffer } from './instance-buffer.ts';
import type { Buffer, BufferSource } from './types.ts';

/** What a read of these elements can be given: a buffer, a part of one, or an instance buffer of the same elements. */
export type SourceFor<E> =
  | Buffer
  | { readonly buffer: Buffer; readonly offset?: number; readonly size?: number; readonly destroy?: never }
  | (E extends readonly [Layout<infer D>, infer B] ? InstanceBuffer<D, B & BindingName<D>> : never);

/** A part as its buffer is now. */
export interface ReadPart extends BufferRange {
  readonly size: number;
  readonly stride: number;
  readonly span: number;
}

/** All the buffers that one shader reads, as a backend sees them. */
export interface ReadsState<N extends Natives = Natives> {
  readonly buffers: readonly BufferState<N>[];
  /** The value of `vk_read_offsets`. */
  readonly words: Uint32Array<ArrayBuffer>;
  /** Counts the changes of `words`, which follow the fill of streams and instance buffers. */
  readonly version: number;
  /** For a backend that keeps a copy of `words`. It is called after each change, before the pass begins. */
  onChange: (() => void) | undefined;
}

export function checkReadSource(device: DeviceCore, place: string, given: BufferSource | undefined): BufferRange {
  const range = checkBufferSource(place, given, (buffer) => checkBuffer(device, place, buffer, 'vertex'));
  const { adopted, label } = range.buffer;
  return adopted?.pull ? fail('unsupported', place, `"${label}" ${adopted.pull}`) : range;
}

/** Checks that a shader can read these elements from the range, as far as it reaches now. */
export function measureRead(place: string, binding: Binding, range: BufferRange): ReadPart {
  const { buffer, offset } = range;
  const { stride, attributes, offsetAlignment } = binding;
  const size = availableBytes(range);
  const span = spanOf(attributes);
  checkMultiple(`${place}.offset`, offset, offsetAlignment);
  checkInteger(`size of ${place}`, alive(buffer).paddedSize, 0, buffer.device.capabilities.maxPulledSize);
  if (size < span) fail('out-of-range', place, `has ${size} bytes, but one element takes ${span}.`);
  return { buffer, offset, size, stride, span };
}

/** How many elements a shader finds in the filled part of a range. With a stride of 0, all are the first. */
export function lengthOf(range: BufferRange, stride: number, span: number): number {
  const bytes = filledBytes(range);
  return stride ? elementCapacity(bytes, stride, span) : +(bytes >= span);
}

export class PartsRead implements ReadsState {
  readonly buffers: readonly BufferImpl[];
  readonly words = new Uint32Array(OFFSETS_WORDS);
  version = 0;
  onChange: (() => void) | undefined;
  /** Whether a fill can change `words`. */
  readonly followsFill: boolean;
  /** Lets a pass list it once. */
  listedIn = 0;
  readonly weak: WeakRef<PartsRead> = new WeakRef(this);
  readonly #parts: readonly ReadPart[];

  constructor(parts: readonly ReadPart[]) {
    this.#parts = parts;
    this.buffers = parts.map(({ buffer }) => buffer);
    this.followsFill = this.buffers.some(({ filledSize }) => filledSize);
    this.words.set(parts.map(({ offset }) => offset));
    this.update();
  }

  /** A fill has no stamp, so this comes before each use. */
  update(): void {
    const { words, version } = this;
    for (let input = 0; input < this.#parts.length; input++) {
      const part = this.#parts[input];
      const length = lengthOf(part, part.stride, part.span);
      if (words[LENGTH_WORDS + input] !== length) this.version = version + 1;
      words[LENGTH_WORDS + input] = length;
    }
    if (this.version !== version) this.onChange?.();
  }
}
