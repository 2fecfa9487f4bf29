import { type ErrorCode, fail } from './errors.ts';

export const MAX_INT = 0x7fffffff;

export const roundUp = (value: number, step: number): number => Math.ceil(value / step) * step;

export const times = <T>(length: number, make: (index: number) => T): T[] =>
  Array.from({ length }, (_, index) => make(index));

/** A short, safe rendering of any value for a message. */
export function show(value: unknown): string {
  if (typeof value === 'string') return `"${value.slice(0, 64)}"`;
  const isObject = typeof value === 'function' || (typeof value === 'object' && value !== null);
  return isObject ? typeof value : String(value as number);
}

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

/** Checks that `value` is an object and, so that no option is ignored, that it has only these keys. */
export function checkObject<T>(place: string, value: T, keys?: readonly string[]): T {
  if (typeof value !== 'object' || !value || Array.isArray(value) || value instanceof Map) {
    fail('invalid-argument', place, `got ${show(value)}; give an object with named fields.`);
  }
  if (keys) for (const key in value) if (!keys.includes(key)) checkOneOf(`${place}.${key}`, key, keys);
  return value;
}

/** `Object.entries` for a user's object. It also finds inherited fields and getters, such as those of a class. */
export function entriesOf<T extends object>(values: T): [name: string, value: T[keyof T]][] {
  const names = new Set<string>();
  for (let owner: object | null = values; owner; owner = Object.getPrototypeOf(owner) as object | null) {
    for (const [name, descriptor] of Object.entries(Object.getOwnPropertyDescriptors(owner))) {
      if (descriptor.enumerable || (descriptor.get && name !== '__proto__')) names.add(name);
    }
  }
  return [...names].map((name) => [name, values[name as keyof T]]);
}

/** A field that may be a getter or inherited. A name such as `valueOf` does not find the method that all objects have. */
export function fieldOf<T>(values: Readonly<Record<string, T>>, name: string): T | undefined {
  const value = values[name];
  return typeof value === 'function' && !Object.hasOwn(values, name) ? undefined : value;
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

export const checkFlag = (place: string, value: unknown): boolean =>
  typeof value === 'boolean' ? value : checkOneOf(place, value, [true, false]);

export function checkType<T>(place: string, value: T, type: 'string' | 'function'): T {
  if (value !== undefined && typeof value !== type)
    fail('invalid-argument', place, `got ${show(value)}; give a ${type}.`);
  return value;
}

export function checkMultiple(place: string, value: number, step: number): number {
  if (checkInteger(place, value) % step) fail('misaligned', place, `got ${value}; give a multiple of ${step}.`);
  return value;
}

/** Whether a view has lost its bytes: its buffer was detached, as by `memory.grow`, or has shrunk below it. */
export function isDetached(view: ArrayBufferView): boolean {
  try {
    // Such a typed array looks empty, and only its methods throw. A `DataView` throws when asked for its length.
    if (view.byteLength === 0 && 'at' in view) (view as Uint8Array).at(0);
    return false;
  } catch {
    return true;
  }
}

/** Refuses a typed array that has lost its bytes, and would pass for an empty one. Anything else is let through. */
export function checkAttached(place: string, values: unknown): void {
  if (ArrayBuffer.isView(values) && isDetached(values)) {
    fail('invalid-argument', place, 'is detached, or its buffer has shrunk. After memory grows, make the array again.');
  }
}

/** Views the caller's bytes without copying them. They may be shared or resizable; the view's length is fixed. */
export function checkBytes(place: string, data: ArrayBufferView | ArrayBufferLike): Uint8Array {
  checkAttached(place, data);
  try {
    // A `DataView` takes every kind of buffer, from any realm, and nothing else.
    const { buffer, byteOffset, byteLength } = ArrayBuffer.isView(data) ? data : new DataView(data);
    return new Uint8Array(buffer, byteOffset, byteLength);
  } catch {
    return fail('invalid-argument', place, 'give a typed array or an ArrayBuffer that is not detached.');
  }
}

/** For what uses a device through its public API alone, and so must not import `checkDevice` with all behind it. */
export function checkBufferMaker(device: { createBuffer: unknown }): void {
  if (typeof device?.createBuffer !== 'function') fail('invalid-argument', 'device', 'give a renderer or a guest.');
}
