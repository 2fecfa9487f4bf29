import { VertexKitError } from '@vertexkit/core';
import { element, messageOf } from '../shared/dom.ts';
import { readQuery } from './query.ts';

const NO_API: Readonly<Record<string, string>> = {
  webgpu: 'This browser does not offer WebGPU',
  webgl2: 'This browser does not offer WebGL2',
  both: 'Side by side needs both WebGPU and WebGL2',
};

/** Says why there is no picture, and what to try. */
export function describeFailure(error: unknown): HTMLElement {
  const backend = readQuery('backend') ?? '';
  const forced = Object.hasOwn(NO_API, backend);
  const lacksApi = error instanceof VertexKitError && error.code === 'no-backend';
  const noApi = forced ? NO_API[backend] : 'This browser offers neither WebGPU nor WebGL2';
  const advice = forced
    ? element('a', { href: './', className: 'button primary' }, 'Use whichever works')
    : element(
        'p',
        {},
        'Turn on hardware acceleration in its settings, or use a recent Chrome, Edge, Firefox or Safari.',
      );
  return element(
    'div',
    { className: 'failure', role: 'alert' },
    element('h2', {}, lacksApi ? noApi : 'This scene cannot be drawn'),
    lacksApi ? advice : '',
    element('pre', {}, messageOf(error)),
  );
}
