import { DirtyRanges, roundUp, type Tally } from '@vertexkit/core/backend';
import { CALL_BYTES, type Context } from './context.ts';
import { TEXTURE_WIDTH } from './glsl.ts';
import type { HostState } from './host-state.ts';

/** An array that a vertex shader can index: a buffer's bytes in texels of 16, or a table of integers in texels of 4. */
export class DataTexture {
  readonly dirty = new DirtyRanges();
  readonly size: number;
  readonly #gl: WebGL2RenderingContext;
  readonly #tally: Tally;
  readonly #texelBytes: number;
  readonly #format: number;
  readonly #type: number;
  #texture: WebGLTexture | undefined;

  constructor({ gl, tally }: Context, size: number, texelBytes: 4 | 16) {
    this.size = size;
    this.#gl = gl;
    this.#tally = tally;
    this.#texelBytes = texelBytes;
    this.#format = texelBytes > 4 ? gl.RGBA_INTEGER : gl.RED_INTEGER;
    this.#type = texelBytes > 4 ? gl.UNSIGNED_INT : gl.INT;
    this.dirty.add(0, size, size);
  }

  /** Binds it and brings it up to date from `source`, which the GPU copies if it is a buffer. Returns the bytes copied. */
  bind(host: HostState, unit: number, source: ArrayBufferView | WebGLBuffer): number {
    const { dirty } = this;
    if (this.#texture) host.bindTexture(unit, this.#texture);
    else this.#create(host, unit);
    this.#tally.apiCalls += 3;
    if (!dirty.length) return 0;

    const texelBytes = this.#texelBytes;
    const onCpu = ArrayBuffer.isView(source) ? source : undefined;
    let copied = 0;
    host.unpackFrom(onCpu ? null : source);
    dirty.join(CALL_BYTES);
    for (let at = 0; at < dirty.length; at += 2) {
      const first = Math.floor(dirty.bounds[at] / texelBytes);
      const end = Math.ceil(dirty.bounds[at + 1] / texelBytes);
      if (end <= first) continue;
      const rowsStart = Math.min(roundUp(first, TEXTURE_WIDTH), end);
      const rowsEnd = Math.max(end - (end % TEXTURE_WIDTH), rowsStart);
      // The whole rows go last. They empty the processor's caches, which made the next call 1% of a frame in `crowd`.
      if (first < rowsStart) this.#copy(onCpu, first, rowsStart - first, 1);
      if (rowsEnd < end) this.#copy(onCpu, rowsEnd, end - rowsEnd, 1);
      if (rowsStart < rowsEnd) this.#copy(onCpu, rowsStart, TEXTURE_WIDTH, (rowsEnd - rowsStart) / TEXTURE_WIDTH);
      copied += (end - first) * texelBytes;
    }
    dirty.clear();
    if (onCpu) this.#tally.bytesUploaded += copied;
    return copied;
  }

  free(): void {
    this.#gl.deleteTexture(this.#texture ?? null);
  }

  #create(host: HostState, unit: number): void {
    const gl = this.#gl;
    const texels = this.size / this.#texelBytes;
    const format = this.#texelBytes > 4 ? gl.RGBA32UI : gl.R32I;
    this.#texture = gl.createTexture();
    host.bindTexture(unit, this.#texture);
    gl.texStorage2D(gl.TEXTURE_2D, 1, format, Math.min(texels, TEXTURE_WIDTH), Math.ceil(texels / TEXTURE_WIDTH));
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  }

  /** Without `words`, it copies from the buffer that is bound for unpacking. */
  #copy(words: ArrayBufferView | undefined, texel: number, width: number, height: number): void {
    const gl = this.#gl;
    const x = texel % TEXTURE_WIDTH;
    const y = (texel - x) / TEXTURE_WIDTH;
    const offset = texel * this.#texelBytes;
    if (words) gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, width, height, this.#format, this.#type, words, offset / 4);
    else gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, width, height, this.#format, this.#type, offset);
    this.#tally.apiCalls++;
  }
}
