// What a backend reads from a draw list: a row of integers for each draw, in runs that share their state.
import type { BufferImpl } from '../resources/buffer.ts';
import type { Owned } from '../resources/owned.ts';
import type { PipelineImpl } from '../resources/pipeline.ts';
import type { VertexArrayImpl } from '../resources/vertex-array.ts';

// The places in a row. The first holds its mode.
export const COUNT = 1;
export const INSTANCES = 2;
/** The first vertex or index, or the offset of indirect arguments. */
export const FIRST = 3;
export const BASE_VERTEX = 4;
export const BASE_INSTANCE = 5;
// What the caller gave, before any rewrite.
export const ASKED_COUNT = 6;
export const ASKED_FIRST = 7;
export const ASKED_BASE = 8;
export const ROW = 9;

// Modes. Those up to `EMPTY` draw nothing.
export const HIDDEN = -1;
export const EMPTY = 0;
export const DIRECT = 1;
export const INDEXED = 2;
/** Indexed, from `rewrittenOf(batch)`. */
export const REWRITTEN = 3;
export const INDIRECT = 4;
export const INDEXED_INDIRECT = 5;
/** Only a batch's `call`: its rows are `INDEXED` or `REWRITTEN`. */
export const MESH = 6;

/** Changes are tracked for chunks of 2^8 rows. */
export const CHUNK_BITS = 8;

/** The state of consecutive draws. Lists reuse these objects. */
export class Batch {
  pipeline!: PipelineImpl;
  array!: VertexArrayImpl;
  /** The call that added its draws, as a mode. */
  call = 0;
  args: BufferImpl | undefined;
  resources: object | undefined;
  resourcesId = 0;
  uniformOffset = 0;
  sortKey = 0;
  /** The vertex array's token when the draws were added. */
  token = 0;
  /** Where its constants start in the list's, in words. */
  constantsAt = 0;
  /** Whether its topology is drawn as a list, through rewritten indices. */
  assembled = false;
  /** What the pipeline's own check asked to watch. */
  watched: Owned | undefined;
  /** The device's clock when its draws were last checked. */
  checkedAt = 0;
}

export interface Commands {
  readonly rows: Int32Array;
  /** Rows in use. */
  readonly length: number;
  readonly batches: readonly Batch[];
  readonly batchCount: number;
  /** The first row of each batch, then `length`. */
  readonly starts: readonly number[];
}

/** The last batch that starts at or before `row`. */
export function batchIndexOf({ starts, batchCount }: Commands, row: number): number {
  let low = 0;
  for (let high = batchCount - 1; low < high; ) {
    const middle = (low + high + 1) >> 1;
    if (starts[middle] <= row) low = middle;
    else high = middle - 1;
  }
  return low;
}

export const rewrittenOf = ({ array, call }: Batch): BufferImpl =>
  (call === DIRECT ? array.sequence : array.indexCache).rewritten!;
