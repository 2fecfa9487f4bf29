// Canvases, GPU time, submits and the device's own options.
import { createCanvasTarget, createRenderer, defineLayout, timeFrame } from '@vertexkit/core';
import { compileLayout, webgl2 } from '@vertexkit/webgl2';
import { createWebGPUBackend, getNative, webgpu } from '@vertexkit/webgpu';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { countCalls } from '../support/calls.ts';
import { BACKENDS, codeOf, openRenderer, pixelsOf } from '../support/renderers.ts';
import { Rig } from './rig.ts';
import { BLACK, BLUE, expectNear, GREEN, LEFT, RED, unit } from './support.ts';

function shown(canvas) {
  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
  copy.drawImage(canvas, 0, 0);
  return pixelsOf(copy.getImageData(0, 0, canvas.width, canvas.height).data);
}

const canvasOf = (width, height) => Object.assign(document.createElement('canvas'), { width, height });

function spyOn(...target) {
  const spy = vi.spyOn(...target);
  onTestFinished(() => spy.mockRestore());
  return spy;
}

describe.each(BACKENDS)('$name', (backend) => {
  test.each([
    [undefined, [102, 0, 0, 255]],
    ['premultiplied', [255, 0, 0, 102]],
  ])('a canvas of alphaMode %s', async (alphaMode, wanted) => {
    const [main, other] = [canvasOf(1, 1), canvasOf(1, 1)];
    using renderer = await createRenderer(main, [backend], { alphaMode });
    const clear = [0.4, 0, 0, 0.4];
    renderer.render([], { clear });
    renderer.render([], { clear, target: createCanvasTarget(renderer, other) });
    expectNear([shown(main), shown(other)].flat(2), [...wanted, ...wanted], 1);
  });

  test('one renderer presents to canvases that are smaller and larger than its own, which keeps its picture', async () => {
    const [main, small, large] = [canvasOf(2, 2), canvasOf(2, 1), canvasOf(2, 4)];
    const onError = vi.fn();
    using renderer = await createRenderer(main, [backend], { onError });
    const targets = [createCanvasTarget(renderer, small), createCanvasTarget(renderer, large, { samples: 4 })];
    const rig = new Rig(renderer);
    const [left, corner] = [
      rig.list({ box: LEFT, color: unit(RED) }),
      rig.list({ box: [-1, 0.5, 0, 1], color: unit(GREEN) }),
    ];
    renderer.frame(() => {
      renderer.render(left, { clear: unit(BLUE) });
      renderer.render(left, { target: targets[0] });
      renderer.render(corner, { target: targets[1] });
    });
    expect([main, small, large].map(shown)).toEqual([
      [RED, BLUE, RED, BLUE],
      [RED, BLACK],
      [GREEN, ...new Array(7).fill(BLACK)],
    ]);
    small.width = 4;
    renderer.render(left, { target: targets[0], clear: unit(GREEN) });
    expect([main, small].map(shown)).toEqual([
      [RED, BLUE, RED, BLUE],
      [RED, RED, GREEN, GREEN],
    ]);

    const taken = canvasOf(1, 1);
    taken.getContext('bitmaprenderer');
    expect([main, taken].map((canvas) => codeOf(() => createCanvasTarget(renderer, canvas)))).toEqual([
      'invalid-argument',
      'invalid-argument',
    ]);
    expect(codeOf(() => renderer.createResourceSet({ image: targets[0] }))).toBe('wrong-usage');
    expect(onError.mock.calls).toEqual([]);
  });

  test('renderers take turns on a canvas, which keeps the role that it first had', async () => {
    const [own, other, shared] = [canvasOf(1, 1), canvasOf(1, 1), canvasOf(1, 1)];
    const onError = vi.fn();
    using first = await createRenderer(own, [backend], { onError });
    using second = await createRenderer(other, [backend], { onError });
    const targets = new Map([first, second].map((renderer) => [renderer, createCanvasTarget(renderer, shared)]));
    function show(renderer, color) {
      renderer.render([], { clear: unit(color), target: targets.get(renderer) });
      return shown(shared)[0];
    }
    expect([show(first, RED), show(second, GREEN), show(first, BLUE)]).toEqual([RED, GREEN, BLUE]);
    expect(codeOf(() => createCanvasTarget(second, own))).toBe('invalid-argument');
    await expect(createRenderer(shared, [backend])).rejects.toMatchObject({ code: 'no-backend' });

    (await createRenderer(own, [backend])).destroy();
    first.render([], { clear: unit(GREEN) });
    expect([shown(own), onError.mock.calls]).toEqual([[GREEN], []]);
  });

  test('a target follows a canvas that is hidden for a while', async () => {
    const canvas = canvasOf(0, 0);
    const onError = vi.fn();
    using renderer = await createRenderer(canvas, [backend], { onError });
    const target = renderer.createTarget({ width: canvas.width, height: canvas.height });
    const pictures = [];
    for (const width of [2, 0, 2]) {
      Object.assign(canvas, { width, height: 1 });
      target.resize(canvas.width, canvas.height);
      renderer.render([], { target, clear: unit(RED) });
      renderer.render([]);
      pictures.push(pixelsOf(await target.read()));
    }
    expect([pictures, onError.mock.calls]).toEqual([[[RED, RED], [RED], [RED, RED]], []]);
  });

  test('each pass of a timed frame gets its own time, or the timing is refused as the capability says', async ({
    annotate,
  }) => {
    const renderer = await openRenderer(backend);
    await annotate(`gpuTiming is ${renderer.capabilities.gpuTiming}`);
    const [light, heavy] = [1, 1024].map((width) =>
      renderer.createTarget({ width, height: width, label: `${width} wide` }),
    );
    const list = new Rig(renderer).list({ blend: 'alpha', depthCompare: 'always' });
    const draw = () => {
      renderer.render(list, { target: light });
      renderer.render([list, list], { target: heavy, label: 'heavy' });
    };
    if (!renderer.capabilities.gpuTiming) return expect(codeOf(() => timeFrame(renderer, draw))).toBe('unsupported');
    draw();
    // The second begins before the first is known.
    for (const times of await Promise.all([timeFrame(renderer, draw), timeFrame(renderer, draw)])) {
      expect(times.map(({ label }) => label)).toEqual(['1 wide', 'heavy']);
      expect(times[1].milliseconds).toBeGreaterThan(0);
      expect(times.every(({ milliseconds }) => milliseconds >= 0 && milliseconds < 120_000)).toBe(true);
    }
    expect(await timeFrame(renderer, () => {})).toEqual([]);
    expect(codeOf(() => timeFrame(renderer, () => void timeFrame(renderer, draw)))).toBe('wrong-usage');
  });

  test('hidden capabilities refuse what needs them, and a compiler still takes them', async () => {
    const capabilities = { gpuTiming: false, independentBlend: false, maxAnisotropy: 1, maxColorBytes: 32 };
    const renderer = await openRenderer(backend, { capabilities });
    const size = { width: 1, height: 1 };
    const attempts = [
      () => timeFrame(renderer, () => {}),
      () => new Rig(renderer).list({ colorWrite: [true, false] }),
      () => renderer.createTexture({ ...size, maxAnisotropy: 2 }),
      () => renderer.createTarget({ ...size, colors: ['rgba32uint', 'rgba8unorm', 'rgba8unorm', 'r8unorm'] }),
      () =>
        compileLayout(defineLayout({ bindings: { mesh: { attributes: { x: 'float32' } } } }), {
          capabilities: renderer.capabilities,
        }),
    ];
    expect(attempts.map(codeOf)).toEqual(['unsupported', 'unsupported', 'unsupported', 'limit-exceeded', 'no error']);
  });

  test('a pass sees the texture writes before it, and outlives what is destroyed later in its frame', async () => {
    const renderer = await openRenderer(backend);
    const image = renderer.createTexture({ width: 1, height: 1, data: Uint8Array.from(RED) });
    const outputs = [{ wgsl: 'textureLoad(image, vec2(0), 0)', glsl: 'texelFetch(image, ivec2(0), 0)', scalar: 'f32' }];
    const rig = new Rig(renderer);
    const list = rig.list({ outputs, resources: { image: 'texture' }, entries: { image } });
    const target = renderer.createTarget({ width: 2, height: 1, depth: false });
    renderer.render(list, { target });
    await target.read();
    renderer.frame(() => {
      renderer.render(list, { target, clear: unit(BLUE), scissor: [0, 0, 1, 1] });
      image.write(Uint8Array.from(GREEN));
      renderer.render(list, { target, clear: false, scissor: [1, 0, 1, 1] });
      image.destroy();
      rig.destroy();
    });
    expect(pixelsOf(await target.read())).toEqual([RED, GREEN]);
  });
});

test("WebGPU submits a frame once, but before a user's own work on the queue", async () => {
  const renderer = await openRenderer(webgpu);
  const target = renderer.createTarget({ width: 2, height: 1 });
  const [gpu, texture] = [getNative(renderer), getNative(target)];
  const draw = (between) =>
    renderer.frame(() => {
      renderer.render([], { target, clear: unit(RED) });
      between();
      renderer.render([], { target, clear: false });
    });
  draw(() => {});
  const taken = countCalls();
  draw(() => {});
  expect(taken().submit).toBe(1);
  draw(() => gpu.queue.writeTexture({ texture }, Uint8Array.from(GREEN), {}, [1, 1]));
  expect(pixelsOf(await target.read())).toEqual([GREEN, RED]);
});

test('WebGPU gives further features and limits, or makes way for the next backend', async () => {
  const adapter = await navigator.gpu.requestAdapter();
  const requiredFeatures = [...adapter.features].filter((name) => name === 'depth-clip-control');
  const requiredLimits = { maxComputeWorkgroupStorageSize: adapter.limits.maxComputeWorkgroupStorageSize };
  const requests = spyOn(GPUAdapter.prototype, 'requestDevice');
  const gpu = getNative(await openRenderer(createWebGPUBackend({ requiredFeatures, requiredLimits })));
  expect(requests.mock.calls[0][0].requiredLimits).toMatchObject(requiredLimits);
  expect([requiredFeatures, gpu.features.has('depth-clip-control')]).toEqual([['depth-clip-control'], true]);
  using fallback = await createRenderer(canvasOf(1, 1), [
    createWebGPUBackend({ requiredFeatures: ['no-such-feature'] }),
    webgl2,
  ]);
  expect(fallback.backend).toBe('webgl2');
});

test('powerPreference reaches both APIs', async () => {
  const [adapters, contexts] = [spyOn(navigator.gpu, 'requestAdapter'), spyOn(OffscreenCanvas.prototype, 'getContext')];
  const options = { powerPreference: 'low-power' };
  for (const backend of BACKENDS) await openRenderer(backend, options);
  expect([adapters.mock.calls[0][0], contexts.mock.calls.find(([id]) => id === 'webgl2')[1]]).toMatchObject([
    options,
    options,
  ]);
});
