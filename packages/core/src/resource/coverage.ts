/** A set of integers, such as the bytes of a buffer, kept as ranges. */
export class Coverage {
  /** The starts and ends in turn, ascending. No two ranges touch. */
  #bounds = new Int32Array(4);
  #length = 0;

  get isEmpty(): boolean {
    return !this.#length;
  }

  clear(): void {
    this.#length = 0;
  }

  /** Adds a range, or takes it out. */
  set(start: number, end: number, isIn: boolean): void {
    if (start >= end) return;
    const from = this.#countUpTo(start - 1);
    const to = this.#countUpTo(end);
    // After an odd number of bounds, a range is open.
    const needsStart = (from & 1) ^ +isIn;
    const needsEnd = (to & 1) ^ +isIn;
    const next = from + needsStart + needsEnd;
    if (next !== to) this.#move(to, next);
    if (needsStart) this.#bounds[from] = start;
    if (needsEnd) this.#bounds[next - 1] = end;
  }

  addAll(other: Coverage): void {
    for (let at = 0; at < other.#length; at += 2) this.set(other.#bounds[at], other.#bounds[at + 1], true);
  }

  overlaps(start: number, end: number): boolean {
    const at = this.#countUpTo(start);
    return start < end && at < this.#length && (at % 2 === 1 || this.#bounds[at] < end);
  }

  #countUpTo(value: number): number {
    let low = 0;
    for (let high = this.#length; low < high; ) {
      const middle = (low + high) >> 1;
      if (this.#bounds[middle] <= value) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** Moves the bounds from one place on to another. */
  #move(from: number, to: number): void {
    const old = this.#bounds;
    const length = this.#length;
    this.#length += to - from;
    if (this.#length > old.length) (this.#bounds = new Int32Array(old.length * 2)).set(old);
    if (from < length) this.#bounds.copyWithin(to, from, length);
  }
}
