// What the cases are too small to show.
import { defineLayout, type Route } from '@vertexkit/core';
import { captureVertices } from '@vertexkit/core/debug';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openConfiguration } from './configurations.ts';

describe.for(['WebGPU', 'WebGL2'] as const)('%s', (name) => {
  /** Element `i` holds the number `i`. */
  async function counting(route: Route, count: number, stride: number, divisor = 0) {
    const { renderer } = await openConfiguration(name);
    onTestFinished(() => renderer.destroy());
    const view = new DataView(new ArrayBuffer(count * stride));
    for (let element = 0; element < count; element++) view.setFloat32(element * stride, element, true);
    const layout = defineLayout({ bindings: { data: { stride, divisor, attributes: { value: 'float32' } } } });
    const plan = renderer.compile(layout, { routes: [route], builtins: ['vertexIndex', 'instanceIndex'] });
    const data = renderer.createBuffer({ data: view });
    const vertexArray = renderer.createVertexArray(plan, { buffers: { data } });
    const values = async (draw: Parameters<typeof captureVertices>[2]) =>
      (await captureVertices(renderer, vertexArray, draw)).map((record) => record.values.value[0]);
    return { renderer, data, values };
  }

  test('a repacked buffer converts only the elements that were written', async () => {
    const { renderer, data, values } = await counting('repack', 100_000, 7);
    expect(await values({ first: 70_000, count: 3 })).toEqual([70_000, 70_001, 70_002]);
    expect(renderer.counters.bytesCopied).toBe(400_000);
    data.write(Float32Array.of(-5), 70_001 * 7);
    data.write(Float32Array.of(-6), 0);
    expect(await values({ first: 70_000, count: 3 })).toEqual([70_000, -5, 70_002]);
    expect(renderer.counters.bytesCopied).toBe(8);
    await values({ count: 1 });
    expect(renderer.counters.bytesCopied).toBe(0);
  });

  test('pulling reads unaligned values all through a large buffer', async () => {
    const { values } = await counting('pull', 20_000, 7);
    const read = await values({ count: 20_000 });
    expect([read.length, read.findIndex((value, element) => value !== element)]).toEqual([20_000, -1]);
  });

  test.for([256, 65_537, 2 ** 32 - 1])('divisor %d leaves firstInstance undivided', async (divisor) => {
    for (const route of name === 'WebGL2' ? (['native', 'pull'] as const) : (['pull'] as const)) {
      const { values } = await counting(route, 4, 4, divisor);
      const read = await values({ count: 1, instanceCount: 258, firstInstance: 2 });
      expect(read).toEqual(Array.from({ length: 258 }, (_, instance) => Math.floor(instance / divisor) + 2));
    }
  });
});
