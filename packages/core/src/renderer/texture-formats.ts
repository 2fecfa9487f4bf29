// What devices can do with each texture format.
import { checkOneOf, show } from '../checks.ts';
import { fail } from '../errors.ts';
import type { Feature, FrameCapabilities } from './capabilities.ts';
import { TEXTURE_TABLE, type TextureFormat, type TextureFormatInfo } from './texture-table.ts';

/** What can be done with a format. `filter` is linear sampling, and `render` includes reading colours back. */
export type TextureUse = 'sample' | 'filter' | 'render' | 'blend' | 'multisample';

/** Every texture format. */
export const textureFormats = (): TextureFormat[] => TEXTURE_TABLE.map(({ format }) => format);

export const checkTextureFormat = (place: string, format: unknown): TextureFormatInfo =>
  TEXTURE_TABLE.find((info) => info.format === format) ??
  fail('unknown-format', place, `got ${show(format)}; give a texture format, such as rgba8unorm.`);

/** The facts about a texture format. */
export const textureFormatInfo = (format: TextureFormat): TextureFormatInfo => checkTextureFormat('format', format);

const COMPRESSION_FEATURES = {
  bc: 'textureCompressionBc',
  etc2: 'textureCompressionEtc2',
  astc: 'textureCompressionAstc',
} as const;

/** What a use needs on top of the more basic ones: a feature, nothing, or `false` if no device can do it. */
function needOf({ format, kind, scalar, bits, compression }: TextureFormatInfo, use: TextureUse): Feature | boolean {
  const isContinuous = scalar === 'f32' && kind !== 'depth';
  switch (use) {
    case 'sample':
      if (compression) return COMPRESSION_FEATURES[compression];
      return format !== 'depth32float-stencil8' || 'depth32Stencil8';
    case 'filter':
      return isContinuous && (bits < 32 || 'float32Filterable');
    case 'render':
      if (compression || kind === 'snorm' || format === 'rgb9e5ufloat') return false;
      return kind !== 'float' || (bits === 32 ? 'float32Renderable' : bits ? 'float16Renderable' : 'rg11b10Renderable');
    case 'blend':
      return isContinuous && (bits < 32 || 'float32Blendable');
    case 'multisample':
      return scalar === 'f32' && bits < 32 && (kind !== 'float' || 'floatMultisample');
  }
}

/** Each use, after those that it builds on. */
const STEPS: Record<TextureUse, readonly TextureUse[]> = {
  sample: ['sample'],
  filter: ['sample', 'filter'],
  render: ['sample', 'render'],
  blend: ['sample', 'render', 'blend'],
  multisample: ['sample', 'render', 'multisample'],
};

/** Why a device cannot use a format in this way, if it cannot. */
export function obstacleTo(
  capabilities: FrameCapabilities,
  info: TextureFormatInfo,
  use: TextureUse,
): string | undefined {
  for (const step of STEPS[use]) {
    const need = needOf(info, step);
    if (!need) return `no device can ${step} ${info.format}; use another format.`;
    if (need !== true && !capabilities[need]) return `to ${step} ${info.format}, a device needs capabilities.${need}.`;
  }
  return undefined;
}

export function checkUse(
  place: string,
  capabilities: FrameCapabilities,
  info: TextureFormatInfo,
  use: TextureUse,
): void {
  const obstacle = obstacleTo(capabilities, info, use);
  if (obstacle) fail('unsupported', place, obstacle);
}

/** Whether a renderer with these capabilities can use a format in this way. */
export function canUseTextureFormat(capabilities: FrameCapabilities, format: TextureFormat, use: TextureUse): boolean {
  checkOneOf('use', use, Object.keys(STEPS));
  return !obstacleTo(capabilities, textureFormatInfo(format), use);
}

/** The bytes of an image of this size, tightly packed. */
export const bytesOfImage = (info: TextureFormatInfo, width: number, height: number): number =>
  Math.ceil(width / info.blockWidth) * Math.ceil(height / info.blockHeight) * info.blockBytes;
