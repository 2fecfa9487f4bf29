import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DirtyRanges } from '../../src/buffers/dirty-ranges.ts';
import { Watchers } from '../../src/buffers/watchers.ts';
import { FreeRoom } from '../../src/draw/free-room.ts';
import { RangeSet } from '../../src/draw/range-set.ts';
import { rewriteIndices } from '../../src/arrays/rewrite-indices.ts';
import { NullGuest } from '../support/null-driver.ts';

const SEED = { seed: 1 };

test('dirty ranges cover every write, and stay few however many there are', () => {
  const writes = fc.array(fc.tuple(fc.nat(999), fc.integer({ min: 1, max: 24 })), { maxLength: 400, size: 'max' });
  fc.assert(
    fc.property(writes, fc.nat(64), (ranges, overhead) => {
      const dirty = new DirtyRanges();
      for (const [start, size] of ranges) dirty.add(start, start + size, 1024);
      expect(dirty.bounds.length).toBeLessThanOrEqual(256);
      dirty.join(overhead);
      const covered = new Uint8Array(1024);
      for (let at = 0; at < dirty.length; at += 2) covered.fill(1, dirty.bounds[at], dirty.bounds[at + 1]);
      for (const [start, size] of ranges) expect(covered.subarray(start, start + size)).not.toContain(0);
    }),
    SEED,
  );
});

test('free room never overlaps, and is whole again once all is given back', () => {
  const steps = fc.array(fc.tuple(fc.boolean(), fc.integer({ min: 1, max: 100 })), { maxLength: 200, size: 'max' });
  fc.assert(
    fc.property(steps, (sequence) => {
      const room = new FreeRoom();
      const taken = [];
      for (const [gives, size] of sequence) {
        if (gives && taken.length) room.give(...taken.splice(size % taken.length, 1)[0]);
        else {
          const start = room.find(size);
          expect(taken.filter(([from, length]) => start < from + length && from < start + size)).toEqual([]);
          room.take(start, size);
          taken.push([start, size]);
        }
      }
      for (const block of taken) room.give(...block);
      expect(room.find(1_000_000)).toBe(0);
    }),
    SEED,
  );
});

const ranges = fc.array(fc.tuple(fc.boolean(), fc.nat(3000), fc.integer({ min: 1, max: 12 })), {
  maxLength: 600,
  size: 'max',
});

test('a range set finds an overlap exactly where there is one, between any additions', () => {
  const set = new RangeSet();
  const property = fc.property(ranges, (steps) => {
    const covered = new Uint8Array(3012);
    set.clear();
    const wrong = steps.filter(([adds, start, size]) => {
      if (!adds) return set.find(start, start + size) >= 0 !== covered.subarray(start, start + size).includes(1);
      set.add(start, start + size);
      covered.fill(1, start, start + size);
      return false;
    });
    expect(wrong).toEqual([]);
  });
  fc.assert(property, SEED);
});

test('a write reaches the watchers of the parts that it touches, and none that is beside it or deleted', () => {
  const property = fc.property(ranges, fc.nat(3000), (parts, at) => {
    const watchers = new Watchers();
    const told = new Set();
    const all = parts.map(([stays, start, size]) => {
      const watcher = { stays, start, end: start + size, onWrite: () => told.add(watcher) };
      watchers.add(watcher, start, start + size);
      return watcher;
    });
    for (const watcher of all) if (!watcher.stays) watchers.delete(watcher, watcher.start, watcher.end);
    watchers.notify(undefined, at, at + 4);
    expect(all.filter((each) => each.stays && each.start < at + 4 && each.end > at && !told.has(each))).toEqual([]);
    expect([...told].filter(({ stays, start, end }) => !stays || start >= at + 4 || end <= at)).toEqual([]);
  });
  fc.assert(property, SEED);
});

const R = 0xffffffff;

test.each([
  [false, 'triangle-fan', [1, 2, 0, 2, 3, 0, 5, 6, 4]],
  [false, 'line-loop', [0, 1, 1, 2, 2, 3, 3, 0, 4, 5, 5, 6, 6, 4]],
  [false, 'triangle-list', [0, 1, 2, 4, 5, 6]],
  [false, 'line-list', [0, 1, 2, 3, 4, 5]],
  [false, 'point-list', [0, 1, 2, 3, 4, 5, 6, 7]],
  [false, 'line-strip', [0, 1, 2, 3, R, 4, 5, 6, R, 7]],
  [true, 'triangle-fan', [0, 1, 2, 3, R, 4, 5, 6, R, 7]],
])('where drawsFansAndLoops is %s, a %s with restarts is rewritten', (drawsFansAndLoops, topology, expected) => {
  const device = new NullGuest({ drawsFansAndLoops });
  const values = [10, 11, 12, 13, 255, 14, 15, 16, 255, 17];
  const rule = { topology, rotates: false, keepsValues: false };
  expect([...rewriteIndices(device, values, { count: 10, least: 10 }, 255, rule)]).toEqual(expected);
});

test('a write finds parts of any length, and no small ones because of a large one', () => {
  const parts = fc.array(fc.tuple(fc.nat(5000), fc.integer({ min: 1, max: 3000 })), { maxLength: 50 });
  const property = fc.property(parts, fc.nat(6000), fc.integer({ min: 1, max: 500 }), (given, at, size) => {
    const watchers = new Watchers();
    const told = [];
    given.forEach(([start, length], index) => watchers.add({ onWrite: () => told.push(index) }, start, start + length));
    watchers.notify(undefined, at, at + size);
    const touched = given.flatMap(([start, length], index) => (start < at + size && start + length > at ? index : []));
    expect(told.sort((a, b) => a - b)).toEqual(touched);
  });
  fc.assert(property, SEED);
});
