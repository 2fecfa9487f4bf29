import { type BufferImpl, createInnerBuffer } from '../buffers/buffer.ts';
import type { WeighedCache } from '../resource/cache-budget.ts';
import { type DeviceCore, ResourceImpl, share } from '../resource/resource.ts';
import { type BoundIndices, INDEX_ARRAYS, indexBytes } from './bound-buffers.ts';
import { refuseRewrite, rewriteIndices, type RewriteRule } from './rewrite-indices.ts';
import type { Topology } from './types.ts';

/** Where a range's rewritten indices are. They are written over when the range changes, if the new ones fit. */
export interface Rewrite extends RewriteRule {
  readonly first: number;
  readonly room: number;
  count: number;
  /** The range's `scans` when they were made. */
  scan: number;
}

/** What is known of a run of indices. With no vertex in it, `least` is above `most`. */
export interface IndexRange {
  readonly first: number;
  readonly count: number;
  least: number;
  most: number;
  /** Where in the range the format's largest value last appears, or -1. */
  lastLargest: number;
  readonly rewrites: Rewrite[];
  scans: number;
  /** The number of writes to the buffer when this was last known to hold. */
  trueAt: number;
  /** Another range with the same hash. */
  readonly next: IndexRange | undefined;
}

/** The weight of a cached range, in indices. */
export const RANGE_WEIGHT = 32;
/** Drawn or not, a cache may keep so many times its buffer, which holds a rewrite of all of it, but no more than this. */
const KEPT_TIMES = 4;
const MOST_KEPT = 1 << 19;
/** A write outdates the ranges that share a block of 2^10 bytes with it. */
const BLOCK_BITS = 10;

function findRewrite({ rewrites }: IndexRange, topology: Topology, rotates: boolean, keepsValues: boolean) {
  for (let at = 0; at < rewrites.length; at++) {
    const known = rewrites[at];
    if (known.topology === topology && known.rotates === rotates && known.keepsValues === keepsValues) return known;
  }
  return undefined;
}

/** Scans and rewrites each range of an index buffer once. Without a buffer, the indices are 0, 1, 2 and so on. */
export class IndexCache extends ResourceImpl implements WeighedCache {
  /** Rewritten 32-bit indices, each less its range's `least` unless it keeps its value. */
  rewritten: BufferImpl | undefined;
  /** The largest value of the format, which may restart a primitive. */
  readonly largest: number;
  /** The device's clock at the last write that may have outdated a range. A change would visit every vertex array. */
  writtenAt = 0;
  readonly #indices: BoundIndices | undefined;
  readonly #ranges = new Map<number, IndexRange>();
  #scannedEnd = 0;
  #writes = 0;
  /** For each block up to `#scannedEnd`, the number of its last write. */
  readonly #lastWrites: number[] = [];
  readonly #indexSize: number;
  #weight = 0;
  /** The frames and writes that there had been when the rewritten indices last filled their buffer. */
  #fullAt = -1;

  static share(device: DeviceCore, indices: BoundIndices | undefined): IndexCache {
    const key = `indices ${indices?.buffer.id} ${indices?.format} ${indices?.restart}`;
    return share(device.cache, key, () => new IndexCache(device, indices));
  }

  constructor(device: DeviceCore, indices: BoundIndices | undefined) {
    super(device, 'rewritten indices');
    this.#indices = indices;
    this.largest = 256 ** indexBytes(indices?.format ?? 'uint32') - 1;
    this.#indexSize = indices ? indexBytes(indices.format) : 0;
    indices?.buffer.watchers.add(this);
  }

  /** `first` counts from the start of the buffer. */
  rangeOf(first: number, count: number): IndexRange {
    // A small integer, since any other key would be allocated.
    const hash = (Math.imul(first, 0x9e3779b1) + count) >> 2;
    const next = this.#ranges.get(hash);
    let range = next;
    while (range && (range.first !== first || range.count !== count)) range = range.next;
    if (!range) {
      range = { first, count, least: 0, most: 0, lastLargest: -1, rewrites: [], scans: 0, trueAt: 0, next };
      this.#ranges.set(hash, range);
      this.#addWeight(RANGE_WEIGHT);
      this.#scannedEnd = Math.max(this.#scannedEnd, (first + count) * this.#indexSize);
      while (this.#lastWrites.length <= this.#scannedEnd >> BLOCK_BITS) this.#lastWrites.push(0);
      this.#scan(range);
    } else if (range.trueAt < this.#writes && this.#wasWritten(range)) this.#scan(range);
    range.trueAt = this.#writes;
    return range;
  }

  #wasWritten({ first, count, trueAt }: IndexRange): boolean {
    const last = ((first + count) * this.#indexSize - 1) >> BLOCK_BITS;
    for (let block = (first * this.#indexSize) >> BLOCK_BITS; block <= last; block++) {
      if (this.#lastWrites[block] > trueAt) return true;
    }
    return false;
  }

  #scan(range: IndexRange): void {
    const { first, count } = range;
    const values = this.#values(first, count);
    range.scans++;
    if (!values) {
      range.most = count - 1;
      return;
    }
    const { largest } = this;
    let least = largest;
    let most = -1;
    let lastLargest = -1;
    for (let at = 0; at < count; at++) {
      const value = values[at];
      if (value === largest) lastLargest = at;
      else {
        if (value < least) least = value;
        if (value > most) most = value;
      }
    }
    range.least = least;
    range.most = lastLargest >= 0 && !this.#indices!.restart ? largest : most;
    range.lastLargest = lastLargest;
  }

  rewrite(range: IndexRange, topology: Topology, rotates: boolean, keepsValues: boolean): Rewrite {
    const known = findRewrite(range, topology, rotates, keepsValues);
    if (known?.scan === range.scans) return known;
    const { device } = this;
    const marker = this.#indices?.restart ? this.largest : -1;
    const rule = { topology, rotates, keepsValues };
    const output = rewriteIndices(device, this.#values(range.first, range.count), range, marker, rule);
    const count = output.length;
    device.tally.indicesRewritten += count;
    if (known && count <= known.room) {
      // If an open pass has drawn these, their source could not be written, so they are the same.
      this.rewritten!.store(new Uint8Array(output.buffer), known.first * 4);
      known.count = count;
      known.scan = range.scans;
      return known;
    }
    const cached = this.#makeRoom(count) ? this.rangeOf(range.first, range.count) : range;
    if (!this.rewritten) {
      this.rewritten = createInnerBuffer(this, 'index', 'stream');
      this.rewritten.maxSize = device.maxRewriteSize;
      this.use([this.rewritten]);
    }
    const first = this.rewritten.append(output) / 4;
    this.#addWeight(count);
    const rewrite = { ...rule, first, room: count, count, scan: cached.scans };
    const place = known ? cached.rewrites.indexOf(known) : -1;
    cached.rewrites[place < 0 ? cached.rewrites.length : place] = rewrite;
    return rewrite;
  }

  /** A full buffer starts again, and then gets only what is still drawn. Returns whether all ranges were dropped. */
  #makeRoom(count: number): boolean {
    const { device } = this;
    const total = (this.rewritten?.streamOffset ?? 0) / 4 + count;
    if (total * 4 <= device.maxRewriteSize) return false;
    const now = device.frameNumber + this.#writes;
    if (this.#fullAt === now) refuseRewrite(device, total);
    this.#fullAt = now;
    this.forget();
    return true;
  }

  onWrite(_buffer: BufferImpl, start: number, end: number): void {
    if (start >= this.#scannedEnd) return;
    this.#lastWrites.fill(++this.#writes, start >> BLOCK_BITS, (end >> BLOCK_BITS) + 1);
    this.writtenAt = ++this.device.clock;
  }

  get surplus(): number {
    const indexCount = this.#indices ? Math.floor(this.#indices.buffer.size / this.#indexSize) : 0;
    return Math.max(this.#weight - Math.min(KEPT_TIMES * (indexCount + RANGE_WEIGHT), MOST_KEPT), 0);
  }

  forget(): void {
    this.#ranges.clear();
    this.#addWeight(-this.#weight);
    this.#scannedEnd = 0;
    // Its room goes too. An open pass that still reads it delays that.
    this.rewritten = undefined;
    this.use([]);
    this.change();
  }

  protected override release(): void {
    this.#indices?.buffer.watchers.delete(this);
  }

  #values(first: number, count: number): Uint8Array | Uint16Array | Uint32Array | undefined {
    const indices = this.#indices;
    if (!indices) return undefined;
    const IndexArray = INDEX_ARRAYS[indices.format];
    return new IndexArray(indices.buffer.bytes.buffer as ArrayBuffer, first * this.#indexSize, count);
  }

  #addWeight(weight: number): void {
    const before = this.surplus;
    this.#weight += weight;
    this.device.cacheBudget.surplus += this.surplus - before;
  }
}
