// Buffers that a renderer's shaders read. Each test shows one element in a pixel, as both stages loaded it.
import {
  type BindingDescription,
  type BufferSource,
  createInstanceBuffer,
  createUniformBuffer,
  defineLayout,
  defineUniforms,
  type Layout,
  type PipelineOptions,
  type Renderer,
  type RendererOptions,
  type VertexKitError,
} from '@vertexkit/core';
import { captureVertices } from '@vertexkit/core/debug';
import { getNative as getContext, webgl2 } from '@vertexkit/webgl2';
import { getNative as getDevice, webgpu, webgpuCompatibility } from '@vertexkit/webgpu';
import { describe, expect, test, vi } from 'vitest';
import { createAdder, gpuBuffer, numbers, readWords } from '../support/kernels.ts';
import { codeOf, openRenderer } from '../support/renderers.ts';

const WIDTH = 4;
const PAST_THE_END = 2 ** 32 - 1;

/** Each instance names the element that its pixel shows. */
const PROBES = defineLayout({ bindings: { probes: { stepMode: 'instance', attributes: { element: 'uint32' } } } });

/** `value` is an expression of `at` for two unsigned integers, in WGSL and in GLSL. */
const shaders = ([wgsl, glsl]: readonly string[]) => ({
  wgsl: `struct Out { @builtin(position) position: vec4f, @location(0) @interpolate(flat, either) sent: vec3u }
    fn show(at: u32) -> vec2u { return ${wgsl}; }
    @vertex fn vs(input: VertexInput) -> Out {
      let v = fetchVertex(input);
      return Out(vec4f((f32(v.instanceIndex) + 0.5) / 2 - 1, 0, 0, 1), vec3u(show(v.element), v.element));
    }
    @fragment fn fs(o: Out) -> @location(0) vec4u { return vec4u(o.sent.xy, show(o.sent.z)); }`,
  glsl: {
    vertex: `flat out uvec3 sent;
      void main() {
        Vertex v = fetchVertex();
        uint at = v.element;
        sent = uvec3(${glsl}, at);
        gl_Position = vec4((float(v.instanceIndex) + 0.5) / 2.0 - 1.0, 0, 0, 1);
      }`,
    fragment: `flat in uvec3 sent; out uvec4 color;
      void main() { uint at = sent.z; color = uvec4(sent.xy, ${glsl}); }`,
  },
});

const NUMBER = { number: [numbers, 'numbers'] } as const;
const SHOW_NUMBER = ['vec2u(loadNumber(at).value, 0)', 'uvec2(loadNumber(at).value, 0)'];

/** The probes are pulled, so that a plan's generated code and resources stand beside those of the reads. */
function createScene(
  renderer: Renderer,
  elements: readonly number[],
  resources: PipelineOptions['resources'] = NUMBER,
  value = SHOW_NUMBER,
) {
  const plan = renderer.compile(PROBES, { instanceFetch: 'pull', builtins: ['instanceIndex'] });
  const options = { plan, resources, ...shaders(value), topology: 'point-list', targetFormat: 'rgba32uint' } as const;
  const pipeline = renderer.createPipeline(options);
  const probes = renderer.createBuffer({ data: new Uint32Array(elements) });
  const array = renderer.createVertexArray(plan, { buffers: { probes } });
  const target = renderer.createTarget({ width: WIDTH, height: 1, format: 'rgba32uint', depth: false });
  const list = renderer.createDrawList();
  list.setPipeline(pipeline);
  /** Draws, checks that both stages agree, and gives each pixel's pair. */
  async function pairs(passResources?: Parameters<typeof list.setResources>[0]): Promise<number[][]> {
    renderer.render(list, { target, resources: passResources });
    const words = [...new Uint32Array((await target.read()).buffer)];
    const stage = (from: number) => elements.map((_, pixel) => words.slice(pixel * 4 + from, pixel * 4 + from + 2));
    expect(stage(2), 'the fragment stage').toEqual(stage(0));
    return stage(0);
  }
  const values = async (...given: Parameters<typeof pairs>) => (await pairs(...given)).map(([first]) => first);
  return {
    pipeline,
    list,
    pairs,
    values,
    draw(entries?: Record<string, BufferSource>, first = 0, count = elements.length) {
      if (entries) list.setResources(renderer.createResourceSet(entries));
      list.draw(array, 1, count, 0, first);
    },
    /** By the third frame the list replays. */
    async replayed(...given: Parameters<typeof pairs>) {
      await values(...given);
      await values(...given);
      return values(...given);
    },
  };
}

const layoutOf = (items: BindingDescription): Layout => defineLayout({ bindings: { items } });
const bitsOf = (value: number) => new Uint32Array(Float32Array.of(value).buffer)[0];

describe.for([
  ['WebGPU', webgpu, {}],
  // Firefox gives a core device, so the mask is needed there.
  ['WebGPU without storage buffers', webgpuCompatibility, { vertexStorage: false }],
  ['WebGL2', webgl2, {}],
] as const)('%s', ([, backend, capabilities]) => {
  const open = (options?: RendererOptions) => openRenderer(backend, { capabilities, ...options });

  test('unaligned, packed and matrix elements arrive decoded, and an index past the end reads the last', async () => {
    const renderer = await open();
    const odd = layoutOf({
      stride: 7,
      offsetAlignment: 1,
      attributes: { weight: { format: 'float16', offset: 0 }, delta: { format: 'sint8x3', offset: 3 } },
    });
    const joints = layoutOf({ attributes: { matrix: 'mat4x3f' } });
    const resources = { odd: [odd, 'items'], joint: [joints, 'items'] } as const;
    const scene = createScene(renderer, [0, 1, 2, PAST_THE_END], resources, [
      'vec2u(bitcast<u32>(loadOdd(at).weight * f32(loadOdd(at).delta.z)), u32(loadJoint(at).matrix[3].y))',
      'uvec2(floatBitsToUint(loadOdd(at).weight * float(loadOdd(at).delta.z)), uint(loadJoint(at).matrix[3].y))',
    ]);
    // The weights are 1, 0.5 and 2, and the deltas end in -3, 5 and -128. The last element has no padding.
    const bytes = [
      9, 9, 9, 0, 0x3c, 9, 9, 9, 253, 9, 0, 0x38, 9, 9, 9, 5, 9, 0, 0x40, 9, 9, 9, 128, 9, 9, 9, 9, 9, 9, 9,
    ];
    scene.draw({
      odd: { buffer: renderer.createBuffer({ data: new Uint8Array(bytes) }), offset: 3, size: 20 },
      joint: renderer.createBuffer({ data: Float32Array.from({ length: 24 }, (_, index) => index) }),
    });
    expect(await scene.pairs()).toEqual([
      [bitsOf(-3), 10],
      [bitsOf(2.5), 22],
      [bitsOf(-256), 22],
      [bitsOf(-256), 22],
    ]);
  });

  test('split doubles come with subtractSplit, beside a plan that has it too', async () => {
    const renderer = await open();
    const layout = layoutOf({ attributes: { far: 'float64-split' } });
    const difference = 'subtractSplit(loadPlace(at).far, loadPlace(at).farLow, 1e9, 0.0)';
    const resources = { place: [layout, 'items'] } as const;
    const scene = createScene(renderer, [0, 1], resources, [`vec2u(u32(${difference}), 0)`, `uvec2(${difference}, 0)`]);
    scene.draw({ place: renderer.createBuffer({ data: Float64Array.of(1e9 + 3, 1e9 + 7) }) });
    expect(await scene.values()).toEqual([3, 7]);
    await expect(
      renderer.createPipelineAsync({
        plan: renderer.compile(layout),
        resources,
        wgsl: `@vertex fn vs() -> @builtin(position) vec4f { return vec4f(); }
          @fragment fn fs() -> @location(0) vec4f { let at = 0u; return vec4f(${difference}); }`,
        glsl: {
          vertex: 'void main() {}',
          fragment: `out vec4 color; void main() { uint at = 0u; color = vec4(${difference}); }`,
        },
      }),
    ).resolves.toMatchObject({ destroyed: false });
  });

  test("a kept list follows writes and growth of a pass's buffer, and a sparse write costs what changed", async () => {
    const renderer = await open();
    const number = renderer.createBuffer({ data: Uint32Array.from({ length: 20_000 }, (_, index) => index) });
    const pass = renderer.createResourceSet({ number });
    const scene = createScene(renderer, [1, 9000, 19_999, 25_000]);
    scene.draw();
    expect(await scene.replayed(pass)).toEqual([1, 9000, 19_999, 19_999]);
    expect(renderer.counters).toMatchObject({ bytesUploaded: 0, bytesCopied: 0 });
    number.write(Uint32Array.of(70), 4);
    number.write(Uint32Array.of(80), 4 * 19_999);
    expect(await scene.values(pass)).toEqual([70, 9000, 80, 80]);
    const texels = renderer.capabilities.vertexStorage ? 0 : 32;
    expect(renderer.counters).toMatchObject({
      bytesUploaded: backend === webgl2 ? texels : 8,
      bytesCopied: texels,
    });
    number.resize(4 * 30_000);
    number.write(Uint32Array.of(90), 4 * 25_000);
    expect(await scene.values(pass)).toEqual([70, 9000, 80, 90]);
  });

  test('a buffer that only shaders have read gives its later writes to a vertex array too', async () => {
    const renderer = await open();
    const number = renderer.createBuffer({ data: Uint32Array.of(1, 2, 3, 4) });
    const pass = renderer.createResourceSet({ number });
    const scene = createScene(renderer, [0, 1, 2, 3]);
    scene.draw();
    await scene.values(pass);
    const array = () => renderer.createVertexArray(renderer.compile(numbers), { buffers: { numbers: number } });
    const fetched = async () =>
      (await captureVertices(renderer, array(), { count: 4 })).map(({ values }) => values.value[0]);
    for (const value of [20, 21]) {
      number.write(Uint32Array.of(value), 4);
      expect(await scene.values(pass)).toEqual([1, value, 3, 4]);
      expect(await fetched()).toEqual([1, value, 3, 4]);
    }
  });

  test('each draw reads its own set: a part of a buffer, or an instance buffer that grows', async () => {
    const renderer = await open();
    const buffer = renderer.createBuffer({ data: Uint32Array.of(1, 2, 3, 4) });
    const instances = createInstanceBuffer(renderer, numbers, 'numbers', { capacity: 1 });
    const id = instances.add({ value: 50 });
    const scene = createScene(renderer, [0, 5, 0, 1]);
    scene.draw({ number: { buffer, offset: 4, size: 8 } }, 0, 2);
    scene.draw({ number: instances }, 2, 2);
    expect(await scene.replayed()).toEqual([2, 3, 50, 50]);
    instances.add({ value: 60 });
    instances.set('value', id, 55);
    expect(await scene.values()).toEqual([2, 3, 55, 60]);
  });

  test('a kept list reads only the filled part of an instance buffer or a stream, and zeros if there is none', async () => {
    const renderer = await open();
    const instances = createInstanceBuffer(renderer, numbers, 'numbers');
    const ids = [5, 6].map((value) => instances.add({ value }));
    const stream = renderer.createBuffer({ data: Uint32Array.of(1, 2, 3), usage: 'stream' });
    const pass = renderer.createResourceSet({ number: { buffer: stream, offset: 4 } });
    const scene = createScene(renderer, [0, PAST_THE_END, 0, 1]);
    scene.draw(undefined, 2, 2);
    scene.draw({ number: instances }, 0, 2);
    expect(await scene.replayed(pass)).toEqual([5, 6, 2, 3]);
    instances.remove(ids[1]);
    stream.rewind();
    stream.append(Uint32Array.of(9, 7));
    expect(await scene.values(pass)).toEqual([5, 5, 7, 7]);
    instances.clear();
    stream.rewind();
    expect(await scene.values(pass)).toEqual([0, 0, 0, 0]);
    for (const value of [10, 11]) instances.add({ value });
    stream.append(Uint32Array.of(12, 13, 14));
    expect(await scene.values(pass)).toEqual([10, 11, 13, 14]);
  });

  test('each pass of a frame reads the fill that it was given, and an equal fill writes nothing', async () => {
    const renderer = await open();
    const number = createInstanceBuffer(renderer, numbers, 'numbers');
    const ids = [5, 6].map((value) => number.add({ value }));
    const scene = createScene(renderer, [1]);
    scene.draw({ number });
    await scene.replayed();
    let second!: Promise<number[]>;
    const first = renderer.createTarget({ width: WIDTH, height: 1, format: 'rgba32uint', depth: false });
    renderer.frame(() => {
      renderer.render(scene.list, { target: first });
      number.remove(ids[1]);
      second = scene.values();
    });
    expect([new Uint32Array((await first.read()).buffer)[0], await second]).toEqual([6, [5]]);
    using write =
      backend === webgl2 ? vi.spyOn(getContext(renderer), 'uniform4uiv') : vi.spyOn(GPUQueue.prototype, 'writeBuffer');
    renderer.render(scene.list, { target: first });
    expect(write.mock.calls.filter((call) => call.some((value) => (value as Uint32Array)?.length === 16))).toEqual([]);
  });

  test('a kernel reads only the filled part, and no old bytes where a stream is padded', async () => {
    const renderer = await open();
    const instances = createInstanceBuffer(renderer, numbers, 'numbers');
    instances.remove([5, 6].map((value) => instances.add({ value }))[1]);
    const streams = [Uint32Array.of(7), Uint8Array.of(8), new Uint8Array(0)].map((data) => {
      const stream = renderer.createBuffer({ data: new Uint8Array(8).fill(6), usage: 'stream' });
      renderer.flush();
      stream.rewind();
      stream.append(data);
      return stream;
    });
    const adder = await createAdder(renderer);
    const writes = gpuBuffer(renderer, [1, 1]);
    const found = [instances, ...streams].map((number) => {
      adder.run(2, { reads: { number }, writes });
      return readWords(renderer, writes);
    });
    expect((await Promise.all(found)).join(' ')).toBe('5,5 7,7 8,8 0,0');
  });

  test('a large reservation is padded with zeros too', async () => {
    const renderer = await open();
    const number = renderer.createBuffer({ size: 80_004, usage: 'stream' });
    const scene = createScene(renderer, [PAST_THE_END]);
    scene.draw({ number });
    renderer.flush();
    for (const size of [80_004, 80_001, 80_004, 80_001]) {
      number.rewind();
      number.reserve(size).fill(1);
      expect(await scene.replayed()).toEqual([size % 4 ? 1 : 0x1010101]);
    }
  });

  test('a kept list reads what a kernel wrote', async () => {
    const renderer = await open();
    const [input, number] = [gpuBuffer(renderer, [1, 2]), gpuBuffer(renderer, [0, 0])];
    const adder = await createAdder(renderer);
    const scene = createScene(renderer, [0, 1]);
    scene.draw({ number });
    for (const step of [10, 20, 30, 40]) {
      adder.run(2, { reads: { number: input }, writes: number, uniforms: { step } });
      expect(await scene.values()).toEqual([1 + step, 2 + step]);
    }
  });

  test('reads come back after a loss, and one that lost its contents is reported', async () => {
    const errors: VertexKitError[] = [];
    const [onLost, onRestored] = [vi.fn(), vi.fn()];
    const renderer = await open({ onLost, onRestored, onError: (error) => errors.push(error) });
    const scene = createScene(renderer, [0, 1, 0]);
    scene.draw({ number: renderer.createBuffer({ data: Uint32Array.of(4, 5) }) }, 0, 2);
    scene.draw({ number: renderer.createBuffer({ data: Uint32Array.of(6), usage: 'gpu', label: 'joints' }) }, 2, 1);
    expect(await scene.replayed()).toEqual([4, 5, 6]);
    if (backend === webgl2) {
      const extension = getContext(renderer).getExtension('WEBGL_lose_context')!;
      onLost.mockImplementation(() => setTimeout(() => extension.restoreContext()));
      extension.loseContext();
    } else getDevice(renderer).destroy();
    await vi.waitUntil(() => onRestored.mock.calls.length, { timeout: 20_000 });
    expect(await scene.replayed()).toEqual([4, 5, 0]);
    expect(errors.map(({ code, place }) => [code, place])).toEqual([['device-lost', 'joints']]);
  });

  test('the most reads work beside textures and a block, and more are refused', async () => {
    const renderer = await open();
    const named = <T>(prefix: string, count: number, value: (index: number) => T) =>
      Object.fromEntries(Array.from({ length: count }, (_, index) => [`${prefix}${index}`, value(index)]));
    const block = defineUniforms({ base: 'u32' });
    const resources = (reads: number, textures: number) => ({
      ...named('r', reads, () => NUMBER.number),
      ...named('t', textures, () => 'texture' as const),
      extra: block,
    });
    const sum = Object.keys(named('loadR', 7, () => 0))
      .map((load) => `${load}(at).value`)
      .join(' + ');
    const scene = createScene(renderer, [0], resources(7, 7), [
      `vec2u(${sum}, extra.base + u32(textureLoad(t6, vec2u(), 0).x))`,
      `uvec2(${sum}, extra.base + uint(texelFetch(t6, ivec2(0), 0).x))`,
    ]);
    const extra = createUniformBuffer(renderer, block);
    extra.set({ base: 40 });
    const white = renderer.createTexture({ data: new Uint8Array(4).fill(255), width: 1, height: 1 });
    const buffers = named('r', 7, (index) => renderer.createBuffer({ data: Uint32Array.of(1 << index) }));
    scene.draw();
    const pass = renderer.createResourceSet({ ...buffers, ...named('t', 7, () => white), extra });
    expect(await scene.pairs(pass)).toEqual([[127, 41]]);
    expect(codeOf(() => createScene(renderer, [0], resources(8, 0)))).toBe('limit-exceeded');
    expect(codeOf(() => createScene(renderer, [0], resources(7, 9)))).toBe('limit-exceeded');
  });

  test('mistakes are refused with their codes', async () => {
    const renderer = await open({ capabilities: { ...capabilities, maxPulledSize: 64 } });
    const declare = (resources: unknown) => codeOf(() => createScene(renderer, [0], resources as typeof NUMBER));
    const block = defineUniforms({ base: 'u32' });
    expect(declare({ 'a; b': NUMBER.number })).toBe('invalid-name');
    expect(declare({ vertex: NUMBER.number })).toBe('duplicate-name');
    expect(declare({ ...NUMBER, loadNumber: block })).toBe('duplicate-name');
    expect(declare({ number: [numbers, 'other'] })).toBe('unknown-name');
    expect(declare({ number: [numbers] })).toBe('invalid-argument');

    const { pipeline, draw, values } = createScene(renderer, [0]);
    const give = (number: unknown) => codeOf(() => renderer.createResourceSet({ number } as never, { pipeline }));
    const buffer = renderer.createBuffer({ size: 8 });
    expect(give(renderer.createBuffer({ size: 0 }))).toBe('out-of-range');
    expect(give({ buffer, offset: 2 })).toBe('misaligned');
    expect(give(renderer.createBuffer({ size: 80 }))).toBe('limit-exceeded');
    expect(give(renderer.createBuffer({ size: 4, kind: 'index' }))).toBe('wrong-usage');
    expect(give(createUniformBuffer(renderer, block))).toBe('type-mismatch');
    expect(give(new Uint32Array(1))).toBe('invalid-argument');
    draw({ number: buffer });
    buffer.resize(0);
    await expect(values()).rejects.toMatchObject({ code: 'out-of-range' });
    buffer.destroy();
    await expect(values()).rejects.toMatchObject({ code: 'destroyed' });
  });
});
