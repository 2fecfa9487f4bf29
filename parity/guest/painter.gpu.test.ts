import { defineLayout, defineUniforms, type PainterPipelineOptions } from '@vertexkit/core';
import * as webgl2 from '@vertexkit/webgl2';
import * as webgpu from '@vertexkit/webgpu';
import { describe, expect, test, vi } from 'vitest';
import { replaceExtension } from '../support/extensions.ts';
import { codeOf } from '../support/renderers.ts';
import { createDots } from './dots.ts';
import { litPixels, PIXEL_FUNCTION, SIDE } from './engine.ts';
import { forThisTest } from './engines.ts';
import { parameterNames, snapshot } from './gl-snapshot.ts';
import { litter, WebGL2Engine } from './webgl2-engine.ts';
import { WebGPUEngine } from './webgpu-engine.ts';

const LAYOUT = defineLayout({ bindings: { dots: { stepMode: 'instance', attributes: { x: 'uint32' } } } });
const FRAME = defineUniforms({ color: 'vec4f', y: 'u32', depth: 'f32' });

/** An anticlockwise triangle around the middle of one pixel. */
const SHADERS = {
  wgsl: `${PIXEL_FUNCTION.wgsl}
    @vertex fn vs(input: VertexInput) -> @builtin(position) vec4f {
      let v = fetchVertex(input);
      let corner = vec2f(f32(v.vertexIndex == 1), f32(v.vertexIndex == 2)) - 0.25;
      return pixel(v.x, frame.y) + vec4f(corner / ${SIDE / 2}, frame.depth, 0);
    }
    @fragment fn fs() -> @location(0) vec4f { return frame.color / 255; }`,
  glsl: {
    vertex: `${PIXEL_FUNCTION.glsl}
      void main() {
        Vertex v = fetchVertex();
        vec2 corner = vec2(v.vertexIndex == 1u, v.vertexIndex == 2u) - 0.25;
        gl_Position = pixel(v.x, frame.y) + vec4(corner / ${SIDE / 2}.0, frame.depth, 0);
      }`,
    fragment: 'out vec4 color; void main() { color = frame.color / 255.0; }',
  },
};

/** The same triangle. Its red and green are the shader's own vertex and instance number, from a flat varying. */
const NUMBERED = {
  wgsl: `${PIXEL_FUNCTION.wgsl}
    struct Out { @builtin(position) at: vec4f, @location(0) @interpolate(flat) ids: vec2u }
    @vertex fn vs(input: VertexInput, @builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> Out {
      let corner = vec2f(f32(vertex == 11), f32(vertex == 12)) - 0.25;
      return Out(pixel(fetchVertex(input).x, 1) + vec4f(corner / ${SIDE / 2}, 0, 0), vec2u(vertex, instance));
    }
    @fragment fn fs(o: Out) -> @location(0) vec4f { return vec4f(vec2f(o.ids), 0, 255) / 255; }`,
  glsl: {
    vertex: `${PIXEL_FUNCTION.glsl}
      flat out ivec2 ids;
      void main() {
        ids = ivec2(gl_VertexID, gl_InstanceID);
        vec2 corner = vec2(ids.x == 11, ids.x == 12) - 0.25;
        gl_Position = pixel(fetchVertex().x, 1u) + vec4(corner / ${SIDE / 2}.0, 0, 0);
      }`,
    fragment: 'flat in ivec2 ids; out vec4 color; void main() { color = vec4(ids, 0, 255) / 255.0; }',
  },
};

/** Draws `NUMBERED` from vertex 10 and instance 7, and gives the pixels. */
async function drawNumbered({ engine, guest, painter, encode }, instanceFetch = 'attributes') {
  const plan = guest.compile(LAYOUT, { instanceFetch });
  const dots = guest.createBuffer({ data: Uint32Array.from({ length: 8 }, (_, x) => x) });
  const indices = { buffer: guest.createBuffer({ data: Uint16Array.of(0, 1, 2), kind: 'index' }), format: 'uint16' };
  const list = guest.createDrawList();
  list.setPipeline(await painter.createPipelineAsync({ plan, ...NUMBERED, ...NO_DEPTH }));
  list.drawIndexed(guest.createVertexArray(plan, { buffers: { dots }, indices }), 3, 1, 0, 10, 7);
  encode(list);
  return litPixels(await engine.submit());
}

async function openWebGPU(bindGroup: number, depth = false) {
  const engine = forThisTest(await WebGPUEngine.open(false, depth));
  const guest = webgpu.attach(engine.device, { bindGroup });
  const bundle = { colorFormats: ['rgba8unorm'], depthStencilFormat: depth ? 'depth32float' : undefined };
  const encode = (list, options = {}) => engine.encode(guest, list, { bundle, ...options });
  return { engine, guest, painter: webgpu.createPainter(guest, FRAME), encode };
}

async function openWebGL2() {
  const engine = forThisTest(await WebGL2Engine.open());
  const guest = engine.attach();
  const encode = (list, options = {}) => engine.encode(guest, list, options);
  return { engine, guest, painter: webgl2.createPainter(guest, FRAME), encode };
}

/** Gives a function that adds a dot, drawn by a new pipeline, to a list. */
function dotsOf({ guest, painter }, instanceFetch = 'attributes') {
  const plan = guest.compile(LAYOUT, { instanceFetch, builtins: ['vertexIndex'] });
  const dots = guest.createBuffer({ data: Uint32Array.from({ length: SIDE }, (_, x) => x) });
  const array = guest.createVertexArray(plan, { buffers: { dots } });
  return async (x: number, options: Partial<PainterPipelineOptions> = {}, list = guest.createDrawList()) => {
    list.setPipeline(await painter.createPipelineAsync({ plan, ...SHADERS, ...options }));
    list.draw(array, 3, 1, 0, x);
    return list;
  };
}

const NO_DEPTH = { depthCompare: 'always', depthWrite: false } as const;

test.for([0, 1, 3])('on WebGPU, a painter finds a group beside a guest that pulls through group %i', async (group) => {
  const rig = await openWebGPU(group);
  const list = await dotsOf(rig, 'pull')(3);
  rig.painter.set({ color: [9, 0, 0, 255], y: 2 });
  rig.encode(list);
  expect(litPixels(await rig.engine.submit())).toEqual({ '3,2': '9,0,0' });
  expect(codeOf(() => rig.encode(list, { bundle: undefined }))).toBe('invalid-argument');
});

describe.for([
  { name: 'WebGPU', open: (depth = false) => openWebGPU(1, depth) },
  { name: 'WebGL2', open: openWebGL2 },
])('a painter on $name', ({ name, open }) => {
  test('gives each encode the values set before it, frame after frame, in a bounded number of copies', async () => {
    const rig = await open();
    const { engine, guest, painter, encode } = rig;
    const list = await dotsOf(rig)(1, NO_DEPTH);
    const counts: number[] = [];
    painter.set({ color: [0, 0, 1, 255], y: 1 });
    for (let frame = 1; frame <= 4; frame++) {
      // The first draw of a frame has the last values of the one before.
      encode(list);
      painter.set({ y: frame * 10, color: [frame, 0, 0, 255] });
      encode(list);
      painter.set({ y: frame * 10 + 1 });
      encode(list);
      const first = frame > 1 ? { [`1,${frame * 10 - 9}`]: `${frame - 1},0,0` } : { '1,1': '0,0,1' };
      const others = { [`1,${frame * 10}`]: `${frame},0,0`, [`1,${frame * 10 + 1}`]: `${frame},0,0` };
      expect(litPixels(await engine.submit())).toEqual({ ...first, ...others });
      guest.endFrame();
      counts.push(guest.counters.liveResources);
    }
    expect(new Set(counts).size).toBe(1);
  });

  test('blends, and culls by the winding of a pass that is mirrored or not', async () => {
    const rig = await open();
    const dot = dotsOf(rig);
    const [under, over, sides] = [0, 1, 2].map(() => rig.guest.createDrawList());
    for (const [x, blend] of (['none', 'alpha', 'premultiplied', 'additive'] as const).entries()) {
      await dot(x, NO_DEPTH, under);
      await dot(x, { ...NO_DEPTH, blend }, over);
    }
    await dot(0, { ...NO_DEPTH, cullMode: 'back' }, sides);
    await dot(1, { ...NO_DEPTH, cullMode: 'front' }, sides);
    await dot(2, { ...NO_DEPTH, cullMode: 'back', frontFace: 'cw' }, sides);
    for (let frame = 0; frame < 3; frame++) {
      const draw = (list, values, options = {}) => (rig.painter.set(values), rig.encode(list, options));
      draw(under, { color: [100, 0, 0, 255], y: 0 });
      draw(over, { color: [0, 50, 0, 51] });
      draw(sides, { y: 1 });
      draw(sides, { y: 2 }, { mirrored: true });
      const blended = { '0,0': '0,50,0', '1,0': '80,10,0', '2,0': '80,50,0', '3,0': '100,50,0' };
      const notCulled = { '0,1': '0,50,0', '1,2': '0,50,0', '2,2': '0,50,0' };
      expect(litPixels(await rig.engine.submit())).toEqual({ ...blended, ...notCulled });
      rig.guest.endFrame();
    }
  });

  // In WGSL that pulls, `VertexInput` has declared the built-ins already.
  test.each(name === 'WebGPU' ? ['attributes'] : ['attributes', 'pull'])(
    'counts from the bases, and takes flat values from the first vertex (%s)',
    async (fetch) => {
      expect(await drawNumbered(await open(), fetch)).toEqual({ '7,1': '10,7,0' });
    },
  );

  test('compares and writes depth', async () => {
    const rig = await open(true);
    const dot = dotsOf(rig);
    const passing = { never: '', less: '0', equal: '1', 'less-equal': '01', greater: '2', 'not-equal': '02' };
    const cases = Object.entries({ ...passing, 'greater-equal': '12', always: '012' });
    const [wall, dots] = [0, 1].map(() => rig.guest.createDrawList());
    for (const [x, [depthCompare]] of cases.entries()) {
      await dot(x, {}, wall);
      await dot(x, { depthCompare, depthWrite: false }, dots);
    }
    for (const y of [0, 1, 2]) {
      rig.painter.set({ y, depth: 0.5, color: [0, 0, 0, 255] });
      rig.encode(wall);
      rig.painter.set({ depth: 0.25 * (y + 1), color: [1, 0, 0, 255] });
      rig.encode(dots);
    }
    const expected = cases.flatMap(([, rows], x) => [...rows].map((y) => `${x},${y}`));
    expect(Object.keys(litPixels(await rig.engine.submit())).sort()).toEqual(expected);
  });

  test("shares a list with adopted pipelines, which keep the host's state", async () => {
    const rig = await open();
    const { list, array, pipeline } = createDots(rig.engine, rig.guest);
    rig.painter.set({ color: [0, 0, 7, 255], y: 5 });
    list.draw(array, 1);
    await dotsOf(rig)(1, NO_DEPTH, list);
    list.setPipeline(pipeline);
    list.draw(array, 1);
    rig.encode(list);
    // The host adds, and the painter's pipeline replaces.
    expect(litPixels(await rig.engine.submit())).toEqual({ '1,5': '10,0,7' });
  });

  test('refuses bad shaders and options, and use after it is destroyed, and leaves nothing behind', async () => {
    const rig = await open();
    const { guest, painter } = rig;
    const dot = dotsOf(rig);
    const list = await dot(0);
    const spare = guest.createDrawList();
    const before = guest.counters.liveResources;
    const wrong = { wgsl: `\n?${SHADERS.wgsl}`, glsl: { ...SHADERS.glsl, vertex: '\n?' } };
    await expect(dot(0, wrong, spare)).rejects.toThrow(/line 2/);
    const unlinked = {
      wgsl: 'fn nothing() {}',
      glsl: { ...SHADERS.glsl, fragment: 'in vec4 a; out vec4 b; void main() { b = a; }' },
    };
    await expect(dot(0, unlinked, spare)).rejects.toMatchObject({ code: 'shader-error' });
    const absent = name === 'WebGPU' ? { wgsl: undefined } : { glsl: undefined };
    for (const options of [absent, { blend: 'over' }, { depthWrite: 1 }, { colorWrite: true }]) {
      await expect(dot(0, options, spare)).rejects.toMatchObject({ code: 'invalid-argument' });
    }
    expect(codeOf(() => painter.set({ colour: 1 }))).toBe('unknown-name');
    expect(codeOf(() => rig.encode(list, { mirrored: 1 }))).toBe('invalid-argument');
    expect(guest.counters.liveResources).toBe(before);

    rig.encode(list);
    const pending = dot(0, {}, spare);
    painter.destroy();
    await expect(pending).rejects.toMatchObject({ code: 'destroyed' });
    expect(codeOf(() => rig.encode(list))).toBe('destroyed');
    expect(codeOf(() => painter.set({ y: 1 }))).toBe('destroyed');
    // Neither the host's pass nor its error handler is harmed.
    expect(litPixels(await rig.engine.submit())).toEqual({});
  });

  test('throws nothing while the device is lost', async () => {
    const rig = await open();
    const dot = dotsOf(rig);
    const early = await dot(0);
    rig.engine.lose();
    await expect.poll(() => rig.guest.lost).toBe(true);
    const late = await dot(1);
    for (const list of [early, late]) {
      rig.painter.set({ y: 1 });
      expect(codeOf(() => rig.encode(list))).toBe('no error');
    }
  });
});

test('on WebGL2, a painter draws whatever state the host has set, and puts it all back', async () => {
  const rig = await openWebGL2();
  const { gl } = rig.engine;
  const list = await dotsOf(rig)(1, { blend: 'additive', cullMode: 'back' });
  litter(gl);
  for (const flag of [gl.STENCIL_TEST, gl.POLYGON_OFFSET_FILL, gl.SAMPLE_ALPHA_TO_COVERAGE]) gl.enable(flag);
  gl.depthFunc(gl.NEVER);
  gl.depthMask(false);
  gl.cullFace(gl.FRONT);
  gl.frontFace(gl.CW);
  gl.blendEquationSeparate(gl.MIN, gl.FUNC_REVERSE_SUBTRACT);
  gl.blendFuncSeparate(gl.ZERO, gl.DST_COLOR, gl.SRC_ALPHA, gl.ZERO);
  gl.bindBufferRange(gl.UNIFORM_BUFFER, 23, rig.engine.createMaterial(1), 256, 16);
  gl.bindBuffer(gl.UNIFORM_BUFFER, rig.engine.createMaterial(2));
  const names = parameterNames(gl);
  const binding = [gl.UNIFORM_BUFFER_BINDING, gl.UNIFORM_BUFFER_START, gl.UNIFORM_BUFFER_SIZE];
  const state = () =>
    new Map([...snapshot(gl, names), ...binding.map((name) => [name, gl.getIndexedParameter(name, 23)])]);
  const before = state();
  rig.painter.set({ color: [5, 0, 0, 255], y: 1 });
  rig.encode(list);
  expect([...state()].filter(([key, value]) => before.get(key) !== value)).toEqual([]);
  expect(litPixels(await rig.engine.submit())).toEqual({ '1,1': '5,0,0' });
});

test("on WebGL2, a painter asks for the first vertex where it can, and puts the host's choice back", async () => {
  const [FIRST, LAST, WHICH] = [0x8e4d, 0x8e4e, 0x8e4f];
  const extension = {
    FIRST_VERTEX_CONVENTION_WEBGL: FIRST,
    PROVOKING_VERTEX_WEBGL: WHICH,
    provokingVertexWEBGL: vi.fn(),
  };
  replaceExtension('WEBGL_provoking_vertex', extension);
  const rig = await openWebGL2();
  const { gl } = rig.engine;
  const getParameter = gl.getParameter.bind(gl);
  gl.getParameter = (name) => (name === WHICH ? LAST : getParameter(name));
  await drawNumbered(rig);
  rig.guest.endFrame();
  expect(extension.provokingVertexWEBGL.mock.calls).toEqual([[FIRST], [LAST]]);
  expect(rig.guest.counters.indicesRewritten).toBe(0);
});
