import { type Native, roundUp, type Staging, type Tally } from '@vertexkit/core/backend';
import type { DataTexture } from './data-texture.ts';
import { COPY_SRC, MAP_WRITE } from './flags.ts';

/** Reservations in flight that a stream can have mapped memory for. Beyond that it uploads its CPU copy. */
const RING = 4;

/** A mapped buffer that is lent to the caller, copied from, and mapped again. */
class MappedBuffer implements Staging<NativeBuffer> {
  readonly handle: GPUBuffer;
  readonly size: number;
  bytes!: Uint8Array;
  /** Whether it is mapped, and not lent. */
  isFree = true;
  readonly #gpu: GPUDevice;
  readonly #tally: Tally;
  readonly #onMapped = () => (this.isFree = true);

  constructor(gpu: GPUDevice, tally: Tally, size: number) {
    this.handle = gpu.createBuffer({ size, usage: MAP_WRITE | COPY_SRC, mappedAtCreation: true });
    this.size = size;
    this.#gpu = gpu;
    this.#tally = tally;
  }

  lend(size: number): this {
    this.bytes = new Uint8Array(this.handle.getMappedRange(0, roundUp(size, 4)), 0, size);
    // The padding is sent too.
    if (size & 3) new Uint8Array(this.bytes.buffer, size).fill(0);
    this.isFree = false;
    return this;
  }

  send(target: NativeBuffer, offset: number, size: number): void {
    const { handle } = this;
    const padded = roundUp(size, 4);
    handle.unmap();
    if (size) {
      copyBuffer(this.#gpu, handle, target.handle, offset, padded);
      target.mirror?.copyRange(offset, offset + padded);
      this.#tally.apiCalls++;
      this.#tally.bytesUploaded += padded;
    }
    // It only fails once the buffer is destroyed or the device is lost.
    handle.mapAsync(MAP_WRITE).then(this.#onMapped, ignore);
  }
}

/** A `GPUBuffer`, and the ring of mapped buffers through which a stream is filled in place. */
export class NativeBuffer implements Native {
  readonly handle: GPUBuffer;
  /** Its copy in a texture, once a shader without storage buffers reads it. Each upload is copied there at once. */
  mirror: DataTexture | undefined;
  readonly #owned: boolean;
  readonly #ring: MappedBuffer[];

  /** It takes over the ring of the buffer that it replaces, parts of which may be lent. */
  constructor(handle: GPUBuffer, owned: boolean, replaced?: NativeBuffer) {
    this.handle = handle;
    this.#owned = owned;
    this.#ring = replaced ? replaced.#ring.splice(0) : [];
  }

  /** `most` is the largest size that the stream could ask for now. */
  stage(gpu: GPUDevice, tally: Tally, size: number, most: number): Staging<NativeBuffer> | undefined {
    const ring = this.#ring;
    let at = 0;
    while (at < ring.length && !ring[at].isFree) at++;
    if (at === RING) return undefined;
    if (!(ring[at]?.size >= size)) {
      ring[at]?.handle.destroy();
      ring[at] = new MappedBuffer(gpu, tally, Math.min(most, roundUp(size, 4) * 2));
    }
    try {
      return ring[at].lend(size);
    } catch {
      // Destroying a device unmaps its buffers at once, but its loss is told only later.
      return undefined;
    }
  }

  free(): void {
    if (this.#owned) this.handle.destroy();
    this.mirror?.free();
    for (const { handle } of this.#ring) handle.destroy();
  }
}

export const ignore = (): void => {};

export function copyBuffer(
  device: GPUDevice,
  source: GPUBuffer,
  target: GPUBuffer,
  offset: number,
  size: number,
): void {
  const encoder = device.createCommandEncoder();
  encoder.copyBufferToBuffer(source, 0, target, offset, size);
  device.queue.submit([encoder.finish()]);
}
