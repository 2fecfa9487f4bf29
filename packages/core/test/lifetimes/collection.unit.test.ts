// What the program drops without `destroy`. Each test makes it in a function of its own, so that no variable holds it.
import { expect, onTestFinished, test } from 'vitest';
import { findNative } from '../../src/backend.ts';
import { createInstanceBuffer, createUniformBuffer, defineUniforms } from '../../src/index.ts';
import { collect, collectOnce } from '../support/collect.ts';
import { createScene, LAYOUT } from '../support/scene.ts';

const held = ({ counters: { liveResources, cacheEntries, cpuCopyBytes } }) => ({
  liveResources,
  cacheEntries,
  cpuCopyBytes,
});

/** A scene whose draws need rewritten indices and, with `repacking`, copies. It lasts for the test. */
function createLastingScene() {
  const scene = createScene({ readsUint8Indices: false });
  const { guest, mesh, instances } = scene;
  mesh.write(Float32Array.of(1, 2, 3));
  instances.write(Float32Array.of(1));
  const repacking = guest.pipeline(guest.compile(LAYOUT, { routes: ['repack'] }));
  const lasting = { ...scene, repacking };
  onTestFinished(() => lasting.guest.destroy());
  guest.flush();
  return lasting;
}

test('every kind of resource goes, with what was made for it, while what it used stays', async () => {
  const scene = createLastingScene();
  const { guest, pipeline, repacking } = scene;
  const before = held(guest);
  const dropped = (() => {
    const { array, indices } = scene.createArray(Uint8Array.of(0, 1, 2));
    const pool = scene.createPool();
    const crowd = createInstanceBuffer(guest, LAYOUT, 'instances');
    const other = guest.pipeline(guest.compile(LAYOUT, { instanceFetch: 'pull' }));
    const list = guest.createDrawList();
    list.setPipeline(pipeline);
    list.drawIndexed(array, 3);
    list.drawMesh(pool.add({ vertices: { mesh: Float32Array.of(1) } }));
    guest.drawn(list);
    guest.drawn(list, { pipelines: new Map([[pipeline, repacking]]) });
    return [array, indices, pool, crowd, other, list].map((resource) => new WeakRef(resource));
  })();
  expect(held(guest).cacheEntries).toBeGreaterThan(before.cacheEntries);
  await collect();
  expect(dropped.map((resource) => resource.deref()?.label)).toEqual(dropped.map(() => undefined));
  expect(held(guest)).toEqual(before);
});

test('a `restore` that refers to the vertex array does not keep it', async () => {
  const { guest, repacking, instances } = createLastingScene();
  const before = held(guest);
  (() => {
    const model = { data: Float32Array.of(1), array: undefined };
    const mesh = guest.createBuffer({ data: model.data, restore: () => model.data });
    model.array = guest.createVertexArray(repacking.plan, { buffers: { mesh, instances } });
    guest.flush();
  })();
  await collect();
  expect(held(guest)).toEqual(before);
});

test('the copies for another plan go with its last pipeline', async () => {
  const { guest, pipeline, createArray } = createScene();
  const { array } = createArray();
  (() => {
    const other = guest.createDrawList();
    other.setPipeline(guest.pipeline(guest.compile(LAYOUT, { routes: ['repack'] })));
    other.draw(array, 1);
    guest.drawn(other);
  })();
  expect(guest.counters.cacheEntries).toBe(2);
  await collect();
  expect([guest.counters.cacheEntries, array.destroyed, pipeline.destroyed]).toEqual([0, false, false]);
});

test('a list keeps all that it draws, and still follows changes', async () => {
  const scene = createLastingScene();
  const { guest, list, mesh } = scene;
  (() => {
    list.setPipeline(guest.pipeline(scene.repacking.plan));
    list.drawIndexed(scene.createArray(Uint8Array.of(2, 0)).array, 2);
    list.drawMesh(scene.createPool().add({ vertices: { mesh: Float32Array.of(7) } }));
  })();
  const drawn = guest.drawn(list);
  const before = held(guest);
  await collect();
  expect([guest.drawn(list), held(guest)]).toEqual([drawn, before]);
  mesh.resize(4);
  expect(() => guest.drawn(list)).toThrow('out-of-range');
});

test('an open pass keeps what it drew', async () => {
  const scene = createLastingScene();
  const { guest, mesh } = scene;
  const copy = (() => {
    const list = guest.createDrawList();
    list.setPipeline(scene.repacking);
    list.draw(scene.createArray().array, 1);
    return guest.prepared(list).commands.batches[0].feed.slots[0].buffer.allocation;
  })();
  await collect();
  expect(() => mesh.write(Float32Array.of(1))).toThrow('write-in-pass');
  await collect();
  expect(copy.freed).toBe(false);
  guest.endFrame();
  await collect();
  expect(copy.freed).toBe(true);
});

test('native handles outlast their resources, and get the last write', async () => {
  const { guest, createPool } = createLastingScene();
  const { liveResources } = guest.counters;
  const handles = (() => {
    const buffer = guest.createBuffer({ size: 4 });
    const pool = createPool();
    const mesh = { vertices: { mesh: Float32Array.of(1) } };
    for (let count = 0; count < 3; count++) pool.add(mesh);
    const taken = [findNative('webgl2', buffer).buffer.allocation, findNative('webgl2', pool).pool.vertices.mesh];
    buffer.write(Uint8Array.of(9));
    pool.add(mesh);
    return taken;
  })();
  await collect();
  guest.flush();
  await collect();
  expect(guest.counters.liveResources).toBe(liveResources);
  expect(handles.map(({ freed }) => freed)).toEqual([false, false]);
  expect(handles[0].bytes[0]).toBe(9);
});

test('what is shared can be made again between its collection and its finalizer', async () => {
  const { guest } = createLastingScene();
  const plan = guest.compile(LAYOUT, { instanceFetch: 'pull' });
  const { liveResources } = guest.counters;
  (() => void guest.pipeline(plan))();
  await collectOnce();
  const second = guest.pipeline(plan);
  await collect();
  expect(guest.pipeline(plan).sharedPlan).toBe(second.sharedPlan);
  expect(guest.counters.liveResources).toBe(liveResources + 2);
});

test('a buffer that was never flushed goes too', async () => {
  const { guest } = createLastingScene();
  const before = held(guest);
  (() => void guest.createBuffer({ data: new Uint8Array(64) }))();
  await collect();
  expect(held(guest)).toEqual(before);
});

test("a mesh's parts go while the mesh stays, but not one that a kept part was made from", async () => {
  const pool = createLastingScene().createPool();
  const [hole, mesh] = [0, 1].map(() => pool.add({ vertices: { mesh: Float32Array.of(1, 2, 3) } }));
  const dropped = new WeakRef(mesh.part(0, 1));
  const kept = mesh.part(1, 2).part(1, 1);
  await collect();
  expect(dropped.deref()).toBeUndefined();
  hole.destroy();
  pool.compact();
  expect(kept.firstIndex).toBe(2);
  mesh.destroy();
  expect(kept.destroyed).toBe(true);
});

test('instance and uniform buffers let go of their bytes when they are destroyed, though they are still held', async () => {
  const { guest } = createLastingScene();
  const instances = createInstanceBuffer(guest, LAYOUT, 'instances');
  const uniforms = createUniformBuffer(guest, defineUniforms({ time: 'f32' }));
  instances.add();
  uniforms.set({ time: 1 });
  const bytes = [instances, uniforms].map(({ buffer }) => new WeakRef(buffer.bytes.buffer));
  for (const one of [instances, uniforms]) one.destroy();
  await collect();
  expect([...bytes.map((held) => held.deref()), instances.destroyed, uniforms.destroyed]).toEqual([
    undefined,
    undefined,
    true,
    true,
  ]);
});
