import { expect, test } from 'vitest';
import { Coverage } from '../src/resource/coverage.ts';

test('a coverage agrees with an array of flags', () => {
  const flags = new Uint8Array(64);
  const coverage = new Coverage();
  let seed = 1;
  const below = (limit: number) => (seed = (seed * 48271) % 0x7fffffff) % limit;
  for (let step = 0; step < 3000; step++) {
    const [start, from, isIn] = [below(56), below(56), below(2)];
    const [end, to] = [start + below(step % 50 ? 3 : 9), from + below(5)];
    coverage.set(start, end, !!isIn);
    flags.fill(isIn, start, end);
    expect(coverage.overlaps(from, to)).toBe(flags.subarray(from, to).includes(1));
    expect(coverage.isEmpty).toBe(!flags.includes(1));
  }
});

test('thousands of ranges that are added in no order are all there', () => {
  const coverage = new Coverage();
  const flags = new Uint8Array(40_000);
  for (let step = 0; step < 5000; step++) {
    const start = (step * 7919) % 39_990;
    const end = start + 1 + (step % 5);
    const isIn = step % 900 !== 899;
    if (isIn) coverage.add(start, end);
    else coverage.set(start, end, false);
    flags.fill(+isIn, start, end);
  }
  const copy = new Coverage();
  copy.addAll(coverage);
  expect(flags.map((_, at) => +copy.overlaps(at, at + 1))).toEqual(flags);
});
