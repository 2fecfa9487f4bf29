// What the engine's own shader receives, before and after writes, against OpenGL's values.
import { type BackendName, createRenderer, type Format, formatInfo, type Layout } from '@vertexkit/core';
import type { GeometryOptions } from '@vertexkit/hosts';
import { webgl2 } from '@vertexkit/webgl2';
import { webgpu } from '@vertexkit/webgpu';
import { expect, test } from 'vitest';
import { isClose } from '../../conformance/compare.ts';
import { sampleOf } from '../../support/sample.ts';
import { Filling, SAMPLES } from './oracle.ts';
import { type Probe, TRIANGLES, valueIn } from './probe.ts';
import { bindingOf, layoutOf, type Row, TABLE } from './table.ts';

const INSTANCES = 7;
const ELEMENTS = 10;

const attributesOf = (layout: Layout) =>
  layout.bindings.flatMap((binding) =>
    binding.attributes.map((attribute) => {
      const { base, components } = formatInfo(attribute.format);
      return { ...attribute, binding, components, base: attribute.name === 'joints0' ? 'f' : base };
    }),
  );

async function wrongValues(probe: Probe, layout: Layout, filling: Filling, options: Partial<GeometryOptions>) {
  const { baseVertex = 0, firstInstance = 0 } = options;
  const pixels = await probe.draw();
  // A flat varying comes from a triangle's first vertex on WebGPU, and from its last on WebGL2.
  const corner = probe.backend === 'webgpu' ? 0 : 2;
  return attributesOf(layout).flatMap((attribute, index) =>
    Array.from({ length: INSTANCES * TRIANGLES }, (_, row) => {
      const { divisor, stride } = attribute.binding;
      const element = divisor
        ? Math.floor(Math.floor(row / TRIANGLES) / divisor) + firstInstance
        : (row % TRIANGLES) * 3 + corner + baseVertex;
      const { value, read } = filling.sampleAt(attribute, stride ? element : 0);
      const actual = valueIn(pixels, row, index, attribute);
      // A normal has no fourth component, so its padding may be fetched.
      const compared = attribute.name === 'normal' ? value.slice(0, 3) : value;
      if (compared.every((component, at) => isClose(read, component, actual[at]))) return [];
      return `${attribute.format} in row ${row}: expected ${value.join()}, got ${actual.join()}`;
    }).flat(),
  );
}

async function checkRow(probe: Probe, row: Row, divisor: number): Promise<void> {
  const layout = layoutOf(row, divisor);
  const filling = new Filling(layout, ELEMENTS, row.skip);
  const { buffers } = filling;
  const options = { buffers, vertexCount: TRIANGLES * 3, instanceCount: INSTANCES, ...row.options };
  const before = structuredClone(buffers);
  const shown = probe.show(layout, options, attributesOf(layout));
  using _ = { [Symbol.dispose]: () => shown.dispose() };
  const wrong = await wrongValues(probe, layout, filling, options);
  expect(wrong, wrong.join('\n')).toEqual([]);
  expect(buffers).toEqual(before);

  for (const { name, stride } of layout.bindings) {
    for (const [first, count] of stride
      ? [
          [2, 2],
          [5, 1],
        ]
      : [[0, 1]]) {
      filling.write(name, first, count, 2);
      shown.update(name, first, count);
    }
  }
  expect(await wrongValues(probe, layout, filling, options), 'after writes').toEqual([]);
}

const FORMATS = [...SAMPLES.keys()].filter((format) => !formatInfo(format).split);

function rowsOf(formats: readonly Format[], size: number): Row[] {
  return Array.from({ length: Math.ceil(formats.length / size) }, (_, index) => {
    const some = formats.slice(index * size, (index + 1) * size);
    return { title: some.join(' '), bindings: [bindingOf(some)] };
  });
}

/**
 * The formats that the engine shares, in draws of their own. Among others they might be converted with their neighbours.
 * Babylon.js joins buffers from nine attributes on.
 */
async function checkSharedFormats(probe: Probe, divisor: number): Promise<void> {
  const shared = FORMATS.filter((format) => {
    const layout = layoutOf({ title: format, bindings: [bindingOf([format])] }, divisor);
    const shown = probe.show(layout, { buffers: new Filling(layout, 1).buffers, vertexCount: 1 }, []);
    shown.dispose();
    return shown.conversions.length === 0;
  });
  expect(shared.length).toBeGreaterThan(20);
  for (const row of sampleOf(rowsOf(shared, 8))) await checkRow(probe, row, divisor);
}

export function testValues(backend: BackendName, probe: () => Probe): void {
  // Mesa's software renderer, which Firefox uses without a GPU, misreads the lowest `snorm` under any engine.
  test('converts snorm only on a device that misreads it, also when the lowest value is written later', async () => {
    using renderer = await createRenderer(new OffscreenCanvas(1, 1), [{ webgpu, webgl2 }[backend]]);
    const misreads = renderer.capabilities.missingFormats.includes('snorm8x4');
    const layout = layoutOf({ title: 'snorm', bindings: [bindingOf(['snorm8x4', 'snorm16x2'])] }, 1);
    const inputs = attributesOf(layout);
    const words = new Uint32Array(2);
    const shown = probe().show(layout, { buffers: { b0: words }, vertexCount: 3 }, inputs);
    using _ = { [Symbol.dispose]: () => shown.dispose() };
    words.fill(0x8000_8000);
    shown.update('b0');
    const pixels = await probe().draw();
    inputs.forEach((input, index) => expect(valueIn(pixels, 0, index, input)[1]).toBeCloseTo(-1, 6));
    expect(shown.conversions.length).toBe(misreads ? 2 : 0);
  });
  const steps = [
    { step: 'instance', divisor: 1 },
    { step: 'vertex', divisor: 0 },
  ];
  const cases = [
    ...TABLE.flatMap((row) =>
      row.bindings.every(({ divisor }) => divisor !== undefined)
        ? [{ row, divisor: 0, title: row.title }]
        : steps.map(({ step, divisor }) => ({ row, divisor, title: `${row.title}, per ${step}` })),
    ),
    ...rowsOf(FORMATS, 12).map((row) => ({ row, divisor: 0, title: row.title })),
  ];
  for (const { row, divisor, title } of sampleOf(cases)) {
    test(`gives OpenGL's values: ${title}`, () => checkRow(probe(), row, divisor));
  }
  for (const { step, divisor } of steps) {
    test(`reads the formats that it shares for each ${step}`, () => checkSharedFormats(probe(), divisor));
  }
}
