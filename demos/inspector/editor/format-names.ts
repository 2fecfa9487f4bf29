import { type Format, formatInfo } from '@vertexkit/core';
import { counted, option } from '../dom.ts';

/** Every format name, for the format fields to suggest. */
export function formatOptions(): HTMLOptionElement[] {
  const integers = ['unorm', 'snorm', 'uint', 'sint', 'uscaled', 'sscaled'];
  const scalars = ['float32', 'float16', 'float64', ...integers.flatMap((kind) => [8, 16, 32].map((n) => kind + n))];
  const vectors = [...scalars, 'fixed32'].flatMap((scalar) => ['', 'x2', 'x3', 'x4'].map((width) => scalar + width));
  const packed = ['unorm', 'snorm', 'uscaled', 'sscaled'].map((kind) => `${kind}10-10-10-2`);
  const shapes = [4, 3, 2].flatMap((columns) => [4, 3, 2].map((rows) => `mat${columns}x${rows}`));
  return [
    ...vectors,
    ...packed,
    'ufloat11-11-10',
    ...['unorm8x4', ...packed.slice(0, 2)].map((format) => `${format}-bgra`),
    ...vectors.filter((format) => format.startsWith('float64')).map((format) => `${format}-split`),
    ...['f', 'h', 'd', 'd-split'].flatMap((type) => shapes.map((shape) => shape + type)),
  ].map((format) => option(format, counted(formatInfo(format as Format).bytes, 'byte')));
}
