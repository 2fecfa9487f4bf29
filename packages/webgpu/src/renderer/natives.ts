import type { BindingsState, DeviceState, ProgramState, TargetState } from '@vertexkit/core/backend';
import type { WebGPUDriver } from '../driver.ts';
import type { WebGPUNatives } from '../natives.ts';
import { createOffsets } from '../pull-groups.ts';
import { NativeProgram } from './program.ts';
import type { Samplers } from './samplers.ts';
import { NativeTarget } from './targets.ts';
import { type NativeTexture, textureOf } from './textures.ts';

export interface WebGPURendererNatives extends WebGPUNatives {
  readonly texture: NativeTexture;
  readonly target: NativeTarget;
  readonly program: NativeProgram;
  readonly bindings: GPUBindGroup;
}

export const targetOf = (gpu: GPUDevice, target: TargetState<WebGPURendererNatives>): NativeTarget =>
  (target.native ??= new NativeTarget(gpu, target));

export const programOf = (gpu: GPUDevice, program: ProgramState<WebGPURendererNatives>): NativeProgram =>
  (program.native ??= new NativeProgram(gpu, program));

export function createBindGroup(
  driver: WebGPUDriver,
  device: DeviceState,
  samplers: Samplers,
  { label, entries, reads }: BindingsState<WebGPURendererNatives>,
  layout: GPUBindGroupLayout,
): GPUBindGroup {
  const { gpu } = driver;
  const resources = entries.flatMap<GPUBindingResource>((entry) => {
    if (entry.kind === 'read') return [];
    if (entry.kind === 'block') return { buffer: entry.buffer.allocation.handle, size: entry.size };
    return [textureOf(gpu, entry.texture).view(entry.level), samplers.get(entry.sampler)];
  });
  if (reads) {
    const data = reads.buffers.map((buffer) => driver.readable(buffer, device));
    // The offsets are collected with the group.
    const offsets = createOffsets(gpu, label, reads.words);
    // In place, so that bundles stay as they are. The write submits the passes before it.
    reads.onChange = () => gpu.queue.writeBuffer(offsets, 0, reads.words);
    resources.push(...data, { buffer: offsets });
  }
  return gpu.createBindGroup({ label, layout, entries: resources.map((resource, binding) => ({ binding, resource })) });
}
