import type { KernelBackendImpl } from '@vertexkit/core/backend';
import type { KernelBackend } from '@vertexkit/core/kernel';
import type { WebGPUDriver } from '../driver.ts';
import { ComputeKernel } from './compute.ts';
import { readPart } from './read.ts';

const backend: KernelBackendImpl = {
  kernelsFor: 'webgpu',
  compile: ({ gpu }: WebGPUDriver, kernel) => new ComputeKernel(gpu, kernel),
  read: ({ gpu }: WebGPUDriver, part) => readPart(gpu, part),
};

/** Compute passes, for `createKernel` and `readBuffer`. */
export const webgpuKernels: KernelBackend = backend;
