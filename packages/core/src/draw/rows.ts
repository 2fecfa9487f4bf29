import { EMPTY, type HIDDEN, INDEXED, type RowsState } from './commands.ts';
import type { PooledMesh } from './mesh.ts';

const NO_ROWS = /* @__PURE__ */ new Int32Array(0);

/** Fewer rows take a loop. For four, `fill` took 0.5% of a frame in the benchmark's `crowd`. */
const LEAST_FILLED = 32;

function resized(column: Int32Array, capacity: number): Int32Array<ArrayBuffer> {
  const copy = new Int32Array(capacity);
  copy.set(column.subarray(0, capacity));
  return copy;
}

/**
 * The arguments that a backend draws with. Each column is an array from the start, since a field that was once
 * `undefined` has its type checked at every use. That takes a tenth off the recording of a pooled mesh.
 */
export class Rows implements RowsState {
  modes = new Int8Array(0);
  counts = NO_ROWS;
  instanceCounts = NO_ROWS;
  firstInstances = NO_ROWS;
  firstVertices = NO_ROWS;
  indexOffsets = NO_ROWS;
  baseVertices = NO_ROWS;
  argumentOffsets = NO_ROWS;

  /** Keeps the rows that fit. */
  resize(capacity: number): void {
    const { modes } = this;
    this.modes = new Int8Array(capacity).fill(INDEXED);
    this.modes.set(modes.subarray(0, capacity));
    this.counts = resized(this.counts, capacity);
    this.instanceCounts = resized(this.instanceCounts, capacity);
    this.firstInstances = resized(this.firstInstances, capacity);
    this.firstVertices = resized(this.firstVertices, capacity);
    this.indexOffsets = resized(this.indexOffsets, capacity);
    this.baseVertices = resized(this.baseVertices, capacity);
    this.argumentOffsets = resized(this.argumentOffsets, capacity);
  }

  /**
   * The rows past a list's length are blank: indexed, with no base vertex. So a draw that is refused must write neither.
   * A pooled mesh then has two columns less to write, which takes a seventh off its recording.
   */
  blank(row: number): void {
    this.modes[row] = INDEXED;
    this.baseVertices[row] = 0;
  }

  blankFirst(count: number): void {
    if (count < LEAST_FILLED) {
      for (let row = 0; row < count; row++) this.blank(row);
      return;
    }
    this.modes.fill(INDEXED, 0, count);
    this.baseVertices.fill(0, 0, count);
  }

  /** A multi-draw takes such a row along and checks its offsets, so they must be valid too. */
  drawNothing(row: number, mode: typeof EMPTY | typeof HIDDEN): void {
    this.modes[row] = mode;
    this.counts[row] = this.firstVertices[row] = this.indexOffsets[row] = this.baseVertices[row] = 0;
  }

  copyRow(row: number, source: Rows, from: number): void {
    this.modes[row] = source.modes[from];
    this.counts[row] = source.counts[from];
    this.instanceCounts[row] = source.instanceCounts[from];
    this.firstInstances[row] = source.firstInstances[from];
    this.firstVertices[row] = source.firstVertices[from];
    this.indexOffsets[row] = source.indexOffsets[from];
    this.baseVertices[row] = source.baseVertices[from];
    this.argumentOffsets[row] = source.argumentOffsets[from];
  }
}

/** Rows that also keep what the caller asked for, before any rewrite, so that they can be written again. */
export class RecordedRows extends Rows {
  askedCounts = NO_ROWS;
  askedFirsts = NO_ROWS;
  askedBases = NO_ROWS;
  /** What a `MESH` draw asked for, in place of those three. */
  readonly meshes: PooledMesh[] = [];
  /** For a draw of scattered instances, where the numbers that it was given lie in `elements`. */
  elementStarts = NO_ROWS;
  elementCounts = NO_ROWS;
  elements = new WordList();

  override resize(capacity: number): void {
    super.resize(capacity);
    this.askedCounts = resized(this.askedCounts, capacity);
    this.askedFirsts = resized(this.askedFirsts, capacity);
    this.askedBases = resized(this.askedBases, capacity);
    this.elementStarts = resized(this.elementStarts, capacity);
    this.elementCounts = resized(this.elementCounts, capacity);
    this.meshes.length = capacity;
  }

  /** Draws the vertices of an earlier direct or indexed row again, for other instances. */
  repeatRow(row: number, from: number, instanceCount: number, firstInstance: number): void {
    this.modes[row] = this.modes[from];
    this.counts[row] = this.counts[from];
    this.firstVertices[row] = this.firstVertices[from];
    this.indexOffsets[row] = this.indexOffsets[from];
    this.baseVertices[row] = this.baseVertices[from];
    this.askedCounts[row] = this.askedCounts[from];
    this.askedFirsts[row] = this.askedFirsts[from];
    this.askedBases[row] = this.askedBases[from];
    this.instanceCounts[row] = instanceCount;
    this.firstInstances[row] = firstInstance;
  }

  /** Takes what another list's row asked for. The row must then be written again, or hidden. */
  copyAsked(source: RecordedRows, row: number): void {
    this.modes[row] = EMPTY;
    this.instanceCounts[row] = source.instanceCounts[row];
    this.firstInstances[row] = source.firstInstances[row];
    this.argumentOffsets[row] = source.argumentOffsets[row];
    this.askedCounts[row] = source.askedCounts[row];
    this.askedFirsts[row] = source.askedFirsts[row];
    this.askedBases[row] = source.askedBases[row];
    this.meshes[row] = source.meshes[row];
    this.elementStarts[row] = source.elementStarts[row];
    this.elementCounts[row] = source.elementCounts[row];
    this.elements = source.elements;
  }
}

/** A growing array of 32-bit words. */
export class WordList {
  words = new Uint32Array(0);
  length = 0;

  /** Makes room up to `end`, and keeps all that is there. */
  reserve(end: number): Uint32Array<ArrayBuffer> {
    if (end > this.words.length) {
      const old = this.words;
      this.words = new Uint32Array(end * 2);
      this.words.set(old);
    }
    return this.words;
  }

  /** Adds the first `count` words, and returns where they start. */
  append(source: Uint32Array, count = source.length): number {
    const start = this.length;
    const words = this.reserve(start + count);
    // A subarray would be garbage.
    if (count === source.length) words.set(source, start);
    else for (let at = 0; at < count; at++) words[start + at] = source[at];
    this.length += count;
    return start;
  }
}
