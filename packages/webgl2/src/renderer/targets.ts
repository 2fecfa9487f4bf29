import type { TextureFormatInfo } from '@vertexkit/core';
import type { AttachmentState, ClearState, Native, Size, TargetState } from '@vertexkit/core/backend';
import { storageOf } from './formats.ts';
import { textureOf } from './textures.ts';

type GL = WebGL2RenderingContext;

/** An image with 4 samples, which WebGL2 has only as a renderbuffer. */
class Samples implements Native {
  readonly #gl: GL;
  readonly #handle: WebGLRenderbuffer;

  constructor(gl: GL, info: TextureFormatInfo, { width, height }: Size) {
    this.#gl = gl;
    this.#handle = gl.createRenderbuffer();
    gl.bindRenderbuffer(gl.RENDERBUFFER, this.#handle);
    gl.renderbufferStorageMultisample(gl.RENDERBUFFER, 4, storageOf(gl, info), width, height);
  }

  attach(point: number): void {
    const gl = this.#gl;
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, point, gl.RENDERBUFFER, this.#handle);
  }

  free(): void {
    this.#gl.deleteRenderbuffer(this.#handle);
  }
}

function attach(gl: GL, point: number, { texture, layer, level }: AttachmentState): void {
  if (texture.samples === 1) textureOf(gl, texture).attach(point, layer, level);
  else ((texture.native ??= new Samples(gl, texture.info, texture)) as Samples).attach(point);
}

/** The framebuffers of a target, and the samples of its colours. */
export class NativeTarget implements Native {
  readonly drawn: WebGLFramebuffer;
  readonly #gl: GL;
  readonly #floats = new Float32Array(4);
  readonly #target: TargetState;
  readonly #samples: Samples[] = [];
  /** With several samples, one for the texture of each colour. */
  readonly #resolved: WebGLFramebuffer[] = [];

  constructor(gl: GL, target: TargetState) {
    const { colors, depth, layout } = target;
    const points = colors.map((_, index) => gl.COLOR_ATTACHMENT0 + index);
    this.#gl = gl;
    this.#target = target;
    for (const color of layout.samples > 1 ? colors : []) {
      this.#samples.push(new Samples(gl, color.texture.info, target));
      this.#resolved.push(this.#bindNew());
      attach(gl, gl.COLOR_ATTACHMENT0, color);
    }
    this.drawn = this.#bindNew();
    points.forEach((point, index) => {
      if (layout.samples > 1) this.#samples[index].attach(point);
      else attach(gl, point, colors[index]);
    });
    if (depth) attach(gl, layout.depth!.stencil ? gl.DEPTH_STENCIL_ATTACHMENT : gl.DEPTH_ATTACHMENT, depth);
    if (points.length !== 1) gl.drawBuffers(points.length ? points : [gl.NONE]);
  }

  /** The framebuffer with the texture of the first colour. */
  get picture(): WebGLFramebuffer {
    return this.#resolved[0] ?? this.drawn;
  }

  /** It must be bound, with all writes let through. */
  clear({ colors, depth, stencil }: ClearState): void {
    const gl = this.#gl;
    const infos = this.#target.layout.colors;
    for (let index = 0; index < infos.length; index++) {
      const color = colors[index];
      if (!color) continue;
      const { scalar } = infos[index];
      if (scalar === 'f32') gl.clearBufferfv(gl.COLOR, index, this.#asFloats(color));
      else if (scalar === 'u32') gl.clearBufferuiv(gl.COLOR, index, color);
      else gl.clearBufferiv(gl.COLOR, index, color);
    }
    if (depth !== undefined) gl.clearDepth(depth);
    if (stencil !== undefined) gl.clearStencil(stencil);
    const bits = (depth === undefined ? 0 : gl.DEPTH_BUFFER_BIT) | (stencil === undefined ? 0 : gl.STENCIL_BUFFER_BIT);
    if (bits) gl.clear(bits);
  }

  /** Averages the samples into the textures. */
  resolve(): void {
    const gl = this.#gl;
    const resolved = this.#resolved;
    if (!resolved.length) return;
    const { width, height } = this.#target;
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, this.drawn);
    for (let index = 0; index < resolved.length; index++) {
      if (resolved.length > 1) gl.readBuffer(gl.COLOR_ATTACHMENT0 + index);
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, resolved[index]);
      gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    }
  }

  free(): void {
    for (const framebuffer of [this.drawn, ...this.#resolved]) this.#gl.deleteFramebuffer(framebuffer);
    for (const samples of this.#samples) samples.free();
  }

  /** The browser reads any other array through an iterator. With one, clearing took 1% of a frame in `crowd`. */
  #asFloats(color: readonly number[]): Float32Array {
    for (let at = 0; at < 4; at++) this.#floats[at] = color[at];
    return this.#floats;
  }

  #bindNew(): WebGLFramebuffer {
    const framebuffer = this.#gl.createFramebuffer();
    this.#gl.bindFramebuffer(this.#gl.FRAMEBUFFER, framebuffer);
    return framebuffer;
  }
}

export const targetOf = (gl: GL, target: TargetState): NativeTarget =>
  (target.native ??= new NativeTarget(gl, target)) as NativeTarget;
