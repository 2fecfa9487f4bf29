import type { Backend } from '@vertexkit/core';
import { type BackendImpl, checkInteger, checkObject, checkOneOf, entriesOf, fail } from '@vertexkit/core/backend';
import { claimCanvas } from './canvases.ts';
import { WANTED_FEATURES, WANTED_LIMITS } from './capabilities.ts';
import type { WebGPURendererNatives } from './natives.ts';
import { WebGPURenderer } from './renderer-driver.ts';

/** What `createWebGPUBackend` takes. */
export interface WebGPUBackendOptions {
  /** `core` by default. */
  readonly featureLevel?: 'core' | 'compatibility';
  /** Features that the device must have, beside those that the renderer asks for. */
  readonly requiredFeatures?: readonly GPUFeatureName[];
  /** The same for limits. */
  readonly requiredLimits?: Readonly<Record<string, number>>;
}

function backendFor({ featureLevel, requiredFeatures = [], requiredLimits }: WebGPUBackendOptions): Backend {
  const open: BackendImpl<WebGPURendererNatives>['open'] = async (canvas, options) => {
    const { powerPreference } = options;
    const adapter = await globalThis.navigator?.gpu?.requestAdapter({ featureLevel, powerPreference });
    if (!adapter) throw new Error('there is no adapter');
    const { features, limits } = adapter;
    const allOf = (name: (typeof WANTED_LIMITS)[number]) =>
      [name, Math.max(limits[name], requiredLimits?.[name] ?? 0)] as const;
    const gpu = await adapter.requestDevice({
      requiredFeatures: [...WANTED_FEATURES.filter((name) => features.has(name)), ...requiredFeatures],
      requiredLimits: { ...requiredLimits, ...Object.fromEntries(WANTED_LIMITS.map(allOf)) },
    });
    if (claimCanvas(canvas, 'own')) return new WebGPURenderer(gpu, canvas, options, () => open(canvas, options));
    gpu.destroy();
    throw new Error('the canvas has another context');
  };
  return { name: 'webgpu', open } as Backend;
}

/** WebGPU with more features or higher limits. Where an adapter lacks one, `createRenderer` tries the next backend. */
export function createWebGPUBackend(options: WebGPUBackendOptions): Backend {
  checkObject('options', options, ['featureLevel', 'requiredFeatures', 'requiredLimits']);
  const { featureLevel = 'core', requiredFeatures = [], requiredLimits = {} } = options;
  if (!Array.isArray(requiredFeatures)) fail('invalid-argument', 'requiredFeatures', 'give an array of names.');
  const limits = entriesOf(checkObject('requiredLimits', requiredLimits));
  for (const [name, limit] of limits) checkInteger(`requiredLimits.${name}`, limit, 0, Number.MAX_SAFE_INTEGER);
  return backendFor({
    featureLevel: checkOneOf('featureLevel', featureLevel, ['core', 'compatibility']),
    requiredFeatures: Array.from<GPUFeatureName>(requiredFeatures),
    requiredLimits: Object.fromEntries(limits),
  });
}

/** WebGPU, for `createRenderer`. */
export const webgpu: Backend = /* @__PURE__ */ backendFor({ featureLevel: 'core' });

/** WebGPU's compatibility mode, which reaches older GPUs. A browser may give core WebGPU instead. */
export const webgpuCompatibility: Backend = /* @__PURE__ */ backendFor({ featureLevel: 'compatibility' });
