// WebGL2 may read a colour back only as RGBA in one of a few wide types. This gives the format's own bytes again.
import { smallFloatBits } from '../pack/encode.ts';
import type { TextureFormatInfo } from './texture-table.ts';

/** The bits of a channel. The value came from the format, so nothing is rounded. */
function bitsOf(
  { format, kind, bits }: TextureFormatInfo,
  floats: Float32Array,
  words: Uint32Array,
  at: number,
): number {
  if (format === 'rg11b10ufloat') return smallFloatBits(floats, at, at % 4 === 2 ? 5 : 6);
  if (bits === 16 && kind === 'float') return ((words[at] >>> 16) & 0x8000) | smallFloatBits(floats, at, 10);
  return words[at];
}

/** `rgba` has 8 bits a channel for a `unorm` format, and otherwise 32. `rgb10a2unorm` comes as it is. */
export function narrowTexels(info: TextureFormatInfo, rgba: Uint8Array<ArrayBuffer>): Uint8Array<ArrayBuffer> {
  const { kind, channels, bits, blockBytes } = info;
  const wideBytes = kind === 'unorm' ? 4 : 16;
  if (blockBytes === wideBytes) return rgba;
  const count = rgba.length / wideBytes;
  const bytes = new Uint8Array(count * blockBytes);
  const floats = new Float32Array(rgba.buffer);
  const words = new Uint32Array(rgba.buffer);
  const narrow = bits === 8 ? bytes : bits === 16 ? new Uint16Array(bytes.buffer) : new Uint32Array(bytes.buffer);
  const packedStep = kind === 'float' ? 11 : 10;
  for (let texel = 0; texel < count; texel++) {
    for (let channel = 0; channel < channels; channel++) {
      const at = texel * 4 + channel;
      const value = kind === 'unorm' ? rgba[at] : bitsOf(info, floats, words, at);
      if (bits) narrow[texel * channels + channel] = value;
      else narrow[texel] |= value << (channel * packedStep);
    }
  }
  return bytes;
}
