import { type Batch, type Commands, EMPTY, INDIRECT, Rows } from './commands.ts';

const compareState = (a: Batch, b: Batch) =>
  a.sortKey - b.sortKey ||
  a.pipeline.id - b.pipeline.id ||
  a.resourcesId - b.resourcesId ||
  a.uniformOffset - b.uniformOffset ||
  a.token - b.token ||
  a.call - b.call ||
  (a.args ? a.args.id - b.args!.id : 0);

const compareVertices = ({ modes, baseVertices, firsts, counts }: Rows, a: number, b: number) =>
  modes[a] - modes[b] || baseVertices[a] - baseVertices[b] || firsts[a] - firsts[b] || counts[a] - counts[b];

/** The commands of a list whose order does not matter: sorted by state, with consecutive instances of a mesh merged. */
export class SortedCommands implements Commands {
  rows = new Rows(0);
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
    const { length, starts } = source;
    const room = source.rows.modes.length;
    if (this.#order.length < room) {
      this.rows = new Rows(room);
      [this.#order, this.#spare, this.#batchOf] = [0, 1, 2].map(() => new Int32Array(room));
      this.#sortedLength = 0;
    }
    for (let batch = 0; batch < source.batchCount; batch++) this.#batchOf.fill(batch, starts[batch], starts[batch + 1]);
    for (let draw = length < this.#sortedLength ? 0 : this.#sortedLength; draw < length; draw++)
      this.#order[draw] = draw;
    this.#sortedLength = length;
    this.#sort(source, 0, length);
    this.#merge(source);
  }

  #merge({ rows: from, batches, length }: Commands): void {
    const { rows } = this;
    let current: Batch | undefined;
    let mergeable = false;
    let previous = 0;
    let row = -1;
    this.batchCount = 0;
    for (let place = 0; place < length; place++) {
      const draw = this.#order[place];
      const batch = batches[this.#batchOf[draw]];
      if (from.modes[draw] <= EMPTY) continue;
      if (!current || batch.array.bindsPerDraw || (batch !== current && compareState(batch, current))) {
        this.starts[this.batchCount] = row + 1;
        this.batches[this.batchCount++] = current = batch;
        // A divisor counts from each draw's own first instance.
        mergeable = from.modes[draw] < INDIRECT && batch.array.reaches.every(hasNoDivisor);
      } else if (
        mergeable &&
        !compareVertices(from, draw, previous) &&
        from.firstInstances[draw] === rows.firstInstances[row] + rows.instanceCounts[row]
      ) {
        rows.instanceCounts[row] += from.instanceCounts[draw];
        continue;
      }
      previous = draw;
      rows.modes[++row] = from.modes[draw];
      rows.counts[row] = from.counts[draw];
      rows.instanceCounts[row] = from.instanceCounts[draw];
      rows.firsts[row] = from.firsts[draw];
      rows.baseVertices[row] = from.baseVertices[draw];
      rows.firstInstances[row] = from.firstInstances[draw];
    }
    this.starts[this.batchCount] = this.length = row + 1;
  }

  #compare({ rows, batches }: Commands, a: number, b: number): number {
    const batchOf = this.#batchOf;
    return (
      (batchOf[a] === batchOf[b] ? 0 : compareState(batches[batchOf[a]], batches[batchOf[b]])) ||
      compareVertices(rows, a, b) ||
      rows.firstInstances[a] - rows.firstInstances[b] ||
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
