// The cullers of the culling demo, on a guest.
import { attach } from '@vertexkit/webgpu';
import { createCpuCuller } from '../../demos/scenes/culling/cpu-culler.ts';
import { layout } from '../../demos/scenes/culling/culler.ts';
import { createGpuCuller } from '../../demos/scenes/culling/gpu-culler.ts';
import type { Contender } from '../types.ts';
import type { Field } from '../workloads/field.ts';
import { createBuffer, createHost, createPipeline } from './webgpu-host.ts';

const TRIANGLE = [-0.4, 0, -0.3, 1, 0.4, 0, -0.3, 1, 0, 0, 0.4, 1];

const SHADERS = `
@group(0) @binding(0) var<uniform> camera: mat4x4f;
struct Varyings { @builtin(position) clip: vec4f, @location(0) @interpolate(flat) colour: vec4f }
@vertex fn vs(input: VertexInput) -> Varyings {
  let v = fetchVertex(input);
  return Varyings(camera * vec4f(v.center + v.corner, 1), v.color);
}
@fragment fn fs(in: Varyings) -> @location(0) vec4f { return in.colour; }`;

export async function culling(field: Field, culledOn: 'gpu' | 'cpu'): Promise<Contender> {
  const host = await createHost(field);
  const { device } = host;
  const guest = attach(device);
  const plan = guest.compile(layout);
  const groupLayout = device.createBindGroupLayout({
    entries: [{ binding: 0, visibility: GPUShaderStage.VERTEX, buffer: {} }],
  });
  const camera = createBuffer(device, field.camera, GPUBufferUsage.UNIFORM);
  const group = device.createBindGroup({
    layout: groupLayout,
    entries: [{ binding: 0, resource: { buffer: camera } }],
  });
  const culler =
    culledOn === 'gpu'
      ? createGpuCuller(guest, guest.createBuffer({ data: field.towers, usage: 'gpu' }), 3)
      : createCpuCuller(guest, field.towers, 3);
  const vertexArray = guest.createVertexArray(plan, {
    buffers: { mesh: guest.createBuffer({ data: new Float32Array(TRIANGLE) }), towers: culler.survivors },
    indices: { buffer: guest.createBuffer({ data: new Uint16Array([0, 1, 2]), kind: 'index' }), format: 'uint16' },
  });
  const list = guest.createDrawList();
  list.setPipeline(
    guest.adoptPipeline(createPipeline(device, plan.shader + SHADERS, plan.buffers, [groupLayout]), { plan }),
  );
  culler.addDraw(list, vertexArray);
  return {
    native: device,
    read: host.read,
    frame(kind) {
      device.queue.writeBuffer(camera, 0, field.camera);
      culler.cull(field.cullingCamera);
      guest.flush();
      const pass = host.begin(kind);
      pass.setBindGroup(0, group);
      guest.encode(list, pass);
      host.submit(pass);
      guest.endFrame();
    },
  };
}
