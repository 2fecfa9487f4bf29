import type { Commands } from './commands.ts';

/** The batch of each row, found in constant time. It is filled in only as far as a change of a draw asks. */
export class RowBatches {
  #indices = new Int32Array(0);
  #length = 0;

  /** Follows each time that the list is emptied. */
  reset(): void {
    this.#length = 0;
  }

  indexOf(list: Commands, row: number): number {
    if (row >= this.#length) this.#extend(list, row + 1);
    return this.#indices[row];
  }

  #extend({ rows, starts, batchCount }: Commands, end: number): void {
    if (end > this.#indices.length) {
      this.#indices = new Int32Array(rows.modes.length);
      this.#length = 0;
    }
    const indices = this.#indices;
    let index = this.#length && indices[this.#length - 1];
    for (let row = this.#length; row < end; row++) {
      while (index + 1 < batchCount && starts[index + 1] <= row) index++;
      indices[row] = index;
    }
    this.#length = end;
  }
}
