import type { Capabilities, CompileOptions, Layout, Plan } from '@vertexkit/core';
import type { BufferImpl, Driver, Native } from '@vertexkit/core/backend';
import { copyBuffer, handleOf, NativeBuffer } from './buffer.ts';
import { detectCapabilities } from './capabilities.ts';
import { compileLayout, type WebGPUCompileOptions, type WebGPUPlan } from './compile.ts';
import { COPY_DST, COPY_SRC, KIND_USAGES, STORAGE } from './flags.ts';
import { Scatter } from './scatter.ts';

/** A range above this many bytes is worth a call of its own. */
const LONG_RANGE = 1024;
/** From this many short ranges on, a compute pass costs less than their calls. */
const LEAST_SCATTERED = 64;
/** What the largest dispatch covers, and a block that any device can bind. */
const MOST_SCATTERED = 65535 * 64;
const MOST_SCATTERED_BYTES = 1 << 24;

/** Buffers on a `GPUDevice`, for both the guest and the renderer. */
export class WebGPUDriver implements Driver {
  readonly name = 'webgpu';
  declare readonly capabilities: Capabilities;
  declare readonly gpu: GPUDevice;
  readonly #bindGroup: number | undefined;
  #scatter: Scatter | undefined;
  #lost = false;
  #onLost: (() => void) | undefined;

  constructor(gpu: GPUDevice, bindGroup: number | undefined) {
    const found = detectCapabilities(gpu);
    this.gpu = gpu;
    this.#bindGroup = bindGroup;
    this.capabilities = bindGroup === undefined ? { ...found, maxPulledBindings: 0 } : found;
    void gpu.lost.then(() => {
      this.#lost = true;
      this.#onLost?.();
    });
  }

  compile(layout: Layout, options: CompileOptions): Plan {
    return compileLayout(layout, { ...options, bindGroup: this.#bindGroup } as WebGPUCompileOptions<never>);
  }

  hasResourcesFor({ bindGroup }: WebGPUPlan): boolean {
    return !bindGroup || bindGroup.index === this.#bindGroup;
  }

  isLost(): boolean {
    return this.#lost;
  }

  watchLoss(onLost: () => void): void {
    this.#onLost = onLost;
  }

  allocate(buffer: BufferImpl, keep: number): Native {
    const { gpu } = this;
    const { label, kind, paddedSize } = buffer;
    const handle = gpu.createBuffer({
      label,
      size: paddedSize,
      usage: KIND_USAGES[kind] | STORAGE | COPY_SRC | COPY_DST,
    });
    const old = buffer.native as NativeBuffer | undefined;
    old?.submitStaged(gpu, buffer);
    if (keep) copyBuffer(gpu, old!.handle, handle, 0, keep);
    return new NativeBuffer(handle, true);
  }

  upload(buffer: BufferImpl): void {
    const { dirty } = buffer;
    const native = buffer.native as NativeBuffer;
    native.submitStaged(this.gpu, buffer);
    const scatters = dirty.length >= LEAST_SCATTERED * 2 && buffer.paddedSize <= this.capabilities.maxPulledSize;
    dirty.join(scatters ? 128 : LONG_RANGE);
    const { bounds, length } = dirty;
    // Long ranges go at once, and short ones move to the front.
    let short = 0;
    let shortBytes = 0;
    for (let at = 0; at < length; at += 2) {
      const start = bounds[at];
      const size = bounds[at + 1] - start;
      if (scatters && length > 2 && size <= LONG_RANGE && short < MOST_SCATTERED && shortBytes < MOST_SCATTERED_BYTES) {
        bounds[short++] = start;
        bounds[short++] = start + size;
        shortBytes += size;
      } else if (size) this.#send(buffer, start, buffer.bytes.buffer, start, size);
    }
    if (short) (this.#scatter ??= new Scatter(this.gpu)).upload(buffer, native.handle, short, shortBytes);
  }

  write(buffer: BufferImpl, bytes: Uint8Array, offset: number): void {
    this.#send(buffer, offset, bytes.buffer, bytes.byteOffset, bytes.length);
  }

  stage(buffer: BufferImpl, offset: number, size: number): Uint8Array | undefined {
    return (buffer.native as NativeBuffer).stage(this.gpu, offset, size);
  }

  close(): void {
    this.#onLost = undefined;
    this.#scatter?.free();
  }

  #send(buffer: BufferImpl, offset: number, data: ArrayBufferLike, from: number, size: number): void {
    const { tally } = buffer.device;
    this.gpu.queue.writeBuffer(handleOf(buffer), offset, data, from, size);
    tally.apiCalls++;
    tally.bytesUploaded += size;
  }
}
