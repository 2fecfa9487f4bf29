import { createMeshPool } from '@vertexkit/core';
import { getNative as getContext } from '@vertexkit/webgl2';
import { getNative as getDevice, webgpu } from '@vertexkit/webgpu';
import { describe, expect, test, vi } from 'vitest';
import { createDots, instanceBytes } from '../support/dots.ts';
import { createAdder, gpuBuffer, readWords } from '../support/kernels.ts';
import { BACKENDS, openRenderer } from '../support/renderers.ts';

async function setUp(backend) {
  const [onLost, onRestored] = [vi.fn(), vi.fn()];
  const errors = [];
  const onError = ({ code, place }) => errors.push(`${code} ${place}`);
  const renderer = await openRenderer(backend, { onLost, onRestored, onError });
  /** Loses the device, and resolves when it is back. */
  async function lose(whileLost = () => {}) {
    const extension = backend === webgpu ? undefined : getContext(renderer).getExtension('WEBGL_lose_context');
    onLost.mockImplementation(() => {
      whileLost();
      setTimeout(() => extension?.restoreContext());
    });
    if (extension) extension.loseContext();
    else getDevice(renderer).destroy();
    await vi.waitFor(() => expect(onRestored).toHaveBeenCalled(), 30_000);
  }
  return { renderer, errors, lose };
}

describe.each(BACKENDS)('$name', (backend) => {
  test('`gpu` buffers get what was created, written and resized while the device was lost', async () => {
    const { renderer, errors, lose } = await setUp(backend);
    const restore = () => Uint32Array.of(1, 2);
    const buffers = [
      renderer.createBuffer({ data: restore(), usage: 'gpu', label: 'half' }),
      renderer.createBuffer({ data: restore(), restore, usage: 'gpu' }),
    ];
    await lose(() => {
      for (const buffer of buffers) buffer.write(Uint32Array.of(7), 4);
      buffers.push(gpuBuffer(renderer, [3, 4]));
      buffers[2].resize(12);
    });
    buffers[2].write(Uint32Array.of(5));
    expect(await Promise.all(buffers.map((buffer) => readWords(renderer, buffer)))).toEqual([
      [0, 7],
      [1, 7],
      [5, 4, 0],
    ]);
    expect([errors, renderer.counters.cpuCopyBytes]).toEqual([['device-lost half'], 0]);
  });

  test('a kept list that draws the zeros of a loss is reported, once for each buffer', async () => {
    const { renderer, errors, lose } = await setUp(backend);
    const { plan, pipeline, reds } = createDots(renderer);
    const mesh = renderer.createBuffer({ size: 4 });
    const list = renderer.createDrawList();
    list.setPipeline(pipeline);
    const [, refilled, , stream] = ['drawn', 'refilled', 'hidden', 'stream'].map((label, at) => {
      const data = instanceBytes([[at + 1, 9]]);
      const instances = renderer.createBuffer({ data, usage: label === 'stream' ? label : 'gpu', label });
      list.draw(renderer.createVertexArray(plan, { buffers: { mesh, instances } }), 1);
      return instances;
    });
    list.setVisible(2, false);
    renderer.flush();
    stream.rewind();
    stream.reserve(80_000).set(instanceBytes([[4, 8]]));
    expect(await reds(list)).toEqual({ 1: 9, 2: 9, 4: 8 });
    await lose();
    refilled.write(instanceBytes([[2, 7]]));
    for (let frame = 0; frame < 2; frame++) expect(await reds(list)).toMatchObject({ 2: 7 });
    // Only WebGPU's reservations pass the CPU copy by.
    expect(errors).toEqual(['device-lost drawn', ...(backend === webgpu ? ['device-lost stream'] : [])]);
    if (backend !== webgpu) expect(await reds(list)).toEqual({ 2: 7, 4: 8 });
  });

  test.each([{}, { routes: ['pull'] }])('a pool of meshes with `restore` keeps no copy, with %o', async (options) => {
    const { renderer, errors, lose } = await setUp(backend);
    const { plan, pipeline, reds } = createDots(renderer, options);
    const instances = renderer.createBuffer({ data: instanceBytes([[0, 9]]) });
    const pool = createMeshPool(renderer, plan, { buffers: { instances } });
    const list = renderer.createDrawList();
    list.setPipeline(pipeline);
    const asked = [];
    function add(x) {
      const data = { vertices: { mesh: Float32Array.of(60, x) }, indices: Uint8Array.of(1) };
      return pool.add({ ...data, restore: () => asked.push(x) && data });
    }
    list.drawMesh(pool.add({ vertices: { mesh: new Float32Array(0) } }));
    for (const x of [1, 2, 3, 4]) {
      list.drawMesh(add(x));
      expect(await reds(list)).toMatchObject({ 1: 9, [x]: 9 });
    }
    add(5).destroy();
    expect([asked, renderer.counters.cpuCopyBytes]).toEqual([[], instances.size]);
    await lose();
    expect(await reds(list)).toEqual({ 1: 9, 2: 9, 3: 9, 4: 9 });
    expect([errors, new Set(asked), renderer.counters.cpuCopyBytes]).toEqual([
      [],
      new Set([1, 2, 3, 4]),
      instances.size,
    ]);
  });

  test('a kernel or a read-back that gets the zeros of a loss is reported, once for each buffer', async () => {
    const { renderer, errors, lose } = await setUp(backend);
    const adder = await createAdder(renderer);
    const create = (label) => renderer.createBuffer({ data: Uint32Array.of(1), usage: 'gpu', label });
    const [input, output, read, rewritten] = ['input', 'output', 'read', 'rewritten'].map(create);
    const [unused, skipped] = ['unused', 'skipped'].map((label) =>
      renderer.createBuffer({ size: 4, usage: 'gpu', label }),
    );
    const add = (writes) => adder.run(1, { reads: { number: input }, writes, uniforms: { step: 1 } });
    await lose(() => add(skipped));
    rewritten.write(Uint32Array.of(2));
    for (let round = 0; round < 2; round++) {
      add(output);
      for (const buffer of [output, read, rewritten, unused, skipped]) await readWords(renderer, buffer);
    }
    expect(errors).toEqual(['device-lost input', 'device-lost read', 'device-lost skipped']);
  });
});

test('a stream can be filled between the end of a GPUDevice and the news of it', async () => {
  const { renderer, lose } = await setUp(webgpu);
  const { plan, pipeline, reds } = createDots(renderer);
  const instances = renderer.createBuffer({ size: 80_000, usage: 'stream' });
  const mesh = renderer.createBuffer({ size: 4 });
  const list = renderer.createDrawList();
  list.setPipeline(pipeline);
  const refill = (red) => {
    instances.rewind();
    instances.reserve(80_000).set(instanceBytes([[0, red]]));
  };
  refill(10);
  list.draw(renderer.createVertexArray(plan, { buffers: { mesh, instances } }), 1);
  for (const red of [20, 30, 40]) {
    refill(red);
    expect((await reds(list))[0]).toBe(red);
  }
  const restored = lose();
  refill(50);
  await restored;
  expect((await reds(list))[0]).toBe(50);
});
