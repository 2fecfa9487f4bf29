import type { TextureFormat, TextureFormatInfo } from '@vertexkit/core';
import { ASTC_BLOCKS } from '@vertexkit/core/backend';

type GL = WebGL2RenderingContext;
type Name = keyof GL;

/** The storage and the type of uploads, where they do not follow from the channels and their bits. */
const IRREGULAR: Partial<Record<TextureFormat, readonly [storage: Name, type?: Name]>> = {
  'rgba8unorm-srgb': ['SRGB8_ALPHA8', 'UNSIGNED_BYTE'],
  rgb10a2unorm: ['RGB10_A2', 'UNSIGNED_INT_2_10_10_10_REV'],
  rgb10a2uint: ['RGB10_A2UI', 'UNSIGNED_INT_2_10_10_10_REV'],
  rg11b10ufloat: ['R11F_G11F_B10F', 'UNSIGNED_INT_10F_11F_11F_REV'],
  rgb9e5ufloat: ['RGB9_E5', 'UNSIGNED_INT_5_9_9_9_REV'],
  depth16unorm: ['DEPTH_COMPONENT16'],
  depth24plus: ['DEPTH_COMPONENT24'],
  depth32float: ['DEPTH_COMPONENT32F'],
  'depth24plus-stencil8': ['DEPTH24_STENCIL8'],
  'depth32float-stencil8': ['DEPTH32F_STENCIL8'],
};

/** The numbers of the compressed formats, which only their extensions name. */
const COMPRESSED: Partial<Record<TextureFormat, number>> = {
  'bc1-rgba-unorm': 0x83f1,
  'bc1-rgba-unorm-srgb': 0x8c4d,
  'bc2-rgba-unorm': 0x83f2,
  'bc2-rgba-unorm-srgb': 0x8c4e,
  'bc3-rgba-unorm': 0x83f3,
  'bc3-rgba-unorm-srgb': 0x8c4f,
  'bc4-r-unorm': 0x8dbb,
  'bc4-r-snorm': 0x8dbc,
  'bc5-rg-unorm': 0x8dbd,
  'bc5-rg-snorm': 0x8dbe,
  'bc6h-rgb-float': 0x8e8e,
  'bc6h-rgb-ufloat': 0x8e8f,
  'bc7-rgba-unorm': 0x8e8c,
  'bc7-rgba-unorm-srgb': 0x8e8d,
  'eac-r11unorm': 0x9270,
  'eac-r11snorm': 0x9271,
  'eac-rg11unorm': 0x9272,
  'eac-rg11snorm': 0x9273,
  'etc2-rgb8unorm': 0x9274,
  'etc2-rgb8unorm-srgb': 0x9275,
  'etc2-rgb8a1unorm': 0x9276,
  'etc2-rgb8a1unorm-srgb': 0x9277,
  'etc2-rgba8unorm': 0x9278,
  'etc2-rgba8unorm-srgb': 0x9279,
};

/** ASTC's follow these, in the order of their blocks. */
const FIRST_ASTC = 0x93b0;
const FIRST_SRGB_ASTC = 0x93d0;

const STORAGE_ENDINGS = { unorm: '', snorm: '_SNORM', uint: 'UI', sint: 'I', float: 'F', depth: '' };

function compressedStorage({ format, srgb, blockWidth, blockHeight }: TextureFormatInfo): number {
  const block = (ASTC_BLOCKS as readonly string[]).indexOf(`${blockWidth}x${blockHeight}`);
  return COMPRESSED[format] ?? (srgb ? FIRST_SRGB_ASTC : FIRST_ASTC) + block;
}

/** The internal format. */
export function storageOf(gl: GL, info: TextureFormatInfo): number {
  const { format, compression, channels, bits, kind } = info;
  if (compression) return compressedStorage(info);
  return gl[
    IRREGULAR[format]?.[0] ?? (`${'RGBA'.slice(0, channels)}${bits}${STORAGE_ENDINGS[kind]}` as Name)
  ] as number;
}

/** How pixels are described to an upload or a read-back. */
export interface Transfer {
  readonly format: number;
  readonly type: number;
}

/** With the typed array that WebGL insists on for that type. */
export function uploadOf(
  gl: GL,
  info: TextureFormatInfo,
): Transfer & { readonly Array: new (buffer: ArrayBuffer) => ArrayBufferView } {
  const { format, channels, bits, kind, scalar } = info;
  const layout = `${channels > 1 ? 'RGBA'.slice(0, channels) : 'RED'}${scalar === 'f32' ? '' : '_INTEGER'}`;
  const isSigned = kind === 'snorm' || kind === 'sint';
  const width = bits === 8 ? 0 : bits === 16 ? 1 : 2;
  const integer = `${isSigned ? '' : 'UNSIGNED_'}${['BYTE', 'SHORT', 'INT'][width]}` as Name;
  const type = IRREGULAR[format]?.[1] ?? (kind !== 'float' ? integer : bits === 16 ? 'HALF_FLOAT' : 'FLOAT');
  const arrays = isSigned ? [Int8Array, Int16Array, Int32Array] : [Uint8Array, Uint16Array, Uint32Array];
  return {
    format: gl[layout as Name] as number,
    type: gl[type] as number,
    Array: type === 'FLOAT' ? Float32Array : arrays[width],
  };
}

/** A way of reading, and the bytes that it gives for a texel. */
type Read = Transfer & { readonly texelBytes: number };

/** The one way of reading that every context has for a format. */
export function readOf(gl: GL, { kind, scalar, bits }: TextureFormatInfo): Read {
  if (kind === 'unorm') {
    return { format: gl.RGBA, type: bits ? gl.UNSIGNED_BYTE : gl.UNSIGNED_INT_2_10_10_10_REV, texelBytes: 4 };
  }
  if (scalar === 'f32') return { format: gl.RGBA, type: gl.FLOAT, texelBytes: 16 };
  return { format: gl.RGBA_INTEGER, type: scalar === 'u32' ? gl.UNSIGNED_INT : gl.INT, texelBytes: 16 };
}

/** A context offers a second way of reading each format. Asking for it waits, so each answer is kept. */
export class ReadOffers {
  readonly #gl: GL;
  readonly #known = new Map<TextureFormat, Read | undefined>();

  constructor(gl: GL) {
    this.#gl = gl;
  }

  /** The way that gives a format's own bytes, if there is one. An image of that format must be bound for reading. */
  asStored(info: TextureFormatInfo): Read | undefined {
    const gl = this.#gl;
    if (!this.#known.has(info.format)) {
      const { format, type } = uploadOf(gl, info);
      const usual = readOf(gl, info);
      const isOffered =
        (format === usual.format && type === usual.type) ||
        (format === gl.getParameter(gl.IMPLEMENTATION_COLOR_READ_FORMAT) &&
          type === gl.getParameter(gl.IMPLEMENTATION_COLOR_READ_TYPE));
      this.#known.set(info.format, isOffered ? { format, type, texelBytes: info.blockBytes } : undefined);
    }
    return this.#known.get(info.format);
  }
}
