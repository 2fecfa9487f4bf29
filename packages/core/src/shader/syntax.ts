// Shader code is generated once, in a subset of WGSL that the WebGL2 backend rewrites as GLSL word for word.
// Locals carry their types for that reason, and no name of the user's appears in it.
import { shaderType, type Shape } from '../layout/formats.ts';
import { ARITHMETIC } from './arithmetic.ts';

export const LANES = ['x', 'y', 'z', 'w'];

/** Shifts to the left, or to the right if `bits` is negative. */
export function shifted(value: string, bits: number): string {
  if (bits === 0) return value;
  return bits > 0 ? `(${value} << ${bits}u)` : `(${value} >> ${-bits}u)`;
}

/** A vector from its components, or a matrix from its columns. A single part is the value already. */
export const construct = (shape: Shape, parts: readonly string[]): string =>
  parts.length > 1 ? `${shaderType(shape)}(${parts.join(', ')})` : parts[0];

export function literal(base: Shape['base'], value: number): string {
  if (base === 'u') return `${value}u`;
  // The least i32 cannot be written as a negated literal.
  if (base === 'i') return `i32(${value >>> 0}u)`;
  const digits = String(Math.fround(value));
  return /[.e]/.test(digits) ? digits : `${digits}.0`;
}

/**
 * Those of `functions` and of the arithmetic helpers that `code` needs. Each must be listed after those that it calls,
 * as GLSL requires.
 */
export function functionsCalledBy(code: string, functions: Readonly<Record<string, string>>): string {
  let declared = '';
  for (const [name, definition] of Object.entries({ ...ARITHMETIC, ...functions }).reverse()) {
    const call = `${name}(`;
    if (code.includes(call) || declared.includes(call)) declared = `fn ${name}${definition}\n${declared}`;
  }
  return declared;
}

export const withoutComments = (source: string): string => source.replace(/\/\/.*|\/\*[^]*?\*\//g, '');
