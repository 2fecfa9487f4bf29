import type { KernelBackendImpl } from '@vertexkit/core/backend';
import type { KernelBackend } from '@vertexkit/core/kernel';
import type { WebGL2Driver } from '../driver.ts';
import { FeedbackKernel } from './feedback.ts';
import { readPart } from './read.ts';

const backend: KernelBackendImpl = {
  kernelsFor: 'webgl2',
  compile: ({ gl }: WebGL2Driver, kernel) => new FeedbackKernel(gl, kernel),
  read: ({ gl }: WebGL2Driver, part) => readPart(gl, part),
};

/** Transform feedback, for `createKernel` and `readBuffer`. */
export const webgl2Kernels: KernelBackend = backend;
