import { describe, expect, test } from 'vitest';
import { BACKENDS, codeOf, pixelsOf } from '../support/renderers.ts';
import { bitsOf, valueAt } from './rig.ts';
import { BLACK, BLUE, expectNear, GREEN, LEFT, picture, RED, RIGHT, reds, shareRig, unit } from './support.ts';

const SIZE = { width: 1, height: 1 };
const showing = (image, type = 'texture') => ({ resources: { image: type }, entries: { image } });
const HALVED = [
  {
    wgsl: 'textureSample(image, imageSampler, vec2f(0.5)) / 2',
    glsl: 'texture(image, vec2(0.5)) / 2.0',
    scalar: 'f32',
  },
];

describe.each(BACKENDS)('$name', (backend) => {
  let rig, renderer;
  shareRig(backend, (...shared) => ([rig, renderer] = shared));
  const targetOf = (options) => rig.keep(renderer.createTarget(options));
  const textureOf = (options) => rig.keep(renderer.createTexture(options));

  test('several attachments of different kinds are each drawn, cleared or kept', async () => {
    const target = targetOf({ width: 2, height: 1, colors: ['rg8unorm', 'r16uint', 'r32sint'] });
    const read = async () => {
      const [first, second, third] = await Promise.all(target.textures.map((texture) => texture.read()));
      return [...first, ...new Uint16Array(second.buffer), ...new Int32Array(third.buffer)];
    };
    const bits = [...bitsOf('f32', [0.2, 1, 0, 0]), 60000, 0, 0, 0, ...bitsOf('i32', [-7])];
    const list = rig.list({ box: LEFT, bits, outputs: ['f32', 'u32', 'i32'].map(valueAt) });
    renderer.render(list, {
      target,
      clear: [
        [1, 0, 0, 0],
        [9, 0, 0, 0],
        [-1, 0, 0, 0],
      ],
    });
    expect(await read()).toEqual([51, 255, 255, 0, 60000, 9, -7, -1]);
    renderer.render([], { target, clear: [false, [3, 0, 0, 0], false] });
    expect(await read()).toEqual([51, 255, 255, 0, 3, 3, -7, -1]);
    for (const clear of [
      [0.5, 0, 0, 0],
      [70000, 0, 0, 0],
      [false, false],
    ]) {
      expect(codeOf(() => renderer.render([], { target, clear }))).toBe('invalid-argument');
    }
  });

  test('a clear that only WebGL2 would get right is refused on both', () => {
    const target = targetOf({ ...SIZE, format: 'rgb10a2uint' });
    expect(codeOf(() => renderer.render([], { target, clear: [256, 0, 0, 0] }))).toBe('invalid-argument');
  });

  test('half floats are not cleared with more than they hold, which some drivers turn into NaN', async () => {
    if (!renderer.capabilities.float16Renderable) return;
    const target = targetOf({ ...SIZE, format: 'r16float' });
    expect(codeOf(() => renderer.render([], { target, clear: [1e6, 0, 0, 0] }))).toBe('invalid-argument');
    renderer.render([], { target, clear: [-65504, 1e6, 0, 0] });
    expect([...new Uint16Array((await target.read()).buffer)]).toEqual([0xfbff]);
  });

  test('samples are resolved into their own layer and level, and into no other', async () => {
    const shape = { width: 2, height: 2, dimension: '2d-array', layers: 2, mipLevelCount: 2 };
    const texture = textureOf({ ...shape, format: 'r8unorm', data: new Uint8Array(10).fill(7) });
    const target = targetOf({ colors: [{ texture, layer: 1, level: 1 }], samples: 4 });
    renderer.render(rig.list({ box: LEFT, color: [0.8, 0, 0, 1] }), { target });
    expectNear(await target.read(), [102], 1);
    expect([...(await texture.read({ level: 1 })), ...(await texture.read({ layer: 1 }))]).toEqual([7, 7, 7, 7, 7]);
  });

  test('an empty fragment shader draws depths beside colours of any kind', async () => {
    const target = targetOf({ ...SIZE, colors: ['rgba8unorm', 'r8uint'] });
    const outputs = [valueAt('f32', 0), valueAt('u32', 1)];
    const surface = (id, depth) => ({ outputs, depth, bits: [0, 0, 0, 0, id], depthCompare: 'less-equal' });
    const depthsFirst = { outputs: [], colorWrite: false, depth: 0.25 };
    renderer.render(rig.list(depthsFirst, surface(1, 0.5)), { target, clear: [9, 0, 0, 0] });
    expect([...(await target.textures[1].read())]).toEqual([9]);
    expect(codeOf(() => renderer.render(rig.list({ outputs: [] }), { target }))).toBe('type-mismatch');
  });

  test('outputs that the text hides reach several attachments', async () => {
    const target = targetOf({ ...SIZE, colors: ['r8sint', 'r8uint'] });
    const list = rig.list({
      targetFormat: 'r8sint',
      wgsl: `alias Id = u32;
        struct Out { @location(0) count: i32, @location(1) id: Id }
        @vertex fn vs(input: VertexInput) -> @builtin(position) vec4f { return vec4f(fetchVertex(input).corner * 4 - 1, 0, 1); }
        @fragment fn fs() -> Out { return Out(5, 6); }`,
      glsl: {
        vertex: 'void main() { gl_Position = vec4(fetchVertex().corner * 4.0 - 1.0, 0, 1); }',
        fragment: `#define ID uint
          layout(location = 0) out int count;
          layout(location = 1) out ID id;
          void main() { count = 5; id = 6u; }`,
      },
    });
    renderer.render(list, { target });
    expect([...(await target.read()), ...(await target.textures[1].read())]).toEqual([5, 6]);
  });

  test('a pass cannot keep its samples once something else has filled their texture', async () => {
    const shape = { width: 1, height: 1, format: 'r8unorm', dimension: '2d-array', layers: 2 };
    const texture = textureOf(shape);
    const [target, other, plain] = [4, 4, 1].map((samples) => targetOf({ colors: [texture], samples }));
    const keep = (into = target) => codeOf(() => renderer.render([], { target: into, clear: false }));
    expect(keep()).toBe('no error');
    const fills = [
      () => texture.write(Uint8Array.of(51)),
      ...[other, plain].map((into) => () => renderer.render([], { target: into, clear: [0.2, 0, 0, 1] })),
    ];
    for (const fill of fills) {
      fill();
      expect([keep(), ...(await target.read())]).toEqual(['wrong-usage', 51]);
      renderer.render([], { target, clear: [1, 0, 0, 1] });
      texture.write(Uint8Array.of(9), { layer: 1 });
      expect([keep(), ...(await target.read())]).toEqual(['no error', 255]);
    }
    expect(keep(targetOf({ colors: [{ texture, layer: 1 }], samples: 4 }))).toBe('wrong-usage');
    other.resize(2, 2);
    expect(keep(other)).toBe('no error');
  });

  test('several attachments are each resolved, and keep their samples between passes', async () => {
    const target = targetOf({ ...SIZE, colors: ['r8unorm', 'rgba8unorm'], samples: 4 });
    const outputs = [valueAt('f32', 0), valueAt('f32', 1)];
    renderer.render(rig.list({ box: LEFT, outputs, color: [0.8, 0, 0, 1, 0, 0.4, 0, 1] }), { target });
    renderer.render(rig.list({ box: RIGHT, outputs, color: [0.4, 0, 0, 1, 0, 0, 0.8, 1] }), { target, clear: false });
    expectNear([...(await target.read()), ...(await target.textures[1].read())], [153, 0, 51, 102, 255], 1);
  });

  test('one kept list serves targets of every format that suits its outputs, and is refused by the others', async () => {
    const list = rig.list({ color: [1, 0, 0, 1] });
    const targets = [
      { format: 'r8unorm' },
      { format: 'rgba8unorm-srgb', depth: false },
      { format: 'rgb10a2unorm', samples: 4 },
    ].map((options) => targetOf({ ...SIZE, ...options }));
    const depthAlone = targetOf({ ...SIZE, colors: [] });
    for (let frame = 0; frame < 3; frame++)
      for (const target of [...targets, depthAlone]) renderer.render(list, { target });
    const found = await Promise.all(targets.map((target) => target.read()));
    expect(found.map((bytes) => [...bytes])).toEqual([[255], RED, [255, 3, 0, 192]]);
    expectNear((await rig.sample(depthAlone, 'texture', [[0.5, 0.5]]))[0].slice(0, 1), [0.5], 1e-6);
    for (const colors of [['r8uint'], ['r8sint'], ['r8unorm', 'r8unorm']]) {
      expect(codeOf(() => renderer.render(list, { target: targetOf({ ...SIZE, colors }) }))).toBe('type-mismatch');
    }
  });

  test.each([1, 4])('a depth with %i samples is shared between targets', async (samples) => {
    const first = targetOf({ width: 2, height: 1, samples, depth: 'depth32float' });
    const second = targetOf({ samples, depth: first.depthTexture });
    renderer.render(rig.list({ box: LEFT, depth: 0.25, colorWrite: false, outputs: [] }), { target: first });
    expect(await picture(rig, second, [{ color: unit(GREEN) }], { clear: unit(BLUE), clearDepth: false })).toEqual([
      BLUE,
      GREEN,
    ]);
    expect(codeOf(() => targetOf({ samples: 5 - samples, depth: first.depthTexture }))).toBe('type-mismatch');
    const sample = () => renderer.createResourceSet({ image: first.depthTexture }).destroy();
    expect(codeOf(sample)).toBe(samples > 1 ? 'unsupported' : 'no error');
  });

  test('layers and faces of a depth are drawn one by one, and compared', async () => {
    const cascades = textureOf({ ...SIZE, dimension: '2d-array', layers: 3, format: 'depth32float' });
    const cube = textureOf({ ...SIZE, dimension: 'cube', format: 'depth16unorm', compare: 'greater' });
    for (const texture of [cascades, cube]) {
      renderer.render(rig.list({ depth: 0.25, outputs: [] }), {
        target: targetOf({ colors: [], depth: { texture, layer: 1 } }),
      });
    }
    const layers = await rig.sample(cascades, 'texture_depth_2d_array', [
      [0.5, 0.5, 0, 0.5],
      [0.5, 0.5, 1, 0.5],
      [0.5, 0.5, 1, 0.25],
    ]);
    const faces = await rig.sample(
      cube,
      'texture_depth_cube',
      [
        [1, 0, 0, 0.5],
        [-1, 0, 0, 0.5],
      ],
      { filter: 'nearest', compare: 'greater' },
    );
    expect([reds(layers), reds(faces)]).toEqual([
      [255, 0, 255],
      [0, 255],
    ]);
  });

  test.each(['2d-array', 'cube', '3d'])(
    'a layer and level of a %s texture is an attachment, the right way up',
    async (dimension) => {
      const texture = textureOf({ width: 4, height: 4, dimension, layers: 6, mipLevelCount: 2 });
      const target = targetOf({ colors: [{ texture, layer: 2, level: 1 }] });
      const wanted = [RED, BLACK, BLACK, BLACK];
      expect(await picture(rig, target, [{ box: [-1, 0, 0, 1], color: unit(RED) }])).toEqual(wanted);
      expect(pixelsOf(await texture.read({ layer: 2, level: 1 }))).toEqual(wanted);
      const others = await Promise.all([texture.read({ layer: 1, level: 1 }), texture.read({ layer: 2 })]);
      expect(others.flatMap((bytes) => bytes.filter(Boolean).length)).toEqual([0, 0]);
    },
  );

  test('each level of a texture is drawn from the one before, and all are then sampled', async () => {
    const texture = textureOf({ width: 4, height: 4, mipLevelCount: 3 });
    const levels = [0, 1, 2].map((level) => targetOf({ colors: [{ texture, level }], depth: false }));
    renderer.frame(() => {
      renderer.render([], { target: levels[0], clear: [0.8, 0, 0, 1] });
      for (const level of [1, 2])
        renderer.render(rig.list({ outputs: HALVED, ...showing(levels[level - 1]) }), { target: levels[level] });
    });
    expect(
      reds(
        await rig.sample(
          texture,
          'texture',
          [0, 1, 2].map((level) => [0.5, 0.5, 0, level]),
        ),
      ),
    ).toEqual([204, 102, 51]);
  });

  test('a target with mipmaps has them generated for the next pass', async () => {
    const target = targetOf({ width: 4, height: 4, mipmaps: true });
    const sample = rig.sampler(target, 'texture', [[0.5, 0.5, 0, 2]]);
    let reading!: Promise<number[][]>;
    renderer.frame(() => {
      renderer.render(rig.list({ box: LEFT, color: [0.8, 0, 0, 1] }), { target });
      reading = sample();
    });
    expect(reds(await reading)).toEqual([102]);
  });

  test('sampling what a pass draws into is refused, however it is reached', () => {
    const chain = textureOf({ width: 2, height: 2, mipLevelCount: 2 });
    const layers = textureOf({ ...SIZE, dimension: '2d-array', layers: 2 });
    const plain = targetOf({ ...SIZE, colors: ['rgba8unorm'], samples: 4 });
    const withDepth = targetOf(SIZE);
    const loops = [
      [plain, showing(plain.textures[0])],
      [targetOf({ depth: withDepth.depthTexture }), { ...showing(withDepth.depthTexture), depthWrite: false }],
      [targetOf({ colors: [{ texture: chain, level: 1 }] }), showing(chain)],
      [targetOf({ colors: [{ texture: layers, layer: 1 }] }), showing(layers, 'texture_2d_array<f32>')],
    ];
    for (const [target, quad] of loops) {
      const list = rig.list(quad);
      renderer.render(list, { target: targetOf(SIZE) });
      expect(codeOf(() => renderer.render(list, { target }))).toBe('wrong-usage');
    }
  });

  test('kept lists, sets and targets that share a depth follow a resize', async () => {
    const scene = targetOf({ ...SIZE, samples: 4 });
    const overlay = targetOf({ samples: 4, depth: scene.depthTexture });
    const list = rig.list({ box: LEFT, color: unit(RED) });
    const sample = rig.sampler(scene, 'texture', [
      [0.25, 0.5],
      [0.75, 0.5],
    ]);
    for (let frame = 0; frame < 3; frame++) {
      renderer.render(list, { target: scene });
      expectNear(reds(await sample()), [127.5, 127.5], 0.5);
    }
    scene.resize(2, 1);
    renderer.render(list, { target: scene });
    expect([scene.width, scene.depthTexture.width, ...reds(await sample())]).toEqual([2, 2, 255, 0]);
    expect(codeOf(() => renderer.render([], { target: overlay }))).toBe('out-of-range');
    overlay.resize(2, 1);
    expect(await picture(rig, overlay, [{ color: unit(GREEN), depth: 0.75 }], { clearDepth: false })).toEqual([
      BLACK,
      GREEN,
    ]);
    expect(codeOf(() => scene.resize(-1, 1))).toBe('invalid-argument');
    scene.destroy();
    expect(codeOf(() => renderer.render([], { target: overlay }))).toBe('destroyed');
  });

  test('a rectangle is read as it was when it was asked for', async () => {
    const target = targetOf({ width: 70, height: 3, format: 'r32uint' });
    const outputs = [
      { wgsl: 'vec4u(vec4i(pixel.y * 100 + pixel.x))', glsl: 'uvec4(pixel.y * 100 + pixel.x)', scalar: 'u32' },
    ];
    let reading!: Promise<Uint8Array>;
    renderer.frame(() => {
      renderer.render(rig.list({ outputs }), { target });
      reading = target.read({ x: 67, y: 1, width: 2 });
      renderer.render([], { target });
    });
    expect([...new Uint32Array((await reading).buffer)]).toEqual([167, 168, 267, 268]);
    await expect(target.read({ x: 69, width: 2 })).rejects.toMatchObject({ code: 'out-of-range' });
  });

  test('attachments that do not go together are refused, and nothing is left over', () => {
    const texture = textureOf(SIZE);
    const { liveResources } = renderer.counters;
    const refusals = [
      [{ ...SIZE, colors: [], depth: false }, 'invalid-argument'],
      [{ ...SIZE, colors: ['r8unorm'], format: 'r8unorm' }, 'invalid-argument'],
      [{ ...SIZE, colors: new Array(9).fill('r8unorm') }, 'limit-exceeded'],
      [{ ...SIZE, format: 'depth32float' }, 'type-mismatch'],
      [{ ...SIZE, depth: 'r32uint' }, 'type-mismatch'],
      [{ width: 2, height: 2, colors: [texture] }, 'out-of-range'],
      [{ colors: [texture, texture] }, 'wrong-usage'],
      [{ colors: [{ texture, layer: 1 }] }, 'out-of-range'],
      [{ colors: [texture], depth: false, filter: 'nearest' }, 'wrong-usage'],
    ];
    expect(refusals.map(([options]) => codeOf(() => renderer.createTarget(options)))).toEqual(
      refusals.map(([, code]) => code),
    );
    expect(renderer.counters.liveResources).toBe(liveResources);
  });
});
