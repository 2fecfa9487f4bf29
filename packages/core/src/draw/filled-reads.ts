import { indexBytes } from '../arrays/bound-buffers.ts';
import type { BindingRead } from '../arrays/shared-plan.ts';
import { availableBytes, type BufferRange } from '../buffers/buffer-range.ts';
import type { BufferImpl } from '../buffers/buffer.ts';
import { fail } from '../errors.ts';
import type { Batch } from './batch.ts';
import { batchIndexOf, CHUNK_BITS, chunkCountOf, HIDDEN, MESH } from './commands.ts';
import type { RecordedRows } from './rows.ts';
import { argumentBytes } from './write-row.ts';

interface List {
  readonly label: string;
  readonly rows: RecordedRows;
  readonly length: number;
  readonly batches: readonly Batch[];
  readonly batchCount: number;
  readonly starts: readonly number[];
  readonly version: number;
  readonly chunkVersions: Float64Array;
}

/** How far a list's draws read into one buffer. It counts only while `round` is the current one. */
interface Extent {
  readonly buffer: BufferImpl;
  end: number;
  /** How far those may read of which only the GPU knows. */
  openEnd: number;
  round: number;
}

const reachOf = ({ end, openEnd }: Extent): number => Math.max(end, openEnd);

/**
 * Keeps a list's draws inside what has been filled of streams and instance buffers, and tells of buffers that a loss
 * emptied. A fill changes in every frame and is no change of the buffer, so rows stay as they are and only the extent
 * into each buffer is compared. Changed rows only raise the extents, which are measured anew before a list is refused.
 */
export class FilledReads {
  #isNeeded = false;
  /** The version of the list that the extents cover, or -1. */
  #version = -1;
  #round = 0;
  readonly #byBuffer = new WeakMap<BufferImpl, Extent>();
  /** It keeps its length, since a shorter array would have to grow again in each frame. */
  readonly #extents: (Extent | undefined)[] = [];
  #count = 0;

  /** Follows each check of a batch. */
  note({ feed, array, args, elements }: Batch): void {
    if (feed.mayLackData || array.indices?.buffer.mayLackData) this.#isNeeded = true;
    if (args?.mayLackData || elements?.buffer.mayLackData) this.#isNeeded = true;
  }

  /** Draws may read other elements now, although their rows are the same. */
  outdate(): void {
    this.#version = -1;
  }

  reset(): void {
    if (this.#isNeeded) this.#forget();
    this.#isNeeded = false;
  }

  check(list: List): void {
    if (!this.#isNeeded) return;
    if (list.version !== this.#version) this.#measure(list);
    if (!this.#findExcess() && !this.#readsLost()) return;
    this.outdate();
    this.#measure(list);
    const excess = this.#findExcess();
    if (excess) {
      const { buffer, end } = excess;
      const limit = `its ${buffer.usage === 'stream' ? 'streamOffset is' : 'instances end at'} ${buffer.filledSize!()}`;
      fail('out-of-range', buffer.label, `"${list.label}" reads to byte ${end}, but ${limit}. Draw less, or fill it.`);
    }
    for (let at = 0; at < this.#count; at++) {
      const extent = this.#extents[at]!;
      extent.buffer.gpuOnly?.reportLoss(extent.buffer, 0, reachOf(extent));
    }
  }

  #readsLost(): boolean {
    for (let at = 0; at < this.#count; at++) {
      const extent = this.#extents[at]!;
      if (extent.buffer.gpuOnly?.lost.overlaps(0, reachOf(extent))) return true;
    }
    return false;
  }

  #findExcess(): Extent | undefined {
    for (let at = 0; at < this.#count; at++) {
      const extent = this.#extents[at]!;
      if (extent.end > (extent.buffer.filledSize?.() ?? extent.end)) return extent;
    }
    return undefined;
  }

  #forget(): void {
    while (this.#count) this.#extents[--this.#count] = undefined;
    this.#round++;
    this.#version = -1;
  }

  #measure(list: List): void {
    const { batches, batchCount, starts, length, chunkVersions } = list;
    if (this.#version < 0) this.#forget();
    for (let chunk = 0; chunk < chunkCountOf(length); chunk++) {
      if (chunkVersions[chunk] <= this.#version) continue;
      const from = chunk << CHUNK_BITS;
      const to = Math.min((chunk + 1) << CHUNK_BITS, length);
      for (let index = batchIndexOf(list, from); index < batchCount && starts[index] < to; index++) {
        this.#measureRows(list.rows, batches[index], Math.max(starts[index], from), Math.min(starts[index + 1], to));
      }
    }
    this.#version = list.version;
  }

  #measureRows(rows: RecordedRows, batch: Batch, start: number, end: number): void {
    // A batch whose draws are all hidden has not been checked.
    while (start < end && rows.modes[start] === HIDDEN) start++;
    if (start === end) return;
    const { array, args } = batch;
    const { reads } = batch.pipeline.sharedPlan;
    if (batch.elements?.buffer.mayLackData) this.#extendOpenly(batch.elements);
    if (args?.mayLackData) {
      for (let row = start; row < end; row++) {
        if (rows.modes[row] !== HIDDEN) this.#extend(args, rows.argumentOffsets[row] + argumentBytes(batch));
      }
    }
    if (batch.indexed && array.indices?.buffer.mayLackData) {
      const { buffer, format, offset } = array.indices;
      const last = lastOf(rows, batch, start, end, lastIndex, 0);
      if (last === UNKNOWN) this.#extendOpenly(array.indices);
      else if (last !== NONE) this.#extend(buffer, offset + (last + 1) * indexBytes(format));
    }
    for (let index = 0; index < reads.length; index++) this.#measureBinding(rows, batch, start, end, reads[index]);
  }

  #measureBinding(rows: RecordedRows, batch: Batch, start: number, end: number, read: BindingRead): void {
    const { name, stride, span, divisor } = read;
    const range = batch.array.buffers[name];
    const { buffer, offset } = range;
    if (!buffer.mayLackData) return;
    const last = lastOf(rows, batch, start, end, divisor ? lastInstance : lastVertex, divisor);
    if (last === UNKNOWN) this.#extendOpenly(range);
    else if (last !== NONE) this.#extend(buffer, offset + last * stride + span);
  }

  #extendOpenly(range: BufferRange): void {
    const extent = this.#extend(range.buffer, 0);
    extent.openEnd = Math.max(extent.openEnd, range.offset + availableBytes(range));
  }

  #extend(buffer: BufferImpl, end: number): Extent {
    let extent = this.#byBuffer.get(buffer);
    if (!extent) this.#byBuffer.set(buffer, (extent = { buffer, end, openEnd: 0, round: -1 }));
    if (extent.round !== this.#round) {
      this.#extents[this.#count++] = extent;
      extent.round = this.#round;
      extent.end = end;
      extent.openEnd = 0;
    } else if (end > extent.end) extent.end = end;
    return extent;
  }
}

/** In place of an element's number: no element is read, or only the GPU knows which. */
const NONE = -2;
const UNKNOWN = -1;

type LastOfRow = (rows: RecordedRows, batch: Batch, row: number, divisor: number) => number;

function lastOf(
  rows: RecordedRows,
  batch: Batch,
  start: number,
  end: number,
  lastOfRow: LastOfRow,
  divisor: number,
): number {
  const isKnown = !batch.args || batch.args.hasCopy;
  let last = NONE;
  for (let row = start; row < end; row++) {
    if (rows.modes[row] === HIDDEN) continue;
    if (!isKnown) return UNKNOWN;
    // Not by the row's mode: a fan of two vertices is empty on one backend only.
    const count = batch.call === MESH ? rows.meshes[row].indexCount : rows.askedCounts[row];
    if (count && rows.instanceCounts[row]) last = Math.max(last, lastOfRow(rows, batch, row, divisor));
  }
  return last;
}

const lastIndex: LastOfRow = (rows, _batch, row) => rows.askedFirsts[row] + rows.askedCounts[row] - 1;

const lastVertex: LastOfRow = (rows, batch, row) => {
  const { array, call, indexed, mesh } = batch;
  // A pool owns all per-vertex bindings but those of stride 0.
  if (call === MESH || mesh) return 0;
  if (!indexed) return lastIndex(rows, batch, row, 0);
  if (!array.indices!.buffer.hasCopy) return UNKNOWN;
  const { least, most } = batch.indexCache.rangeOf(array.indexStart + rows.askedFirsts[row], rows.askedCounts[row]);
  return least > most ? NONE : most + rows.askedBases[row];
};

const lastInstance: LastOfRow = (rows, batch, row, divisor) => {
  const { args, elements } = batch;
  if (elements) return UNKNOWN;
  const first = args
    ? new Int32Array(args.bytes.buffer, rows.argumentOffsets[row], argumentBytes(batch) / 4).at(-1)!
    : rows.firstInstances[row];
  return first + Math.floor((rows.instanceCounts[row] - 1) / divisor);
};
