import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const codesIn = (path, pattern) =>
  [...readFileSync(new URL(path, import.meta.url), 'utf8').matchAll(pattern)].map(([, code]) => code);

test('the manual lists every error code', () => {
  const codes = codesIn('../src/errors.ts', /^ {2}\| '([a-z-]+)'/gm);
  expect(codes).toContain('no-route');
  expect(codesIn('../../../docs/errors.md', /^\| `([a-z-]+)`/gm)).toEqual(codes);
});
