// Work and memory that must follow the job, counted and not timed.
import { expect, test, vi } from 'vitest';
import { createMeshPool, defineLayout } from '../../src/index.ts';
import { codeOf, NullGuest } from '../support/null-driver.ts';
import { createScene } from '../support/scene.ts';

const triangle = (x = 0) => ({ vertices: { mesh: Float32Array.of(x, x, x) } });

test.each([
  ['a divisor', 2, 'point-list'],
  ['fans', 1, 'triangle-fan'],
])('refilling a pool leaves a kept list with %s as it is', (_, divisor, topology) => {
  const guest = new NullGuest({ drawsFansAndLoops: false });
  const bindings = { mesh: { attributes: { x: 'float32' } }, each: { divisor, attributes: { shift: 'float32' } } };
  const plan = guest.compile(defineLayout({ bindings }));
  const pool = createMeshPool(guest, plan, { buffers: { each: guest.createBuffer({ size: 8 }) } });
  const [hole, kept] = [pool.add(triangle()), pool.add(triangle())];
  const list = guest.createDrawList();
  list.setPipeline(guest.pipeline(plan, 'pipeline', topology));
  list.drawMesh(kept, 2 * divisor);
  guest.drawn(list);
  const { version } = list;
  hole.destroy();
  pool.add(triangle());
  const vertices = topology === 'triangle-fan' ? [4, 5, 3] : [3, 4, 5];
  expect([guest.drawn(list)[0].vertices, list.version]).toEqual([vertices, version]);
});

test('an empty mesh takes no room and draws nothing', () => {
  const { guest, list, createPool } = createScene();
  const pool = createPool();
  const empty = [{ vertices: { mesh: new Float32Array(0) } }, { ...triangle(), indices: new Uint8Array(0) }];
  const meshes = empty.map((data) => pool.add(data));
  for (const mesh of meshes) list.drawMesh(mesh);
  expect(guest.drawn(list)).toEqual([]);
  meshes[0].destroy();
  expect(pool.add(triangle())).toMatchObject({ firstIndex: 0, firstVertex: 3 });
});

test('a pool asks for its meshes once it gets one without `restore`, and refuses other data', () => {
  const { guest, list, createPool } = createScene();
  const pool = createPool();
  const restore = vi.fn(() => triangle(7));
  list.drawMesh(pool.add({ ...triangle(7), restore }));
  guest.drawn(list);
  expect(guest.counters.cpuCopyBytes).toBe(0);
  restore.mockReturnValueOnce({ vertices: { mesh: new Float32Array(2) } });
  expect(codeOf(() => pool.add(triangle(8)))).toBe('out-of-range');
  list.drawMesh(pool.add(triangle(8)));
  const [first, second] = guest.drawn(list);
  expect([first.vertices, second.vertices].flat()).toEqual([0, 1, 2, 3, 4, 5]);
  expect([...new Float32Array(first.slots[0].buffer, 0, 6)]).toEqual([7, 7, 7, 8, 8, 8]);
  expect(guest.counters.cpuCopyBytes).toBe(48);
});

test('appending indices does not visit the vertex arrays that share them', () => {
  const { guest, plan, mesh, instances, list } = createScene();
  const buffer = guest.createBuffer({ size: 400, kind: 'index', usage: 'stream' });
  const options = { buffers: { mesh, instances }, indices: { buffer, format: 'uint32' } };
  const arrays = Array.from({ length: 100 }, () => guest.createVertexArray(plan, options));
  const { changedAt } = arrays[0];
  for (let frame = 0; frame < 2; frame++) {
    buffer.rewind();
    arrays.forEach((array, at) => list.drawIndexed(array, 1, 1, buffer.append(Uint32Array.of(at + frame)) / 4));
  }
  expect(guest.drawn(list).at(-1).vertices).toEqual([100]);
  expect(arrays[0].changedAt).toBe(changedAt);
});

function createRewriting(data, topology = 'point-list') {
  const scene = createScene({ drawsFansAndLoops: false, readsUint8Indices: false }, { maxBufferSize: 4000 });
  scene.list.setPipeline(scene.guest.pipeline(scene.plan, 'pipeline', topology));
  return { ...scene, ...scene.createArray(data, true) };
}

test('fans are refused only if their triangles do not fit in a buffer', () => {
  const data = Uint8Array.from({ length: 1332 }, (_, at) => (at % 4 === 3 ? 255 : at % 4));
  const { guest, list, array, indices } = createRewriting(data, 'triangle-fan');
  list.drawIndexed(array, 1332);
  expect(guest.drawn(list)[0].vertices).toEqual(Array(333).fill([1, 2, 0]).flat());
  indices.write(new Uint8Array(1332));
  expect(codeOf(() => guest.drawn(list))).toBe('limit-exceeded');
});

test('rewrites that nothing draws make room, and those that are drawn together must fit together', () => {
  const { guest, list, array, indices } = createRewriting(new Uint8Array(700));
  const draw = list.drawIndexed(array, 600);
  for (let frame = 1; frame < 5; frame++) {
    indices.write(new Uint8Array(700).fill(frame));
    list.setRange(draw, 600 + (frame >> 1));
    expect(guest.drawn(list)[0].vertices).toEqual(Array(600 + (frame >> 1)).fill(frame));
  }
  list.drawIndexed(array, 500);
  expect(codeOf(() => guest.drawn(list))).toBe('limit-exceeded');
});

test('a pool finds the holes that fit behind any number that are slightly too small', () => {
  const pool = createScene().createPool();
  const add = (count) => pool.add({ vertices: { mesh: new Float32Array(count) } });
  const holes = [...Array(20).fill(119), ...Array(20).fill(120)].map((count) => [add(count), add(3)][0]);
  for (const hole of holes) hole.destroy();
  const places = Array.from({ length: 20 }, () => add(120).firstVertex);
  expect(new Set(places)).toEqual(new Set(holes.slice(20).map(({ firstVertex }) => firstVertex)));
});

test('an indirect draw is refused only for indices that it may read', () => {
  const { guest, plan, instances, list } = createScene();
  list.setPipeline(guest.pipeline(plan, 'triangles', 'triangle-list'));
  const buffer = guest.createBuffer({ data: Uint16Array.of(0, 1, 2, 65535, 0, 1, 2, 0), kind: 'index' });
  const buffers = { mesh: guest.createBuffer({ size: 70_000 * 4 }), instances };
  function codeFor(firstOfArray, first, usage) {
    const indices = { buffer, format: 'uint16', offset: firstOfArray * 2 };
    const args = guest.createBuffer({ data: Uint32Array.of(3, 1, first, 0, 0), kind: 'indirect', usage });
    return codeOf(() => list.drawIndexedIndirect(guest.createVertexArray(plan, { buffers, indices }), args));
  }
  expect([codeFor(0, 0), codeFor(0, 1), codeFor(0, 6)]).toEqual(['no error', 'no-cpu-copy', 'out-of-range']);
  expect([codeFor(3, 1, 'gpu'), codeFor(4, 0, 'gpu')]).toEqual(['no-cpu-copy', 'no error']);

  const args = guest.createBuffer({ data: Uint32Array.of(3, 1, 0, 0, 0), kind: 'indirect' });
  list.drawIndexedIndirect(guest.createVertexArray(plan, { buffers, indices: { buffer, format: 'uint16' } }), args);
  guest.prepared(list);
  guest.endFrame();
  args.write(Uint32Array.of(4));
  expect(codeOf(() => guest.prepared(list))).toBe('no-cpu-copy');
});
