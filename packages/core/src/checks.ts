import { type ErrorCode, fail } from './errors.ts';

export const MAX_INT = 0x7fffffff;

export const roundUp = (value: number, step: number): number => Math.ceil(value / step) * step;

export const times = <T>(length: number, make: (index: number) => T): T[] =>
  Array.from({ length }, (_, index) => make(index));

/** A short, safe rendering of any value for a message. */
export const show = (value: unknown): string =>
  typeof value === 'string' ? `"${value.slice(0, 64)}"` : Object(value) === value ? typeof value : String(value);

export function checkInteger(place: string, value: unknown, min = 0, max = MAX_INT): number {
  const whole = Number.isInteger(value) && (value as number) >= min;
  if (whole && (value as number) <= max) return value as number;
  const code = whole ? 'limit-exceeded' : 'invalid-argument';
  return fail(code, place, `got ${show(value)}; give a whole number from ${min} to ${max}.`);
}

export function checkOneOf<const T>(
  place: string,
  value: unknown,
  choices: readonly T[],
  code: ErrorCode = 'invalid-argument',
): T {
  if (!choices.includes(value as T)) fail(code, place, `got ${show(value)}; use one of: ${choices.join(', ')}.`);
  return value as T;
}

/** Checks that `value` is an object and, so that no option is ignored, that it has only these space-separated keys. */
export function checkObject<T>(place: string, value: T, keys?: string): T {
  if (typeof value !== 'object' || !value || Array.isArray(value)) {
    fail('invalid-argument', place, `got ${show(value)}; give an object with named fields.`);
  }
  if (keys) for (const key in value) checkOneOf(`${place}.${key}`, key, keys.split(' '));
  return value;
}

export function checkNumbers(place: string, values: ArrayLike<number>, min: number, max = min): number[] {
  const numbers = values?.length >= min && values.length <= max && Array.from(values);
  if (numbers && numbers.every((value) => typeof value === 'number')) return numbers;
  return fail('invalid-argument', place, `give an array of ${min === max ? min : `${min} to ${max}`} numbers.`);
}

export function deepFreeze<T>(value: T): T {
  if (typeof value === 'object' && value) Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
}
