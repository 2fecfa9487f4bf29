import { defineLayout } from '@vertexkit/core';
import { createIndirectBuffer, createKernel } from '@vertexkit/core/kernel';
import { webgl2 } from '@vertexkit/webgl2';
import { webgpu } from '@vertexkit/webgpu';
import { describe, expect, test } from 'vitest';
import { KERNELS, readWords, rejectionOf } from '../support/kernels.ts';
import { createDots, DOTS, instanceBytes } from '../support/dots.ts';
import { codeOf, openRenderer } from '../support/renderers.ts';

const MASKED = { capabilities: { indirectFirstInstance: false } };

/** Vertex v of instance i lands on pixel `10i + v`, with a red of `i + 1`. The indices are 3, 1, 2, 0. */
function createScene(renderer, options = {}, layout = DOTS) {
  const dots = createDots(renderer, options, layout);
  const buffers = {
    mesh: renderer.createBuffer({ data: new Float32Array([0, 1, 2, 3]) }),
    instances: renderer.createBuffer({ data: instanceBytes([0, 1, 2, 3].map((i) => [i * 10, i + 1])) }),
  };
  const buffer = renderer.createBuffer({ data: new Uint16Array([3, 1, 2, 0]), kind: 'index' });
  const array = renderer.createVertexArray(dots.plan, { buffers, indices: { buffer, format: 'uint16' } });
  const list = renderer.createDrawList();
  list.setPipeline(dots.pipeline);
  return { ...dots, array, list };
}

const writerOf = (renderer, { elements }, statements) =>
  createKernel(renderer, KERNELS, {
    writes: elements,
    wgsl: `fn kernel(i: u32) -> Output { var draw: Output; ${statements} return draw; }`,
  });

describe.each(['gpu', 'dynamic'])('arguments of usage %s', (usage) => {
  test.each(['attributes', 'pull'])(
    'are followed by a list that replays, with instances read by %s',
    async (instanceFetch) => {
      const renderer = await openRenderer(webgpu);
      const { array, list, reds } = createScene(renderer, { instanceFetch });
      const direct = createIndirectBuffer(renderer, { usage, draws: 2 });
      const indexed = createIndirectBuffer(renderer, { usage, draws: 2, indexed: true });
      list.drawIndirect(array, direct.buffer, direct.stride);
      const last = list.drawIndexedIndirect(array, indexed.buffer, indexed.stride);
      expect(await reds(list)).toEqual({});
      direct.set({ count: 2, first: 1, instanceCount: 2 }, 1);
      indexed.set({ count: 2, first: 1, baseVertex: -1, firstInstance: 3 }, 1);
      for (let frame = 0; frame < 4; frame++)
        expect(await reds(list)).toEqual({ 1: 1, 2: 1, 11: 2, 12: 2, 30: 4, 31: 4 });
      expect(await readWords(renderer, indexed.buffer)).toEqual([0, 0, 0, 0, 0, 2, 1, 1, 2 ** 32 - 1, 3]);
      direct.set({ count: 1, firstInstance: 2 }, 1);
      expect(await reds(list)).toEqual({ 20: 3, 30: 4, 31: 4 });
      list.setVisible(last, false);
      expect(await reds(list)).toEqual({ 20: 3 });
    },
  );
});

test('a kernel writes arguments by name', async () => {
  const renderer = await openRenderer(webgpu);
  const { array, list, reds } = createScene(renderer);
  const args = createIndirectBuffer(renderer, { draws: 2, indexed: true });
  for (const draw of [0, 1]) list.drawIndexedIndirect(array, args.buffer, draw * args.stride);
  const statements =
    'draw.count = 1; draw.instanceCount = i + 1; draw.first = i; draw.baseVertex = -1; draw.firstInstance = i * 2;';
  (await writerOf(renderer, args, statements)).run(2, { writes: args.buffer });
  expect(await reds(list)).toEqual({ 2: 1, 20: 3, 30: 4 });
});

test('without indirectFirstInstance, no way of setting one is accepted', async () => {
  const renderer = await openRenderer(webgpu, MASKED);
  const { array, list, reds } = createScene(renderer);
  const args = createIndirectBuffer(renderer);
  list.drawIndirect(array, args.buffer);
  expect(codeOf(() => args.set({ count: 1, firstInstance: 1 }))).toBe('unsupported');
  const error = await rejectionOf(writerOf(renderer, args, 'draw.firstInstance = 1;'));
  expect([error.code, error.place]).toEqual(['shader-error', 'kernel: wgsl line 1']);
  const raw = renderer.createBuffer({ data: new Uint32Array([1, 1, 0, 1]), kind: 'indirect' });
  expect(codeOf(() => list.drawIndirect(array, raw))).toBe('unsupported');
  args.buffer.write(new Uint32Array([9, 9, 9, 9]));
  expect((await rejectionOf(reds(list))).code).toBe('unsupported');
  (await writerOf(renderer, args, 'draw.count = 1; draw.instanceCount = 2;')).run(1, { writes: args.buffer });
  expect(await reds(list)).toEqual({ 0: 1, 10: 2 });
});

describe.each([
  ['pull', {}],
  ['repack', { routes: ['native', 'repack'] }],
])('a divisor on the %s route', (route, options) => {
  async function createDivided(usage) {
    const renderer = await openRenderer(webgpu);
    const instances = { divisor: 2, attributes: { shift: 'float32', tint: 'unorm8x4' } };
    const layout = defineLayout({ bindings: { mesh: { attributes: { x: 'float32' } }, instances } });
    const scene = createScene(renderer, options, layout);
    expect(scene.plan.routes.shift.route).toBe(route);
    return { ...scene, renderer, args: createIndirectBuffer(renderer, { usage, draws: 2 }) };
  }

  test.each(['gpu', 'dynamic'])('takes only a firstInstance of 0 from arguments of usage %s', async (usage) => {
    const { array, list, reds, args } = await createDivided(usage);
    args.set({ count: 1, instanceCount: 3 }, 0);
    args.set({ count: 1, firstInstance: 1 }, 1);
    list.drawIndirect(array, args.buffer);
    expect(codeOf(() => list.drawIndirect(array, args.buffer, args.stride))).toBe('unsupported');
    expect(await reds(list)).toEqual({ 0: 1, 10: 2 });
    args.set({ count: 1, firstInstance: 1 });
    expect((await rejectionOf(reds(list))).code).toBe('unsupported');
    args.set({ count: 1 });
    expect(await reds(list)).toEqual({ 0: 1 });
  });

  test('is drawn once a kernel has replaced the firstInstance that the CPU set', async () => {
    const { renderer, array, list, reds, args } = await createDivided('gpu');
    for (const draw of [0, 1]) args.set({ count: 1, firstInstance: 1 }, draw);
    (await writerOf(renderer, args, 'draw.count = 1; draw.instanceCount = 3;')).run(1, { writes: args.buffer });
    list.drawIndirect(array, args.buffer);
    expect(codeOf(() => list.drawIndirect(array, args.buffer, args.stride))).toBe('unsupported');
    expect(await reds(list)).toEqual({ 0: 1, 10: 2 });
  });
});

test('bad arguments and draws are refused, and change nothing', async () => {
  const renderer = await openRenderer(webgpu);
  const { array, list, reds, createPipeline } = createScene(renderer);
  const args = createIndirectBuffer(renderer);
  const checked = createIndirectBuffer(renderer, { usage: 'dynamic' });
  args.set({ count: 1 });
  checked.set({ count: 1, instanceCount: 5 });
  list.drawIndirect(array, args.buffer);
  const cases = [
    [() => args.set({ count: 2 }, 1), 'out-of-range'],
    [() => args.set({ count: 2, instanceCount: -1 }), 'invalid-argument'],
    [() => args.set({ count: 2, baseVertex: 1 }), 'invalid-argument'],
    [() => args.set({}), 'invalid-argument'],
    [() => createIndirectBuffer(renderer, { draws: 0 }), 'invalid-argument'],
    [() => createIndirectBuffer(renderer, { usage: 'stream' }), 'invalid-argument'],
    [() => list.drawIndirect(array, args.buffer, 2), 'misaligned'],
    [() => list.drawIndirect(array, args.buffer, 4), 'out-of-range'],
    [() => list.drawIndexedIndirect(array, args.buffer), 'out-of-range'],
    [() => list.drawIndirect(array, renderer.createBuffer({ size: 16 })), 'wrong-usage'],
    [() => list.drawIndirect(array, checked.buffer), 'out-of-range'],
    [
      () => list.setPipeline(createPipeline({ topology: 'triangle-fan' })) ?? list.drawIndirect(array, args.buffer),
      'no-cpu-copy',
    ],
  ];
  expect(cases.map(([action]) => codeOf(action))).toEqual(cases.map(([, code]) => code));
  expect(await reds(list)).toEqual({ 0: 1 });
  args.destroy();
  expect([args.destroyed, codeOf(() => args.set({ count: 1 })), (await rejectionOf(reds(list))).code]).toEqual([
    true,
    'destroyed',
    'destroyed',
  ]);
});

test.each([
  ['WebGL2', webgl2, {}],
  ['WebGPU with the capability hidden', webgpu, { capabilities: { indirect: false } }],
])('%s says that it has no indirect draws, and refuses them', async (_, backend, options) => {
  const renderer = await openRenderer(backend, options);
  const { array, list } = createScene(renderer);
  const raw = renderer.createBuffer({ size: 20, kind: 'indirect' });
  expect(renderer.capabilities.indirect).toBe(false);
  const actions = [
    () => createIndirectBuffer(renderer),
    () => list.drawIndirect(array, raw),
    () => list.drawIndexedIndirect(array, raw),
  ];
  expect(actions.map(codeOf)).toEqual(['unsupported', 'unsupported', 'unsupported']);
  expect(list.length).toBe(0);
});
