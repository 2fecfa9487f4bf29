import {
  BASE_INSTANCE,
  BASE_VERTEX,
  type Batch,
  type Commands,
  COUNT,
  EMPTY,
  FIRST,
  INDIRECT,
  INSTANCES,
  ROW,
} from './commands.ts';

const compareState = (a: Batch, b: Batch) =>
  a.sortKey - b.sortKey ||
  a.pipeline.id - b.pipeline.id ||
  a.resourcesId - b.resourcesId ||
  a.uniformOffset - b.uniformOffset ||
  a.token - b.token ||
  a.call - b.call ||
  (a.args ? a.args.id - b.args!.id : 0);

const compareVertices = (rows: Int32Array, a: number, others: Int32Array, b: number) =>
  rows[a] - others[b] ||
  rows[a + BASE_VERTEX] - others[b + BASE_VERTEX] ||
  rows[a + FIRST] - others[b + FIRST] ||
  rows[a + COUNT] - others[b + COUNT];

/** The commands of a list whose order does not matter: sorted by state, with consecutive instances of a mesh merged. */
export class SortedCommands implements Commands {
  rows = new Int32Array(0);
  length = 0;
  readonly batches: Batch[] = [];
  batchCount = 0;
  readonly starts: number[] = [];
  /** The draws in the order of the last sort, which the next one starts from, since lists change little. */
  #order = new Int32Array(0);
  #spare = this.#order;
  #batchOf = this.#order;
  #sortedLength = 0;

  update(source: Commands): void {
    const { length, batches, starts } = source;
    if (this.rows.length < source.rows.length) {
      const room = source.rows.length / ROW;
      this.rows = new Int32Array(room * ROW);
      [this.#order, this.#spare, this.#batchOf] = [0, 1, 2].map(() => new Int32Array(room));
      this.#sortedLength = 0;
    }
    for (let batch = 0; batch < source.batchCount; batch++) this.#batchOf.fill(batch, starts[batch], starts[batch + 1]);
    for (let draw = length < this.#sortedLength ? 0 : this.#sortedLength; draw < length; draw++)
      this.#order[draw] = draw;
    this.#sortedLength = length;
    this.#sort(source, 0, length);

    const { rows } = this;
    let current: Batch | undefined;
    let mergeable = false;
    this.length = this.batchCount = 0;
    for (let place = 0; place < length; place++) {
      const draw = this.#order[place];
      const from = draw * ROW;
      const to = this.length * ROW;
      const batch = batches[this.#batchOf[draw]];
      if (source.rows[from] <= EMPTY) continue;
      if (!current || batch.array.bindsPerDraw || (batch !== current && compareState(batch, current))) {
        this.starts[this.batchCount] = this.length;
        this.batches[this.batchCount++] = current = batch;
        // A divisor counts from each draw's own first instance.
        mergeable = source.rows[from] < INDIRECT && batch.array.reaches.every(hasNoDivisor);
      } else if (
        mergeable &&
        !compareVertices(source.rows, from, rows, to - ROW) &&
        source.rows[from + BASE_INSTANCE] === rows[to - ROW + BASE_INSTANCE] + rows[to - ROW + INSTANCES]
      ) {
        rows[to - ROW + INSTANCES] += source.rows[from + INSTANCES];
        continue;
      }
      for (let word = 0; word <= BASE_INSTANCE; word++) rows[to + word] = source.rows[from + word];
      this.length++;
    }
    this.starts[this.batchCount] = this.length;
  }

  #compare({ rows, batches }: Commands, a: number, b: number): number {
    const batchOf = this.#batchOf;
    return (
      (batchOf[a] === batchOf[b] ? 0 : compareState(batches[batchOf[a]], batches[batchOf[b]])) ||
      compareVertices(rows, a * ROW, rows, b * ROW) ||
      rows[a * ROW + BASE_INSTANCE] - rows[b * ROW + BASE_INSTANCE] ||
      a - b
    );
  }

  /** A merge sort, since the built-in one allocates, and this one takes linear time on what is in order. */
  #sort(source: Commands, start: number, end: number): void {
    if (end - start < 2) return;
    const order = this.#order;
    const spare = this.#spare;
    const middle = (start + end) >> 1;
    this.#sort(source, start, middle);
    this.#sort(source, middle, end);
    if (this.#compare(source, order[middle - 1], order[middle]) < 0) return;
    for (let at = start; at < middle; at++) spare[at] = order[at];
    for (let left = start, right = middle, to = start; left < middle; to++) {
      order[to] = right < end && this.#compare(source, order[right], spare[left]) < 0 ? order[right++] : spare[left++];
    }
  }
}

const hasNoDivisor = ({ divisor }: { divisor: number }) => divisor < 2;
