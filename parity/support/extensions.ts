import { onTestFinished, vi } from 'vitest';

/** Answers for one extension, during the current test. */
export function replaceExtension(replaced: string, extension: object | null): void {
  const prototype = WebGL2RenderingContext.prototype as { getExtension(this: unknown, name: string): unknown };
  const { getExtension } = prototype;
  const spy = vi.spyOn(prototype, 'getExtension').mockImplementation(function (this: unknown, name) {
    return name === replaced ? extension : getExtension.call(this, name);
  });
  onTestFinished(() => spy.mockRestore());
}
