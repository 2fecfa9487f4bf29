import { defineLayout } from '@vertexkit/core';
import { webgl2 } from '@vertexkit/webgl2';
import { webgpu } from '@vertexkit/webgpu';
import { describe, expect, test, vi } from 'vitest';
import { countCalls } from '../support/calls.ts';
import { createDots, instanceBytes } from '../support/dots.ts';
import { codeOf, openRenderer } from '../support/renderers.ts';

const ROUTES = [webgpu, webgl2].flatMap((backend) => [
  [`${backend.name}, native`, backend, {}],
  [`${backend.name}, pull`, backend, { instanceFetch: 'pull' }],
  [`${backend.name}, repack`, backend, { routes: ['repack'] }],
]);

async function setUp(backend, options, bufferOptions) {
  const renderer = await openRenderer(backend);
  const { plan, pipeline, reds } = createDots(renderer, options);
  const instances = renderer.createBuffer(bufferOptions);
  const array = renderer.createVertexArray(plan, { buffers: { mesh: renderer.createBuffer({ size: 4 }), instances } });
  const list = renderer.createDrawList();
  /** Draws these instances, one a draw. */
  function show(...chosen) {
    list.clear();
    list.setPipeline(pipeline);
    for (const instance of chosen) list.draw(array, 1, 1, 0, instance);
    return reds(list);
  }
  return { renderer, instances, array, show };
}

describe.each(ROUTES)('%s', (_, backend, options) => {
  test('scattered writes cost what changed, and leave their neighbours alone', async () => {
    const data = instanceBytes(Array.from({ length: 200_000 }, (_, i) => [i % 3, 1]));
    const { renderer, instances, show } = await setUp(backend, options, { data, usage: 'dynamic' });
    await show(0);
    for (let i = 299; i >= 0; i--) instances.write(instanceBytes([[10 + (i % 50), 1 + (i % 200)]]), (i * 600 + 1) * 8);
    instances.write(Uint8Array.of(44), 199_999 * 8 + 4);
    const take = countCalls();
    expect(await show(1, 601, 299 * 600 + 1, 600, 602, 199_999)).toEqual({ 10: 1, 11: 2, 59: 100, 0: 1, 2: 1, 1: 44 });
    expect(renderer.counters.bytesUploaded).toBeLessThan(301 * 40);
    expect(take().writeBuffer ?? 0).toBeLessThanOrEqual(2);
    expect(data[12]).toBe(1);
    await show(0);
    expect(renderer.counters.bytesUploaded).toBeLessThanOrEqual(4);
  });

  test('a stream is filled in place over many frames that are in flight together', async () => {
    const { instances, show } = await setUp(backend, options, { size: 0, usage: 'stream' });
    const frames = [];
    for (let frame = 1; frame <= 24; frame++) {
      const count = 10_000 + frame * 500;
      instances.rewind();
      expect(instances.append(instanceBytes([[0, frame]]))).toBe(0);
      instances.reserve(count * 8).set(instanceBytes([[frame, 200]]), (count - 1) * 8);
      expect(instances.append(instanceBytes([[63, frame]]))).toBe((count + 1) * 8);
      frames.push(show(0, count, count + 1));
      if (frame % 8 === 0) await frames.at(-1);
    }
    expect(await Promise.all(frames)).toEqual(frames.map((_, i) => ({ 0: i + 1, [i + 1]: 200, 63: i + 1 })));
    expect(codeOf(() => instances.write(new Uint8Array(4)))).toBe('wrong-usage');
  });

  test.each([1, 10_000])('reservations of %i instances all arrive when they are filled last', async (count) => {
    const { renderer, instances, show } = await setUp(backend, options, { size: 8, usage: 'stream' });
    renderer.flush();
    // The stream grows in the first frame, and there are more reservations than WebGPU's ring has buffers.
    for (let frame = 1; frame <= 3; frame++) {
      instances.rewind();
      const parts = Array.from({ length: 6 }, () => {
        instances.append(instanceBytes([[63, frame]]));
        return instances.reserve(count * 8);
      });
      parts.forEach((part, at) => part.set(instanceBytes([[at, frame * 10 + at]]), (count - 1) * 8));
      const reds = Object.fromEntries(parts.map((_, at) => [at, frame * 10 + at]));
      expect(await show(count + 1, ...parts.map((_, at) => at * (count + 1) + count))).toEqual({ ...reds, 63: frame });
    }
  });

  test('shrinking forgets bytes, and growing brings zeros', async () => {
    const { instances, show } = await setUp(backend, options, {
      data: instanceBytes([
        [1, 5],
        [2, 6],
        [3, 7],
      ]),
    });
    expect(await show(0, 1, 2)).toEqual({ 1: 5, 2: 6, 3: 7 });
    instances.resize(13);
    expect(codeOf(() => show(1))).toBe('out-of-range');
    instances.resize(24);
    instances.write(new Uint8Array([9]), 20);
    expect(await show(0, 1, 2)).toEqual({ 1: 5, 2: 6, 0: 9 });
  });

  test('writes after a shrink arrive, although writes past the new end were waiting', async () => {
    const data = instanceBytes(Array.from({ length: 1000 }, () => [0, 1]));
    const { instances, show } = await setUp(backend, options, { data });
    await show(0);
    for (const instance of [249, 499, 749, 999]) instances.write(instanceBytes([[0, 2]]), instance * 8);
    instances.resize(24);
    instances.write(instanceBytes([1, 2, 3].map((at) => [at, at * 10])));
    expect(await show(0, 1, 2)).toEqual({ 1: 10, 2: 20, 3: 30 });
  });

  test('a buffer with `restore` asks for its bytes only to be written', async () => {
    const data = instanceBytes([
      [1, 5],
      [2, 6],
    ]);
    const restore = vi.fn(() => data);
    const { instances, show } = await setUp(backend, options, { data, restore });
    expect(await show(0, 1)).toEqual({ 1: 5, 2: 6 });
    expect(restore).not.toHaveBeenCalled();
    instances.write(new Uint8Array([8]), 4);
    expect(await show(0, 1)).toEqual({ 1: 8, 2: 6 });
    expect(restore).toHaveBeenCalledTimes(options.routes ? 0 : 1);
  });
});

test.each([webgpu, webgl2])('$name: rewritten indices are cached until their buffer is written', async (backend) => {
  const renderer = await openRenderer(backend);
  const { plan, pipeline, reds } = createDots(renderer);
  const buffer = renderer.createBuffer({ data: new Uint8Array([255, 3]), size: 8192, kind: 'index' });
  const array = renderer.createVertexArray(plan, {
    buffers: {
      mesh: renderer.createBuffer({ data: Float32Array.from({ length: 256 }, (_, i) => i % 64) }),
      instances: renderer.createBuffer({ data: instanceBytes([[0, 1]]) }),
    },
    indices: { buffer, format: 'uint8' },
  });
  const list = renderer.createDrawList();
  list.setPipeline(pipeline);
  list.drawIndexed(array, 2);
  expect(await reds(list)).toEqual({ 63: 1, 3: 1 });
  expect(renderer.counters).toMatchObject({ indicesRewritten: 2, bytesCopied: 0 });
  list.drawIndexed(array, 2);
  await reds(list);
  expect(renderer.counters.indicesRewritten).toBe(0);
  buffer.write(new Uint8Array([255]), 8000);
  list.drawIndexed(array, 1, 1, 8000);
  await reds(list);
  buffer.write(new Uint8Array([7]), 1);
  expect(await reds(list)).toEqual({ 63: 1, 7: 1 });
  // The range far from the write is not rewritten again.
  expect(renderer.counters.indicesRewritten).toBe(2);
});

test.each([webgpu, webgl2])('$name: repacked doubles get the writes that follow a shrink', async (backend) => {
  const renderer = await openRenderer(backend);
  const layout = defineLayout({
    bindings: {
      mesh: { attributes: { x: 'float64' } },
      instances: { stepMode: 'instance', attributes: { shift: 'float32', tint: 'unorm8x4' } },
    },
  });
  const { plan, pipeline, reds } = createDots(renderer, { routes: ['native', 'repack'] }, layout);
  expect(plan.routes.x.route).toBe('repack');
  const mesh = renderer.createBuffer({ data: new Float64Array(1000).fill(1) });
  const instances = renderer.createBuffer({ data: instanceBytes([[0, 7]]) });
  const list = renderer.createDrawList();
  list.setPipeline(pipeline);
  list.draw(renderer.createVertexArray(plan, { buffers: { mesh, instances } }), 3);
  expect(await reds(list)).toEqual({ 1: 7 });
  for (const vertex of [249, 499, 749, 999]) mesh.write(Float64Array.of(2), vertex * 8);
  mesh.resize(24);
  mesh.write(Float64Array.of(10, 20, 30));
  expect(await reds(list)).toEqual({ 10: 7, 20: 7, 30: 7 });
});

test.each([webgpu, webgl2])('$name: sorted ranges of 8-bit indices keep their order over frames', async (backend) => {
  const renderer = await openRenderer(backend);
  const { plan, pipeline, reds } = createDots(renderer);
  const instances = renderer.createBuffer({ data: instanceBytes([10, 20, 30].map((red) => [0, red])) });
  const array = renderer.createVertexArray(plan, {
    buffers: { mesh: renderer.createBuffer({ size: 40 }), instances },
    indices: { buffer: renderer.createBuffer({ data: Uint8Array.of(9, 1, 5), kind: 'index' }), format: 'uint8' },
  });
  const list = renderer.createDrawList({ order: 'any' });
  for (let frame = 0; frame < 3; frame++) {
    list.clear();
    list.setPipeline(pipeline);
    // All land on one pixel, which shows the last.
    for (const first of [2, 0, 1]) list.drawIndexed(array, 1, 1, first, 0, first);
    expect(await reds(list)).toEqual({ 0: 30 });
  }
});
