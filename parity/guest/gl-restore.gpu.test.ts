// By default no call of a guest changes any state that a context reports, whatever the host has left there.
import { readBuffer } from '@vertexkit/core/kernel';
import { compileLayout, getNative, webgl2 } from '@vertexkit/webgl2';
import { expect, test, vi } from 'vitest';
import { createAdder, KERNELS } from '../support/kernels.ts';
import { openRenderer } from '../support/renderers.ts';
import { createDots, LAYOUT, SHADERS, words } from './dots.ts';
import { litPixels } from './engine.ts';
import { forThisTest } from './engines.ts';
import { parameterNames, snapshot } from './gl-snapshot.ts';
import { link, litter, TEXTURE_UNITS, WebGL2Engine } from './webgl2-engine.ts';

let names: string[] | undefined;

function fullSnapshot(gl: WebGL2RenderingContext): Map<string, unknown> {
  const state = snapshot(gl, (names ??= parameterNames(gl)));
  for (const part of ['BINDING', 'START', 'SIZE'] as const) {
    for (const point of [5, 23])
      state.set(`${part} ${point}`, gl.getIndexedParameter(gl[`UNIFORM_BUFFER_${part}`], point));
  }
  // What `bindResources` binds is the host's own doing.
  for (const key of ['UNIFORM_BUFFER_BINDING', 'UNIFORM_BUFFER_BINDING 0']) state.delete(key);
  return state.set('indices', gl.getParameter(gl.ELEMENT_ARRAY_BUFFER_BINDING));
}

function beHostile(engine: WebGL2Engine, captures: boolean): void {
  const { gl } = engine;
  const [indices, block] = [engine.createBuffer(words(0), 'index'), engine.createMaterial(0)];
  const program = link(gl, 'out float x; void main() { x = 1.0; }', 'void main() {}');
  gl.transformFeedbackVaryings(program, ['x'], gl.SEPARATE_ATTRIBS);
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.bindSampler(0, gl.createSampler());
  litter(gl);
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, indices);
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, gl.createBuffer());
  gl.bindBufferRange(gl.UNIFORM_BUFFER, 23, block, 256, 32);
  if (!captures) return;
  gl.vertexAttribI4ui(2, 2 ** 32 - 1, 1, 2, 3);
  gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, gl.createBuffer());
  gl.bufferData(gl.TRANSFORM_FEEDBACK_BUFFER, 64, gl.STREAM_COPY);
  gl.beginTransformFeedback(gl.POINTS);
}

test.for([false, true])('no call changes the state of a hostile host (capturing: %s)', async (captures) => {
  const engine = forThisTest(await WebGL2Engine.open());
  const { gl } = engine;
  names ??= parameterNames(gl);
  const guest = engine.attach();
  const hostRows = engine.createBuffer(words(0, 0, 0, 0), 'vertex');
  const hostIndices = engine.createBuffer(words(0, 0), 'index');
  const scenes = [createDots(engine, guest, { instanceFetch: 'pull' }), createDots(engine, guest)];
  const [pulled, plain] = scenes;
  beHostile(engine, captures);
  gl.bindBufferBase(gl.UNIFORM_BUFFER, 5, hostRows);
  const before = fullSnapshot(gl);
  function expectUnchanged(after: string): void {
    expect(
      [...fullSnapshot(gl)].filter(([key, value]) => value !== before.get(key)),
      after,
    ).toEqual([]);
    expect(gl.getError(), after).toBe(0);
  }

  const rows = guest.adoptBuffer(hostRows);
  guest.adoptBuffer(hostIndices, { kind: 'index' });
  guest.flush();
  plain.indices.resize(64);
  getNative(plain.indices);
  const number = guest.createBuffer({ data: words(1, 2, 3, 4), usage: 'gpu' });
  expectUnchanged('adoption and uploads');

  const kernel = await createAdder(guest);
  kernel.run(4, { reads: { number }, writes: rows, uniforms: { step: 20 } });
  expect(gl.getParameter(gl.UNIFORM_BUFFER_BINDING)).toBe(hostRows);
  expectUnchanged('a kernel');
  expect(await readBuffer(guest, KERNELS, rows)).toEqual(words(21, 22, 23, 24));
  expect(await readBuffer(guest, KERNELS, pulled.indices)).toEqual(words(3, 2, 1, 0));
  expectUnchanged('read-backs');

  pulled.array.setBuffer('rows', rows);
  for (const { list, array } of scenes) {
    array.setConstant('green', [9]);
    list.drawIndexed(array, 1, 1, 0, 0, 1);
    engine.encode(guest, list);
  }
  expectUnchanged('encoding');
  guest.endFrame();
  guest.destroy();
  expectUnchanged('destroying');
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
  expect(litPixels(await engine.submit())).toEqual({ '4,22': '10,9,0', '4,6': '10,9,0' });
});

test('a data texture of many rows arrives under any unpack settings', async () => {
  const engine = forThisTest(await WebGL2Engine.open());
  const guest = engine.attach();
  const data = new Uint32Array(100_000).fill(7, -1);
  const { list, array } = createDots(engine, guest, { instanceFetch: 'pull' }, { rows: guest.createBuffer({ data }) });
  list.draw(array, 1, 1, 0, data.length - 1);
  litter(engine.gl);
  engine.encode(guest, list);
  expect(litPixels(await engine.submit())).toEqual({ '1,7': '10,0,0' });
});

test('a list that is recorded anew waits for the GPU process only if its first instances differ', async () => {
  const engine = forThisTest(await WebGL2Engine.open());
  const { gl } = engine;
  const guest = engine.attach();
  const { list, array, pipeline } = createDots(engine, guest, { instanceFetch: 'pull' });
  const material = engine.createMaterial(10);
  const asks = vi.spyOn(gl, 'getParameter');
  const waits = [];
  for (const firstInstance of [1, 1, 2, 1, 1]) {
    list.clear();
    list.setPipeline(pipeline);
    list.setResources(material);
    list.draw(array, 1, 1, 0, firstInstance);
    asks.mockClear();
    engine.encode(guest, list);
    waits.push(asks.mock.calls.some(([name]) => name === gl.UNPACK_ROW_LENGTH));
    expect(litPixels(await engine.submit())).toEqual({ [`1,${5 + firstInstance}`]: '10,0,0' });
    guest.endFrame();
  }
  // Without multi-draw, as in Firefox, there is no table to upload.
  const { multiDraw } = guest.capabilities;
  expect(waits).toEqual([true, false, multiDraw, multiDraw, false]);
});

test("bindResources finds the host's own state, and what it sets stays", async () => {
  const engine = forThisTest(await WebGL2Engine.open());
  const { gl } = engine;
  const guest = engine.attach();
  const { list, array } = createDots(engine, guest, { instanceFetch: 'pull' });
  for (const tag of [1, 2, 3]) {
    list.setResources(engine.createMaterial(tag));
    list.draw(array, 1, 1, tag);
  }
  litter(gl);
  const read = () =>
    [gl.ACTIVE_TEXTURE, gl.UNPACK_SKIP_ROWS, gl.ARRAY_BUFFER_BINDING].map((name) => gl.getParameter(name));
  let left = read();
  let calls = 0;
  guest.encode(list, {
    bindResources(material) {
      read().forEach((value, at) => expect(value).toBe(left[at]));
      gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, material!);
      gl.activeTexture(gl.TEXTURE0 + ++calls);
      gl.pixelStorei(gl.UNPACK_SKIP_ROWS, calls);
      gl.bindBuffer(gl.ARRAY_BUFFER, material!);
      // An upload in the middle of the list.
      getNative(guest.createBuffer({ data: words(0), kind: 'index' }));
      left = read();
    },
  });
  read().forEach((value, at) => expect(value).toBe(left[at]));
  expect(litPixels(await engine.submit())).toEqual({ '2,5': '1,0,0', '3,5': '2,0,0', '4,5': '3,0,0' });
});

test("a program of compileLayout's that pulls and reads vertexIndex draws rightly with the guest's plan", async () => {
  const engine = forThisTest(await WebGL2Engine.open());
  const guest = engine.attach();
  const options = { instanceFetch: 'pull', builtins: ['vertexIndex'] } as const;
  const { plan, list, array } = createDots(engine, guest, options);
  const glsl = { ...SHADERS.glsl, vertex: SHADERS.glsl.vertex.replace('v.x', 'v.vertexIndex') };
  const foreign = compileLayout(LAYOUT, { ...options, textureUnits: TEXTURE_UNITS });
  const program = engine.createPipeline(foreign, { ...SHADERS, glsl });
  list.setPipeline(guest.adoptPipeline(program, { plan, topology: 'point-list' }));
  list.drawIndexed(array, 1, 1, 0, 0, 3);
  list.drawIndexed(array, 1, 1, 1, 0, 2);
  engine.encode(guest, list);
  expect(litPixels(await engine.submit())).toEqual({ '3,8': '10,0,0', '2,7': '10,0,0' });
});

test("a renderer's texture takes its bytes while an unpack buffer is bound", async () => {
  const renderer = await openRenderer(webgl2);
  const gl = getNative(renderer);
  gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, gl.createBuffer());
  const texture = getNative(renderer.createTexture({ width: 1, height: 1, data: Uint8Array.of(1, 2, 3, 4) }));
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  const pixel = new Uint8Array(4);
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
  expect([...pixel]).toEqual([1, 2, 3, 4]);
});
