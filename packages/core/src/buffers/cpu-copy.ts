import { checkBytes, roundUp } from '../checks.ts';
import { fail } from '../errors.ts';
import type { Bytes } from '../pack/view-types.ts';
import type { Recorded, ResourceRecord } from '../resource/record.ts';

/** Writes a buffer's contents into zeros. */
export type Restore = (target: Uint8Array) => void;

type CopyCounter = Pick<ResourceRecord<Recorded>, 'countCpuCopy'>;

/** A copy that had to be restored this often is read too often to be worth giving up. */
const MOST_RESTORES = 3;

/** A loop in place of `set` takes an eighth off a write of 20 floats. */
const MOST_LOOPED_FLOATS = 32;

export const paddedSizeOf = (size: number): number => roundUp(size || 1, 16);

/** A user's `restore`, which must give `length` bytes. */
export const checkedRestore =
  (restore: () => Bytes, length: number): Restore =>
  (target) => {
    const bytes = checkBytes('restore', restore());
    if (bytes.length !== length) fail('out-of-range', 'restore', `gave ${bytes.length} bytes for ${length}.`);
    // A `gpu` buffer may have shrunk since.
    target.set(bytes.subarray(0, target.length));
  };

/** A buffer's bytes on the CPU. They are allocated when first needed, and can be given up while `restore` has them. */
export class CpuCopy {
  /** Its array buffer is padded as the GPU's is. */
  bytes: Uint8Array | undefined;
  restore: Restore | undefined;
  /** How often something on the CPU needed the bytes after they were given up. */
  restores = 0;
  readonly #record: CopyCounter;
  #floats: Float32Array | undefined;
  #view: Uint8Array | undefined;

  constructor(record: CopyCounter) {
    this.#record = record;
  }

  get isSpare(): boolean {
    return !!this.restore && this.restores < MOST_RESTORES;
  }

  /** Allocates `size` bytes that start with `kept`, or else with what `restore` gives. */
  load(size: number, kept?: Uint8Array): Uint8Array {
    const bytes = new Uint8Array(new ArrayBuffer(paddedSizeOf(size)), 0, size);
    if (kept) bytes.set(kept);
    else this.restore?.(bytes);
    this.drop();
    this.#record.countCpuCopy(size);
    return (this.bytes = bytes);
  }

  /** A stream that is refilled in the same way in each frame gets the same view again. */
  view(offset: number, size: number): Uint8Array {
    const last = this.#view;
    if (last?.byteOffset === offset && last.length === size) return last;
    return (this.#view = this.bytes!.subarray(offset, offset + size));
  }

  setFloats(data: Float32Array, to: number): void {
    const floats = (this.#floats ??= new Float32Array(this.bytes!.buffer));
    const { length } = data;
    if (length > MOST_LOOPED_FLOATS) return floats.set(data, to);
    for (let at = 0; at < length; at++) {
      const value = data[at];
      // Only `set` is sure to keep the bits of a NaN, which may be packed data.
      if (Number.isNaN(value)) return floats.set(data, to);
      floats[to + at] = value;
    }
  }

  drop(): void {
    this.#record.countCpuCopy(0);
    this.bytes = this.#floats = this.#view = undefined;
  }
}
