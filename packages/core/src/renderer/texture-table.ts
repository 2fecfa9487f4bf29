// The table of texture formats.

/** A format with a depth, and perhaps a stencil. */
export type DepthFormat = Extract<TextureFormat, `depth${string}`>;

/** The formats that both APIs have, by WebGPU's names. */
export type TextureFormat = keyof typeof ROWS | `astc-${(typeof ASTC_BLOCKS)[number]}-unorm${'' | '-srgb'}`;

/** The facts about a texture format. */
export interface TextureFormatInfo {
  readonly format: TextureFormat;
  /** `float` includes the unsigned ones. */
  readonly kind: 'unorm' | 'snorm' | 'uint' | 'sint' | 'float' | 'depth';
  /** What a shader reads and writes. */
  readonly scalar: 'f32' | 'u32' | 'i32';
  readonly channels: number;
  /** The bits of each channel; 0 in a packed, compressed or depth format. */
  readonly bits: number;
  readonly srgb: boolean;
  readonly stencil: boolean;
  readonly compression: 'bc' | 'etc2' | 'astc' | undefined;
  /** A block is one texel, unless the format is compressed. */
  readonly blockWidth: number;
  readonly blockHeight: number;
  readonly blockBytes: number;
}

/** It has `bits` if all its channels have as many, and otherwise `blockBytes`. */
type Row = Pick<TextureFormatInfo, 'kind' | 'channels'> & Partial<TextureFormatInfo>;

/** Keeps the names in the type, and leaves the rows out of it. */
const named = <Name extends string>(rows: Record<Name, Row>) => rows;

const ROWS = /* @__PURE__ */ named({
  r8unorm: { kind: 'unorm', channels: 1, bits: 8 },
  r8snorm: { kind: 'snorm', channels: 1, bits: 8 },
  r8uint: { kind: 'uint', channels: 1, bits: 8 },
  r8sint: { kind: 'sint', channels: 1, bits: 8 },
  r16uint: { kind: 'uint', channels: 1, bits: 16 },
  r16sint: { kind: 'sint', channels: 1, bits: 16 },
  r16float: { kind: 'float', channels: 1, bits: 16 },
  r32uint: { kind: 'uint', channels: 1, bits: 32 },
  r32sint: { kind: 'sint', channels: 1, bits: 32 },
  r32float: { kind: 'float', channels: 1, bits: 32 },
  rg8unorm: { kind: 'unorm', channels: 2, bits: 8 },
  rg8snorm: { kind: 'snorm', channels: 2, bits: 8 },
  rg8uint: { kind: 'uint', channels: 2, bits: 8 },
  rg8sint: { kind: 'sint', channels: 2, bits: 8 },
  rg16uint: { kind: 'uint', channels: 2, bits: 16 },
  rg16sint: { kind: 'sint', channels: 2, bits: 16 },
  rg16float: { kind: 'float', channels: 2, bits: 16 },
  rg32uint: { kind: 'uint', channels: 2, bits: 32 },
  rg32sint: { kind: 'sint', channels: 2, bits: 32 },
  rg32float: { kind: 'float', channels: 2, bits: 32 },
  rgba8unorm: { kind: 'unorm', channels: 4, bits: 8 },
  rgba8snorm: { kind: 'snorm', channels: 4, bits: 8 },
  rgba8uint: { kind: 'uint', channels: 4, bits: 8 },
  rgba8sint: { kind: 'sint', channels: 4, bits: 8 },
  rgba16uint: { kind: 'uint', channels: 4, bits: 16 },
  rgba16sint: { kind: 'sint', channels: 4, bits: 16 },
  rgba16float: { kind: 'float', channels: 4, bits: 16 },
  rgba32uint: { kind: 'uint', channels: 4, bits: 32 },
  rgba32sint: { kind: 'sint', channels: 4, bits: 32 },
  rgba32float: { kind: 'float', channels: 4, bits: 32 },
  'rgba8unorm-srgb': { kind: 'unorm', channels: 4, bits: 8, srgb: true },
  rgb10a2unorm: { kind: 'unorm', channels: 4, blockBytes: 4 },
  rgb10a2uint: { kind: 'uint', channels: 4, blockBytes: 4 },
  rg11b10ufloat: { kind: 'float', channels: 3, blockBytes: 4 },
  rgb9e5ufloat: { kind: 'float', channels: 3, blockBytes: 4 },
  depth16unorm: { kind: 'depth', channels: 1, blockBytes: 2 },
  depth24plus: { kind: 'depth', channels: 1, blockBytes: 4 },
  depth32float: { kind: 'depth', channels: 1, blockBytes: 4 },
  'depth24plus-stencil8': { kind: 'depth', channels: 1, blockBytes: 4, stencil: true },
  'depth32float-stencil8': { kind: 'depth', channels: 1, blockBytes: 8, stencil: true },
  'bc1-rgba-unorm': { kind: 'unorm', channels: 4, blockBytes: 8, compression: 'bc' },
  'bc1-rgba-unorm-srgb': { kind: 'unorm', channels: 4, blockBytes: 8, compression: 'bc', srgb: true },
  'bc2-rgba-unorm': { kind: 'unorm', channels: 4, blockBytes: 16, compression: 'bc' },
  'bc2-rgba-unorm-srgb': { kind: 'unorm', channels: 4, blockBytes: 16, compression: 'bc', srgb: true },
  'bc3-rgba-unorm': { kind: 'unorm', channels: 4, blockBytes: 16, compression: 'bc' },
  'bc3-rgba-unorm-srgb': { kind: 'unorm', channels: 4, blockBytes: 16, compression: 'bc', srgb: true },
  'bc4-r-unorm': { kind: 'unorm', channels: 1, blockBytes: 8, compression: 'bc' },
  'bc4-r-snorm': { kind: 'snorm', channels: 1, blockBytes: 8, compression: 'bc' },
  'bc5-rg-unorm': { kind: 'unorm', channels: 2, blockBytes: 16, compression: 'bc' },
  'bc5-rg-snorm': { kind: 'snorm', channels: 2, blockBytes: 16, compression: 'bc' },
  'bc6h-rgb-float': { kind: 'float', channels: 3, blockBytes: 16, compression: 'bc' },
  'bc6h-rgb-ufloat': { kind: 'float', channels: 3, blockBytes: 16, compression: 'bc' },
  'bc7-rgba-unorm': { kind: 'unorm', channels: 4, blockBytes: 16, compression: 'bc' },
  'bc7-rgba-unorm-srgb': { kind: 'unorm', channels: 4, blockBytes: 16, compression: 'bc', srgb: true },
  'eac-r11unorm': { kind: 'unorm', channels: 1, blockBytes: 8, compression: 'etc2' },
  'eac-r11snorm': { kind: 'snorm', channels: 1, blockBytes: 8, compression: 'etc2' },
  'eac-rg11unorm': { kind: 'unorm', channels: 2, blockBytes: 16, compression: 'etc2' },
  'eac-rg11snorm': { kind: 'snorm', channels: 2, blockBytes: 16, compression: 'etc2' },
  'etc2-rgb8unorm': { kind: 'unorm', channels: 3, blockBytes: 8, compression: 'etc2' },
  'etc2-rgb8unorm-srgb': { kind: 'unorm', channels: 3, blockBytes: 8, compression: 'etc2', srgb: true },
  'etc2-rgb8a1unorm': { kind: 'unorm', channels: 4, blockBytes: 8, compression: 'etc2' },
  'etc2-rgb8a1unorm-srgb': { kind: 'unorm', channels: 4, blockBytes: 8, compression: 'etc2', srgb: true },
  'etc2-rgba8unorm': { kind: 'unorm', channels: 4, blockBytes: 16, compression: 'etc2' },
  'etc2-rgba8unorm-srgb': { kind: 'unorm', channels: 4, blockBytes: 16, compression: 'etc2', srgb: true },
});

// biome-ignore format: a table
export const ASTC_BLOCKS = [
  '4x4', '5x4', '5x5', '6x5', '6x6', '8x5', '8x6', '8x8', '10x5', '10x6', '10x8', '10x10', '12x10', '12x12',
] as const;

function describe(format: TextureFormat, row: Row): TextureFormatInfo {
  const { kind, channels, bits = 0, srgb = false, stencil = false, compression } = row;
  const side = compression ? 4 : 1;
  const { blockWidth = side, blockHeight = side, blockBytes = (channels * bits) / 8 } = row;
  const scalar = kind === 'uint' ? 'u32' : kind === 'sint' ? 'i32' : 'f32';
  const block = { blockWidth, blockHeight, blockBytes };
  return Object.freeze({ format, kind, scalar, channels, bits, srgb, stencil, compression, ...block });
}

function describeAll(): TextureFormatInfo[] {
  const astc = ASTC_BLOCKS.flatMap((block) => {
    const [blockWidth, blockHeight] = block.split('x').map(Number);
    const row: Row = { kind: 'unorm', channels: 4, blockBytes: 16, compression: 'astc', blockWidth, blockHeight };
    return [describe(`astc-${block}-unorm`, row), describe(`astc-${block}-unorm-srgb`, { ...row, srgb: true })];
  });
  return [...Object.entries(ROWS).map(([format, row]) => describe(format as TextureFormat, row)), ...astc];
}

export const TEXTURE_TABLE: readonly TextureFormatInfo[] = /* @__PURE__ */ describeAll();
