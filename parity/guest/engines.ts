import { onTestFinished } from 'vitest';
import type { Engine } from './engine.ts';
import { WebGL2Engine } from './webgl2-engine.ts';
import { WebGPUEngine } from './webgpu-engine.ts';

/** Closes an engine when the current test ends. */
export function forThisTest<E extends Engine>(engine: E): E {
  onTestFinished(() => engine.lose());
  return engine;
}

export const ENGINES: readonly { name: string; open(this: void): Promise<Engine> }[] = [
  { name: 'WebGPU', open: () => WebGPUEngine.open().then(forThisTest) },
  { name: 'WebGPU with bundles', open: () => WebGPUEngine.open(true).then(forThisTest) },
  { name: 'WebGL2', open: () => WebGL2Engine.open().then(forThisTest) },
];
