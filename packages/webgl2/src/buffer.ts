import type { BufferImpl, Native } from '@vertexkit/core/backend';
import { DataTexture } from './data-texture.ts';

/** A `WebGLBuffer`, and its copy in a texture once something pulls from it. */
export class NativeBuffer implements Native {
  declare readonly handle: WebGLBuffer;
  mirror: DataTexture | undefined;
  readonly #gl: WebGL2RenderingContext;
  readonly #owned: boolean;
  #words: Uint32Array | undefined;
  #mirroredIn = -1;

  constructor(gl: WebGL2RenderingContext, handle: WebGLBuffer, owned: boolean) {
    this.handle = handle;
    this.#gl = gl;
    this.#owned = owned;
  }

  /** `encoding` differs for each list encoded: what the GPU writes may have changed between any two. */
  bindMirror(buffer: BufferImpl, unit: number, encoding: number): void {
    const { paddedSize, device, held } = buffer;
    const mirror = (this.mirror ??= new DataTexture(this.#gl, paddedSize, 16));
    if (!buffer.hasCopy && this.#mirroredIn !== encoding) mirror.dirty.add(0, paddedSize, paddedSize);
    this.#mirroredIn = encoding;
    if (this.#words?.buffer !== held?.buffer) this.#words = held && new Uint32Array(held.buffer);
    device.tally.bytesCopied += mirror.bind(device, unit, this.#words ?? this.handle);
  }

  free(): void {
    if (this.#owned) this.#gl.deleteBuffer(this.handle);
    this.mirror?.free();
  }
}

export const handleOf = (buffer: BufferImpl): WebGLBuffer => (buffer.native as NativeBuffer).handle;
