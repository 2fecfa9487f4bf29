import { type BindingDescription, defineLayout, formatInfo } from '@vertexkit/core';
import { compileLayout } from '@vertexkit/webgl2';
import { expect, test } from 'vitest';
import { webgl2Calls } from '../results/api-calls.ts';
import { mapBytes } from '../results/byte-map.ts';
import { agrees } from '../results/values.ts';

const mapOf = (binding: BindingDescription) => mapBytes(defineLayout({ bindings: { binding } }).bindings[0]);

test('overlapping attributes lie in lanes of their own', () => {
  const map = mapOf({ attributes: { a: 'float32x3', b: { format: 'unorm8x3', offset: 10 } } });
  expect(map.rows[0].bars).toMatchObject([
    { start: 0, end: 12, lane: 0 },
    { start: 10, end: 13, lane: 1 },
  ]);
  expect(map).toMatchObject({ overlaps: [{ start: 10, end: 12 }], padding: [{ start: 13, end: 16 }] });
});

test('an attribute is cut at the end of a row, and long padding is one row', () => {
  const { rows } = mapOf({ stride: 2048, attributes: { a: { format: 'float32x2', offset: 1022 } } });
  expect(rows).toMatchObject([
    { start: 0, end: 1008, bars: [] },
    { start: 1008, end: 1024, bars: [{ start: 1022, end: 1024, components: [{ label: 'x' }] }] },
    { start: 1024, end: 1040, bars: [{ start: 1024, end: 1030, components: [{ label: 'x' }, { label: 'y' }] }] },
    { start: 1040, end: 2048, bars: [] },
  ]);
});

test('bytes that the element before reads are no padding', () => {
  const map = mapOf({ stride: 8, attributes: { a: 'float32', b: { format: 'uint16', offset: 12 } } });
  expect(map).toMatchObject({ length: 14, padding: [{ start: 6, end: 8 }] });
});

test('packed components lie at their bits', () => {
  expect(mapOf({ stride: 0, attributes: { a: 'unorm10-10-10-2-bgra' } }).rows[0].bars[0].components).toEqual([
    { label: 'r', start: 2.5, end: 3.75 },
    { label: 'g', start: 1.25, end: 2.5 },
    { label: 'b', start: 0, end: 1.25 },
    { label: 'a', start: 3.75, end: 4 },
  ]);
});

test('the VAO calls name integer pointers, divisors and constants', () => {
  const layout = defineLayout({
    bindings: { teams: { divisor: 3, attributes: { id: 'uint16x2', normal: 'snorm10-10-10-2' } } },
    constants: { layer: 'sint32' },
  });
  expect(
    webgl2Calls(compileLayout(layout))
      .split('\n')
      .filter((line) => line.startsWith('gl.')),
  ).toEqual([
    'gl.bindVertexArray(vao);',
    'gl.bindBuffer(gl.ARRAY_BUFFER, buffers.teams);',
    'gl.enableVertexAttribArray(0);',
    'gl.vertexAttribIPointer(0, 2, gl.UNSIGNED_SHORT, 8, 0);',
    'gl.vertexAttribDivisor(0, 3);',
    'gl.enableVertexAttribArray(1);',
    'gl.vertexAttribPointer(1, 4, gl.INT_2_10_10_10_REV, true, 8, 4);',
    'gl.vertexAttribDivisor(1, 3);',
    'gl.vertexAttribI4i(2, 0, 0, 0, 1); // layer, before each draw',
  ]);
});

test.each([
  ['unorm16', 1 / 65535, Math.fround(1 / 65535), true],
  ['unorm16', 65534 / 65535, 1, false],
  ['uint32', 2 ** 32 - 1, 2 ** 32 - 2, false],
  ['float64', 0.1, Math.fround(0.1), true],
  ['float64-split', 0.1, Math.fround(0.1), false],
  ['float32', NaN, NaN, true],
  ['float32', 1, NaN, false],
] as const)('%s: stored %d and received %d agree: %s', (format, stored, received, expected) => {
  expect(agrees(stored, received, formatInfo(format))).toBe(expected);
});
