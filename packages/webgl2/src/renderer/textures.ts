import {
  type Native,
  narrowTexels,
  type Pixels,
  type Region,
  type TextureState,
  type Write,
} from '@vertexkit/core/backend';
import { named } from '../context.ts';
import { resetUnpacking } from '../host-state.ts';
import { readBack } from '../read-back.ts';
import { type ReadOffers, readOf, storageOf, uploadOf } from './formats.ts';
import { isOpaque, isSurelyStraight, looksStraight, paint } from './images.ts';
import { parametersOf } from './samplers.ts';

type GL = WebGL2RenderingContext;

const KINDS = {
  '2d': 'TEXTURE_2D',
  '2d-array': 'TEXTURE_2D_ARRAY',
  cube: 'TEXTURE_CUBE_MAP',
  '3d': 'TEXTURE_3D',
} as const;
const DEFAULT_ALIGNMENT = 4;

/** Making it binds it to the active unit. */
export class NativeTexture implements Native {
  readonly handle: WebGLTexture;
  readonly #gl: GL;
  readonly #texture: TextureState;
  readonly #kind: number;
  /** Whether its calls are those for three dimensions. */
  readonly #isLayered: boolean;
  /** The one level that shaders see, if they do not see all. */
  #visibleLevel: number | undefined;

  constructor(gl: GL, texture: TextureState) {
    const { label, width, height, layers, dimension, info, mipLevelCount, sampler } = texture;
    const kind = gl[KINDS[dimension]];
    this.#gl = gl;
    this.#texture = texture;
    this.#kind = kind;
    this.#isLayered = dimension === '3d' || dimension === '2d-array';
    this.handle = named(gl.createTexture(), label);
    gl.bindTexture(kind, this.handle);
    if (this.#isLayered) gl.texStorage3D(kind, mipLevelCount, storageOf(gl, info), width, height, layers);
    else gl.texStorage2D(kind, mipLevelCount, storageOf(gl, info), width, height);
    for (const [name, value] of parametersOf(gl, sampler)) gl.texParameteri(kind, name, value);
  }

  /** Binds it to the active unit, where shaders see one level or all. */
  bind(level?: number): void {
    const gl = this.#gl;
    gl.bindTexture(this.#kind, this.handle);
    if (level === this.#visibleLevel) return;
    this.#visibleLevel = level;
    gl.texParameteri(this.#kind, gl.TEXTURE_BASE_LEVEL, level ?? 0);
    gl.texParameteri(this.#kind, gl.TEXTURE_MAX_LEVEL, level ?? this.#texture.mipLevelCount - 1);
  }

  /** Attaches one image to the framebuffer that is bound to `FRAMEBUFFER`. */
  attach(point: number, layer: number, level: number): void {
    const gl = this.#gl;
    if (this.#isLayered) gl.framebufferTextureLayer(gl.FRAMEBUFFER, point, this.handle, level, layer);
    else gl.framebufferTexture2D(gl.FRAMEBUFFER, point, this.#faceOf(layer), this.handle, level);
  }

  write({ region, pixels }: Write): void {
    const gl = this.#gl;
    resetUnpacking(gl);
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
    this.bind();
    try {
      this.#upload(region, pixels);
      if (pixels instanceof ImageBitmap) this.#straighten(region, pixels);
    } finally {
      gl.pixelStorei(gl.UNPACK_ALIGNMENT, DEFAULT_ALIGNMENT);
    }
  }

  /** A driver converts texels on the CPU, for which it waits for the GPU. So they are read as stored where that is offered. */
  async read(region: Region, offers: ReadOffers): Promise<Uint8Array<ArrayBuffer> | undefined> {
    const gl = this.#gl;
    const { info } = this.#texture;
    const { x, y, width, height } = region;
    const framebuffer = this.#bindImage(region);
    const stored = offers.asStored(info);
    const { format, type, texelBytes } = stored ?? readOf(gl, info);
    const bytes = await readBack(gl, gl.PIXEL_PACK_BUFFER, width * height * texelBytes, () => {
      gl.pixelStorei(gl.PACK_ALIGNMENT, 1);
      gl.readPixels(x, y, width, height, format, type, 0);
      gl.pixelStorei(gl.PACK_ALIGNMENT, DEFAULT_ALIGNMENT);
      gl.deleteFramebuffer(framebuffer);
    });
    return bytes && !stored ? narrowTexels(info, bytes) : bytes;
  }

  free(): void {
    this.#gl.deleteTexture(this.handle);
  }

  #faceOf(layer: number): number {
    return this.#texture.dimension === 'cube' ? this.#gl.TEXTURE_CUBE_MAP_POSITIVE_X + layer : this.#kind;
  }

  #upload({ x, y, width, height, layer, level }: Region, pixels: Pixels): void {
    const gl = this.#gl;
    const { info } = this.#texture;
    const face = this.#faceOf(layer);
    if (info.compression) {
      const storage = storageOf(gl, info);
      const blocks = pixels as Uint8Array;
      if (this.#isLayered) gl.compressedTexSubImage3D(face, level, x, y, layer, width, height, 1, storage, blocks);
      else gl.compressedTexSubImage2D(face, level, x, y, width, height, storage, blocks);
      return;
    }
    const { format, type, Array } = uploadOf(gl, info);
    // The calls for bytes and for images have the same arguments.
    const source = (pixels instanceof Uint8Array ? new Array(pixels.buffer) : pixels) as ArrayBufferView;
    if (this.#isLayered) gl.texSubImage3D(face, level, x, y, layer, width, height, 1, format, type, source);
    else gl.texSubImage2D(face, level, x, y, width, height, format, type, source);
  }

  /** WebGL2 uploads a bitmap as it is stored, and nothing tells whether that is premultiplied. A canvas is undone. */
  #straighten(region: Region, bitmap: ImageBitmap): void {
    const painted = paint(bitmap, region);
    // Most images are opaque, and then need no wait for the GPU.
    if (isOpaque(painted)) return;
    const stored = this.#readNow(region);
    if (isSurelyStraight(stored)) return;
    this.#upload(region, painted.canvas);
    if (looksStraight(stored, this.#readNow(region))) this.#upload(region, stored);
  }

  #readNow(region: Region): Uint8Array<ArrayBuffer> {
    const gl = this.#gl;
    const { x, y, width, height } = region;
    const bytes = new Uint8Array(width * height * 4);
    const framebuffer = this.#bindImage(region);
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
    gl.readPixels(x, y, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    gl.deleteFramebuffer(framebuffer);
    return bytes;
  }

  /** Binds a new framebuffer with one image, which the caller deletes. */
  #bindImage({ layer, level }: Region): WebGLFramebuffer {
    const gl = this.#gl;
    const framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    this.attach(gl.COLOR_ATTACHMENT0, layer, level);
    return framebuffer;
  }
}

/** It must have one sample, or else it would be a renderbuffer. */
export const textureOf = (gl: GL, texture: TextureState): NativeTexture =>
  (texture.native ??= new NativeTexture(gl, texture)) as NativeTexture;
