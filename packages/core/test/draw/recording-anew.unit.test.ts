// A list reuses its rows and batches after `clear`. Nothing of what they held may show in the new draws.
import { expect, test } from 'vitest';
import { codeOf } from '../support/null-driver.ts';
import { createScene, LAYOUT } from '../support/scene.ts';

const LINE = { vertices: { mesh: new Float32Array(2) }, indices: Uint16Array.of(1, 0) };

function restart(list, pipeline) {
  list.clear();
  list.setPipeline(pipeline);
}

test.each([3, 100])('%i pooled meshes take over rows that were hidden, direct or had a base vertex', (count) => {
  const { guest, list, pipeline, createArray, createPool } = createScene();
  const { array } = createArray(Uint16Array.of(0, 1));
  const mesh = createPool().add(LINE);
  for (let draw = 0; draw < count; draw++) {
    if (draw % 3) list.drawIndexed(array, 2, 1, 0, 7);
    else list.draw(array, 2, 1, 5);
  }
  list.setVisible(1, false);
  guest.drawn(list);
  restart(list, pipeline);
  for (let draw = 0; draw < count; draw++) list.drawMesh(mesh);
  expect(guest.drawn(list).map(({ vertices }) => vertices)).toEqual(Array(count).fill([1, 0]));
});

test('the same calls are checked again once a resource has changed', () => {
  const { guest, list, pipeline, mesh, createArray } = createScene();
  const { array } = createArray();
  const record = () => {
    restart(list, pipeline);
    list.draw(array, 2, 1, 200);
    guest.drawn(list);
  };
  record();
  record();
  mesh.resize(100);
  expect(codeOf(record)).toBe('out-of-range');
});

test('other calls are checked although nothing has changed, also after a refusal', () => {
  const { guest, plan, list, pipeline, instances, createArray } = createScene();
  const { array } = createArray();
  const short = guest.createVertexArray(plan, { buffers: { mesh: guest.createBuffer({ size: 8 }), instances } });
  const attempts = [
    () => list.draw(array, 3),
    () => list.draw(short, 3),
    () => list.draw(array, 3),
    () => list.drawIndexed(array, 3),
    () => list.drawIndexed(array, 3),
  ];
  const codes = attempts.map((add) => {
    restart(list, pipeline);
    return codeOf(add);
  });
  expect(codes).toEqual(['no error', 'out-of-range', 'no error', 'missing-binding', 'missing-binding']);
});

test('a pass with other pipelines follows a list that is recorded anew', () => {
  const { guest, plan, list, pipeline, createArray } = createScene();
  const { array } = createArray();
  const meshOnly = guest.pipeline(guest.compile(LAYOUT, { inputs: { x: 'f32' } }));
  const slotsWith = (pipelines) => {
    restart(list, pipeline);
    list.draw(array, 4);
    return guest.drawn(list, { pipelines })[0].slots.length;
  };
  const maps = [new Map([[guest.pipeline(plan), null]]), new Map([[pipeline, meshOnly]])];
  expect([...maps, ...maps].map(slotsWith)).toEqual([2, 1, 2, 1]);
});

test('what only looks like a mesh of no pool is refused', () => {
  const { list, createPool } = createScene();
  list.drawMesh(createPool().add(LINE));
  list.clear();
  expect([null, { array: null }, {}].map((given) => codeOf(() => list.drawMesh(given)))).toEqual(
    Array(3).fill('invalid-argument'),
  );
});
