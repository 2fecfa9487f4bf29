/** Up to so many bounds, moving them for each new range costs less than sorting. */
const MOST_MOVED = 256;

/** A set of integers, such as the bytes of a buffer, kept as ranges. */
export class Coverage {
  /** The starts and ends in turn, ascending. No two ranges touch. */
  #bounds = new Int32Array(4);
  #length = 0;
  /** Ranges that wait to be sorted in together, since one at a time would take quadratic time. */
  readonly #waitingStarts: number[] = [];
  readonly #waitingEnds: number[] = [];

  get isEmpty(): boolean {
    return !this.#length;
  }

  clear(): void {
    this.#length = 0;
    if (this.#waitingStarts.length) this.#waitingStarts.length = this.#waitingEnds.length = 0;
  }

  /** `set` for a caller that may add very many in no order. */
  add(start: number, end: number): void {
    if (this.#length <= MOST_MOVED || start >= end) return this.set(start, end, true);
    const at = this.#countUpTo(start);
    if (at % 2 === 1 && end <= this.#bounds[at]) return;
    this.#waitingEnds.push(end);
    if (this.#waitingStarts.push(start) > this.#length) this.#sortIn();
  }

  /** Adds a range, or takes it out. */
  set(start: number, end: number, isIn: boolean): void {
    if (start >= end) return;
    this.#sortIn();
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
    other.#sortIn();
    for (let at = 0; at < other.#length; at += 2) this.set(other.#bounds[at], other.#bounds[at + 1], true);
  }

  overlaps(start: number, end: number): boolean {
    this.#sortIn();
    const at = this.#countUpTo(start);
    return start < end && at < this.#length && (at % 2 === 1 || this.#bounds[at] < end);
  }

  #sortIn(): void {
    if (!this.#waitingStarts.length) return;
    for (let at = 0; at < this.#length; at += 2) {
      this.#waitingStarts.push(this.#bounds[at]);
      this.#waitingEnds.push(this.#bounds[at + 1]);
    }
    // Which start belongs to which end makes no difference to what they cover.
    const starts = Int32Array.from(this.#waitingStarts).sort();
    const ends = Int32Array.from(this.#waitingEnds).sort();
    this.clear();
    starts.forEach((start, at) => this.set(start, ends[at], true));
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
