import type { Backend, RendererOptions, VertexKitError } from '@vertexkit/core';
import { vi } from 'vitest';
import { openRenderer } from './renderers.ts';
import { lose } from './sampling.ts';

/** A renderer whose device a test can take away. `errors` has what `describeError` says of each that is reported. */
export async function openLosableRenderer<Description>(
  backend: Backend,
  describeError: (error: VertexKitError) => Description,
  options?: RendererOptions,
) {
  const [onLost, onRestored] = [vi.fn(), vi.fn()];
  const errors: Description[] = [];
  const onError = (error: VertexKitError) => errors.push(describeError(error));
  const renderer = await openRenderer(backend, { onLost, onRestored, onError, ...options });
  /** Resolves when the device is back. */
  function interrupt(whileLost = () => {}) {
    const restore = lose(renderer);
    onLost.mockImplementation(() => {
      whileLost();
      restore();
    });
    return new Promise((resolve) => onRestored.mockImplementation(resolve));
  }
  return { renderer, errors, interrupt };
}
