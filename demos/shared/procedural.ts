/** A number from 0 to 1 that looks random, and is always the same for the same integers. */
export function hash(a: number, b = 0, c = 0): number {
  let bits = Math.imul(a, 0x9e3779b1) ^ Math.imul(b, 0x85ebca77) ^ Math.imul(c + 1, 0xc2b2ae3d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 12), 0x297a2d39);
  return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
}

export const mix = (from: number, to: number, share: number): number => from + (to - from) * share;

export const mixColors = (from: readonly number[], to: readonly number[], share: number): number[] =>
  from.map((channel, i) => mix(channel, to[i], share));

export function smoothstep(from: number, to: number, value: number): number {
  const share = Math.min(Math.max((value - from) / (to - from), 0), 1);
  return share * share * (3 - 2 * share);
}

/** Smooth hills from 0 to 1, about one unit across. */
export function noise(x: number, z: number, seed: number): number {
  const column = Math.floor(x);
  const row = Math.floor(z);
  const across = smoothstep(0, 1, x - column);
  const near = mix(hash(column, row, seed), hash(column + 1, row, seed), across);
  const far = mix(hash(column, row + 1, seed), hash(column + 1, row + 1, seed), across);
  return mix(near, far, smoothstep(0, 1, z - row));
}
