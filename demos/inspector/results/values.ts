import type { FormatInfo } from '@vertexkit/core';

const SMALLEST_NORMAL = 2 ** -126;

/** Integers in full, and floats to six digits. */
export const numberText = (value: number, { base }: FormatInfo): string =>
  String(base === 'f' ? +value.toPrecision(6) : value).replace(/^-/, '−');

/**
 * Whether a shader's value is the stored one, as nearly as its type holds it. Both APIs let a GPU round a conversion
 * either way and flush subnormal numbers to 0.
 */
export function agrees(stored: number, received: number, { base, split }: FormatInfo): boolean {
  if (base !== 'f') return stored === received;
  if (!Number.isFinite(Math.fround(stored))) return Object.is(Math.fround(stored), received);
  return Math.abs(stored - received) <= Math.max(Math.abs(stored) * 2 ** (split ? -44 : -22), SMALLEST_NORMAL);
}
