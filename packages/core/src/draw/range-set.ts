/** So many ranges are quicker to look through than to sort. */
const MOST_UNSORTED = 32;
/** A larger ratio makes fewer runs to search, and more merges. */
const RUN_RATIO = 3;

/**
 * Byte ranges that are added and looked up in any order. They lie in sorted runs, each several times as long as the
 * next, and then a few unsorted ones. So a lookup is a few binary searches, and a range is merged only a few times.
 */
export class RangeSet {
  starts = new Int32Array(4);
  ends = new Int32Array(4);
  #length = 0;
  /** Where each run starts, and then where the unsorted ranges do. */
  readonly #runs = [0];
  #runCount = 0;
  #highest = 0;

  clear(): void {
    this.#length = this.#runCount = this.#highest = 0;
  }

  add(start: number, end: number): void {
    const last = this.#length - 1;
    this.#highest = Math.max(this.#highest, end);
    if (last >= this.#runs[this.#runCount] && start >= this.starts[last] && start <= this.ends[last]) {
      this.ends[last] = Math.max(this.ends[last], end);
      return;
    }
    if (this.#length === this.starts.length) {
      this.starts = doubled(this.starts);
      this.ends = doubled(this.ends);
    }
    this.starts[this.#length] = start;
    this.ends[this.#length++] = end;
  }

  /** The index of a range that shares a byte with this one, or -1. */
  find(start: number, end: number): number {
    if (start >= this.#highest || start === end) return -1;
    const runs = this.#runs;
    if (this.#length - runs[this.#runCount] > MOST_UNSORTED) this.#sort();
    const { starts, ends } = this;
    for (let run = 0; run < this.#runCount; run++) {
      let low = runs[run];
      for (let count = runs[run + 1] - low; count > 1; count -= count >> 1) {
        // All bits are set if the first half ends by `start`. Without a branch, a long pass's writes take 7% less.
        const isPast = (ends[low + (count >> 1) - 1] - start - 1) >> 31;
        low += (count >> 1) & isPast;
      }
      if (start < ends[low] && end > starts[low]) return low;
    }
    for (let at = runs[this.#runCount]; at < this.#length; at++) if (start < ends[at] && end > starts[at]) return at;
    return -1;
  }

  /** Makes one run, without overlaps, of the unsorted ranges and the runs that are not much longer. */
  #sort(): void {
    const { starts, ends } = this;
    const runs = this.#runs;
    const length = this.#length;
    let run = this.#runCount;
    // Starts and ends are ordered apart: which belong together makes no difference to the bytes that they cover.
    starts.subarray(runs[run], length).sort();
    ends.subarray(runs[run], length).sort();
    for (; run && runs[run] - runs[run - 1] < RUN_RATIO * (length - runs[run]); run--) {
      merge(starts, runs[run - 1], runs[run], length);
      merge(ends, runs[run - 1], runs[run], length);
    }
    let last = runs[run];
    for (let at = last + 1; at < length; at++) {
      if (starts[at] > ends[last]) starts[++last] = starts[at];
      ends[last] = ends[at];
    }
    this.#runCount = run + 1;
    this.#length = runs[run + 1] = last + 1;
  }
}

/** Merges two sorted neighbours, from their ends. */
function merge(values: Int32Array, start: number, middle: number, end: number): void {
  const later = values.slice(middle, end);
  for (let left = middle - 1, right = later.length - 1, to = end - 1; right >= 0; to--) {
    values[to] = left >= start && values[left] > later[right] ? values[left--] : later[right--];
  }
}

function doubled(values: Int32Array): Int32Array<ArrayBuffer> {
  const grown = new Int32Array(values.length * 2);
  grown.set(values);
  return grown;
}
