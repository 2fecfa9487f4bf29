// Buffers that a host's shaders read. One point shows element 1 in red from the vertex stage, and the last in green.
import type { Buffer, Device, DrawList, Pipeline, Plan } from '@vertexkit/core';
import * as webgl2 from '@vertexkit/webgl2';
import * as webgpu from '@vertexkit/webgpu';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createAdder, gpuBuffer, numbers } from '../support/kernels.ts';
import { codeOf, openRenderer } from '../support/renderers.ts';
import { parameterNames, snapshot } from './gl-snapshot.ts';

const reads = { number: [numbers, 'numbers'] } as const;

interface Host {
  readonly guest: Device & { endFrame(): void };
  readonly plan: Plan;
  readonly pipeline: Pipeline;
  /** Encodes the list, and gives its red and green. The frame stays open. */
  draw(list: DrawList, beforeSubmit?: () => void): Promise<number[]>;
  /** Binds the set as for a further draw. */
  bind(): void;
}

async function openWebGPU(vertexStorage: boolean, make: (guest: Device) => Buffer): Promise<Host> {
  const renderer = await openRenderer(webgpu.webgpu);
  const device = webgpu.getNative(renderer);
  const guest = webgpu.attach(device, { bindGroup: 1, capabilities: { vertexStorage } });
  onTestFinished(() => guest.destroy());
  const buffers = { number: make(guest) };
  expect(codeOf(() => webgpu.createReadSet(guest, { reads, buffers, bindGroup: 1 }))).toBe('invalid-argument');
  const set = webgpu.createReadSet(guest, { reads, buffers, bindGroup: 0 });
  const plan = guest.compile(numbers, { routes: ['pull'] });
  const module = device.createShaderModule({
    code: `${plan.shader}${set.shader}
      struct Out { @builtin(position) position: vec4f, @location(0) red: f32 }
      @vertex fn vs(input: VertexInput) -> Out {
        return Out(vec4f(0, 0, 0, 1), f32(loadNumber(fetchVertex(input).value).value));
      }
      @fragment fn fs(o: Out) -> @location(0) vec4f { return vec4f(o.red, f32(loadNumber(99).value), 0, 0) / 255; }`,
  });
  const bindGroupLayouts = [set, plan.bindGroup!].map(({ entries }) => device.createBindGroupLayout({ entries }));
  const native = device.createRenderPipeline({
    layout: vertexStorage ? 'auto' : device.createPipelineLayout({ bindGroupLayouts }),
    vertex: { module },
    fragment: { module, targets: [{ format: 'rgba8unorm' }] },
    primitive: { topology: 'point-list' },
  });
  const target = renderer.createTarget({ width: 1, height: 1 });
  async function draw(list: DrawList, beforeSubmit?: () => void) {
    const encoder = device.createCommandEncoder();
    const view = webgpu.getNative(target).createView();
    const pass = encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: 'clear', storeOp: 'store' }] });
    guest.encode(list, pass, {
      bundle: { colorFormats: ['rgba8unorm'] },
      bindResources: (into) => set.bind(into, native),
    });
    beforeSubmit?.();
    pass.end();
    device.queue.submit([encoder.finish()]);
    return [...(await target.read()).subarray(0, 2)];
  }
  const bind = () => set.bind(device.createRenderBundleEncoder({ colorFormats: ['rgba8unorm'] }), native);
  return { guest, plan, pipeline: guest.adoptPipeline(native, { plan, topology: 'point-list' }), draw, bind };
}

function openWebGL2(make: (guest: Device) => Buffer): Host {
  const gl = new OffscreenCanvas(1, 1).getContext('webgl2', { antialias: false })!;
  const guest = webgl2.attach(gl, { textureUnits: [4] });
  onTestFinished(() => gl.getExtension('WEBGL_lose_context')!.loseContext());
  const buffers = { number: make(guest) };
  const createSet = (textureUnits: number[]) => webgl2.createReadSet(guest, { reads, buffers, textureUnits });
  expect([[4], []].map((units) => codeOf(() => createSet(units)))).toEqual(['invalid-argument', 'limit-exceeded']);
  const set = createSet([5]);
  const plan = guest.compile(numbers, { routes: ['pull'] });
  const program = gl.createProgram();
  const vertex = `${plan.shader}${set.shader} out float red;
    void main() { red = float(loadNumber(fetchVertex().value).value); gl_Position = vec4(0, 0, 0, 1); gl_PointSize = 1.0; }`;
  const fragment = `${set.shader} in float red; out vec4 color;
    void main() { color = vec4(red, loadNumber(99u).value, 0, 255) / 255.0; }`;
  for (const [type, source] of [
    [gl.VERTEX_SHADER, vertex],
    [gl.FRAGMENT_SHADER, fragment],
  ] as const) {
    const shader = gl.createShader(type)!;
    gl.shaderSource(shader, `#version 300 es\n${source}`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.activeTexture(gl.TEXTURE2);
  gl.pixelStorei(gl.UNPACK_ROW_LENGTH, 3);
  const names = parameterNames(gl);
  async function draw(list: DrawList, beforeSubmit?: () => void) {
    const before = snapshot(gl, names);
    guest.encode(list, { bindResources: (_resources, _offset, pipeline) => set.bind(pipeline) });
    const after = snapshot(gl, names);
    const changed = [...before.keys()].filter((name) => before.get(name) !== after.get(name));
    expect(changed.filter((name) => name !== 'TEXTURE_BINDING_2D 5')).toEqual([]);
    beforeSubmit?.();
    const pixel = new Uint8Array(4);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    expect(gl.getError()).toBe(0);
    return [...pixel.subarray(0, 2)];
  }
  const pipeline = guest.adoptPipeline(program, { plan, topology: 'point-list' });
  function bind() {
    gl.useProgram(program);
    set.bind(pipeline);
    gl.useProgram(null);
  }
  return { guest, plan, pipeline, draw, bind };
}

describe.for([
  ['WebGPU', openWebGPU.bind(null, true)],
  ['WebGPU without storage buffers', openWebGPU.bind(null, false)],
  ['WebGL2', openWebGL2],
] as const)('a guest on %s', ([, open]) => {
  async function createScene(make: (guest: Device) => Buffer) {
    let buffer!: Buffer;
    const { guest, plan, pipeline, draw, bind } = await open((device) => (buffer = make(device)));
    const list = guest.createDrawList();
    const one = guest.createBuffer({ data: Uint32Array.of(1) });
    list.setPipeline(pipeline);
    list.draw(guest.createVertexArray(plan, { buffers: { numbers: one } }), 1);
    function frame(beforeSubmit?: () => void) {
      guest.endFrame();
      return draw(list, beforeSubmit);
    }
    return { guest, buffer, frame, bind };
  }

  test('a kept list sees writes and growth, and the open pass refuses a write', async () => {
    const { guest, buffer, frame } = await createScene((device) =>
      device.createBuffer({ data: Uint32Array.of(1, 2, 3) }),
    );
    for (let count = 0; count < 3; count++) expect(await frame()).toEqual([2, 3]);
    expect(codeOf(() => buffer.write(Uint32Array.of(20), 4))).toBe('write-in-pass');
    guest.endFrame();
    buffer.write(Uint32Array.of(20), 4);
    expect(await frame()).toEqual([20, 3]);
    guest.endFrame();
    buffer.resize(40);
    buffer.write(Uint32Array.of(30), 36);
    expect(await frame()).toEqual([20, 30]);
  });

  test('a kept list reads only the filled part of a stream', async () => {
    const { guest, buffer, frame } = await createScene((device) => device.createBuffer({ size: 16, usage: 'stream' }));
    const found = [];
    for (const words of [[4, 5, 6], [4, 5, 6], [4, 5, 6], [7], [], [1, 2]]) {
      guest.endFrame();
      buffer.rewind();
      buffer.append(new Uint32Array(words));
      found.push(await frame());
    }
    expect(found.join(' ')).toBe('5,6 5,6 5,6 7,7 0,0 2,2');
  });

  test('a draw keeps its fill when the stream grows before the pass is submitted', async () => {
    const { guest, buffer, frame, bind } = await createScene((device) =>
      device.createBuffer({ size: 16, usage: 'stream' }),
    );
    for (const last of [5, 6, 7]) {
      guest.endFrame();
      buffer.rewind();
      buffer.append(Uint32Array.of(4, last));
      const found = await frame(() => {
        buffer.append(Uint32Array.of(9));
        bind();
      });
      expect(found).toEqual([last, last]);
    }
  });

  test('a kept list reads what a kernel wrote', async () => {
    const { guest, buffer, frame } = await createScene((device) => gpuBuffer(device, [0, 0, 0]));
    const adder = await createAdder(guest);
    const number = gpuBuffer(guest, [1, 2, 3]);
    for (const step of [10, 20, 30]) {
      guest.endFrame();
      adder.run(3, { reads: { number }, writes: buffer, uniforms: { step } });
      expect(await frame()).toEqual([2 + step, 3 + step]);
    }
  });
});
