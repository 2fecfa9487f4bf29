// Textures, targets and capabilities after a loss.
import { getNative as getContext, webgl2 } from '@vertexkit/webgl2';
import { webgpu } from '@vertexkit/webgpu';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { reportLimits } from '../support/least-limits.ts';
import { openLosableRenderer } from '../support/losable.ts';
import { BACKENDS } from '../support/renderers.ts';
import { createRevivalScene, REVIVED } from '../support/revival.ts';
import { listShowing, sampled } from '../support/sampling.ts';

const openLosable = (backend, options?) =>
  openLosableRenderer(backend, ({ code, place }) => `${code} ${place}`, options);

function spyOn(...target) {
  const spy = vi.spyOn(...target);
  onTestFinished(() => spy.mockRestore());
  return spy;
}

describe.each(BACKENDS)('$name', (backend) => {
  test('a texture comes back as it was given, though its canvas was painted over or its bitmap closed', async () => {
    const { renderer, errors, interrupt } = await openLosable(backend);
    const scratch = new OffscreenCanvas(1, 1).getContext('2d');
    function painted(red) {
      scratch.fillStyle = `rgb(${red} 0 0)`;
      scratch.fillRect(0, 0, 1, 1);
      return scratch.canvas;
    }
    const bitmaps = [await createImageBitmap(painted(3)), await createImageBitmap(painted(5))];
    const textures = [1, 2].map((red) => renderer.createTexture({ data: painted(red) }));
    textures.push(renderer.createTexture({ data: bitmaps[0] }), renderer.createTexture({ data: painted(0) }));
    await interrupt(() => {
      textures[3].write(painted(4));
      textures.push(renderer.createTexture({ data: bitmaps[1] }));
      painted(9);
      for (const bitmap of bitmaps) bitmap.close();
    });
    const reds = [];
    for (const texture of textures) reds.push((await sampled(renderer, texture))[0]);
    expect([reds, errors]).toEqual([[1, 2, 3, 4, 5], []]);
  });

  test('a target that lost its pixels is reported once if they are needed before it is drawn again', async () => {
    const { renderer, errors, interrupt } = await openLosable(backend);
    const labels = ['sampled', 'in pass', 'loaded', 'read', 'drawn while lost', 'redrawn', 'never drawn'];
    const targets = labels.map((label) => renderer.createTarget({ width: 1, height: 1, label }));
    const [shown, inPass, loaded, read, late, redrawn, blank] = targets;
    for (const target of [shown, inPass, loaded, read, redrawn]) renderer.render([], { target });
    const lists = [shown, undefined, late, redrawn, blank].map((image) => listShowing(renderer, image));
    const resources = renderer.createResourceSet({ image: inPass });
    const show = () => renderer.render(lists, { resources });
    show();
    await interrupt(() => {
      renderer.render([], { target: late });
      show();
    });
    renderer.render([], { target: redrawn });
    for (let frame = 0; frame < 2; frame++) {
      show();
      renderer.render([], { target: loaded, clear: false });
      await read.read();
    }
    expect(errors).toEqual(
      ['sampled', 'in pass', 'drawn while lost', 'loaded', 'read'].map((label) => `device-lost ${label}`),
    );
  });
});

test('WebGL2 comes back from a second loss during the first restore', async () => {
  const { renderer, errors, interrupt } = await openLosable(webgl2);
  const scene = createRevivalScene(renderer);
  const gl = getContext(renderer);
  const extension = gl.getExtension('WEBGL_lose_context');
  function loseAgain() {
    gl.canvas.addEventListener('webglcontextlost', () => setTimeout(() => extension.restoreContext()), { once: true });
    extension.loseContext();
  }
  gl.canvas.addEventListener('webglcontextrestored', loseAgain, { once: true });
  await interrupt();
  scene.render();
  expect([await scene.read(), errors]).toEqual([REVIVED, []]);
});

test('WebGPU comes back when its new device is lost already', async () => {
  const { renderer, errors, interrupt } = await openLosable(webgpu);
  const scene = createRevivalScene(renderer);
  spyOn(GPUAdapter.prototype, 'requestDevice').mockImplementationOnce(async function () {
    const device = await this.requestDevice();
    device.destroy();
    await device.lost;
    return device;
  });
  await interrupt();
  scene.render();
  expect([await scene.read(), errors]).toEqual([REVIVED, []]);
});

test('capabilities are those of the new device, less what was hidden, and what no longer fits is reported', async () => {
  const MAX_VIEWPORT_DIMS = Int32Array.of(4096, 4096);
  onTestFinished(reportLimits({ MAX_TEXTURE_SIZE: 4096, MAX_RENDERBUFFER_SIZE: 4096, MAX_VIEWPORT_DIMS }));
  const { renderer, errors, interrupt } = await openLosable(webgl2, { capabilities: { maxSlots: 5 } });
  const gl = getContext(renderer);
  const wide = renderer.createTarget({ width: 2049, height: 1, label: 'wide' });
  const getParameter = gl.getParameter.bind(gl);
  spyOn(gl, 'getParameter').mockImplementation((name) => (name === gl.MAX_TEXTURE_SIZE ? 2048 : getParameter(name)));
  await interrupt();
  expect(renderer.capabilities).toMatchObject({ maxTextureSize: 2048, maxSlots: 5 });
  await vi.waitFor(() => expect(errors).toEqual([`device-lost ${wide.label}`]));
});
