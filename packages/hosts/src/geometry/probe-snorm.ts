// Mesa's software renderer leaves the lowest `snorm` below -1, and a browser may hide a driver's name. So it is tried.
import type { Format } from '@vertexkit/core';
import type { HostLimits, OfferedAttribute } from './types.ts';

/** The lowest value in each component of a `snorm8x4` and a `snorm16x4`. */
const WORDS = [0x8080_8080, 0x8000_8000, 0x8000_8000];
const STRIDE = 12;
/** Drivers fetch instance data with other code than vertex data. */
const STEP_MODES = ['vertex', 'instance'] as const;
/** The red of a point that says yes. A canvas that failed, or that hides its pixels, is black or white. */
const YES = 100;
/** Browsers that resist fingerprinting change the lowest bits. */
const NOISE = 3;
const IS_RIGHT = 'length(a + 1.0) + length(b + 1.0) + length(c + 1.0) + length(d + 1.0) < 1e-5';

const WGSL = `struct Point { @builtin(position) position: vec4f, @location(0) red: f32 }
@vertex fn vs(@location(0) a: vec4f, @location(1) b: vec4f, @location(2) c: vec4f, @location(3) d: vec4f) -> Point {
  return Point(vec4f(0, 0, 0, 1), f32(${IS_RIGHT}) * ${YES}.0 / 255.0);
}
@fragment fn fs(point: Point) -> @location(0) vec4f { return vec4f(point.red, 0, 0, 1); }`;

const GLSL = {
  VERTEX_SHADER: `in vec4 a, b, c, d; out float red;
void main() { red = float(${IS_RIGHT}) * ${YES}.0 / 255.0; gl_Position = vec4(0, 0, 0, 1); gl_PointSize = 1.0; }`,
  FRAGMENT_SHADER: 'in mediump float red; out mediump vec4 color; void main() { color = vec4(red, 0, 0, 1); }',
};

/** A canvas is the only way to read from WebGPU without waiting for a promise. */
function saysYes(canvas: OffscreenCanvas): boolean {
  const reader = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!;
  reader.drawImage(canvas, 0, 0);
  return Math.abs(reader.getImageData(0, 0, 1, 1).data[0] - YES) <= NOISE;
}

function tryWebGPU(device: GPUDevice): boolean {
  const canvas = new OffscreenCanvas(1, 1);
  const context = canvas.getContext('webgpu')!;
  const format = navigator.gpu.getPreferredCanvasFormat();
  context.configure({ device, format });
  const buffer = device.createBuffer({ size: STRIDE, usage: GPUBufferUsage.VERTEX | GPUBufferUsage.COPY_DST });
  device.queue.writeBuffer(buffer, 0, Uint32Array.from(WORDS));
  const module = device.createShaderModule({ code: WGSL });
  const buffers = STEP_MODES.map((stepMode, slot) => ({
    arrayStride: STRIDE,
    stepMode,
    attributes: (['snorm8x4', 'snorm16x4'] as const).map((tried, at) => ({
      format: tried,
      offset: 4 * at,
      shaderLocation: 2 * slot + at,
    })),
  }));
  const stages = { vertex: { module, buffers }, fragment: { module, targets: [{ format }] } };
  const encoder = device.createCommandEncoder();
  const view = context.getCurrentTexture().createView();
  const pass = encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: 'clear', storeOp: 'store' }] });
  pass.setPipeline(device.createRenderPipeline({ ...stages, layout: 'auto', primitive: { topology: 'point-list' } }));
  buffers.forEach((_, slot) => pass.setVertexBuffer(slot, buffer));
  pass.draw(1);
  pass.end();
  device.queue.submit([encoder.finish()]);
  buffer.destroy();
  const isRight = saysYes(canvas);
  context.unconfigure();
  return isRight;
}

/** An engine trusts the state that it left, so this takes another context, which asks for the same GPU. */
function tryWebGL2(host: WebGL2RenderingContext): boolean {
  const canvas = new OffscreenCanvas(1, 1);
  const { powerPreference } = host.getContextAttributes()!;
  const gl = canvas.getContext('webgl2', { antialias: false, powerPreference })!;
  const program = gl.createProgram();
  for (const stage of ['VERTEX_SHADER', 'FRAGMENT_SHADER'] as const) {
    const shader = gl.createShader(gl[stage])!;
    gl.shaderSource(shader, `#version 300 es\n${GLSL[stage]}`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, Uint32Array.from(WORDS), gl.STATIC_DRAW);
  // The shader treats its inputs alike, so it does not matter which has which location.
  for (let location = 0; location < 4; location++) {
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, 4, location % 2 ? gl.SHORT : gl.BYTE, true, STRIDE, 4 * (location % 2));
    gl.vertexAttribDivisor(location, location >> 1);
  }
  gl.drawArraysInstanced(gl.POINTS, 0, 1, 1);
  const isRight = saysYes(canvas);
  gl.getExtension('WEBGL_lose_context')?.loseContext();
  return isRight;
}

/** By WebGPU device or WebGL2 context. */
const answers = /* @__PURE__ */ new WeakMap<object, boolean>();

function readsLowestSnorm(context: unknown): boolean {
  const device = (context as GPUCanvasContext | undefined)?.getConfiguration?.()?.device;
  const key = device ?? (context as WebGL2RenderingContext | undefined);
  if (!key) return false;
  try {
    if (!answers.has(key)) answers.set(key, device ? tryWebGPU(device) : tryWebGL2(key as WebGL2RenderingContext));
  } catch {
    // Converting is right on any device, so it serves where nothing can be tried.
    answers.set(key, false);
  }
  return answers.get(key)!;
}

/** The limits of the same host on the device behind its canvas's context. Only a layout with `snorm` tries that. */
export function onDevice(limits: HostLimits, contextOf: () => unknown): HostLimits {
  function fetchedAs(attribute: OfferedAttribute): Format | undefined {
    const fetched = limits.fetchedAs(attribute);
    return fetched && attribute.info.kind === 'snorm' && !readsLowestSnorm(contextOf()) ? undefined : fetched;
  }
  return { ...limits, fetchedAs };
}
