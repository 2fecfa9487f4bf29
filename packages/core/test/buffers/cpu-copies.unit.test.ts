import { expect, test, vi } from 'vitest';
import { defineLayout } from '../../src/index.ts';
import { codeOf, NullGuest } from '../support/null-driver.ts';
import { createScene } from '../support/scene.ts';

test('the counter follows the CPU copies of buffers', () => {
  const guest = new NullGuest();
  const data = new Uint8Array(100);
  const kept = guest.createBuffer({ data });
  const restored = guest.createBuffer({ data, restore: () => data });
  guest.createBuffer({ data, usage: 'gpu' });
  const after = (change) => {
    change();
    guest.flush();
    return guest.counters.cpuCopyBytes;
  };
  expect(after(() => {})).toBe(100);
  expect(after(() => kept.resize(40))).toBe(40);
  expect(after(() => restored.resize(200))).toBe(40);
  expect(after(() => restored.write(data))).toBe(240);
  expect(after(() => restored.destroy())).toBe(40);
});

test('indices with `restore` give their copy up, unless new ranges keep asking for it', () => {
  const { guest, plan, mesh, instances, list } = createScene();
  const data = Uint8Array.of(5, 6, 7, 8, 9);
  const restore = vi.fn(() => data);
  const buffer = guest.createBuffer({ data, kind: 'index', restore });
  const array = guest.createVertexArray(plan, { buffers: { mesh, instances }, indices: { buffer, format: 'uint8' } });
  const frame = (first) => {
    list.drawIndexed(array, 1, 1, first);
    return [guest.drawn(list).at(-1).vertices[0], restore.mock.calls.length, guest.counters.cpuCopyBytes];
  };
  expect([0, 0, 1, 2, 3, 4].map(frame)).toEqual([
    [5, 0, 0],
    [5, 0, 0],
    [6, 1, 0],
    [7, 2, 0],
    [8, 3, 5],
    [9, 3, 5],
  ]);
});

test.each([
  ['rising', (at) => at],
  ['falling', (at) => 499 - at],
])('arrays at %s offsets of one repacked buffer share its copies', (_, order) => {
  const guest = new NullGuest();
  const layout = defineLayout({ bindings: { mesh: { attributes: { x: 'float64' } } } });
  const plan = guest.compile(layout, { routes: ['repack'] });
  const buffer = guest.createBuffer({ data: Float64Array.from({ length: 1000 }, (_, at) => at) });
  const list = guest.createDrawList();
  list.setPipeline(guest.pipeline(plan));
  const starts = Array.from({ length: 500 }, (_, at) => order(at) * 2);
  const arrays = starts.map((at) => guest.createVertexArray(plan, { buffers: { mesh: { buffer, offset: at * 8 } } }));
  for (const array of arrays) list.draw(array, 2);
  const seconds = () => guest.drawn(list).map(({ slots }) => new Float32Array(slots[0].buffer)[1]);
  expect(seconds()).toEqual(starts.map((at) => at + 1));
  expect(guest.counters.bytesCopied).toBeLessThanOrEqual(4 * 4000);
  buffer.write(Float64Array.of(-1), 501 * 8);
  expect(seconds()).toEqual(starts.map((at) => (at === 500 ? -1 : at + 1)));
  expect(codeOf(() => list.draw(arrays[starts.indexOf(990)], 11))).toBe('out-of-range');
});

test('one array near the end of a repacked buffer copies little more than it reads', () => {
  const guest = new NullGuest();
  const layout = defineLayout({ bindings: { mesh: { attributes: { x: 'float64' } } } });
  const mesh = { buffer: guest.createBuffer({ size: 8000 }), offset: 7920 };
  guest.createVertexArray(guest.compile(layout, { routes: ['repack'] }), { buffers: { mesh } });
  guest.flush();
  expect(guest.tally.bytesCopied).toBeLessThanOrEqual(2 * 40);
});

test('overlapping ranges with a size share repacked copies too, and each keeps its own end', () => {
  const guest = new NullGuest();
  const layout = defineLayout({ bindings: { mesh: { attributes: { x: 'float64' } } } });
  const plan = guest.compile(layout, { routes: ['repack'] });
  const buffer = guest.createBuffer({ data: Float64Array.from({ length: 1000 }, (_, at) => at) });
  const list = guest.createDrawList();
  list.setPipeline(guest.pipeline(plan));
  const starts = Array.from({ length: 500 }, (_, at) => at);
  const arrays = starts.map((at) =>
    guest.createVertexArray(plan, { buffers: { mesh: { buffer, offset: at * 8, size: 400 * 8 } } }),
  );
  for (const array of arrays) list.draw(array, 400);
  buffer.write(Float64Array.of(-1), 700 * 8);
  const lasts = guest.drawn(list).map(({ slots }) => new Float32Array(slots[0].buffer)[399]);
  expect(lasts).toEqual(starts.map((at) => (at + 399 === 700 ? -1 : at + 399)));
  expect(guest.counters.bytesCopied).toBeLessThanOrEqual(4 * 4000);
  expect(codeOf(() => list.draw(arrays[499], 401))).toBe('out-of-range');
});

test('ranges that do not overlap are copied exactly, however many plans repack them', () => {
  const guest = new NullGuest();
  const layout = defineLayout({ bindings: { mesh: { attributes: { x: 'float64', y: 'float64' } } } });
  const buffer = guest.createBuffer({ size: 100 * 168 });
  const arrays = [{ x: 'f32' }, { y: 'f32' }].flatMap((inputs) => {
    const plan = guest.compile(layout, { routes: ['repack'], inputs });
    const rangeOf = (at) => ({ buffer, offset: at * 168, size: 160 });
    return Array.from({ length: 100 }, (_, at) => guest.createVertexArray(plan, { buffers: { mesh: rangeOf(at) } }));
  });
  guest.flush();
  expect(guest.tally.bytesCopied).toBe(arrays.length * 10 * 4);
});

test('a slot that holds two bindings copies only their ranges, however those overlap', () => {
  const guest = new NullGuest({}, { maxSlots: 1 });
  const bindings = { a: { attributes: { x: 'float64' } }, b: { attributes: { y: 'float64' } } };
  const plan = guest.compile(defineLayout({ bindings }), { routes: ['repack'] });
  const buffer = guest.createBuffer({ size: 100 * 800 });
  const rangeOf = (at) => ({ buffer, offset: (at % 100) * 800, size: 800 });
  const arrays = Array.from({ length: 200 }, (_, at) =>
    guest.createVertexArray(plan, { buffers: { a: rangeOf(at), b: rangeOf(at * 7 + Math.floor(at / 100)) } }),
  );
  guest.flush();
  expect([plan.slots.length, guest.tally.bytesCopied]).toEqual([1, arrays.length * 100 * 8]);
});
