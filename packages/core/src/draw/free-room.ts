import { countBelow } from '../resource/sorted.ts';

interface Block {
  readonly start: number;
  readonly end: number;
  /** Its index among the blocks of its size. */
  place: number;
}

/** Hands out ranges of a growing array, from the smallest hole that fits, and takes them back. Free neighbours join. */
export class FreeRoom {
  /** Everything from here on is free. */
  #end = 0;
  /** By start and by end. Keys are swept out only now and then, since V8 is slow to delete and add one again and again. */
  #byEdge = new Map<number, Block | undefined>();
  #blockCount = 0;
  /** The sizes that holes have, in rising order. They are few, since they add up to less than the array's length. */
  readonly #sizes: number[] = [];
  /** For each of those. */
  readonly #blocks: Block[][] = [];

  get end(): number {
    return this.#end;
  }

  /** Where `take` would put `size` elements. */
  find(size: number): number {
    return size ? (this.#blocks[countBelow(this.#sizes, size)]?.[0].start ?? this.#end) : 0;
  }

  take(start: number, size: number): void {
    if (!size) return;
    const block = this.#remove(this.#byEdge.get(start));
    if (!block) this.#end = start + size;
    else if (block.end > start + size) this.#add(start + size, block.end);
  }

  give(first: number, size: number): void {
    if (!size) return;
    const start = this.#remove(this.#byEdge.get(first))?.start ?? first;
    const end = this.#remove(this.#byEdge.get(first + size))?.end ?? first + size;
    if (end === this.#end) this.#end = start;
    else this.#add(start, end);
  }

  #add(start: number, end: number): void {
    const rank = countBelow(this.#sizes, end - start);
    if (this.#sizes[rank] !== end - start) {
      this.#sizes.splice(rank, 0, end - start);
      this.#blocks.splice(rank, 0, []);
    }
    const block = { start, end, place: this.#blocks[rank].length };
    this.#blocks[rank].push(block);
    this.#byEdge.set(start, block).set(end, block);
    // Each block has two edges, so by now most keys are stale.
    if (this.#byEdge.size > 4 * ++this.#blockCount)
      this.#byEdge = new Map([...this.#byEdge].filter(([, kept]) => kept));
  }

  #remove(block: Block | undefined): Block | undefined {
    if (!block) return block;
    this.#byEdge.set(block.start, undefined).set(block.end, undefined);
    this.#blockCount--;
    const rank = countBelow(this.#sizes, block.end - block.start);
    const blocks = this.#blocks[rank];
    const last = blocks.pop()!;
    if (last !== block) blocks[(last.place = block.place)] = last;
    if (blocks.length) return block;
    this.#sizes.splice(rank, 1);
    this.#blocks.splice(rank, 1);
    return block;
  }
}
