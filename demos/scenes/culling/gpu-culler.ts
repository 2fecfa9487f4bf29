// An engine's own compute pass, in plain WebGPU, that writes two of vertexkit's buffers.
import type { Buffer, Device } from '@vertexkit/core';
import { createIndirectBuffer, readBuffer } from '@vertexkit/core/kernel';
import { getNative } from '@vertexkit/webgpu';
import { webgpuKernels } from '@vertexkit/webgpu/kernel';
import { type Culler, TOWER_BYTES } from './culler.ts';
import { ROOF_RADIUS, writePlanes } from './frustum.ts';

const GROUP_SIZE = 64;

const code = /* wgsl */ `
struct Tower { center: vec3f, color: u32 }
struct Arguments { count: u32, instanceCount: atomic<u32> }

@group(0) @binding(0) var<uniform> planes: array<vec4f, 6>;
@group(0) @binding(1) var<storage, read> towers: array<Tower>;
@group(0) @binding(2) var<storage, read_write> survivors: array<Tower>;
@group(0) @binding(3) var<storage, read_write> draw: Arguments;

@compute @workgroup_size(${GROUP_SIZE}) fn cull(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= arrayLength(&towers)) { return; }
  let tower = towers[id.x];
  let radius = length(vec2f(${ROOF_RADIUS}, tower.center.y));
  for (var i = 0; i < 6; i++) {
    if (dot(planes[i], vec4f(tower.center, 1)) < -radius) { return; }
  }
  survivors[atomicAdd(&draw.instanceCount, 1)] = tower;
}`;

/** Culls on the GPU, so that the CPU's work does not depend on the number of towers. */
export function createGpuCuller(device: Device, towers: Buffer, indexCount: number): Culler {
  const survivors = device.createBuffer({ size: towers.size, usage: 'gpu', label: 'survivors' });
  const args = createIndirectBuffer(device, { indexed: true });
  const noInstances = { count: indexCount, instanceCount: 0 };
  const planes = new Float32Array(24);
  let native: ReturnType<typeof createPipeline> | undefined;

  function createPipeline(gpu: GPUDevice) {
    const pipeline = gpu.createComputePipeline({
      layout: 'auto',
      compute: { module: gpu.createShaderModule({ code }) },
    });
    const frustum = gpu.createBuffer({
      size: planes.byteLength,
      usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST,
    });
    const buffers = [frustum, getNative(towers), getNative(survivors), getNative(args.buffer)];
    const entries = buffers.map((buffer, binding) => ({ binding, resource: { buffer } }));
    return { gpu, pipeline, frustum, group: gpu.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }) };
  }

  return {
    survivors,
    addDraw: (list, vertexArray) => void list.drawIndexedIndirect(vertexArray, args.buffer),
    cull(viewProjection) {
      if (device.lost) return;
      const gpu = getNative(device);
      // After a loss, the device and its buffers are others.
      if (native?.gpu !== gpu) native = createPipeline(gpu);
      writePlanes(viewProjection, planes);
      gpu.queue.writeBuffer(native.frustum, 0, planes);
      args.set(noInstances);
      const encoder = gpu.createCommandEncoder();
      const pass = encoder.beginComputePass();
      pass.setPipeline(native.pipeline);
      pass.setBindGroup(0, native.group);
      pass.dispatchWorkgroups(Math.ceil(towers.size / TOWER_BYTES / GROUP_SIZE));
      pass.end();
      gpu.queue.submit([encoder.finish()]);
    },
    count: async () => new Uint32Array((await readBuffer(device, [webgpuKernels], args.buffer)).buffer)[1],
    destroy() {
      native?.frustum.destroy();
      survivors.destroy();
      args.destroy();
    },
  };
}
