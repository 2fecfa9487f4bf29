import { attach, getNative, type WebGPUEncodeOptions } from '@vertexkit/webgpu';
import { expect, onTestFinished, test, vi } from 'vitest';
import { countCalls } from '../support/calls.ts';
import { codeOf } from '../support/renderers.ts';
import { createDots, LAYOUT, SHADERS } from './dots.ts';
import { litPixels } from './engine.ts';
import { forThisTest } from './engines.ts';
import { WebGPUEngine } from './webgpu-engine.ts';

const open = (bundles?) => WebGPUEngine.open(bundles).then(forThisTest);

test('a guest sets the pipeline, buffers and its one bind group, and nothing else in the pass', async () => {
  const engine = await open();
  const guest = engine.attach();
  const { list, array } = createDots(engine, guest, { instanceFetch: 'pull' });
  list.drawIndexed(array, 1);
  const { pass } = engine;
  pass.setBindGroup(0, engine.createMaterial(40), [0]);
  const calls = countCalls();
  const setBindGroup = vi.spyOn(pass, 'setBindGroup');
  guest.encode(list, pass);
  const made = Object.keys(calls()).filter((name) => name !== 'writeBuffer');
  expect(made.sort()).toEqual(['drawIndexed', 'setBindGroup', 'setIndexBuffer', 'setPipeline', 'setVertexBuffer']);
  expect(setBindGroup.mock.calls.map(([group]) => group)).toEqual([1]);
  expect(getNative(guest)).toBe(engine.device);
  expect(litPixels(await engine.submit())).toEqual({ '4,5': '40,0,0' });
});

test('without a bind group, a guest pulls nothing', async () => {
  const engine = await open();
  const guest = attach(engine.device);
  const pulling = engine.attach().compile(LAYOUT, { instanceFetch: 'pull' });
  expect(codeOf(() => guest.compile(LAYOUT, { instanceFetch: 'pull' }))).toBe('no-route');
  expect(
    codeOf(() => guest.adoptPipeline(engine.createPipeline(pulling, SHADERS, 'point-list'), { plan: pulling })),
  ).toBe('plan-mismatch');
});

test('with `bundle`, a list that did not change is one call', async () => {
  const engine = await open();
  const guest = engine.attach();
  const { list, array } = createDots(engine, guest);
  list.draw(array, 1);
  const bindResources = vi.fn<Required<WebGPUEncodeOptions>['bindResources']>((encoder, group, offset) =>
    encoder.setBindGroup(0, group as GPUBindGroup, [offset]),
  );
  const calls = countCalls();
  for (let frame = 0; frame < 4; frame++) {
    const { pass } = engine;
    calls();
    guest.encode(list, pass, { bindResources, bundle: { colorFormats: ['rgba8unorm'] } });
    if (frame > 1) expect(calls()).toEqual({ executeBundles: 1 });
    expect(litPixels(await engine.submit())).toEqual({ '1,5': '10,0,0' });
    guest.endFrame();
  }
  // A replay asks the host what it binds, but on no real encoder.
  const real = bindResources.mock.calls.filter(
    ([into]) => into instanceof GPURenderPassEncoder || into instanceof GPURenderBundleEncoder,
  );
  expect(real.map(([into]) => into.constructor)).toEqual([GPURenderPassEncoder]);
});

test('a replay binds only what the host binds now: two cameras, a replaced group and another offset', async () => {
  const engine = await open();
  const guest = engine.attach();
  const { list, array } = createDots(engine, guest);
  list.draw(array, 1);
  const cameras = [1, 10].map((tag) => ({ group: engine.createMaterial(tag), offset: 0 }));
  async function frame() {
    for (const { group, offset } of cameras) {
      const bindResources = (into) => into.setBindGroup(0, group, Uint32Array.of(99, offset), 1, 1);
      guest.encode(list, engine.pass, { bindResources, bundle: { colorFormats: ['rgba8unorm'] } });
    }
    const pixels = engine.submit();
    guest.endFrame();
    return litPixels(await pixels)['1,5'];
  }
  for (let count = 0; count < 3; count++) expect(await frame()).toBe('11,0,0');
  cameras[1].group = engine.createMaterial(100);
  expect(await frame()).toBe('101,0,0');
  cameras[0].offset = 256;
  expect(await frame()).toBe('102,0,0');
});

test('a pipeline function serves passes of two formats, without bundles', async () => {
  const engine = await open();
  const { device } = engine;
  const guest = engine.attach();
  const plan = guest.compile(LAYOUT);
  const { list, array } = createDots(engine, guest);
  const module = device.createShaderModule({
    code: `${plan.shader}
      @vertex fn vs(input: VertexInput) -> @builtin(position) vec4f { return vec4f(0, 0, 0, 1); }
      @fragment fn fs() -> @location(0) vec4f { return vec4f(1, 0, 0, 1); }`,
  });
  const create = vi.fn((primitive, { colorFormats: [format] }) => {
    const stages = { vertex: { module, buffers: plan.buffers }, fragment: { module, targets: [{ format }] } };
    return device.createRenderPipeline({ layout: 'auto', primitive, ...stages });
  });
  list.setPipeline(guest.adoptPipeline(create, { plan, topology: 'point-list' }));
  list.draw(array, 1);
  const bundled = vi.spyOn(GPURenderPassEncoder.prototype, 'executeBundles');
  onTestFinished(() => bundled.mockRestore());
  const buffer = device.createBuffer({ size: 16, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
  const encoder = device.createCommandEncoder();
  for (const [index, format] of ['rgba8unorm', 'bgra8unorm', 'rgba8unorm', 'bgra8unorm'].entries()) {
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
    const texture = device.createTexture({ size: [1, 1], format, usage });
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view: texture.createView(), loadOp: 'clear', storeOp: 'store' }],
    });
    const formats = { colorFormats: [format] };
    guest.encode(list, pass, { formats });
    expect(codeOf(() => guest.encode(list, pass, { formats, bundle: formats }))).toBe('invalid-argument');
    pass.end();
    encoder.copyTextureToBuffer({ texture }, { buffer, offset: index * 4 }, [1, 1]);
  }
  device.queue.submit([encoder.finish()]);
  await buffer.mapAsync(GPUMapMode.READ);
  const [rgba, bgra] = [0xff0000ff, 0xffff0000];
  expect([...new Uint32Array(buffer.getMappedRange())]).toEqual([rgba, bgra, rgba, bgra]);
  expect(create).toHaveBeenCalledTimes(2);
  expect(bundled).not.toHaveBeenCalled();
});

test("a list with scissors needs the pass's, and leaves that set", async () => {
  const engine = await open();
  const guest = engine.attach();
  const { list, array } = createDots(engine, guest);
  list.setScissor([2, -9, 99, 99]);
  list.draw(array, 4);
  expect(codeOf(() => engine.encode(guest, list))).toBe('invalid-argument');
  engine.encode(guest, list, { scissor: [0, 0, 4, 64] });
  for (const x of [0, 9]) engine.drawOwn(x);
  expect(litPixels(await engine.submit())).toEqual({ '2,5': '10,0,0', '3,5': '10,0,0', '0,0': '0,0,1' });
});

test('a buffer of the host is refused, with the reason, where a route or a write cannot use it', async () => {
  const engine = await open();
  const guest = engine.attach();
  const rows = guest.adoptBuffer(engine.device.createBuffer({ size: 16, usage: GPUBufferUsage.VERTEX }), {
    label: 'rows',
  });
  expect(() => createDots(engine, guest, { instanceFetch: 'pull' }, { rows })).toThrow(/"y".*"rows" lacks STORAGE/);
  expect(() => rows.write(new Uint32Array(1))).toThrow(/lacks COPY_DST/);
});

test('destroying a guest in an open pass loses none of the frame', async () => {
  const engine = await open();
  const guest = engine.attach();
  const { list, array } = createDots(engine, guest);
  list.draw(array, 1);
  engine.encode(guest, list);
  engine.drawOwn(3);
  guest.destroy();
  expect(litPixels(await engine.submit())).toEqual({ '1,5': '10,0,0', '3,0': '0,0,1' });
});

test('a pipeline function is asked again when any field of the formats differs, even in the same object', async () => {
  const engine = await open();
  const { device } = engine;
  const guest = engine.attach();
  const plan = guest.compile(LAYOUT);
  const { list, array } = createDots(engine, guest);
  const asked = [];
  function create(_primitive, formats) {
    asked.push(structuredClone(formats));
    throw new Error('asked');
  }
  list.setPipeline(guest.adoptPipeline(create, { plan, topology: 'point-list' }));
  list.draw(array, 1);
  const formats = { colorFormats: ['rgba8unorm'], depthStencilFormat: 'depth24plus-stencil8' };
  const pass = device.createRenderBundleEncoder(formats);
  const changes = [
    () => {},
    () => (formats.colorFormats[0] = 'bgra8unorm'),
    () => formats.colorFormats.push(null),
    () => (formats.depthStencilFormat = 'depth32float'),
    () => (formats.sampleCount = 4),
    () => (formats.depthReadOnly = true),
    () => (formats.stencilReadOnly = true),
  ];
  for (const change of changes) {
    change();
    expect(() => guest.encode(list, pass, { formats })).toThrow('asked');
    expect(asked.at(-1)).toMatchObject(formats);
  }
});

test('bundles show the uniforms of a host that takes new room for them at each call', async () => {
  const engine = await open(true);
  const { device } = engine;
  const guest = engine.attach();
  const { list, array } = createDots(engine, guest);
  list.draw(array, 1);
  const stream = guest.createBuffer({ kind: 'uniform', usage: 'stream', size: 4096 });
  const group = device.createBindGroup({
    layout: device.createBindGroupLayout({
      entries: [{ binding: 0, visibility: 3, buffer: { hasDynamicOffset: true } }],
    }),
    entries: [{ binding: 0, resource: { buffer: getNative(stream), size: 16 } }],
  });
  for (const tag of [10, 20, 30, 40, 50]) {
    stream.rewind();
    const bindResources = (into) => into.setBindGroup(0, group, [stream.append(new Uint32Array(64).fill(tag))]);
    engine.encode(guest, list, { bindResources });
    guest.flush();
    expect(litPixels(await engine.submit())).toEqual({ '1,5': `${tag},0,0` });
    guest.endFrame();
  }
});

test('each bundle of a list with scissors gets the groups that a host set only once', async () => {
  const engine = await open(true);
  const guest = engine.attach();
  const { list, array } = createDots(engine, guest);
  const groups = [10, 20].map((tag) => engine.createMaterial(tag));
  [0, 0, 1, 1].forEach((material, at) => {
    list.setResources({ group: groups[material] });
    list.setScissor([0, 0, 10 + at, 10]);
    list.draw(array, 1, 1, at);
  });
  const lastGroups = new WeakMap();
  function bindResources(into, { group }) {
    if (lastGroups.get(into) !== group) into.setBindGroup(0, group, [0]);
    lastGroups.set(into, group);
  }
  const replays = vi.spyOn(GPURenderPassEncoder.prototype, 'executeBundles');
  onTestFinished(() => replays.mockRestore());
  for (let frame = 0; frame < 3; frame++) {
    engine.encode(guest, list, { bindResources });
    const lit = litPixels(await engine.submit());
    expect(lit).toEqual({ '1,5': '10,0,0', '2,5': '10,0,0', '3,5': '20,0,0', '4,5': '20,0,0' });
    guest.endFrame();
  }
  expect(replays).toHaveBeenCalledTimes(2 * 4);
});
