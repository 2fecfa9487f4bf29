import type { BufferState, Staging } from '../resource/driver.ts';
import type { GpuBytes } from './gpu-bytes.ts';

/** Memory that was lent for a part of a stream. `size` shrinks when the stream gives that part up. */
interface Reservation {
  readonly bytes: Uint8Array;
  readonly offset: number;
  size: number;
  readonly staging: Staging | undefined;
}

/**
 * Reserved bytes that lie outside a stream's CPU copy: in the copy that it had before it grew, or in a backend's
 * staging memory. The caller may fill them until the next flush, so only then are they moved.
 */
export class Reservations {
  /** It keeps its length, since a shorter array would have to grow again in each frame. */
  readonly #all: (Reservation | undefined)[] = [];
  length = 0;

  add(bytes: Uint8Array, offset: number, staging?: Staging): void {
    this.#all[this.length++] = { bytes, offset, size: bytes.length, staging };
  }

  /** Drops what lies past `end`. */
  clip(end: number): void {
    for (let at = 0; at < this.length; at++) {
      const each = this.#all[at]!;
      each.size = Math.max(Math.min(each.size, end - each.offset), 0);
    }
  }

  /** Hands the stream either the staged bytes or the others, for its CPU copy. */
  collect(stream: { store(bytes: Uint8Array, offset: number): void }, staged: boolean): void {
    for (let at = 0; at < this.length; at++) {
      const each = this.#all[at]!;
      if (!each.size || !!each.staging !== staged) continue;
      stream.store(each.bytes.subarray(0, each.size), each.offset);
      each.size = 0;
    }
  }

  /** Sends what is left to the GPU. */
  send(stream: BufferState, gpuOnly: GpuBytes): void {
    for (let at = 0; at < this.length; at++) {
      const { staging, offset, size } = this.#all[at]!;
      staging?.send(stream.allocation, offset, size);
      gpuOnly.fill(offset, offset + size);
      this.#all[at] = undefined;
    }
    this.length = 0;
  }

  /** Forgets the staging memory of a lost device. */
  dropStaged(gpuOnly: GpuBytes): void {
    const all = this.#all.splice(0).filter((each) => each !== undefined);
    this.length = this.#all.push(...all.filter(({ staging }) => !staging));
    for (const { staging, offset, size } of all) if (staging) gpuOnly.miss(offset, offset + size);
  }
}
