import type { Format } from '@vertexkit/core';

const KINDS = ['uint', 'sint', 'unorm', 'snorm', 'uscaled', 'sscaled'];
const SCALARS = [...KINDS.flatMap((kind) => [8, 16, 32].map((bits) => kind + bits)), 'fixed32', 'float16', 'float32'];
const vectors = (scalar: string, suffix = '') => ['', 'x2', 'x3', 'x4'].map((width) => scalar + width + suffix);
const matrices = (suffix: string) =>
  [2, 3, 4].flatMap((columns) => [2, 3, 4].map((rows) => `mat${columns}x${rows}${suffix}`));

/** Every format, grouped with its like. */
export const FORMAT_FAMILIES = [
  ...SCALARS.map((scalar) => vectors(scalar)),
  vectors('float64'),
  vectors('float64', '-split'),
  KINDS.slice(2).map((kind) => `${kind}10-10-10-2`),
  ['unorm8x4-bgra', 'unorm10-10-10-2-bgra', 'snorm10-10-10-2-bgra'],
  ['ufloat11-11-10'],
  ...['h', 'f', 'd', 'd-split'].map(matrices),
] as Format[][];
