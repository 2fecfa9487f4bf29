// The host's stencil holds 2 everywhere, its test is `equal`, and its own reference is 2. It draws pixel 3 after the guest.
import { defineLayout } from '@vertexkit/core';
import { attach as attachWebGL2 } from '@vertexkit/webgl2';
import { attach as attachWebGPU } from '@vertexkit/webgpu';
import { expect, onTestFinished, test } from 'vitest';
import { link } from '../guest/webgl2-engine.ts';

const layout = defineLayout({ bindings: { mesh: { attributes: { x: 'float32' } } } });
const REFERENCES = [2, undefined, 1];
const WANTED = [255, 255, 0, 255];

function record(guest, hostPipeline) {
  const plan = guest.compile(layout);
  const mesh = guest.createBuffer({ data: Float32Array.of(-0.75, -0.25, 0.25) });
  const array = guest.createVertexArray(plan, { buffers: { mesh } });
  const list = guest.createDrawList();
  list.setPipeline(guest.adoptPipeline(hostPipeline(plan), { plan, topology: 'point-list' }));
  REFERENCES.forEach((reference, at) => {
    list.setStencilReference(reference);
    list.draw(array, 1, 1, at);
  });
  return list;
}

test("a WebGL2 guest's references go with the host's test, and the host gets its own back", () => {
  const gl = new OffscreenCanvas(4, 1).getContext('webgl2', { stencil: true, antialias: false });
  onTestFinished(() => gl.getExtension('WEBGL_lose_context').loseContext());
  const program = (declaration, x) =>
    link(
      gl,
      `${declaration} void main() { gl_Position = vec4(${x}, 0, 0, 1); gl_PointSize = 1.0; }`,
      'out vec4 color; void main() { color = vec4(1); }',
    );
  using guest = attachWebGL2(gl);
  const list = record(guest, (plan) => program(plan.shader, 'fetchVertex().x'));
  gl.clearStencil(2);
  gl.clear(gl.STENCIL_BUFFER_BIT);
  gl.enable(gl.STENCIL_TEST);
  gl.stencilFunc(gl.EQUAL, 2, 255);
  gl.useProgram(program('', '0.75'));
  guest.encode(list);
  gl.drawArrays(gl.POINTS, 0, 1);
  const pixels = new Uint8Array(16);
  gl.readPixels(0, 0, 4, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  expect([...pixels.filter((_, at) => at % 4 === 0), gl.getError()]).toEqual([...WANTED, 0]);
});

test("a WebGPU guest's references do the same, directly and from bundles", async () => {
  const device = await (await navigator.gpu.requestAdapter()).requestDevice();
  onTestFinished(() => device.destroy());
  const bundle = { colorFormats: ['r8unorm'], depthStencilFormat: 'stencil8' };
  function pipeline(code, buffers) {
    const module = device.createShaderModule({ code: `${code} @fragment fn fs() -> @location(0) f32 { return 1; }` });
    return device.createRenderPipeline({
      layout: 'auto',
      vertex: { module, buffers },
      fragment: { module, targets: [{ format: 'r8unorm' }] },
      primitive: { topology: 'point-list' },
      depthStencil: { format: 'stencil8', stencilFront: { compare: 'equal' } },
    });
  }
  const vertex = (input, x) => `@vertex fn vs(${input}) -> @builtin(position) vec4f { return vec4f(${x}, 0, 0, 1); }`;
  using guest = attachWebGPU(device);
  const list = record(guest, (plan) =>
    pipeline(plan.shader + vertex('input: VertexInput', 'fetchVertex(input).x'), plan.buffers),
  );
  const own = pipeline(vertex('', '0.75'));
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
  const [color, stencil] = ['r8unorm', 'stencil8'].map((format) =>
    device.createTexture({ size: [4, 1], format, usage }),
  );
  const buffer = device.createBuffer({ size: 4, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
  for (let frame = 0; frame < 3; frame++) {
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view: color.createView(), loadOp: 'clear', storeOp: 'store' }],
      depthStencilAttachment: {
        view: stencil.createView(),
        stencilLoadOp: 'clear',
        stencilClearValue: 2,
        stencilStoreOp: 'store',
      },
    });
    expect(() => guest.encode(list, pass, { bundle })).toThrow('stencilReference');
    guest.encode(list, pass, { bundle, stencilReference: 2 });
    pass.setPipeline(own);
    pass.draw(1);
    pass.end();
    encoder.copyTextureToBuffer({ texture: color }, { buffer }, [4, 1]);
    device.queue.submit([encoder.finish()]);
    guest.endFrame();
    await buffer.mapAsync(GPUMapMode.READ);
    expect([...new Uint8Array(buffer.getMappedRange())]).toEqual(WANTED);
    buffer.unmap();
  }
});
