import { expect, onTestFinished, test } from 'vitest';
import { SIDE } from './engine.ts';

test.for(['webgpu', 'webgl2'])('%s draws in a worker, as a guest and on a canvas of the page', async (name) => {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  onTestFinished(() => worker.terminate());
  const canvas = Object.assign(document.createElement('canvas'), {
    width: SIDE,
    height: SIDE,
  }).transferControlToOffscreen();
  const answer = new Promise((resolve, reject) => {
    worker.addEventListener('message', ({ data }) => resolve(data));
    worker.addEventListener('error', ({ message }) => reject(new Error(message)));
  });
  worker.postMessage({ name, canvas }, [canvas]);
  expect(await answer).toEqual({
    document: 'undefined',
    guest: { '9,0': '0,0,1', '4,7': '10,0,0' },
    canvas: { '3,7': '255,0,0' },
  });
});
