import { expect, test } from 'vitest';
import { defineUniforms } from '../../src/index.ts';

test('members lie where std140 and WGSL put them', () => {
  const block = defineUniforms({ a: 'vec3f', b: 'f32', c: 'mat3x3f', d: 'f32', e: 'vec2u', f: ['vec4f', 2], g: 'i32' });
  expect(block.members.map(({ offset }) => offset)).toEqual([0, 12, 16, 64, 72, 80, 112]);
  expect(block.size).toBe(128);
});

test.each([
  [{ a: 'mat2x2f' }, 'unsupported'],
  [{ a: ['f32', 4] }, 'unsupported'],
  [{ a: ['vec4f', 0] }, 'invalid-argument'],
  [{ a: ['mat4x4f', 257] }, 'limit-exceeded'],
  [{ a: 'vec4' }, 'invalid-argument'],
  [{ 'a; }': 'f32' }, 'invalid-name'],
  [{ uniform: 'f32' }, 'invalid-name'],
  [{}, 'invalid-argument'],
])('%j is refused as %s', (members, code) => {
  expect(() => defineUniforms(members)).toThrow(`[${code}]`);
});
