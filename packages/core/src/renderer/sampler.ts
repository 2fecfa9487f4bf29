import { checkInteger, checkOneOf, times } from '../checks.ts';
import { fail } from '../errors.ts';
import type { FrameCapabilities } from './capabilities.ts';
import { COMPARES } from './raster-state.ts';
import type { Compare } from './raster-types.ts';
import { checkUse } from './texture-formats.ts';
import type { TextureFormatInfo } from './texture-table.ts';
import type { Filter, SamplingOptions, Wrap } from './texture-types.ts';

const FILTER_KEYS = ['magFilter', 'minFilter', 'mipmapFilter'] as const;
export const SAMPLING_KEYS = ['filter', 'magFilter', 'minFilter', 'mipmapFilter', 'wrap', 'compare', 'maxAnisotropy'];

/** A way of sampling, in WebGPU's words. */
export interface SamplerState {
  /** Equal where the rest is. */
  readonly key: string;
  readonly magFilter: Filter;
  readonly minFilter: Filter;
  readonly mipmapFilter: Filter;
  readonly addressModeU: Wrap;
  readonly addressModeV: Wrap;
  readonly addressModeW: Wrap;
  /** Only a depth texture's has one. */
  readonly compare: Compare | undefined;
  readonly maxAnisotropy: number;
}

function samplerOf(
  filters: readonly Filter[],
  wraps: readonly Wrap[],
  compare?: Compare,
  maxAnisotropy = 1,
): SamplerState {
  const [magFilter, minFilter, mipmapFilter] = filters;
  const [addressModeU, addressModeV, addressModeW] = wraps;
  const key = [filters, wraps, compare, maxAnisotropy].join();
  return { key, magFilter, minFilter, mipmapFilter, addressModeU, addressModeV, addressModeW, compare, maxAnisotropy };
}

/** Reads single texels, and neither filters nor compares them. That is how the values of depths are read. */
export const nearestOf = ({ addressModeU, addressModeV, addressModeW }: SamplerState): SamplerState =>
  samplerOf(['nearest', 'nearest', 'nearest'], [addressModeU, addressModeV, addressModeW]);

export function checkSampler(
  capabilities: FrameCapabilities,
  info: TextureFormatInfo,
  options: SamplingOptions,
): SamplerState {
  const isDepth = info.kind === 'depth';
  // The default must not depend on the device, or pictures would.
  const { filter = info.scalar === 'f32' && info.bits < 32 ? 'linear' : 'nearest' } = options;
  const { wrap, compare = isDepth ? 'less-equal' : undefined, maxAnisotropy = 1 } = options;
  checkOneOf('filter', filter, ['linear', 'nearest']);
  const filters = FILTER_KEYS.map((name) => checkOneOf(name, options[name] ?? filter, ['linear', 'nearest']));
  if (filters.includes('linear') && !isDepth) checkUse('filter', capabilities, info, 'filter');
  if (Array.isArray(wrap)) checkInteger('length of wrap', wrap.length, 2, 3);
  const wraps = times(3, (axis) => {
    const given: unknown = Array.isArray(wrap) ? wrap[axis] : wrap;
    return checkOneOf('wrap', given ?? 'clamp-to-edge', ['clamp-to-edge', 'repeat', 'mirror-repeat']);
  });
  if (isDepth) checkOneOf('compare', compare, COMPARES);
  else if (compare !== undefined) fail('type-mismatch', 'compare', `needs a depth format, not ${info.format}.`);
  if (checkInteger('maxAnisotropy', maxAnisotropy, 1, 16) > 1 && filters.includes('nearest')) {
    fail('invalid-argument', 'maxAnisotropy', 'needs linear filters.');
  }
  if (maxAnisotropy > capabilities.maxAnisotropy) {
    fail('unsupported', 'maxAnisotropy', `got ${maxAnisotropy}; this device has ${capabilities.maxAnisotropy}.`);
  }
  return samplerOf(filters, wraps, compare, maxAnisotropy);
}
