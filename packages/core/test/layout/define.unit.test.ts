import { describe, expect, test } from 'vitest';
import { defineLayout, deriveLayout, formatInfo, VertexKitError } from '../../src/index.ts';

const description = () => ({
  bindings: {
    mesh: { attributes: { position: 'float32x3', normal: 'snorm8x3', uv: 'unorm16x2' } },
    instances: { stepMode: 'instance', attributes: { model: 'mat4x4f', tint: 'unorm8x4' } },
  },
});
const layout = defineLayout(description());
const one = (attributes, binding = {}) => ({ bindings: { b: { ...binding, attributes } } });
const floats = (count) => Object.fromEntries(Array.from({ length: count }, (_, i) => [`a${i}`, 'float32']));
const at = (location, format = 'float32') => ({ format, location });
const coded = (code, place) => expect.objectContaining({ code, place });

function fieldOf(field, attributes) {
  const [binding] = defineLayout(one(attributes)).bindings;
  return Object.fromEntries(binding.attributes.map((attribute) => [attribute.name, attribute[field]]));
}

describe('what is left out is computed', () => {
  test('for a mesh and its instances', () => {
    expect(layout.bindings).toEqual([
      {
        name: 'mesh',
        stepMode: 'vertex',
        divisor: 0,
        stride: 20,
        offsetAlignment: 4,
        attributes: [
          { name: 'position', format: 'float32x3', location: 0, offset: 0 },
          { name: 'normal', format: 'snorm8x3', location: 1, offset: 12 },
          { name: 'uv', format: 'unorm16x2', location: 2, offset: 16 },
        ],
      },
      {
        name: 'instances',
        stepMode: 'instance',
        divisor: 1,
        stride: 68,
        offsetAlignment: 4,
        attributes: [
          { name: 'model', format: 'mat4x4f', location: 3, offset: 0 },
          { name: 'tint', format: 'unorm8x4', location: 7, offset: 64 },
        ],
      },
    ]);
  });

  test('an offset follows the attribute before it, and the stride covers the furthest', () => {
    const attributes = { a: { format: 'uint8', offset: 21 }, b: { format: 'uint16x3', offset: 0 }, c: 'float64' };
    expect(fieldOf('offset', attributes)).toEqual({ a: 21, b: 0, c: 8 });
    expect(defineLayout(one(attributes)).bindings[0].stride).toBe(24);
  });

  test.each([
    ['follow a given one', { a: at(5), b: 'float32' }, { a: 5, b: 6 }],
    ['avoid those given later', { a: 'float32', b: 'mat2x2f', c: at(0), d: at(3) }, { a: 1, b: 4, c: 0, d: 3 }],
    ['count two for a split column', { a: 'mat2x2d-split', b: 'float64x4', c: 'uint8' }, { a: 0, b: 4, c: 5 }],
    ['start again after the last', { a: at(14), b: 'mat2x2f' }, { a: 14, b: 0 }],
    ['start again when the rest are taken', { a: at(14), b: 'float32', c: at(15) }, { a: 14, b: 0, c: 15 }],
  ])('locations %s', (_, attributes, expected) => expect(fieldOf('location', attributes)).toEqual(expected));

  test('a divisor means instances, and constants take the next locations', () => {
    const { bindings, constants } = defineLayout({ ...one(floats(2), { divisor: 3 }), constants: { id: 'uint32' } });
    expect(bindings[0]).toMatchObject({ stepMode: 'instance', divisor: 3 });
    expect(constants).toEqual([{ name: 'id', format: 'uint32', location: 2 }]);
  });
});

test.each([
  ['unorm8x3', 3, 1, 'f'],
  ['sint16x2', 4, 1, 'i'],
  ['uscaled32x4', 16, 1, 'f'],
  ['uint8', 1, 1, 'u'],
  ['ufloat11-11-10', 4, 1, 'f'],
  ['float64x3-split', 24, 2, 'f'],
  ['mat3x3h', 18, 3, 'f'],
  ['mat4x2d-split', 64, 8, 'f'],
])('%s has %i bytes at %i locations', (format, bytes, locations, base) => {
  expect(formatInfo(format)).toMatchObject({ bytes, locations, base });
});

test('everything up to the limits is allowed', () => {
  const attributes = { ...floats(15), ['x'.repeat(128)]: { format: 'uint8', offset: 2047 } };
  const [binding] = defineLayout(one(attributes, { divisor: 2 ** 32 - 1 })).bindings;
  expect([binding.stride, binding.attributes[15].location]).toEqual([2048, 15]);
});

test('a layout is frozen, and its description is left alone', () => {
  const given = description();
  const { bindings } = defineLayout(given);
  expect(given).toEqual(description());
  given.bindings.mesh.attributes.uv = 'float32';
  expect(bindings).toEqual(layout.bindings);
  for (const part of [layout, bindings, bindings[0], bindings[0].attributes, bindings[0].attributes[0]]) {
    expect(Object.isFrozen(part)).toBe(true);
  }
});

describe('keys', () => {
  test('are equal however a layout is spelled or ordered', () => {
    const short = { p: { attributes: { a: 'float32', b: 'uint8' } }, q: { divisor: 1, attributes: { c: 'uint8' } } };
    const long = {
      q: { attributes: { c: at(2, 'uint8') }, stepMode: 'instance', offsetAlignment: 4 },
      p: { stride: 8, attributes: { b: { ...at(1, 'uint8'), offset: 4 }, a: { ...at(0), offset: 0 } } },
    };
    expect(defineLayout({ constants: {}, bindings: long }).key).toBe(defineLayout({ bindings: short }).key);
  });

  test('differ with any one fact', () => {
    const a = { a: 'float32' };
    const changed = [{}, { stride: 0 }, { divisor: 1 }, { divisor: 2 }, { offsetAlignment: 2 }];
    const descriptions = [
      ...changed.map((binding) => one(a, binding)),
      ...['uint32', at(1), { format: 'float32', offset: 4 }].map((other) => one({ a: other }, { stride: 4 })),
      one({ c: 'float32' }),
      { bindings: { other: { attributes: a } } },
      { ...one(a), constants: { c: 'float32' } },
    ];
    expect(new Set(descriptions.map((each) => defineLayout(each).key)).size).toBe(descriptions.length);
  });
});

describe('deriveLayout', () => {
  const thirds = deriveLayout(layout, 'instances', { divisor: 3 });

  test.each([
    ['instances', { stride: 80, offsetAlignment: 1 }, { stride: 80, offsetAlignment: 1 }],
    ['instances', { stepMode: 'instance', stride: undefined }, {}],
    ['instances', { stepMode: 'vertex' }, { stepMode: 'vertex', divisor: 0 }],
    ['instances', { divisor: 0 }, { stepMode: 'vertex', divisor: 0 }],
    ['mesh', { stepMode: 'instance' }, { stepMode: 'instance', divisor: 1 }],
    ['mesh', { divisor: 2 }, { stepMode: 'instance', divisor: 2 }],
  ])('of %s with %j changes only %j', (name, changes, changed) => {
    const expected = thirds.bindings.map((binding) => (binding.name === name ? { ...binding, ...changed } : binding));
    expect(deriveLayout(thirds, name, changes).bindings).toEqual(expected);
  });

  test('and back gives the first key', () => {
    expect(thirds.key).not.toBe(layout.key);
    expect(deriveLayout(thirds, 'instances', { divisor: 1 }).key).toBe(layout.key);
  });

  test.each([
    ['unknown-name', 'binding', layout, 'meshes', {}],
    ['invalid-argument', 'changes.attributes', layout, 'mesh', { attributes: {} }],
    ['limit-exceeded', 'bindings.mesh.stride', layout, 'mesh', { stride: 4096 }],
    ['invalid-argument', 'layout', description(), 'mesh', {}],
  ])('%s at %s', (code, place, ...args) => expect(() => deriveLayout(...args)).toThrow(coded(code, place)));
});

describe('bad input', () => {
  const a = 'bindings.b.attributes.a';

  test.each([
    ['invalid-argument', 'layout', undefined],
    ['invalid-argument', 'bindings', { bindings: [] }],
    ['invalid-argument', 'layout.binding', { binding: {} }],
    ['invalid-argument', 'bindings.b.attributes', one({})],
    ['invalid-argument', 'bindings.b.arrayStride', one(floats(1), { arrayStride: 4 })],
    ['invalid-argument', 'bindings.b.stepMode', one(floats(1), { stepMode: 'instanced' })],
    ['invalid-argument', 'bindings.b.divisor', one(floats(1), { stepMode: 'vertex', divisor: 1 })],
    ['invalid-argument', 'bindings.b.divisor', one(floats(1), { stepMode: 'instance', divisor: 0 })],
    ['limit-exceeded', 'bindings.b.divisor', one(floats(1), { divisor: 2 ** 32 })],
    ['invalid-argument', 'bindings.b.offsetAlignment', one(floats(1), { offsetAlignment: 8 })],
    ...[-4, 1.5, NaN, '4', null].map((stride) => ['invalid-argument', 'bindings.b.stride', one(floats(1), { stride })]),
    ['limit-exceeded', 'bindings.b.stride', one(floats(1), { stride: 2049 })],
    ['limit-exceeded', `${a}.offset`, one({ a: { format: 'uint8', offset: 2048 } })],
    ['invalid-argument', `${a}.shaderLocation`, one({ a: { format: 'uint8', shaderLocation: 0 } })],
    ['invalid-argument', `${a}.location`, one({ a: at(-1) })],
    ['limit-exceeded', `${a}.location`, one({ a: at(13, 'mat4x4f') })],
    ['limit-exceeded', `${a}.location`, one({ ...floats(13), a: 'mat4x4f' })],
    ['limit-exceeded', 'bindings.b.attributes.a16.location', one(floats(100_000))],
    ...['vec3', 'float32x5', 'unorm8x3-bgra', 'Float32', {}].map((format) => [
      'unknown-format',
      `${a}.format`,
      one({ a: format }),
    ]),
    ['duplicate-name', 'constants.a0', { ...one(floats(1)), constants: { a0: 'float32' } }],
    ['duplicate-name', `${a}Low`, one({ a: 'float64-split', aLow: 'float32' })],
    ['duplicate-name', 'bindings.b.attributes.vertexIndex', one({ vertexIndex: 'uint32' })],
    ['invalid-argument', 'constants.c.format', { bindings: {}, constants: { c: 'unorm8x4' } }],
    ['invalid-argument', 'constants.c.offset', { bindings: {}, constants: { c: { format: 'float32', offset: 0 } } }],
    ['invalid-name', 'bindings', { bindings: { 'my mesh': { attributes: floats(1) } } }],
  ])('%s at %s (%#)', (code, place, given) => expect(() => defineLayout(given)).toThrow(coded(code, place)));

  test.each(['', '2d', 'a b', 'größe', 'a;}', 'x'.repeat(129), 'gl_Position', 'a__b', 'vec3', 'target', 'input'])(
    'the name %j is refused',
    (name) => {
      expect(() => defineLayout(one({ [name]: 'float32' }))).toThrow(expect.objectContaining({ code: 'invalid-name' }));
    },
  );

  test('an overlap names both attributes and their locations', () => {
    const define = () => defineLayout(one({ model: at(2, 'mat4x4f'), a: at(4) }));
    expect(define).toThrow(VertexKitError);
    expect(define).toThrow(coded('location-overlap', `${a}.location`));
    expect(define).toThrow('"a" wants location 4, but "model" is at 4');
  });
});
