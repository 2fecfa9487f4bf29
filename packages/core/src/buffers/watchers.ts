/** Something derived from a buffer's contents. */
export interface Watcher<Watched> {
  onWrite(buffer: Watched, start: number, end: number): void;
}

interface Part<Watched> {
  readonly watcher: Watcher<Watched>;
  readonly start: number;
  readonly end: number;
}

/** Parts by the cell that they start in. None is longer than a cell, so each reaches at most into the next. */
type Grid<Watched> = Map<number, Part<Watched>[]>;

/** Cells have 2^6 bytes or more, which bounds the number of those that are left empty. */
const LEAST_CELL_BITS = 6;

const cellBitsFor = (length: number) => Math.max(32 - Math.clz32(length), LEAST_CELL_BITS);

/** The watchers of one buffer. A write finds those of its parts in grids, since there may be thousands. */
export class Watchers<Watched> {
  length = 0;
  readonly #ofAll: Watcher<Watched>[] = [];
  /** By the bits of their cells' size. */
  readonly #grids: (Grid<Watched> | undefined)[] = [];

  add(watcher: Watcher<Watched>, start = 0, end = Infinity): void {
    this.length++;
    if (end === Infinity) this.#ofAll.push(watcher);
    else this.#cellFor(start, end).push({ watcher, start, end });
  }

  /** Takes the arguments that `add` was given. */
  delete(watcher: Watcher<Watched>, start = 0, end = Infinity): void {
    if (end === Infinity) this.#ofAll.splice(this.#ofAll.indexOf(watcher), 1);
    else {
      const parts = this.#cellFor(start, end);
      const at = parts.findIndex((part) => part.watcher === watcher && part.start === start && part.end === end);
      parts.splice(at, 1);
    }
    if (--this.length === this.#ofAll.length) this.#grids.length = 0;
  }

  notify(buffer: Watched, start: number, end: number): void {
    for (let at = 0; at < this.#ofAll.length; at++) this.#ofAll[at].onWrite(buffer, start, end);
    for (let bits = LEAST_CELL_BITS; bits < this.#grids.length; bits++) {
      const grid = this.#grids[bits];
      for (let cell = (start >> bits) - 1; grid && cell <= end >> bits; cell++) {
        const parts = grid.get(cell);
        for (let at = 0; parts && at < parts.length; at++) {
          if (parts[at].start < end && parts[at].end > start) parts[at].watcher.onWrite(buffer, start, end);
        }
      }
    }
  }

  #cellFor(start: number, end: number): Part<Watched>[] {
    const bits = cellBitsFor(end - start);
    const grid = (this.#grids[bits] ??= new Map<number, Part<Watched>[]>());
    if (!grid.has(start >> bits)) grid.set(start >> bits, []);
    return grid.get(start >> bits)!;
  }
}
