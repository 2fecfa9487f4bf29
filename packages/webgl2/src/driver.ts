import type { Capabilities, CompileOptions, Layout, Plan } from '@vertexkit/core';
import type { BufferImpl, Driver, Native } from '@vertexkit/core/backend';
import { handleOf, NativeBuffer } from './buffer.ts';
import {
  compileLayout,
  LEAST_CAPABILITIES,
  misreadByMesa,
  type WebGL2CompileOptions,
  type WebGL2Plan,
} from './compile.ts';
import { TEXTURE_WIDTH } from './glsl.ts';

/** A call costs about as much as uploading this many bytes. */
const CALL_BYTES = 1024;

/** Buffers on a WebGL2 context, for both the guest and the renderer. */
export class WebGL2Driver implements Driver {
  readonly name = 'webgl2';
  declare readonly capabilities: Capabilities;
  declare readonly gl: WebGL2RenderingContext;
  declare readonly multiDraw: WEBGL_multi_draw | null;
  readonly #textureUnits: readonly number[];
  /** Where a new index buffer is first bound, so that no vertex array of the host's gets it. */
  #scratch: WebGLVertexArrayObject | null = null;
  #lost = false;
  #onLost: (() => void) | undefined;

  constructor(gl: WebGL2RenderingContext, textureUnits: readonly number[]) {
    const maxTextureSize = gl.getParameter(gl.MAX_TEXTURE_SIZE) as number;
    this.gl = gl;
    this.multiDraw = gl.getExtension('WEBGL_multi_draw');
    this.#textureUnits = textureUnits;
    this.capabilities = {
      ...LEAST_CAPABILITIES,
      missingFormats: /llvmpipe/.test(gl.getParameter(gl.RENDERER) as string) ? misreadByMesa() : [],
      maxPulledBindings: Math.min(textureUnits.length, LEAST_CAPABILITIES.maxPulledBindings),
      maxPulledSize: maxTextureSize * TEXTURE_WIDTH * 16,
      maxTextureSize,
      multiDraw: !!this.multiDraw,
    };
  }

  compile(layout: Layout, options: CompileOptions): Plan {
    return compileLayout(layout, { ...options, textureUnits: this.#textureUnits } as WebGL2CompileOptions<never>);
  }

  hasResourcesFor({ textureUnits, multiDraw }: WebGL2Plan, capabilities: Capabilities): boolean {
    return textureUnits.every((unit) => this.#textureUnits.includes(unit)) && (capabilities.multiDraw || !multiDraw);
  }

  isLost(): boolean {
    return this.#lost || this.gl.isContextLost();
  }

  watchLoss(onLost: () => void): void {
    this.#onLost = onLost;
    this.gl.canvas.addEventListener('webglcontextlost', this, { once: true });
  }

  handleEvent(_event: Event): void {
    this.#lost = true;
    this.#onLost!();
  }

  allocate(buffer: BufferImpl, keep: number): Native {
    const { gl } = this;
    const { kind, usage, label, paddedSize } = buffer;
    const handle = named(gl.createBuffer(), label);
    // The first binding decides for life whether a buffer can hold indices.
    if (kind === 'index') {
      gl.bindVertexArray((this.#scratch ??= gl.createVertexArray()));
      gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, handle);
      gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, null);
      gl.bindVertexArray(null);
    }
    gl.bindBuffer(gl.COPY_WRITE_BUFFER, handle);
    gl.bufferData(
      gl.COPY_WRITE_BUFFER,
      paddedSize,
      usage === 'static' ? gl.STATIC_DRAW : usage === 'gpu' ? gl.DYNAMIC_COPY : gl.DYNAMIC_DRAW,
    );
    if (keep) {
      gl.bindBuffer(gl.COPY_READ_BUFFER, handleOf(buffer));
      gl.copyBufferSubData(gl.COPY_READ_BUFFER, gl.COPY_WRITE_BUFFER, 0, 0, keep);
      gl.bindBuffer(gl.COPY_READ_BUFFER, null);
    }
    gl.bindBuffer(gl.COPY_WRITE_BUFFER, null);
    return new NativeBuffer(gl, handle, true);
  }

  upload(buffer: BufferImpl): void {
    const { gl } = this;
    const { dirty, size, device } = buffer;
    if (!dirty.length) return;
    const { handle, mirror } = buffer.native as NativeBuffer;
    const { bytes } = buffer;
    dirty.join(CALL_BYTES);
    const { bounds, length } = dirty;
    let uploaded = 0;
    gl.bindBuffer(gl.COPY_WRITE_BUFFER, handle);
    for (let at = 0; at < length; at += 2) {
      const start = bounds[at];
      const end = Math.min(bounds[at + 1], size);
      // A length of 0 would mean all.
      if (end <= start) continue;
      gl.bufferSubData(gl.COPY_WRITE_BUFFER, start, bytes, start, end - start);
      mirror?.dirty.add(start, end, size);
      uploaded += end - start;
    }
    gl.bindBuffer(gl.COPY_WRITE_BUFFER, null);
    device.tally.apiCalls += length / 2;
    device.tally.bytesUploaded += uploaded;
  }

  write(buffer: BufferImpl, bytes: Uint8Array, offset: number): void {
    const { gl } = this;
    gl.bindBuffer(gl.COPY_WRITE_BUFFER, handleOf(buffer));
    gl.bufferSubData(gl.COPY_WRITE_BUFFER, offset, bytes);
    gl.bindBuffer(gl.COPY_WRITE_BUFFER, null);
    buffer.device.tally.apiCalls++;
    buffer.device.tally.bytesUploaded += bytes.length;
  }

  close(): void {
    this.gl.canvas.removeEventListener('webglcontextlost', this);
    if (!this.#lost) this.gl.deleteVertexArray(this.#scratch);
  }
}

/** WebGL has no labels, but Spector.js shows this. */
export const named = <T extends object>(handle: T, name: string): T =>
  handle && Object.assign(handle, { __SPECTOR_Metadata: { name } });
