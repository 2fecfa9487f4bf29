import { createUniformBuffer, defineUniforms } from '@vertexkit/core';
import { attach as attachGl } from '@vertexkit/webgl2';
import { attach as attachGpu } from '@vertexkit/webgpu';
import { describe, expect, onTestFinished, test } from 'vitest';
import { link } from '../guest/webgl2-engine.ts';
import { countCalls } from '../support/calls.ts';
import { BACKENDS, openRenderer } from '../support/renderers.ts';
import {
  CAMERAS,
  COLOR_OPTIONS,
  callsBeyondReplay,
  DEPTH_OPTIONS,
  EXPECTED,
  fillList,
  LAYOUT,
  redsOf,
  shadersFor,
  UPLOADED_BYTES,
  WIDTH,
} from './views.ts';

/** The options of the colour pass's plan, from which the pool is made too. */
const POOLINGS = [
  { fetch: 'pulled instances', colorOptions: COLOR_OPTIONS },
  { fetch: 'a plain plan', colorOptions: undefined },
];

const passesFor = (colorOptions) =>
  [
    [colorOptions, 'v.red'],
    [DEPTH_OPTIONS, '255.0'],
  ] as const;

/** `drawFrame` draws the three passes, and gives a function that reads their pixels. */
async function expectThreeViews(device, pulls, drawFrame) {
  const calls = countCalls();
  const { vertices, indices, instances } = UPLOADED_BYTES;
  for (let frame = 1; frame <= 4; frame++) {
    calls();
    const read = drawFrame();
    const made = calls();
    const { draws, bytesUploaded, bytesCopied } = device.counters;
    expect((await read()).map(redsOf), `frame ${frame}`).toEqual(EXPECTED);
    expect(draws).toBe(6);
    // On WebGL2, pulling also uploads the instances and the rows' first instances as textures.
    const tables =
      pulls && device.backend === 'webgl2' ? bytesCopied + (device.capabilities.multiDraw ? 64 * 4 : 0) : 0;
    expect(bytesUploaded).toBe(frame === 1 ? vertices + indices + instances + tables : 0);
    if (frame < 3) continue;
    expect(callsBeyondReplay(made)).toEqual([]);
    if (device.backend === 'webgpu') expect(made.executeBundles).toBe(3);
  }
}

async function drawAsRenderer(backend, colorOptions) {
  const renderer = await openRenderer(backend);
  const block = defineUniforms({ shift: 'f32' });
  const [color, depth] = passesFor(colorOptions).map(([options, red]) =>
    renderer.createPipeline({
      plan: renderer.compile(LAYOUT, options),
      ...shadersFor(red),
      resources: { camera: block },
      topology: 'point-list',
    }),
  );
  const passes = CAMERAS.map((shift, index) => {
    const camera = createUniformBuffer(renderer, block);
    camera.set({ shift });
    return {
      target: renderer.createTarget({ width: WIDTH, height: 1 }),
      resources: renderer.createResourceSet({ camera }),
      pipelines: index ? undefined : new Map([[color, depth]]),
    };
  });
  renderer.frame(() => renderer.flush());
  const list = renderer.createDrawList();
  fillList(renderer, list, color);
  await expectThreeViews(renderer, !!colorOptions, () => {
    renderer.frame(() => passes.forEach((pass) => renderer.render(list, pass)));
    return () => Promise.all(passes.map(({ target }) => target.read()));
  });
}

async function drawAsWebGPUGuest(colorOptions) {
  const device = await (await navigator.gpu.requestAdapter()).requestDevice();
  onTestFinished(() => device.destroy());
  const guest = attachGpu(device, { bindGroup: 1 });
  const cameraLayout = device.createBindGroupLayout({
    entries: [{ binding: 0, visibility: GPUShaderStage.VERTEX, buffer: {} }],
  });
  const asked = [];
  const [color, depth] = passesFor(colorOptions).map(([options, red]) => {
    const plan = guest.compile(LAYOUT, options);
    const code = `struct Camera { shift: f32 } @group(0) @binding(0) var<uniform> camera: Camera;\n${plan.shader}${shadersFor(red).wgsl}`;
    const module = device.createShaderModule({ code });
    const bindGroupLayouts = [cameraLayout, ...(plan.bindGroup ? [device.createBindGroupLayout(plan.bindGroup)] : [])];
    const create = (primitive, { colorFormats: [format] }) => {
      asked.push(`${red} ${format}`);
      const stages = { vertex: { module, buffers: plan.buffers }, fragment: { module, targets: [{ format }] } };
      return device.createRenderPipeline({
        layout: device.createPipelineLayout({ bindGroupLayouts }),
        primitive,
        ...stages,
      });
    };
    return guest.adoptPipeline(create, { plan, topology: 'point-list' });
  });
  const passes = CAMERAS.map((shift, index) => {
    const buffer = device.createBuffer({ size: 16, usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST });
    device.queue.writeBuffer(buffer, 0, Float32Array.of(shift));
    const group = device.createBindGroup({ layout: cameraLayout, entries: [{ binding: 0, resource: { buffer } }] });
    const format = index === 2 ? 'bgra8unorm' : 'rgba8unorm';
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
    const options = {
      bindResources: (into) => into.setBindGroup(0, group),
      bundle: { colorFormats: [format] },
      pipelines: index ? undefined : new Map([[color, depth]]),
      label: `view ${index}`,
    };
    return { texture: device.createTexture({ size: [WIDTH, 1], format, usage }), options };
  });
  async function read({ texture }) {
    const buffer = device.createBuffer({ size: WIDTH * 4, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
    const encoder = device.createCommandEncoder();
    encoder.copyTextureToBuffer({ texture }, { buffer }, texture);
    device.queue.submit([encoder.finish()]);
    await buffer.mapAsync(GPUMapMode.READ);
    return new Uint8Array(buffer.getMappedRange()).subarray(texture.format === 'bgra8unorm' ? 2 : 0);
  }
  const list = guest.createDrawList();
  fillList(guest, list, color);
  await expectThreeViews(guest, !!colorOptions, () => {
    const encoder = device.createCommandEncoder();
    for (const { texture, options } of passes) {
      const pass = encoder.beginRenderPass({
        colorAttachments: [{ view: texture.createView(), loadOp: 'clear', storeOp: 'store' }],
      });
      guest.encode(list, pass, options);
      pass.end();
    }
    device.queue.submit([encoder.finish()]);
    guest.endFrame();
    return () => Promise.all(passes.map(read));
  });
  expect(asked).toEqual(['255.0 rgba8unorm', 'v.red rgba8unorm', 'v.red bgra8unorm']);
}

async function drawAsWebGL2Guest(colorOptions) {
  const gl = new OffscreenCanvas(WIDTH, 3).getContext('webgl2', { antialias: false, preserveDrawingBuffer: true });
  onTestFinished(() => gl.getExtension('WEBGL_lose_context').loseContext());
  const guest = attachGl(gl, { textureUnits: [14, 15] });
  const [color, depth] = passesFor(colorOptions).map(([options, red]) => {
    const plan = guest.compile(LAYOUT, options);
    const { vertex, fragment } = shadersFor(red).glsl;
    const program = link(gl, `${plan.shader}uniform Camera { float shift; } camera;\n${vertex}`, fragment);
    return guest.adoptPipeline(program, { plan, topology: 'point-list' });
  });
  const cameras = CAMERAS.map((shift) => {
    const buffer = gl.createBuffer();
    gl.bindBuffer(gl.UNIFORM_BUFFER, buffer);
    gl.bufferData(gl.UNIFORM_BUFFER, Float32Array.of(shift, 0, 0, 0), gl.STATIC_DRAW);
    return buffer;
  });
  function readRow(_, row) {
    const pixels = new Uint8Array(WIDTH * 4);
    gl.readPixels(0, row, WIDTH, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return pixels;
  }
  const list = guest.createDrawList();
  fillList(guest, list, color);
  await expectThreeViews(guest, !!colorOptions, () => {
    gl.clear(gl.COLOR_BUFFER_BIT);
    cameras.forEach((camera, row) => {
      gl.viewport(0, row, WIDTH, 1);
      gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, camera);
      guest.encode(list, { pipelines: row ? undefined : new Map([[color, depth]]) });
    });
    guest.endFrame();
    return () => cameras.map(readRow);
  });
  expect(gl.getError()).toBe(0);
}

describe.for(POOLINGS)('with $fetch, one kept list serves a position-only pass and two views', ({ colorOptions }) => {
  test.for(BACKENDS)('on $name', (backend) => drawAsRenderer(backend, colorOptions));
  test('as a WebGPU guest, whose two views have different formats', () => drawAsWebGPUGuest(colorOptions));
  test('as a WebGL2 guest', () => drawAsWebGL2Guest(colorOptions));
});
