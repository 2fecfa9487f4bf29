import type { BindingRead } from '../arrays/shared-plan.ts';
import { checkInteger } from '../checks.ts';
import { type Batch, compareBatches } from './batch.ts';
import { bindsAlike, type Commands, EMPTY, MESH } from './commands.ts';
import { positionOf, takesPositions } from './elements.ts';
import { compareMeshes } from './mesh.ts';
import { type RecordedRows, Rows } from './rows.ts';
import { IndexSorter, MeshBuckets } from './sort.ts';

/** A list's draws in the order added. */
export interface RecordedCommands extends Commands {
  readonly rows: RecordedRows;
  readonly batches: readonly Batch[];
}

/** Compares what was asked for, since where a rewrite puts it differs between backends and between frames. */
function compareGeometry(rows: RecordedRows, { call, args }: Batch, a: number, b: number): number {
  const { meshes, argumentOffsets, askedBases, askedFirsts, askedCounts } = rows;
  if (call === MESH) return meshes[a] === meshes[b] ? 0 : compareMeshes(meshes[a], meshes[b]);
  if (args) return argumentOffsets[a] - argumentOffsets[b];
  return askedBases[a] - askedBases[b] || askedFirsts[a] - askedFirsts[b] || askedCounts[a] - askedCounts[b];
}

const canShareBatch = (a: Batch, b: Batch) =>
  bindsAlike(a, b) && !compareBatches(a, b) && !a.pipeline.sharedPlan.bindsPerDraw;

const hasNoDivisor = ({ divisor }: BindingRead) => divisor < 2;

/**
 * The commands of a list that sorts or looks instances up. Batches with equal state become one, and so do the draws of
 * the same geometry in them: all of a lookup's, and otherwise those whose instances follow each other.
 */
export class MergedCommands implements Commands {
  readonly rows = new Rows();
  length = 0;
  readonly batches: Batch[] = [];
  batchCount = 0;
  readonly starts: number[] = [];
  /** The lookups' element numbers are put together after the list's own, and end here. */
  elementsEnd = 0;
  readonly #source: RecordedCommands;
  readonly #sorter: IndexSorter | undefined;
  readonly #buckets: MeshBuckets | undefined;
  /** The batches in the order of the last sort, which the next one starts from, since lists change little. */
  #batchOrder = new Int32Array(0);
  #sortedBatches = 0;
  /** The rows of the batches that are being merged. */
  #order = new Int32Array(0);
  #batchOf = new Int32Array(0);
  /** Whether any of those batches is of scattered instances. */
  #hasScattered = false;

  constructor(source: RecordedCommands, sorts: boolean) {
    this.#source = source;
    this.#sorter = sorts ? new IndexSorter() : undefined;
    this.#buckets = this.#sorter && new MeshBuckets(this.#sorter);
  }

  update(): void {
    const { rows, batches, batchCount } = this.#source;
    this.#reserve(rows.modes.length + 1);
    const order = this.#batchOrder;
    const kept = batchCount < this.#sortedBatches ? 0 : this.#sortedBatches;
    for (let index = kept; index < batchCount; index++) order[index] = index;
    this.#sortedBatches = batchCount;
    this.#sorter?.sort(order, 0, batchCount, this.#compareBatches);
    this.length = this.batchCount = 0;
    this.elementsEnd = rows.elements.length;
    for (let place = 0; place < batchCount; ) {
      const first = batches[order[place]];
      this.#hasScattered = false;
      let count = this.#gather(order[place++], 0);
      // Only a batch that draws has been checked.
      if (!count) continue;
      while (place < batchCount && canShareBatch(first, batches[order[place]]))
        count = this.#gather(order[place++], count);
      this.#addBatch(first, count);
    }
    this.starts[this.batchCount] = this.length;
  }

  readonly #compareBatches = (a: number, b: number) =>
    compareBatches(this.#source.batches[a], this.#source.batches[b]) || a - b;

  readonly #compareRows = (a: number, b: number) => {
    const { rows, batches } = this.#source;
    return compareGeometry(rows, batches[this.#batchOf[a]], a, b) || rows.firstInstances[a] - rows.firstInstances[b];
  };

  #reserve(capacity: number): void {
    if (capacity <= this.#order.length) return;
    this.rows.resize(capacity - 1);
    this.#batchOrder = new Int32Array(capacity);
    this.#order = new Int32Array(capacity);
    this.#batchOf = new Int32Array(capacity);
    this.#sortedBatches = 0;
    this.#buckets?.reserve(capacity);
  }

  /** Adds the rows of a batch that draw to the `count` in `#order`, and returns the new count. */
  #gather(batch: number, count: number): number {
    const { rows, batches, starts } = this.#source;
    const { modes } = rows;
    this.#hasScattered ||= batches[batch].scattered;
    const order = this.#order;
    const batchOf = this.#batchOf;
    for (let row = starts[batch], end = starts[batch + 1]; row < end; row++) {
      batchOf[row] = batch;
      if (modes[row] > EMPTY) order[count++] = row;
    }
    return count;
  }

  #addBatch(batch: Batch, count: number): void {
    const looksUp = batch.pipeline.sharedPlan.looksUp && !batch.elements;
    const buckets = batch.call === MESH ? this.#buckets : undefined;
    this.starts[this.batchCount] = this.length;
    this.batches[this.batchCount++] = batch;
    if (buckets && looksUp && !this.#hasScattered) return this.#addMeshLookups(batch, count, buckets);
    buckets?.sort(this.#order, count, this.#source.rows.meshes);
    // Runs are found by first instance, which a lookup's meshes need no order in.
    if (!buckets || !looksUp) this.#sorter?.sort(this.#order, 0, count, this.#compareRows);
    if (looksUp) this.#addLookups(batch, count);
    else this.#addRuns(batch, count);
  }

  #addRuns(batch: Batch, count: number): void {
    const { rows } = this;
    const from = this.#source.rows;
    const order = this.#order;
    // A divisor counts from each draw's own first instance.
    const merges =
      !!this.#sorter && !batch.args && !batch.elements && batch.pipeline.sharedPlan.reads.every(hasNoDivisor);
    for (let place = 0; place < count; place++) {
      const draw = order[place];
      const last = this.length - 1;
      const follows =
        merges && place > 0 && from.firstInstances[draw] === rows.firstInstances[last] + rows.instanceCounts[last];
      if (follows && !compareGeometry(from, batch, draw, order[place - 1]))
        rows.instanceCounts[last] += from.instanceCounts[draw];
      else rows.copyRow(this.length++, from, draw);
    }
  }

  /** Puts the elements of objects that were added one by one straight into their meshes' draws. That saves 15% of a frame. */
  #addMeshLookups(batch: Batch, count: number, buckets: MeshBuckets): void {
    const from = this.#source.rows;
    const { meshes, firstInstances, instanceCounts } = from;
    const order = this.#order;
    const start = this.elementsEnd;
    const words = this.#takeElements(batch, buckets.fill(order, count, meshes, instanceCounts));
    const { places, sizes, firstRows, bucketAt } = buckets;
    for (let index = 0; index < buckets.count; index++) {
      const bucket = buckets.order[index];
      this.#addLookupRow(firstRows[bucket], start + places[bucket], sizes[bucket]);
    }
    for (let place = 0; place < count; place++) {
      const row = order[place];
      const bucket = bucketAt[place];
      const to = start + places[bucket];
      const instances = instanceCounts[row];
      // A row that draws has at least one instance, and most have no more.
      words[to] = firstInstances[row];
      for (let at = 1; at < instances; at++) words[to + at] = firstInstances[row] + at;
      places[bucket] += instances;
    }
  }

  #addLookups(batch: Batch, count: number): void {
    const from = this.#source.rows;
    const order = this.#order;
    for (let place = 0; place < count; ) {
      const draw = order[place];
      const start = this.elementsEnd;
      do this.#addElements(order[place++]);
      while (place < count && !compareGeometry(from, batch, order[place], draw));
      this.#addLookupRow(draw, start, this.elementsEnd - start);
    }
  }

  #addLookupRow(draw: number, start: number, count: number): void {
    const { rows } = this;
    const from = this.#source.rows;
    rows.copyRow(this.length, from, draw);
    rows.firstInstances[this.length] = start - from.elements.length;
    rows.instanceCounts[this.length++] = count;
  }

  #addElements(row: number): void {
    const { rows, batches } = this.#source;
    const batch = batches[this.#batchOf[row]];
    const { scattered, feed } = batch;
    const count = scattered ? rows.elementCounts[row] : rows.instanceCounts[row];
    const to = this.elementsEnd;
    const words = this.#takeElements(batch, count);
    const start = rows.elementStarts[row];
    if (!scattered) for (let at = 0; at < count; at++) words[to + at] = rows.firstInstances[row] + at;
    else if (takesPositions(feed)) words.copyWithin(to, start, start + count);
    else for (let at = 0; at < count; at++) words[to + at] = positionOf(feed, words[start + at]);
  }

  /** Moves `elementsEnd` on by `count`, and returns the array to fill. */
  #takeElements({ array }: Batch, count: number): Uint32Array {
    const { elements } = this.#source.rows;
    const end = this.elementsEnd + count;
    if (end > elements.words.length) {
      checkInteger('elements', end - elements.length, 0, array.device.capabilities.maxBufferSize >> 2);
    }
    this.elementsEnd = end;
    return elements.reserve(end);
  }
}
