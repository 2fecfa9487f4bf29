import { onTestFinished } from 'vitest';

/** Counts the calls that reach the browser's own objects during the current test, by method name. */
export function countCalls(): () => Record<string, number> {
  let counts: Record<string, number> = {};
  const multiDraw = new OffscreenCanvas(1, 1).getContext('webgl2')?.getExtension('WEBGL_multi_draw');
  const types = [WebGL2RenderingContext, GPURenderPassEncoder, GPURenderBundleEncoder, GPUQueue];
  const prototypes = [...types.map((type) => type.prototype), ...(multiDraw ? [Object.getPrototypeOf(multiDraw)] : [])];
  for (const prototype of prototypes as Record<string, unknown>[]) {
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
      if (typeof value !== 'function' || name === 'constructor') continue;
      prototype[name] = function (this: unknown, ...rest: unknown[]) {
        counts[name] = (counts[name] ?? 0) + 1;
        return (value as (...rest: unknown[]) => unknown).apply(this, rest);
      };
      onTestFinished(() => void (prototype[name] = value));
    }
  }
  // Each call gives the counts since the one before.
  return () => {
    const taken = counts;
    counts = {};
    return taken;
  };
}
