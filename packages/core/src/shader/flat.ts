import { withoutComments } from './syntax.ts';

/** Flat varyings get a primitive's first vertex. With `either`, the last will do where the first cannot be had. */
export type FlatVertex = 'first' | 'either';

/** Only WGSL can say that either vertex will do, so it speaks for the GLSL too. */
export function flatVertexOf(fragment: string, wgsl: unknown): FlatVertex | undefined {
  if (!/\bflat\b/.test(withoutComments(fragment))) return undefined;
  if (typeof wgsl !== 'string') return 'first';
  return /interpolate\s*\(\s*flat\b(?!\s*,\s*either)/.test(withoutComments(wgsl)) ? 'first' : 'either';
}
