import { expect, test } from 'vitest';
import { createInstanceBuffer, defineLayout } from '../../src/index.ts';
import { codeOf } from '../support/null-driver.ts';
import { createScene, LAYOUT } from '../support/scene.ts';

const live = ({ counters: { liveResources, cacheEntries } }) => ({ liveResources, cacheEntries });

test('what another plan needs is made on first use, and goes with the last of its pipelines', () => {
  const { guest, list, mesh, createArray } = createScene();
  const { array } = createArray();
  const repacking = () => guest.pipeline(guest.compile(LAYOUT, { inputs: { x: 'f32' }, routes: ['repack'] }));
  const before = live(guest);
  const [first, second] = [repacking(), repacking()];
  expect(live(guest).cacheEntries).toBe(before.cacheEntries);
  mesh.write(Float32Array.of(7));
  list.setPipeline(first);
  list.draw(array, 1);
  expect(new Float32Array(guest.drawn(list)[0].slots[0].buffer)[0]).toBe(7);
  first.destroy();
  expect(live(guest).cacheEntries).toBe(before.cacheEntries + 1);
  second.destroy();
  expect(live(guest)).toEqual(before);
});

test('another plan follows setBuffer, and has limits of its own', () => {
  const { guest, list, pipeline, createArray } = createScene();
  const { array } = createArray();
  list.setPipeline(guest.pipeline(guest.compile(LAYOUT, { inputs: { x: 'f32' } })));
  list.draw(array, 1, 5000);
  array.setBuffer('mesh', guest.createBuffer({ data: Float32Array.of(9) }));
  expect(new Float32Array(guest.drawn(list)[0].slots[0].buffer)[0]).toBe(9);
  list.setPipeline(pipeline);
  expect(codeOf(() => list.draw(array, 1, 5000))).toBe('out-of-range');
  const other = defineLayout({ bindings: { mesh: { attributes: { x: 'float32' } } } });
  list.setPipeline(guest.pipeline(guest.compile(other)));
  expect(codeOf(() => list.draw(array, 1))).toBe('plan-mismatch');
});

test('an instance buffer is a buffer source', () => {
  const { guest, plan, list, mesh } = createScene();
  const instances = createInstanceBuffer(guest, LAYOUT, 'instances');
  instances.add({ shift: 3 });
  list.draw(guest.createVertexArray(plan, { buffers: { mesh, instances } }), 1);
  expect(new Float32Array(guest.drawn(list)[0].slots[1].buffer)[0]).toBe(3);
});

test('parts share the vertices of their mesh, and go with it', () => {
  const { guest, list, createPool } = createScene();
  const pool = createPool();
  pool.add({ vertices: { mesh: new Float32Array(10) } });
  const mesh = pool.add({ vertices: { mesh: new Float32Array(4) }, indices: Uint8Array.of(0, 1, 2, 3, 2, 0) });
  const [near, far] = [mesh.part(0, 4), mesh.part(4, 2)];
  const last = far.part(1, 1);
  for (const part of [near, far, last, mesh.part(6, 0)]) list.drawMesh(part);
  expect(guest.drawn(list).map(({ vertices }) => vertices)).toEqual([[10, 11, 12, 13], [12, 10], [10]]);
  expect(codeOf(() => far.part(1, 2))).toBe('out-of-range');
  near.destroy();
  expect(codeOf(() => guest.drawn(list))).toBe('destroyed');
  expect(pool.add({ vertices: { mesh: new Float32Array(1) } }).firstVertex).toBe(14);
  mesh.destroy();
  expect([far.destroyed, last.destroyed]).toEqual([true, true]);
});

test('a pass swaps, keeps and leaves out pipelines, and follows changes to the list and to its map', () => {
  const { guest, plan, list, pipeline, createArray } = createScene({ drawsFansAndLoops: false });
  const { array } = createArray();
  const [glass, sky] = ['glass', 'sky'].map((label) => guest.pipeline(plan, label));
  const fan = guest.pipeline(plan, 'fan', 'triangle-fan');
  list.draw(array, 4);
  for (const other of [glass, sky]) {
    list.setPipeline(other);
    list.draw(array, 1, 1, 9);
  }
  const pipelines = new Map([
    [pipeline, fan],
    [glass, null],
  ]);
  const drawn = (options) =>
    guest.drawn(list, options).map(({ pipeline, vertices }) => `${pipeline} ${vertices.join('')}`);
  expect(drawn({ pipelines })).toEqual(['fan 120230', 'sky 9']);
  expect(guest.counters.draws).toBe(2);
  expect(drawn({})).toEqual(['pipeline 0123', 'glass 9', 'sky 9']);
  list.setRange(0, 3, 1);
  list.setVisible(2, false);
  list.draw(array, 1, 1, 5);
  expect(drawn({ pipelines })).toEqual(['fan 231', 'sky 5']);
  pipelines.set(glass, sky);
  expect(drawn({ pipelines })).toEqual(['fan 231', 'sky 9', 'sky 5']);
  expect(guest.counters.draws).toBe(3);
  expect(codeOf(() => drawn({ pipelines: new Map([[sky, array]]) }))).toBe('invalid-argument');
  expect(codeOf(() => drawn({ pipelines: {} }))).toBe('invalid-argument');
  fan.destroy();
  expect(codeOf(() => drawn({ pipelines }))).toBe('destroyed');
});

test('equal maps share one copy of a list, in which a change costs one chunk, and which goes with the list', () => {
  const { guest, plan, list, pipeline, createArray } = createScene();
  const { array } = createArray();
  const depth = guest.pipeline(plan);
  const before = live(guest);
  for (let draw = 0; draw < 600; draw++) list.draw(array, 1);
  const prepared = () => guest.prepared(list, { pipelines: new Map([[pipeline, depth]]) });
  const { version } = prepared();
  expect(prepared().version).toBe(version);
  list.setInstances(300, 2);
  expect([...prepared().chunkVersions].slice(0, 3).map((chunk) => chunk > version)).toEqual([false, true, false]);
  list.destroy();
  expect(live(guest).liveResources).toBe(before.liveResources - 1);
});

test('kept lists of many index ranges settle, though each is a frame of its own', () => {
  const { guest, pipeline, createArray } = createScene();
  const { array } = createArray(new Uint16Array(140_000));
  const lists = [33_000, 1, 33_000, 33_000, 33_000].map((draws, index) => {
    const list = guest.createDrawList();
    list.setPipeline(pipeline);
    for (let draw = 0; draw < draws; draw++) list.drawIndexed(array, 1 + index, 1, draw);
    return list;
  });
  const versions = () =>
    lists.map((list) => {
      const { version } = guest.prepared(list);
      guest.endFrame();
      return version;
    });
  const first = versions();
  expect(versions()).toEqual(first);
  expect(versions()).toEqual(first);
});

test('ranges that no list holds any more do not pile up', () => {
  const { guest, list, pipeline, createArray } = createScene({ readsUint8Indices: false });
  const { array } = createArray(new Uint8Array(200_000));
  let largest = 0;
  for (let frame = 0; frame < 60; frame++) {
    list.clear();
    list.setPipeline(pipeline);
    list.drawIndexed(array, 100_000, 1, frame);
    largest = Math.max(largest, guest.prepared(list).commands.batches[0].rewrittenIndices.size);
    guest.endFrame();
  }
  // Without eviction, it would hold 24 MB.
  expect(largest).toBeLessThan(8_000_000);
});

test('old ranges do not pile up over many small index buffers either, and what is drawn stays right', () => {
  const { guest, list, createArray } = createScene({ readsUint8Indices: false });
  const indices = Uint8Array.from({ length: 1000 }, (_, at) => at % 250);
  const draws = Array.from({ length: 40 }, () => list.drawIndexed(createArray(indices).array, 1));
  let most = 0;
  for (let frame = 0; frame < 500; frame++) {
    for (const draw of draws) list.setRange(draw, 500, frame);
    guest.prepared(list);
    guest.endFrame();
    most = Math.max(most, guest.counters.cpuCopyBytes);
  }
  // All the rewrites together have 40 MB.
  expect(most).toBeLessThan(12_000_000);
  expect(guest.drawn(list).map(({ vertices }) => vertices)).toEqual(draws.map(() => [...indices.subarray(499, 999)]));
});

test("a static mesh's rewrite outlasts the eviction of another buffer's, though no list holds it", () => {
  const { guest, list, pipeline, createArray } = createScene({ readsUint8Indices: false });
  const [still, moving] = [3000, 200_000].map((count) => createArray(new Uint8Array(count)).array);
  function rewrittenBy(array, count, first) {
    list.clear();
    list.setPipeline(pipeline);
    list.drawIndexed(array, count, 1, first);
    guest.prepared(list);
    guest.endFrame();
    return guest.counters.indicesRewritten;
  }
  expect(rewrittenBy(still, 3000, 0)).toBe(3000);
  for (let frame = 0; frame < 60; frame++) rewrittenBy(moving, 100_000, frame);
  expect([rewrittenBy(still, 3000, 0), rewrittenBy(moving, 100_000, 0)]).toEqual([0, 100_000]);
});
