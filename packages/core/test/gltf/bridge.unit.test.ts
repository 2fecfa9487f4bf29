import { describe, expect, test } from 'vitest';
import {
  createGltfAccessorReader,
  measureGltfSphere,
  packGltfMesh,
  packGltfMorphs,
  readGltf,
} from '../../src/extras/gltf/index.ts';
import { createView, defineLayout, extendLayout } from '../../src/index.ts';
import { createFile, F32, f32, I8, I16, i8, i16, join, triangle, U8, U16, u8, u16 } from './build.ts';

const one = (attributes) => defineLayout({ bindings: { mesh: { attributes } } });
const columnOf = (layout, bytes, name) => [...createView(layout, 'mesh', bytes).getColumn(name)];
const POSITIONS = one({ position: 'float32x3' });

/** Two vertices. Target 0 moves and turns them, 1 is empty, and 2 moves the second alone, through a sparse accessor. */
function morphed() {
  const { packed, accessor, view, finish } = createFile();
  const sparse = {
    count: 1,
    indices: { bufferView: view(u8(1)), componentType: U8 },
    values: { bufferView: view(f32(0, 0, 4)) },
  };
  const targets = [
    { POSITION: packed(f32(0, 2, 0, 0, 3, 0), F32, 'VEC3', 2), NORMAL: packed(f32(1, 0, 0, -1, 0, 0), F32, 'VEC3', 2) },
    {},
    { POSITION: accessor(F32, 'VEC3', 2, { sparse }) },
  ];
  return finish([{ attributes: { POSITION: packed(f32(1, 0, 0, 3, 0, 0), F32, 'VEC3', 2) }, targets, mode: 0 }]);
}

/** Two primitives over five interleaved vertices. The middle one is drawn by neither, and has no sound value. */
function sharing(more = {}) {
  const { packed, accessor, view, finish } = createFile();
  const vertices = [0, 2, Number.NaN, 10, 14].flatMap((x) => [f32(x, 0, 0), f32(x < 20 ? x / 20 : 9)]);
  const bufferView = view(join(...vertices), 16);
  const attributes = {
    POSITION: accessor(F32, 'VEC3', 5, { bufferView }),
    _SHADE: accessor(F32, 'SCALAR', 5, { bufferView, byteOffset: 12 }),
  };
  const primitives = [u8(1, 0, 255, 0, 1), u8(4, 3, 4, 255, 255)].map((values) => ({
    attributes,
    indices: packed(values, U8, 'SCALAR', 5),
    mode: 3,
    ...more,
  }));
  return readGltf(finish(primitives, { extensionsUsed: ['KHR_mesh_primitive_restart'] }));
}

describe('packGltfMesh', () => {
  test('takes only the vertices that a primitive draws, unless it has morph targets', () => {
    const layout = one({ position: 'float32x3', customShade: 'unorm8' });
    const packs = sharing().map((primitive) => packGltfMesh(primitive, layout));
    expect(packs.map(({ vertexCount, indices }) => [vertexCount, indices.join('')])).toEqual([
      [2, '1001'],
      [2, '1001'],
    ]);
    expect(packs.map(({ vertices }) => columnOf(layout, vertices.mesh, 'position').join())).toEqual([
      '0,0,0,2,0,0',
      '10,0,0,14,0,0',
    ]);
    expect(columnOf(layout, packs[1].vertices.mesh, 'customShade')).toEqual([128 / 255, 178 / 255]);
    const { vertexCount, indices } = packGltfMesh(sharing({ targets: [{}] })[1], POSITIONS);
    expect([vertexCount, indices.join('')]).toEqual([5, '4334']);
  });

  test('converts by name, fills defaults, and passes over instance and shared bindings', () => {
    const { packed, accessor, view, finish } = createFile();
    const bufferView = view(join(i16(-7, 8, 9, 0), u8(255, 0, 51, 0), i16(1, 2, 3, 0), u8(0, 255, 0, 0)), 12);
    const attributes = {
      POSITION: accessor(I16, 'VEC3', 2, { bufferView }),
      COLOR_0: accessor(U8, 'VEC3', 2, { bufferView, byteOffset: 8, normalized: true }),
      JOINTS_0: packed(u16(1, 2, 3, 4, 5, 6, 7, 255), U16, 'VEC4', 2),
    };
    const layout = defineLayout({
      bindings: {
        mesh: { attributes: { position: 'float32x3', color0: 'unorm16x4', joints0: 'uint8x4', normal: 'snorm8x3' } },
        shared: { stride: 0, attributes: { wind: 'float32' } },
        instances: { stepMode: 'instance', attributes: { place: 'float32x3' } },
      },
    });
    const [primitive] = readGltf(finish([{ attributes, mode: 1 }]));
    const { vertices, vertexCount, indices } = packGltfMesh(primitive, layout, { defaults: { normal: [0, 1, 0] } });
    expect([Object.keys(vertices), vertexCount, [...indices]]).toEqual([['mesh'], 2, [0, 1]]);
    expect(columnOf(layout, vertices.mesh, 'position')).toEqual([-7, 8, 9, 1, 2, 3]);
    expect(columnOf(layout, vertices.mesh, 'color0')).toEqual([1, 0, 0.2, 1, 0, 1, 0, 1]);
    expect(columnOf(layout, vertices.mesh, 'joints0')).toEqual([1, 2, 3, 4, 5, 6, 7, 255]);
    expect(columnOf(layout, vertices.mesh, 'normal')).toEqual([0, 1, 0, 0, 1, 0]);
    expect(() => packGltfMesh(primitive, layout)).toThrow(/normal.*options.defaults.*\[missing-attribute]/);
  });

  // The corners are in the order of the table in glTF 2.0, section 3.7.2.1.
  test.each([
    [0, '01234567'],
    [1, '012356'],
    [2, '0112233440566775'],
    [3, '011223345667'],
    [4, '012567'],
    [5, '012132234567'],
    [6, '120230340675'],
  ])('mode %i with restarts becomes a list', (mode, expected) => {
    const { packed, finish } = createFile();
    const POSITION = packed(new Float32Array(24), F32, 'VEC3', 8);
    const indices = packed(u16(0, 1, 2, 3, 4, 65535, 65535, 5, 6, 7), U16, 'SCALAR', 10);
    const file = finish([{ attributes: { POSITION }, indices, mode }], {
      extensionsUsed: ['KHR_mesh_primitive_restart'],
    });
    expect(packGltfMesh(readGltf(file)[0], POSITIONS).indices.join('')).toBe(expected);
  });

  test.each([
    ['snorm16x3', 1.5],
    ['unorm16x3', -0.5],
    ['float16x3', 70_000],
    ['sscaled8x3', 200],
    ['uint8x3', 256],
  ])('%s refuses %d, unless that component is dropped', (format, value) => {
    const { packed, finish } = createFile();
    const [primitive] = readGltf(finish([{ attributes: { POSITION: packed(f32(0, 1, value), F32, 'VEC3', 1) } }]));
    expect(() => packGltfMesh(primitive, one({ position: format }))).toThrow(
      `meshes[0].primitives[0].position: has the value ${value}, which ${format} cannot hold`,
    );
    expect(packGltfMesh(primitive, one({ position: format.replace('x3', 'x2') })).vertexCount).toBe(1);
  });

  test('refuses wrong arguments', () => {
    const [primitive] = readGltf(triangle());
    expect(() => packGltfMesh({}, POSITIONS)).toThrow(/^primitive: /);
    expect(() => packGltfMesh(primitive, {})).toThrow(/^layout: /);
    expect(() => packGltfMesh(primitive, POSITIONS, { fit: ['position'] })).toThrow(/^options.fit: /);
  });
});

describe('packGltfMorphs', () => {
  test('puts the targets one after another, with 0 for all that they lack', () => {
    const [primitive] = readGltf(morphed());
    const layout = one({ position: 'float16x4', normal: 'snorm8x2', tangent: 'float32' });
    const bytes = packGltfMorphs(primitive, layout, 'mesh');
    expect(primitive.targetCount).toBe(3);
    expect(columnOf(layout, bytes, 'position').join('')).toBe('0200' + '0300' + '0000' + '0000' + '0000' + '0040');
    expect(columnOf(layout, bytes, 'normal')).toEqual([1, 0, -1, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    expect(columnOf(layout, bytes, 'tangent')).toEqual([0, 0, 0, 0, 0, 0]);
    expect(packGltfMorphs(readGltf(triangle())[0], layout, 'mesh')).toHaveLength(0);
  });

  test('refuses a narrow format, a flawed target and sizes past the limits', () => {
    const pack =
      (file, layout = POSITIONS) =>
      () =>
        packGltfMorphs(readGltf(file)[0], layout, 'mesh');
    expect(pack(morphed(), one({ position: 'snorm16x3' }))).toThrow(/morph0Position: has the value 2/);
    const flawed = morphed();
    flawed.json.meshes[0].primitives[0].targets[1].POSITION = 99;
    expect(pack(flawed)).toThrow(/accessors\[99] does not exist/);
    const sized = (vertices, targets) => {
      const { accessor, finish } = createFile();
      return finish([{ attributes: { POSITION: accessor(F32, 'VEC3', vertices) }, targets: Array(targets).fill({}) }]);
    };
    expect(pack(sized(1, 1024))()).toHaveLength(1024 * 12);
    expect(pack(sized(1, 1025))).toThrow(/1025 morph targets.*\[limit-exceeded]/);
    expect(pack(sized(1e6, 100))).toThrow(/1200000000 bytes.*\[limit-exceeded]/);
  });
});

describe('measureGltfSphere', () => {
  test('holds several primitives, their morph targets and a matrix', () => {
    const [[face], [flat]] = [readGltf(morphed()), readGltf(triangle())];
    expect(measureGltfSphere([flat])).toEqual([0.5, 0.5, 0, expect.closeTo(Math.SQRT1_2, 12)]);
    // The second vertex is 1 from the middle, and its targets move it by 3 and by 4.
    expect(measureGltfSphere([face])).toEqual([2, 0, 0, 8]);
    expect(measureGltfSphere([flat, face])).toEqual([1.5, 0.5, 0, expect.closeTo(Math.sqrt(2.5) + 7, 12)]);
    const turnedAndDoubled = f32(0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 10, 20, 30, 1);
    expect(measureGltfSphere([face], turnedAndDoubled)).toEqual([10, 24, 30, 16]);
    expect(measureGltfSphere([])).toEqual([0, 0, 0, 0]);
  });

  test('holds only the vertices that the primitives draw', () => {
    const [left, right] = sharing();
    expect([[left], [right], [left, right]].map((some) => measureGltfSphere(some))).toEqual([
      [1, 0, 0, 1],
      [12, 0, 0, 2],
      [7, 0, 0, 7],
    ]);
    // The target moves each vertex by its own position.
    expect(measureGltfSphere([sharing({ targets: [{ POSITION: 0 }] })[1]])).toEqual([12, 0, 0, 16]);
  });

  test('refuses what has no sphere', () => {
    const file = triangle();
    expect(() => measureGltfSphere(readGltf(file)[0])).toThrow(/^primitives: /);
    expect(() => measureGltfSphere(readGltf(file), [1, 2, 3])).toThrow(/^matrix: /);
    file.resources['data.bin'].set(join(f32(Number.NaN)));
    expect(() => measureGltfSphere(readGltf(file))).toThrow(/position: needs three finite numbers/);
  });
});

describe('createGltfAccessorReader', () => {
  test('reads normalized, padded, strided and sparse accessors', () => {
    const { packed, accessor, view, finish } = createFile();
    packed(i8(127, -127, 0, 127), I8, 'VEC4', 1, true);
    packed(u8(1, 2, 0, 0, 3, 4, 0, 0, 5, 6, 0, 0, 7, 8, 0, 0), U8, 'MAT2', 2);
    accessor(F32, 'SCALAR', 2, { bufferView: view(f32(0, 1.5, 0, 2.5), 8), byteOffset: 4 });
    const read = createGltfAccessorReader(finish([]));
    expect([0, 1, 2].map((index) => read(index).join())).toEqual(['1,-1,0,1', '1,2,3,4,5,6,7,8', '1.5,2.5']);
    expect(createGltfAccessorReader(morphed())(2).join()).toBe('0,0,0,0,0,4');
  });

  test("refuses a missing accessor, a huge one, and one that is Draco's", () => {
    const { accessor, finish } = createFile();
    const attributes = { POSITION: accessor(F32, 'VEC3', 3) };
    accessor(U8, 'VEC4', 2 ** 25);
    const read = createGltfAccessorReader(finish([{ attributes, extensions: { KHR_draco_mesh_compression: {} } }]));
    expect(() => read(0)).toThrow(/\[unsupported-extension]/);
    expect(() => read(1)).toThrow(/past the limit/);
    expect(() => read(2)).toThrow(/accessors\[2] does not exist/);
  });
});

test("extendLayout adds to a file's layout, moves nothing, and replaces nothing", () => {
  const { layout } = readGltf(triangle())[0].select();
  const instances = { stepMode: 'instance', attributes: { model: 'mat4x4f' } };
  const extended = extendLayout(layout, { bindings: { instances }, constants: { tint: 'float32x4' } });
  expect(extended.bindings[0]).toEqual(layout.bindings[0]);
  expect(extended.bindings[1]).toMatchObject({ name: 'instances', divisor: 1, attributes: [{ location: 1 }] });
  expect(extended.constants).toEqual([{ name: 'tint', format: 'float32x4', location: 5 }]);
  expect(() => extendLayout(extended, { bindings: { instances } })).toThrow(/^bindings.instances: .*duplicate-name/);
  expect(() => extendLayout(extended, { bindings: {}, constants: { tint: 'float32' } })).toThrow(/duplicate-name/);
  expect(() => extendLayout(extended, { bindings: { other: instances } })).toThrow(/"model" is taken/);
  expect(() => extendLayout(layout, { instances })).toThrow(/^more.instances: /);
});
