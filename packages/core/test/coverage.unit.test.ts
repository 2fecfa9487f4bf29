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
