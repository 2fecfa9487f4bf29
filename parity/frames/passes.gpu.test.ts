import { createMeshPool, createRenderer, createUniformBuffer, defineLayout, defineUniforms } from '@vertexkit/core';
import { getNative as getGl } from '@vertexkit/webgl2';
import { getNative as getGpu, webgpu } from '@vertexkit/webgpu';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { countCalls } from '../support/calls.ts';
import { createDots, instanceBytes } from '../support/dots.ts';
import { drawsPooledIndirectly } from '../support/indirect-index.ts';
import { BACKENDS, codeOf, openRenderer, pixelsOf } from '../support/renderers.ts';

const BLOCK = defineUniforms({ value: 'f32' });
const CORNERS = defineLayout({ bindings: { mesh: { attributes: { corner: 'float32x2' } } } });

/** Shaders that fill the view. `red` and `green` are expressions from 0 to 255, which may read `x`, from -1 to 1. */
const shaders = (red, green = '0.0') => ({
  wgsl: `struct Out { @builtin(position) position: vec4f, @location(0) x: f32 }
    @vertex fn vs(input: VertexInput) -> Out { let c = fetchVertex(input).corner; return Out(vec4f(c, 0, 1), c.x); }
    @fragment fn fs(@location(0) x: f32) -> @location(0) vec4f { return vec4f(${red}, ${green}, 0, 255) / 255; }`,
  glsl: {
    vertex: 'out float x; void main() { vec2 c = fetchVertex().corner; x = c.x; gl_Position = vec4(c, 0, 1); }',
    fragment: `in float x; out vec4 color; void main() { color = vec4(${red}, ${green}, 0, 255) / 255.0; }`,
  },
});

function createScene(renderer, height = 1) {
  const plan = renderer.compile(CORNERS);
  const mesh = renderer.createBuffer({ data: Float32Array.of(-1, -1, 3, -1, -1, 3) });
  const array = renderer.createVertexArray(plan, { buffers: { mesh } });
  const target = renderer.createTarget({ width: 4, height, depth: false });
  const pipeline = (red, options) =>
    renderer.createPipeline({ plan, ...shaders(red), depthCompare: 'always', ...options });
  return {
    array,
    target,
    pipeline,
    listOf(used, resources, offset) {
      const list = renderer.createDrawList();
      list.setPipeline(used);
      list.setResources(resources, offset);
      list.draw(array, 3);
      return list;
    },
    uniform(...values) {
      const buffer = createUniformBuffer(renderer, BLOCK, { count: values.length });
      values.forEach((value, index) => buffer.set({ value }, index));
      return buffer;
    },
    async pixels(list, options) {
      renderer.render(list, { target, ...options });
      return pixelsOf(await target.read());
    },
    async reds(list, options) {
      return (await this.pixels(list, options)).map(([red]) => red);
    },
  };
}

describe.for(BACKENDS)('$name', (backend) => {
  test('each pass of a frame sees the writes before it, and the counters cover them all', async () => {
    const renderer = await openRenderer(backend);
    const scene = createScene(renderer);
    const level = scene.uniform(0);
    const list = scene.listOf(
      scene.pipeline('level.value', { resources: { level: BLOCK } }),
      renderer.createResourceSet({ level }),
    );
    const drawColumn = (x) => {
      level.set({ value: 10 + x });
      renderer.render(list, { target: scene.target, clear: false, scissor: [x, 0, 1, 1] });
    };
    renderer.frame(() => {
      [0, 1, 2].forEach(drawColumn);
      renderer.frame(() => drawColumn(3));
    });
    expect(renderer.counters.draws).toBe(4);
    expect(pixelsOf(await scene.target.read()).map(([red]) => red)).toEqual([10, 11, 12, 13]);
    expect(codeOf(() => renderer.frame(async () => {}))).toBe('invalid-argument');
    expect(codeOf(() => renderer.frame(() => renderer.render(level)))).toBe('invalid-argument');
    drawColumn(0);
    expect(renderer.counters.draws).toBe(1);
  });

  test.for([1, 4])('a frame presents the canvas once, with %i samples', async (samples) => {
    const canvas = new OffscreenCanvas(4, 1);
    const renderer = await createRenderer(canvas, [backend], { samples });
    onTestFinished(() => renderer.destroy());
    const scene = createScene(renderer);
    const pipelines = [scene.pipeline('50.0'), scene.pipeline('40.0 * step(0.0, x)', { blend: 'additive' })];
    const lists = pipelines.map((pipeline) => scene.listOf(pipeline));
    const shown = vi.spyOn(
      backend === webgpu ? GPUCanvasContext.prototype : WebGL2RenderingContext.prototype,
      backend === webgpu ? 'getCurrentTexture' : 'blitFramebuffer',
    );
    onTestFinished(() => shown.mockRestore());
    renderer.frame(() => {
      renderer.render(lists[0]);
      renderer.render(lists[1], { clear: false });
    });
    // On WebGL2, resolving the samples is a blit too.
    expect(shown).toHaveBeenCalledTimes(backend !== webgpu && samples > 1 ? 2 : 1);
    const copy = new OffscreenCanvas(4, 1).getContext('2d');
    copy.drawImage(canvas.transferToImageBitmap(), 0, 0);
    expect(pixelsOf(copy.getImageData(0, 0, 4, 1).data).map(([red]) => red)).toEqual([50, 50, 90, 90]);
  });

  test("a name comes from the draw's set, then from the pass's, or `render` refuses", async () => {
    const renderer = await openRenderer(backend);
    const scene = createScene(renderer);
    const both = scene.pipeline('', {
      ...shaders('a.value', 'b.value'),
      resources: { a: BLOCK, b: BLOCK },
      dynamic: 'b',
      label: 'both',
    });
    const resources = renderer.createResourceSet({ a: scene.uniform(1), b: scene.uniform(2, 3) });
    const own = renderer.createResourceSet({ a: scene.uniform(9) });
    const first = async (list, options) => (await scene.pixels(list, options))[0].slice(0, 2);
    const withOwn = scene.listOf(both, own, 256);
    expect(await first(scene.listOf(both), { resources })).toEqual([1, 2]);
    expect(await first(withOwn, { resources })).toEqual([9, 3]);
    const render = (options) => renderer.render(withOwn, { target: scene.target, ...options });
    expect(() => render({ label: 'shadows' })).toThrow(/^shadows: entries.b: "both" reads it.*\[missing-binding\]$/);
    expect(codeOf(() => render({ resources: renderer.createResourceSet({ b: scene.uniform(2) }) }))).toBe(
      'out-of-range',
    );
    expect(codeOf(() => render({ resources: renderer.createResourceSet({ b: scene.target }) }))).toBe('type-mismatch');
    expect(codeOf(() => render({ resources: scene.uniform(2) }))).toBe('invalid-argument');
    expect(codeOf(() => renderer.createResourceSet({ c: scene.uniform(2) }, { pipeline: both }))).toBe('unknown-name');
    // A pipeline that stands in needs neither the material nor its offset.
    expect(await first(withOwn, { pipelines: new Map([[both, scene.pipeline('77.0')]]) })).toEqual([77, 0]);
  });

  test('a list that is recorded anew is checked against each pass, and with each offset', async () => {
    const renderer = await openRenderer(backend);
    const scene = createScene(renderer);
    const pipeline = scene.pipeline('a.value', { resources: { a: BLOCK }, dynamic: 'a' });
    const [long, short] = [scene.uniform(1, 2), scene.uniform(3)].map((a) => renderer.createResourceSet({ a }));
    const list = renderer.createDrawList();
    const render = (resources, offset) =>
      codeOf(() => {
        list.clear();
        list.setPipeline(pipeline);
        list.setResources(undefined, offset);
        list.draw(scene.array, 3);
        renderer.render(list, { target: scene.target, resources });
      });
    render(long, 0);
    expect(render(long, 512)).toBe('out-of-range');
    render(long, 256);
    expect([render(short, 256), render(undefined, 256)]).toEqual(['out-of-range', 'missing-binding']);
    expect(await scene.reds(list, { resources: long })).toEqual([2, 2, 2, 2]);
  });

  test("a kept list follows a pass's uniform buffer when that grows, and refuses when it is destroyed", async () => {
    const renderer = await openRenderer(backend);
    const scene = createScene(renderer);
    const level = scene.uniform(5);
    const resources = renderer.createResourceSet({ level });
    const list = scene.listOf(scene.pipeline('level.value', { resources: { level: BLOCK } }));
    for (let frame = 0; frame < 3; frame++) await scene.reds(list, { resources });
    level.buffer.resize(1024);
    level.set({ value: 6 });
    expect((await scene.reds(list, { resources }))[0]).toBe(6);
    level.destroy();
    expect(codeOf(() => renderer.render(list, { target: scene.target, resources }))).toBe('destroyed');
  });

  test('replacing a shader reaches a kept list, and one that fails changes nothing', async () => {
    const renderer = await openRenderer(backend);
    const scene = createScene(renderer);
    const [pipeline, twin] = [scene.pipeline('10.0'), scene.pipeline('10.0')];
    const list = scene.listOf(pipeline);
    const red = async (drawn = list) => (await scene.reds(drawn))[0];
    for (let frame = 0; frame < 3; frame++) expect(await red()).toBe(10);
    const { liveResources } = renderer.counters;
    await expect(pipeline.replace(shaders('nonsense'))).rejects.toMatchObject({ code: 'shader-error' });
    await expect(pipeline.replace({})).rejects.toMatchObject({ code: 'invalid-argument' });
    expect(await red()).toBe(10);
    expect(renderer.counters.liveResources).toBe(liveResources);
    await Promise.all([pipeline.replace(shaders('20.0')), pipeline.replace(shaders('30.0'))]);
    for (let frame = 0; frame < 3; frame++) expect(await red()).toBe(30);
    expect(await red(scene.listOf(twin))).toBe(10);
  });

  test.for(['kept', 'any'])('each draw has its scissor in a list of order %s, also when it replays', async (order) => {
    const renderer = await openRenderer(backend);
    const scene = createScene(renderer, 2);
    const list = renderer.createDrawList({ order });
    const additive = (red) => scene.pipeline(red, { blend: 'additive' });
    for (const [red, scissor] of [
      ['1.0', [-5, -5, 6, 6]],
      ['2.0', undefined],
      ['4.0', [2, 1, 100, 100]],
      ['8.0', [9, 0, 1, 1]],
      ['16.0', [1, 0, 0, 2]],
    ]) {
      list.setPipeline(additive(red));
      list.setScissor(scissor);
      list.draw(scene.array, 3);
    }
    const after = scene.listOf(additive('32.0'));
    for (let frame = 0; frame < 3; frame++)
      expect(await scene.reds([list, after])).toEqual([35, 34, 34, 34, 34, 34, 38, 38]);
    expect(await scene.reds([list, after], { scissor: [-1, 1, 4, 7] })).toEqual([0, 0, 0, 0, 34, 34, 38, 0]);
    expect(codeOf(() => list.setScissor([0, 0, -1, 1]))).toBe('invalid-argument');
  });

  test("a viewport that crosses the target's edge is clipped, not squeezed", async () => {
    const renderer = await openRenderer(backend);
    const scene = createScene(renderer);
    // The four columns of the whole view are 20, 60, 100 and 140.
    const list = scene.listOf(scene.pipeline('(x + 1.0) * 80.0'));
    expect(await scene.reds(list, { viewport: [-2, 0, 4, 1] })).toEqual([100, 140, 0, 0]);
    expect(await scene.reds(list, { viewport: [3, -1, 4, 3] })).toEqual([0, 0, 0, 20]);
    expect(await scene.reds(list, { viewport: [1_000_000, 0, 4, 1] })).toEqual([0, 0, 0, 0]);
    expect(codeOf(() => renderer.render(list, { viewport: [0, 0, 1_000_000, 1] }))).toBe('limit-exceeded');
  });

  test('a pool has native buffers', async () => {
    const renderer = await openRenderer(backend);
    const pool = createMeshPool(renderer, renderer.compile(CORNERS));
    pool.add({ vertices: { mesh: new Float32Array(6) } });
    const { vertices, indices } = (backend === webgpu ? getGpu : getGl)(pool);
    for (const buffer of [vertices.mesh, indices])
      expect(buffer).toBeInstanceOf(backend === webgpu ? GPUBuffer : WebGLBuffer);
    expect(vertices.mesh).not.toBe(indices);
  });
});

test("a pooled mesh is drawn indirectly, with arguments that count from the mesh's first index", async () => {
  const renderer = await openRenderer(webgpu);
  const dots = createDots(renderer);
  const instances = renderer.createBuffer({ data: instanceBytes([[0, 7]]) });
  const pool = createMeshPool(renderer, dots.plan, { buffers: { instances } });
  const meshes = [
    [1, 2, 3],
    [11, 12, 13],
  ].map((xs) => pool.add({ vertices: { mesh: Float32Array.from(xs) } }));
  const list = renderer.createDrawList();
  list.setPipeline(dots.pipeline);
  const args = (usage, count) =>
    renderer.createBuffer({ data: Uint32Array.of(count, 1, 1, 0, 0), kind: 'indirect', usage });
  list.drawIndexedIndirect(meshes[0], args('dynamic', 1));
  const refusal = codeOf(() => list.drawIndexedIndirect(meshes[1], args('gpu', 2)));
  const isFaulty = !(await drawsPooledIndirectly(renderer));
  expect(refusal).toBe(isFaulty ? 'unsupported' : 'no error');
  const expected = isFaulty ? { 2: 7 } : { 2: 7, 12: 7, 13: 7 };
  expect(codeOf(() => list.drawIndexedIndirect(meshes[0], args('dynamic', 3)))).toBe('out-of-range');
  for (let frame = 0; frame < 3; frame++) expect(await dots.reds(list)).toEqual(expected);
  meshes[0].destroy();
  expect(codeOf(() => renderer.render(list))).toBe('destroyed');
});

test("a pass's label reaches WebGPU", async () => {
  const renderer = await openRenderer(webgpu);
  const begin = vi.spyOn(GPUCommandEncoder.prototype, 'beginRenderPass');
  onTestFinished(() => begin.mockRestore());
  renderer.render([], { target: createScene(renderer).target, label: 'shadows' });
  expect(begin.mock.calls.map(([{ label }]) => label)).toEqual(['shadows']);
});

test('33,000 index ranges replay beside a second pass, without `frame`', async () => {
  const renderer = await openRenderer(webgpu);
  const dots = createDots(renderer);
  const array = renderer.createVertexArray(dots.plan, {
    buffers: {
      mesh: renderer.createBuffer({ data: Float32Array.of(5) }),
      instances: renderer.createBuffer({ data: instanceBytes([[0, 7]]) }),
    },
    indices: { buffer: renderer.createBuffer({ size: 66_000, kind: 'index' }), format: 'uint16' },
  });
  const [large, small] = [33_000, 1].map((draws) => {
    const list = renderer.createDrawList();
    list.setPipeline(dots.pipeline);
    for (let draw = 0; draw < draws; draw++) list.drawIndexed(array, 1, 1, draw);
    return list;
  });
  const target = renderer.createTarget({ width: 1, height: 1 });
  const frame = () => [large, small].forEach((list) => renderer.render(list, { target }));
  frame();
  frame();
  const calls = countCalls();
  frame();
  expect(calls()).toEqual({ executeBundles: 2, end: 2, submit: 2 });
});
