import type { Buffer, Device, Target, Texture } from '@vertexkit/core';
import { BufferImpl, findNative } from '@vertexkit/core/backend';
import { handleOf } from './buffer.ts';
import type { WebGPUDriver } from './driver.ts';
import { surfaceOf } from './renderer/surfaces.ts';

/** The WebGPU object behind a resource, with all writes uploaded. It is another after a resize or a loss. */
export function getNative(device: Device): GPUDevice;
export function getNative(buffer: Buffer): GPUBuffer;
export function getNative(texture: Texture | Target): GPUTexture;
export function getNative(given: unknown): GPUDevice | GPUBuffer | GPUTexture {
  const [driver, resource] = findNative('webgpu', given);
  const { gpu } = driver as WebGPUDriver;
  if (!resource) return gpu;
  return resource instanceof BufferImpl ? handleOf(resource) : surfaceOf(gpu, resource).color;
}
