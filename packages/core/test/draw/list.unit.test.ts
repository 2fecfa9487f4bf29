import { expect, test } from 'vitest';
import { codeOf } from '../support/null-driver.ts';
import { createScene } from '../support/scene.ts';

/** Gives the chunks that changed since it was last called. */
function watchChunks(guest, list) {
  let seen = 0;
  return () => {
    const { version, chunkVersions, commands } = guest.prepared(list);
    guest.endFrame();
    const chunks = Array.from({ length: Math.ceil(commands.length / 256) }, (_, chunk) => chunk);
    const changed = chunks.filter((chunk) => chunkVersions[chunk] > seen);
    seen = version;
    return changed;
  };
}

test('a change costs its own chunk, and a write of vertex data none', () => {
  const { guest, list, mesh, createArray } = createScene();
  const { array } = createArray();
  for (let draw = 0; draw < 700; draw++) list.draw(array, 3, 1, 0, draw);
  const changed = watchChunks(guest, list);
  expect(changed()).toEqual([0, 1, 2]);
  expect(changed()).toEqual([]);
  mesh.write(Float32Array.of(1));
  expect(changed()).toEqual([]);
  list.setVisible(300, false);
  expect(changed()).toEqual([1]);
  list.draw(array, 3);
  expect(changed()).toEqual([2]);
  mesh.resize(4000);
  expect(changed()).toEqual([0, 1, 2]);
});

test('a kept list is checked again when its buffer shrinks, but not its hidden draws', () => {
  const { guest, list, mesh, createArray } = createScene();
  const { array } = createArray();
  list.draw(array, 2);
  const far = list.draw(array, 2, 1, 200);
  mesh.resize(100);
  expect(codeOf(() => guest.drawn(list))).toBe('out-of-range');
  list.setVisible(far, false);
  expect(guest.drawn(list).map(({ vertices }) => vertices)).toEqual([[0, 1]]);
  expect(guest.counters.draws).toBe(1);
  expect(codeOf(() => list.setVisible(far, true))).toBe('out-of-range');
});

test('a list that sorts orders by key and then by state, and merges consecutive instances', () => {
  const { guest, plan, createPool } = createScene();
  const [first, second] = ['first', 'second'].map((label) => guest.pipeline(plan, label));
  const mesh = createPool().add({ vertices: { mesh: new Float32Array(1) } });
  const list = guest.createDrawList({ order: 'any' });
  for (const [pipeline, key, firstInstance] of [
    [second, 0, 7],
    [first, 0, 3],
    [second, -1, 9],
    [first, 0, 2],
    [first, 0, 5],
  ]) {
    list.setPipeline(pipeline);
    list.setSortKey(key);
    list.drawMesh(mesh, 1, firstInstance);
  }
  expect(guest.drawn(list).map(({ pipeline, instances }) => [pipeline, ...instances])).toEqual([
    ['second', 9, 1],
    ['first', 2, 2],
    ['first', 5, 1],
    ['second', 7, 1],
  ]);
});

test('indices are rewritten once, again after a write, and go with their last user', () => {
  const { guest, list, createArray } = createScene({ readsUint8Indices: false });
  const before = guest.counters;
  const { array, indices } = createArray(Uint8Array.of(4, 5, 6));
  list.drawIndexed(array, 3);
  list.drawIndexed(array, 3);
  const frame = () => [guest.drawn(list)[1].vertices, guest.counters.indicesRewritten];
  expect(frame()).toEqual([[4, 5, 6], 3]);
  expect(frame()).toEqual([[4, 5, 6], 0]);
  indices.write(Uint8Array.of(9), 1);
  expect(frame()).toEqual([[4, 9, 6], 3]);
  array.destroy();
  indices.destroy();
  expect(guest.counters).toMatchObject({ liveResources: before.liveResources, cacheEntries: before.cacheEntries });
});

test('a pool gives the room of a destroyed mesh to the next, but not while an open pass reads it', () => {
  const { guest, list, createPool } = createScene();
  const pool = createPool();
  const add = () => pool.add({ vertices: { mesh: new Float32Array(2) }, indices: Uint16Array.of(1, 0) });
  const first = add();
  list.drawMesh(first);
  guest.prepared(list);
  first.destroy();
  list.setMesh(0, add());
  guest.endFrame();
  list.drawMesh(add());
  expect(guest.drawn(list).map(({ vertices }) => vertices)).toEqual([
    [3, 2],
    [1, 0],
  ]);
});

test('a refused draw leaves no scissor in the list', () => {
  const { guest, list, createArray } = createScene();
  const { array } = createArray();
  list.draw(array, 1);
  list.setScissor([0, 0, 1, 1]);
  expect(codeOf(() => list.draw(array, 9999))).toBe('out-of-range');
  expect(guest.prepared(list).hasDynamicState).toBe(false);
  list.draw(array, 1);
  expect(guest.prepared(list).hasDynamicState).toBe(true);
});

test('draws that come back to a vertex array are each checked and changed by themselves', () => {
  const { guest, list, createArray } = createScene();
  const [first, second] = [createArray(Uint16Array.of(1, 2)), createArray(Uint16Array.of(3, 4))];
  for (const { array } of [first, second, first, second]) list.drawIndexed(array, 2);
  expect(codeOf(() => list.drawIndexed(first.array, 2, 1, 0, 0, 1000))).toBe('out-of-range');
  list.setRange(2, 1, 1);
  list.drawIndexed(first.array, 2);
  first.array.setIndices({ buffer: second.indices, format: 'uint16' });
  expect(guest.drawn(list).map(({ vertices }) => vertices.join(''))).toEqual(['34', '34', '4', '34', '34']);
});

test('a refused lookup leaves the rows that a backend has seen in their places', () => {
  const { guest, plan, list, createPool } = createScene();
  const lookup = guest.pipeline(guest.compile(plan.layout, { instanceFetch: 'lookup' }));
  const mesh = createPool().add({ vertices: { mesh: new Float32Array(2) } });
  for (const instance of [0, 1, 2]) list.drawMesh(mesh, 1, instance);
  list.setVisible(0, false);
  const seen = () => {
    const { version, commands } = guest.prepared(list);
    guest.endFrame();
    return [version, ...commands.rows.firstInstances.subarray(0, commands.length)];
  };
  const before = seen();
  list.setPipeline(lookup);
  expect(codeOf(() => list.drawInstances(mesh, Uint32Array.of(1e6)))).toBe('out-of-range');
  expect(seen()).toEqual(before);
});

test('a change finds its draw among many batches, also after more are added and after clear', () => {
  const { guest, list, pipeline, createArray } = createScene();
  const [{ array: direct }, { array: indexed }] = [createArray(), createArray(Uint16Array.of(7, 8))];
  const add = (isIndexed) => (isIndexed ? list.drawIndexed(indexed, 2) : list.draw(direct, 2));
  for (const period of [3, 5]) {
    list.clear();
    list.setPipeline(pipeline);
    const kinds = Array.from({ length: 200 }, (_, draw) => draw % period === 0);
    for (const isIndexed of kinds) list.setRange(add(isIndexed), 1, 1);
    expect(guest.drawn(list).map(({ vertices }) => vertices)).toEqual(kinds.map((isIndexed) => [isIndexed ? 8 : 1]));
  }
});
