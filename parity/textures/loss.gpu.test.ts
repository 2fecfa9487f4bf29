import { createCanvasTarget, timeFrame } from '@vertexkit/core';
import { describe, expect, test, vi } from 'vitest';
import { openLosableRenderer } from '../support/losable.ts';
import { BACKENDS, pixelsOf } from '../support/renderers.ts';
import { Rig } from './rig.ts';
import { BLUE, expectNear, GREEN, LEFT, RED, reds, unit } from './support.ts';

const openLosable = (backend) => openLosableRenderer(backend, ({ place }) => place);

function canvasOf(...pixels) {
  const canvas = new OffscreenCanvas(pixels.length, 1);
  canvas.getContext('2d').putImageData(new ImageData(Uint8ClampedArray.from(pixels.flat()), pixels.length), 0, 0);
  return canvas;
}

describe.each(BACKENDS)('$name', (backend) => {
  test('regions, layers, levels and restored contents come back, and only copies are counted', async () => {
    const { renderer, errors, interrupt } = await openLosable(backend);
    const bytes = { format: 'r8unorm', width: 2, height: 2 };
    const restore = vi.fn(() => Uint8Array.of(1, 2, 3, 4));
    const [restored, patched] = [0, 1].map(() =>
      renderer.createTexture({ ...bytes, data: Uint8Array.of(1, 2, 3, 4), restore }),
    );
    const stream = renderer.createTexture({ ...bytes, data: new Uint8Array(4), usage: 'stream', label: 'stream' });
    const refilled = renderer.createTexture({ ...bytes, data: new Uint8Array(4), usage: 'stream' });
    const cube = renderer.createTexture({ ...bytes, dimension: 'cube', mipLevelCount: 2 });
    expect([renderer.counters.cpuCopyBytes, restore.mock.calls.length]).toEqual([0, 0]);
    patched.write(Uint8Array.of(9), { x: 1, y: 1 });
    cube.write(Uint8Array.of(7), { layer: 4, level: 1 });
    expect(renderer.counters.cpuCopyBytes).toBe(5);
    const atlas = renderer.createTexture({ data: canvasOf(RED, RED, RED), mipmaps: true });
    atlas.write(canvasOf(GREEN), { x: 1 });
    await interrupt(() => atlas.write(Uint8Array.from(BLUE), { x: 2 }));
    refilled.write(Uint8Array.of(5, 6, 7, 8));
    const reads = [
      restored.read(),
      patched.read(),
      cube.read({ layer: 4, level: 1 }),
      atlas.read(),
      refilled.read(),
      stream.read(),
    ];
    const found = (await Promise.all(reads)).map((read) => [...read]);
    expect(found).toEqual([[1, 2, 3, 4], [1, 2, 3, 9], [7], [RED, GREEN, BLUE].flat(), [5, 6, 7, 8], [0, 0, 0, 0]]);
    expectNear(await atlas.read({ level: 1 }), [85, 85, 85, 255], 1);
    expect(errors).toEqual(['stream']);
  });

  test('targets of shared textures, stencils, further canvases and timing work again', async () => {
    const { renderer, errors, interrupt } = await openLosable(backend);
    const rig = new Rig(renderer);
    const texture = renderer.createTexture({
      width: 2,
      height: 1,
      dimension: '2d-array',
      layers: 2,
      format: 'depth24plus-stencil8',
      label: 'shadows',
    });
    const marks = renderer.createTarget({ colors: [], depth: { texture, layer: 1 } });
    const colors = renderer.createTarget({ depth: { texture, layer: 1 } });
    const canvas = new OffscreenCanvas(1, 1);
    const second = createCanvasTarget(renderer, canvas);
    const marking = rig.list({ box: LEFT, outputs: [], reference: 3, stencil: { passOp: 'replace' } });
    const painting = rig.list({ color: unit(RED), depth: 0.2, reference: 3, stencil: { compare: 'equal' } });
    const sample = rig.sampler(texture, 'texture_2d_array<f32>', [[0.25, 0.5, 1]]);
    const draw = (clear) => () => {
      renderer.render(marking, { target: marks });
      renderer.render(painting, { target: colors, clear, clearDepth: false });
      renderer.render([], { target: second, clear });
    };
    const frame = (clear) =>
      renderer.capabilities.gpuTiming ? timeFrame(renderer, draw(clear)) : renderer.frame(draw(clear));
    await frame(unit(GREEN));
    await sample();
    let whileLost!: Promise<unknown[]>;
    await interrupt(() => (whileLost = frame(unit(GREEN))));
    expect([reds(await sample()), errors]).toEqual([[255], ['shadows']]);
    const timing = frame(unit(BLUE));
    const copy = new OffscreenCanvas(1, 1).getContext('2d');
    copy.drawImage(canvas, 0, 0);
    expect([...copy.getImageData(0, 0, 1, 1).data]).toEqual(BLUE);
    expect([pixelsOf(await colors.read()), reds(await sample()), errors.length]).toEqual([[RED, BLUE], [51], 1]);
    expect([(await whileLost)?.length, (await timing)?.length]).toEqual(
      renderer.capabilities.gpuTiming ? [0, 3] : [undefined, undefined],
    );
  });
});
