import type { Layout, VertexKitError } from '@vertexkit/core';
import { compileLayout as compileWebGL2, type WebGL2Plan } from '@vertexkit/webgl2';
import { compileLayout as compileWebGPU, type WebGPUPlan } from '@vertexkit/webgpu';
import { attempt } from '../editor/check.ts';
import type { Options } from '../editor/draft.ts';

export const BACKENDS = ['webgpu', 'webgl2'] as const;

export interface Plans {
  readonly webgpu: WebGPUPlan | VertexKitError;
  readonly webgl2: WebGL2Plan | VertexKitError;
}

/** Plans for devices with the least limits, so that they need no GPU and are the same for all who open a link. */
export function compileBoth(layout: Layout, options: Options): Plans {
  const textureUnits = Array.from({ length: 16 }, (_, index) => 15 - index);
  return {
    webgpu: attempt(() => compileWebGPU(layout, { ...options, bindGroup: 3 })),
    webgl2: attempt(() => compileWebGL2(layout, { ...options, textureUnits })),
  };
}
