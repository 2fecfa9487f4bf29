import type { ByteRanges } from '../resource/driver.ts';

/** Byte ranges that await an upload. They are not sorted and may overlap, so that adding one is a few compares. */
export class DirtyRanges implements ByteRanges {
  bounds = new Int32Array(8);
  length = 0;

  /** `size` is the size of the whole, which limits how many ranges are worth keeping apart. */
  add(start: number, end: number, size: number): void {
    if (this.length === this.bounds.length && this.length * 8 > size) this.join(size);
    const { bounds, length } = this;
    if (length && start <= bounds[length - 1] && end >= bounds[length - 2]) {
      if (start < bounds[length - 2]) bounds[length - 2] = start;
      if (end > bounds[length - 1]) bounds[length - 1] = end;
    } else this.append(start, end);
  }

  /** Adds a range as it is. */
  append(start: number, end: number): void {
    if (this.length === this.bounds.length) this.#grow();
    this.bounds[this.length++] = start;
    this.bounds[this.length++] = end;
  }

  /** Makes one range of all if that is cheaper, given that each range costs as much as `overhead` bytes. */
  join(overhead: number): void {
    const { bounds, length } = this;
    if (length <= 2) return;
    let start = bounds[0];
    let end = 0;
    let cost = -overhead;
    for (let at = 0; at < length; at += 2) {
      start = Math.min(start, bounds[at]);
      end = Math.max(end, bounds[at + 1]);
      cost += bounds[at + 1] - bounds[at] + overhead;
    }
    if (cost < end - start) return;
    bounds[0] = start;
    bounds[1] = end;
    this.length = 2;
  }

  /** Drops what lies past `size`. */
  clip(size: number): void {
    for (let at = 0; at < this.length; at++) this.bounds[at] = Math.min(this.bounds[at], size);
  }

  clear(): void {
    this.length = 0;
  }

  #grow(): void {
    const grown = new Int32Array(this.length * 2);
    grown.set(this.bounds);
    this.bounds = grown;
  }
}
