// What is filled again after a loss only in part.
import { getNative as getGLNative } from '@vertexkit/webgl2';
import { getNative as getGPUNative, webgpu } from '@vertexkit/webgpu';
import { describe, expect, test } from 'vitest';
import { createDots, instanceBytes } from '../support/dots.ts';
import { createAdder, readWords } from '../support/kernels.ts';
import { openLosableRenderer } from '../support/losable.ts';
import { BACKENDS } from '../support/renderers.ts';
import { sampled } from '../support/sampling.ts';

async function openLosable(backend) {
  const rig = await openLosableRenderer(backend, ({ code, place }) => (code === 'device-lost' ? place : code));
  const create = (label, data = Uint32Array.of(1, 2, 3, 4)) => rig.renderer.createBuffer({ data, usage: 'gpu', label });
  return { ...rig, create };
}

const RED = [1, 0, 0, 1];

describe.each(BACKENDS)('$name', (backend) => {
  test('the bytes that a write or a kernel leaves lost are reported once, when they are read', async () => {
    const { renderer, errors, interrupt, create } = await openLosable(backend);
    const adder = await createAdder(renderer);
    const [written, computed, input] = ['written', 'computed', 'input'].map((label) => create(label));
    await interrupt();
    for (const buffer of [written, input]) buffer.write(Uint32Array.of(9));
    adder.run(1, { reads: { number: { buffer: input, size: 4 } }, writes: computed });
    expect([await readWords(renderer, { buffer: written, size: 4 }), errors]).toEqual([[9], []]);
    for (let round = 0; round < 2; round++) {
      for (const buffer of [written, computed]) expect(await readWords(renderer, buffer)).toEqual([9, 0, 0, 0]);
      adder.run(1, { reads: { number: input }, writes: computed });
    }
    expect(errors).toEqual(['written', 'computed', 'input']);
  });

  test('a texture that was only written in part needs only that part again', async () => {
    const { renderer, errors, interrupt } = await openLosable(backend);
    const [again, less] = ['again', 'less'].map((label) =>
      renderer.createTexture({ width: 4, height: 4, usage: 'stream', label }),
    );
    const write = (texture, x) => texture.write(new Uint8Array(8).fill(200), { x, y: 1, width: 1, height: 2 });
    for (const texture of [again, less]) for (const x of [0, 2]) write(texture, x);
    const before = await again.read();
    await interrupt();
    write(less, 0);
    await interrupt();
    for (const x of [2, 0]) write(again, x);
    write(less, 0);
    expect(await again.read()).toEqual(before);
    await less.read();
    expect(errors).toEqual(['less']);
  });

  test('a draw whose indices only the GPU knows reaches no further than its bound range', async () => {
    const { renderer, errors, interrupt, create } = await openLosable(backend);
    const { plan, pipeline, reds } = createDots(renderer);
    const mesh = create('mesh', new Uint32Array(4));
    const buffers = {
      mesh: { buffer: mesh, size: 4 },
      instances: renderer.createBuffer({ data: instanceBytes([[1, 7]]) }),
    };
    const indices = { buffer: renderer.createBuffer({ size: 4, kind: 'index', usage: 'gpu' }), format: 'uint32' };
    const list = renderer.createDrawList();
    list.setPipeline(pipeline);
    list.drawIndexed(renderer.createVertexArray(plan, { buffers, indices }), 1);
    await interrupt();
    mesh.write(new Uint32Array(1));
    expect([await reds(list), errors]).toEqual([{ 1: 7 }, []]);
    await interrupt();
    await reds(list);
    expect(errors).toEqual(['mesh']);
  });

  test('a buffer that gets back all that it had, or whose handle is taken, is not reported', async () => {
    const { renderer, errors, interrupt, create } = await openLosable(backend);
    const [pieces, shrunk, native] = ['pieces', 'shrunk', 'native'].map((label) => create(label));
    const sparse = renderer.createBuffer({ size: 16, usage: 'gpu', label: 'sparse' });
    const fillSparse = () => [12, 0].map((offset) => sparse.write(Uint32Array.of(5), offset));
    fillSparse();
    for (let round = 0; round < 2; round++) {
      await interrupt(() => pieces.write(Uint32Array.of(7), 4));
      pieces.write(Uint32Array.of(8, 9), 8);
      pieces.write(Uint32Array.of(6));
      fillSparse();
      shrunk.resize(4);
      shrunk.resize(8);
      shrunk.write(Uint32Array.of(3));
      (backend === webgpu ? getGPUNative : getGLNative)(native);
      const found = await Promise.all([pieces, sparse, shrunk, native].map((buffer) => readWords(renderer, buffer)));
      expect([found.join(' '), errors]).toEqual(['6,7,8,9 5,0,0,5 3,0 0,0,0,0', []]);
    }
  });

  test('a draw is reported once it reaches past what was filled again', async () => {
    const { renderer, errors, interrupt, create } = await openLosable(backend);
    const { plan, pipeline, reds } = createDots(renderer);
    const instances = create('instances', instanceBytes([1, 2].map((x) => [x, 9])));
    const array = renderer.createVertexArray(plan, {
      buffers: { mesh: renderer.createBuffer({ size: 4 }), instances },
    });
    const list = renderer.createDrawList();
    list.setPipeline(pipeline);
    list.draw(array, 1, 1);
    await reds(list);
    await interrupt();
    instances.write(instanceBytes([[1, 7]]));
    expect([await reds(list), errors]).toEqual([{ 1: 7 }, []]);
    list.draw(array, 1, 2);
    for (let frame = 0; frame < 2; frame++) await reds(list);
    expect(errors).toEqual(['instances']);
  });

  test('a layer or a level that is not drawn again is reported once, when it is needed', async () => {
    const { renderer, errors, interrupt } = await openLosable(backend);
    function pairOf(label, key, shape) {
      const texture = renderer.createTexture({ width: 2, height: 2, ...shape, label });
      return [0, 1].map((at) => renderer.createTarget({ colors: [{ texture, [key]: at }], depth: false }));
    }
    const array = { dimension: '2d-array', layers: 2 };
    const layers = pairOf('layers', 'layer', array);
    const loaded = pairOf('loaded', 'layer', array);
    const levels = pairOf('levels', 'level', { mipLevelCount: 2 });
    const given = pairOf('given', 'layer', { ...array, data: new Uint8Array(32).fill(9) });
    const blank = pairOf('blank', 'layer', array);
    const draw = (targets) => targets.map((target) => renderer.render([], { target, clear: RED }));
    draw([...layers, ...loaded, ...levels, given[0], blank[0]]);
    await interrupt();
    draw([layers, loaded, levels, given, blank].map(([first]) => first));
    renderer.render([], { target: loaded[0], clear: false });
    expect([(await layers[0].read())[0], (await sampled(renderer, levels[0]))[0], errors]).toEqual([255, 255, []]);
    for (let round = 0; round < 2; round++) {
      renderer.render([], { target: loaded[1], clear: false });
      await sampled(renderer, levels[1]);
      for (const pair of [layers, given, blank]) await pair[1].read();
    }
    expect(errors).toEqual(['loaded', 'levels', 'layers', 'given']);
  });

  test('a texture that is written again in pieces is reported only if one is missing', async () => {
    const { renderer, errors, interrupt } = await openLosable(backend);
    const shape = { width: 2, height: 2, format: 'r8unorm', dimension: '2d-array', layers: 2 };
    const [whole, holed] = ['whole', 'holed'].map((label) =>
      renderer.createTexture({ ...shape, data: new Uint8Array(8), usage: 'stream', label }),
    );
    const drawn = renderer.createTexture({ ...shape, label: 'drawn' });
    renderer.render([], { target: renderer.createTarget({ colors: [{ texture: drawn, layer: 1 }] }) });
    await interrupt(() => drawn.write(Uint8Array.of(1, 2, 3, 4), { layer: 1 }));
    for (const texture of [whole, holed]) {
      texture.write(new Uint8Array(4));
      texture.write(Uint8Array.of(1, 3), { layer: 1, width: 1 });
    }
    whole.write(Uint8Array.of(2, 4), { layer: 1, x: 1 });
    holed.write(Uint8Array.of(2), { layer: 1, x: 1, height: 1 });
    const found = await Promise.all([whole, holed, drawn].map((texture) => texture.read({ layer: 1 })));
    expect([found.join(' '), errors]).toEqual(['1,2,3,4 1,2,3,0 1,2,3,4', ['holed']]);
  });

  test('a pass that clears a lost depth and keeps its stencil is reported', async () => {
    const { renderer, errors, interrupt } = await openLosable(backend);
    const target = renderer.createTarget({ width: 1, height: 1, depth: 'depth24plus-stencil8', label: 'marks' });
    renderer.render([], { target, clearStencil: 3 });
    await interrupt();
    renderer.render([], { target, clearStencil: false });
    await target.read();
    expect(errors).toEqual(['marks']);
  });
});
