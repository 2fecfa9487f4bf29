import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { translateShader } from '../../src/wgsl/index.ts';

const FRAGMENT_ONLY = { clipSpace: 'webgl', vertex: null };
const shader = (statements, declarations = '') => `${declarations}\n@fragment fn fs() {\n${statements}\n}`;
const bound = (declaration, binding = 0) => `@group(0) @binding(${binding}) ${declaration};`;
const repeat = (count, write) => Array.from({ length: count }, (_, index) => write(index)).join('');

function refusalOf(wgsl, options = FRAGMENT_ONLY) {
  try {
    translateShader(wgsl, options);
    return undefined;
  } catch (error) {
    return error;
  }
}

describe('what WebGL2 lacks', () => {
  const LACKING = [
    ['_ = a[0];', bound('var<storage> a: array<u32>'), 1],
    ['_ = a;', 'var<workgroup> a: u32;', 1],
    ['_ = textureDimensions(a);', bound('var a: texture_1d<f32>'), 1],
    ['_ = textureDimensions(a);', bound('var a: texture_cube_array<f32>'), 1],
    ['_ = textureNumLevels(a);', bound('var a: texture_2d<f32>'), 3],
    ['_ = textureGather(0, a, b, vec3f());', bound('var a: texture_cube<f32>') + bound('var b: sampler', 1), 3],
    ['_ = dpdxFine(1.0);', '', 3],
    ['let a = 1h;', '', 3],
    ['var a: array<array<array<array<array<array<f32, 1>, 1>, 1>, 1>, 1>, 1>;', '', 3],
  ];

  test.each(LACKING)('%s is refused with its line and a way out', (statements, declarations, line) => {
    const { code, place, message } = refusalOf(shader(statements, declarations));
    expect([code, place]).toEqual(['unsupported', `shader: wgsl line ${line}`]);
    expect(message).toMatch(/WebGL2 has no .+\. [A-Z].+\./);
  });

  test.each(LACKING)('%s is harmless where no entry point reaches it', (statements, declarations) => {
    const others = `${declarations} fn unused() { ${statements} } @compute @workgroup_size(1) fn cs() {}`;
    expect(refusalOf(shader('', others))).toBeUndefined();
  });

  test.each(['@builtin(sample_index) a: u32', '@location(0) @interpolate(linear) a: f32'])('%s is refused', (input) => {
    expect(refusalOf(`@fragment fn fs(${input}) {}`).code).toBe('unsupported');
  });
});

test.each([
  ['source', ' '.repeat(2 ** 20 + 1)],
  ['brackets', shader(`_ = ${'('.repeat(1e5)}1${')'.repeat(1e5)};`)],
  ['blocks', shader(`${'{'.repeat(1e5)}${'}'.repeat(1e5)}`)],
  ['terms', shader(`_ = 1${' + 1'.repeat(1e5)};`)],
  ['signs', shader(`_ = ${'~'.repeat(1e5)}1;`)],
  ['members', shader(`_ = vec2f()${'.xy'.repeat(1e5)};`)],
  ['branches', shader(`if true {}${' else if true {}'.repeat(1e4)}`)],
  ['templates', shader(`var a: ${'array<'.repeat(1e4)}f32${', 1>'.repeat(1e4)};`)],
  ['aliases', `alias A0 = f32; ${repeat(1e4, (at) => `alias A${at + 1} = array<A${at}, 1>;`)}`],
  ['calls', repeat(1e4, (at) => `fn f${at}() { f${at + 1}(); }`)],
  ['arrays', shader('var a: array<vec4f, 100000000>;')],
  ['constants', `const a = array<vec4f, 4096>(); ${shader('_ = array(a);'.repeat(1e4))}`],
])('too many %s are refused', (_, wgsl) => {
  expect(refusalOf(wgsl)?.code).toBe('limit-exceeded');
});

test.each([
  ['nested comments', shader(`${'/*'.repeat(1e5)}${'*/'.repeat(1e5)}`)],
  ['comparisons', shader(`let a = 1; _ = array(${'a < 2, '.repeat(1e4)});`)],
  [
    'constants that each use the last twice',
    shader('_ = a500;', `const a0 = 1; ${repeat(500, (at) => `const a${at + 1} = a${at} * a${at};`)}`),
  ],
  ['a byte order mark and Windows lines', `\uFEFF${shader('// a comment\n_ = 1;').replaceAll('\n', '\r\n')}`],
])('%s are fine', (_, wgsl) => {
  expect(refusalOf(wgsl)?.message).toBeUndefined();
});

test('the stages must fit each other', () => {
  const vertex = `struct Out { @builtin(position) at: vec4f, @location(0) uv: vec2f } @vertex fn vs() -> Out { return Out(); }`;
  for (const input of [
    '@location(1) uv: vec2f',
    '@location(0) uv: vec3f',
    '@location(0) @interpolate(flat) uv: vec2f',
  ]) {
    expect(refusalOf(`${vertex}\n@fragment fn fs(${input}) {}`, { clipSpace: 'webgl' }).place).toBe(
      'shader: wgsl line 2',
    );
  }
  expect(refusalOf(vertex, { clipSpace: 'webgl' }).message).toContain('needs one @fragment function');
});

test.each([
  undefined,
  {},
  { clipSpace: 'vulkan' },
  { ...FRAGMENT_ONLY, flip: true },
  { ...FRAGMENT_ONLY, constants: { a: NaN } },
])('the options %o are refused', (options) => {
  expect(() => translateShader(shader(''), options)).toThrow(/invalid-argument|unknown-name/);
});

test('a damaged shader is translated, or refused with a code', () => {
  const words =
    `struct S { a: array<array<f32, 2>, 2>, @size(16) b: vec2i } ${bound('var<uniform> u: S')} ${bound('var t: texture_2d<f32>', 1)}
    ${bound('var s: sampler', 2)} override k: f32 = 0x1p-2; const c = array(vec2(1, 2), vec2(3.5, 4)); alias V = vec4<f32>;
    fn f(p: ptr<function, V>, t: texture_2d<f32>) -> i32 { (*p).x += textureSample(t, s, c[u.b.x], vec2(1)).y; return frexp(k).exp; }
    @fragment fn fs(@builtin(position) at: V, @location(0) @interpolate(flat) n: u32) -> @location(0) V {
      var v = at; let q = &v; loop { if n > 1 { continue; } continuing { v[n] = bitcast<f32>(n << 2); break if !(v.x < 1); } }
      for (var i = 0; i < f(q, t) % 3; i++) { switch i { case 1, 2: { discard; } default: { _ = u; } } } return mat4x4f() * v; }`.match(
      /[\w.]+|->|\+\+|\+=|<<|\S/g,
    );
  const original = words.join(' ').replace('0x1p - 2', '0x1p-2').split(' ');
  expect(refusalOf(`diagnostic(off, derivative_uniformity); ${original.join(' ')}`)?.message).toBeUndefined();
  const position = fc.nat(original.length - 1);
  fc.assert(
    fc.property(fc.array(fc.tuple(position, fc.option(position)), { minLength: 1, maxLength: 2 }), (changes) => {
      const damaged = [...original];
      for (const [at, from] of changes) damaged[at] = original[from] ?? '';
      const error = refusalOf(damaged.join(' '));
      if (error) expect(error.name, error.stack).toBe('VertexKitError');
    }),
    { seed: 1, numRuns: 500 },
  );
});

test.each(['-1', '1'])('a switch whose case %s is wrong names the line of that case', (label) => {
  const clauses = ['case 1: {}', `case ${label}: {}`, 'case 3: {}', 'default: {}'];
  const { code, place } = refusalOf(shader(`var a = 0u; switch a {\n${clauses.join('\n')}\n}`));
  expect([code, place]).toEqual(['shader-error', 'shader: wgsl line 5']);
});
