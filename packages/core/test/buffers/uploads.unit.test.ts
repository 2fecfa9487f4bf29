import { expect, test } from 'vitest';
import { defineLayout } from '../../src/index.ts';
import { NullGuest } from '../support/null-driver.ts';

function uploadsOf(guest, write) {
  guest.flush();
  guest.driver.uploads = [];
  write();
  guest.flush();
  return guest.driver.uploads;
}

test('writes are uploaded as whole words, apart when they are far and as one when they are near', () => {
  const guest = new NullGuest();
  const buffer = guest.createBuffer({ size: 1000 });
  const writeAt = (...offsets) => uploadsOf(guest, () => offsets.forEach((at) => buffer.write(Uint8Array.of(1), at)));
  expect(writeAt(5, 902)).toEqual([
    [4, 8],
    [900, 904],
  ]);
  expect(writeAt(17, 5)).toEqual([[4, 20]]);
  expect(writeAt()).toEqual([]);
});

test('a repacked copy converts only the elements that were written', () => {
  const guest = new NullGuest();
  const layout = defineLayout({ bindings: { mesh: { attributes: { x: 'float64' } } } });
  const plan = guest.compile(layout, { routes: ['repack'] });
  const mesh = guest.createBuffer({ data: Float64Array.of(1, 2, 3, 4) });
  const list = guest.createDrawList();
  list.setPipeline(guest.pipeline(plan));
  list.draw(guest.createVertexArray(plan, { buffers: { mesh } }), 4);
  const frame = () => [[...new Float32Array(guest.drawn(list)[0].slots[0].buffer)], guest.counters.bytesCopied];
  expect(frame()).toEqual([[1, 2, 3, 4], 16]);
  mesh.write(Float64Array.of(7), 16);
  expect(frame()).toEqual([[1, 2, 7, 4], 4]);
});

test.each([4, 64])('a write of %i floats keeps every bit, also of NaNs', (length) => {
  const guest = new NullGuest();
  const buffer = guest.createBuffer({ size: 4 + length * 4 });
  const words = new Uint32Array(length);
  words.set([0x80000000, 0x00000001, 0x7f800001, 0xffc12345]);
  buffer.write(new Float32Array(words.buffer), 4);
  guest.flush();
  expect(new Uint32Array(buffer.allocation.bytes.buffer, 4, length)).toEqual(words);
});
