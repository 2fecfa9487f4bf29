import type { Native, Surface, TargetImpl, TextureImpl } from '@vertexkit/core/backend';
import { resetUnpacking } from '../data-texture.ts';
import { named } from '../driver.ts';
import { readBack } from '../read-back.ts';

/** The texture of a texture or target, and the framebuffers of a target. Making it binds it to the active unit. */
export class NativeSurface implements Native {
  declare readonly texture: WebGLTexture;
  readonly #gl: WebGL2RenderingContext;
  readonly #surface: Surface;
  readonly #renderbuffers: WebGLRenderbuffer[] = [];
  #resolved: WebGLFramebuffer | null = null;
  #multisampled: WebGLFramebuffer | null = null;

  constructor(gl: WebGL2RenderingContext, surface: Surface) {
    const { width, height, levels, label } = surface;
    const { format, filter, wrap } = surface.options;
    const isLinear = filter === 'linear';
    const repeat = wrap === 'repeat' ? gl.REPEAT : wrap === 'mirror-repeat' ? gl.MIRRORED_REPEAT : gl.CLAMP_TO_EDGE;
    const storage = format === 'rgba8unorm' ? gl.RGBA8 : format === 'rgba32uint' ? gl.RGBA32UI : gl.SRGB8_ALPHA8;
    this.#gl = gl;
    this.#surface = surface;
    gl.bindTexture(gl.TEXTURE_2D, (this.texture = named(gl.createTexture(), label)));
    gl.texStorage2D(gl.TEXTURE_2D, levels, storage, width, height);
    gl.texParameteri(
      gl.TEXTURE_2D,
      gl.TEXTURE_MIN_FILTER,
      isLinear ? gl.LINEAR_MIPMAP_LINEAR : gl.NEAREST_MIPMAP_NEAREST,
    );
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, isLinear ? gl.LINEAR : gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, repeat);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, repeat);
  }

  /** The framebuffer that holds the texture. */
  get resolved(): WebGLFramebuffer {
    const gl = this.#gl;
    if (!this.#resolved) {
      const { samples, depth } = this.#surface.options;
      gl.bindFramebuffer(gl.FRAMEBUFFER, (this.#resolved = gl.createFramebuffer()));
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, this.texture, 0);
      if (samples > 1) {
        gl.bindFramebuffer(gl.FRAMEBUFFER, (this.#multisampled = gl.createFramebuffer()));
        this.#attach(gl.COLOR_ATTACHMENT0, gl.RGBA8);
      }
      if (depth) this.#attach(gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT24);
    }
    return this.#resolved;
  }

  /** The framebuffer to draw into. */
  get drawn(): WebGLFramebuffer {
    const { resolved } = this;
    return this.#multisampled ?? resolved;
  }

  free(): void {
    const gl = this.#gl;
    gl.deleteTexture(this.texture);
    gl.deleteFramebuffer(this.#resolved);
    gl.deleteFramebuffer(this.#multisampled);
    for (const renderbuffer of this.#renderbuffers) gl.deleteRenderbuffer(renderbuffer);
  }

  #attach(attachment: number, format: number): void {
    const gl = this.#gl;
    const { width, height, options } = this.#surface;
    const renderbuffer = gl.createRenderbuffer();
    this.#renderbuffers.push(renderbuffer);
    gl.bindRenderbuffer(gl.RENDERBUFFER, renderbuffer);
    gl.renderbufferStorageMultisample(gl.RENDERBUFFER, this.#multisampled ? options.samples : 0, format, width, height);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, renderbuffer);
  }
}

export const surfaceOf = (gl: WebGL2RenderingContext, surface: Surface): NativeSurface =>
  (surface.native ??= new NativeSurface(gl, surface)) as NativeSurface;

export function writeTexture(gl: WebGL2RenderingContext, source: TextureImpl): void {
  const { width, height, data, levels } = source;
  resetUnpacking(gl);
  gl.bindTexture(gl.TEXTURE_2D, surfaceOf(gl, source).texture);
  gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data as Uint8Array);
  if (levels > 1) gl.generateMipmap(gl.TEXTURE_2D);
}

export function readTarget(
  gl: WebGL2RenderingContext,
  target: TargetImpl,
): Promise<Uint8Array<ArrayBuffer> | undefined> {
  const { width, height, isInteger } = target;
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, surfaceOf(gl, target).resolved);
  return readBack(gl, gl.PIXEL_PACK_BUFFER, width * height * (isInteger ? 16 : 4), () =>
    gl.readPixels(
      0,
      0,
      width,
      height,
      isInteger ? gl.RGBA_INTEGER : gl.RGBA,
      isInteger ? gl.UNSIGNED_INT : gl.UNSIGNED_BYTE,
      0,
    ),
  );
}
