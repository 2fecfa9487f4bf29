import { defineLayout } from '@vertexkit/core';
import { expect, test } from 'vitest';
import { compileLayout } from '../../src/index.ts';
import { checkShader } from '../../src/reflect/index.ts';

const layout = defineLayout({
  bindings: { mesh: { attributes: { position: 'float32x3', joints: 'uint8x4', normal: 'snorm8x3' } } },
});
const plain = compileLayout(layout, { routes: ['native', 'repack'] });
const shader = (inputs, name = 'main') =>
  `@vertex fn ${name}(${inputs}) -> @builtin(position) vec4f { return vec4f(); }`;

test('inputs that match pass, however they are spelt', () => {
  const plan = compileLayout(layout);
  expect(() => checkShader(plan, plan.shader + shader('input: VertexInput'))).not.toThrow();
  const spelt = 'alias Joints = vec4<u32>; struct In { @location(1) joints: Joints, @builtin(vertex_index) i: u32 }';
  expect(() => checkShader(plain, spelt + shader('@location(0) p: vec3<f32>, rest: In'))).not.toThrow();
});

test.each([
  ['@location(5) color: vec4f', /shader input color: .*location 5.*\[missing-attribute\]/],
  ['@location(0) normal: vec3f', /shader input normal: the shader has it at 0, the layout at 2. \[location-mismatch\]/],
  ['@location(1) joints: vec4f', /shader input joints: reads floats, but uint8x4 gives unsigned integers/],
  ['@location(1) joints: vec4<i32>', /reads signed integers.*\[type-mismatch\]/],
  ['@location(0) position: vec3u', /reads unsigned integers.*\[type-mismatch\]/],
])('%s is reported by name', (input, message) => {
  expect(() => checkShader(plain, shader(input))).toThrow(message);
});

test('an attribute that needs the generated code cannot be a plain input', () => {
  expect(() => checkShader(compileLayout(layout), shader('@location(2) normal: vec3f'))).toThrow(/through fetchVertex/);
});

test('one of several entry points is chosen by name, and bad text gives a coded error', () => {
  const two = shader('@location(9) lost: f32', 'a') + shader('', 'b');
  expect(() => checkShader(plain, two)).toThrow(/a, b\. \[unknown-name\]/);
  expect(() => checkShader(plain, two, 'b')).not.toThrow();
  expect(() => checkShader(plain, 'fn (')).toThrow('[shader-error]');
});
