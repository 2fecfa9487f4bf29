import { MAX_INT } from '../checks.ts';
import { fail } from '../errors.ts';
import type { BufferImpl } from '../resources/buffer.ts';
import { availableBytes, indexBytes } from '../resources/sources.ts';
import { type Batch, DIRECT, HIDDEN, INDEXED_INDIRECT, INDIRECT, MESH } from './commands.ts';
import type { DrawListImpl } from './list.ts';

/**
 * The bytes that an open pass has drawn from. WebGPU would show a write to them in the earlier draws, and WebGL2
 * would not. Most frames write nothing in the pass, so the ranges are only worked out when something changes.
 */
export class DrawnRanges {
  readonly #lists: (DrawListImpl | undefined)[] = [];
  readonly #lengths: number[] = [];
  #unsettled = 0;
  readonly #ranges = new Map<BufferImpl, { bounds: number[]; end: number }>();

  add(list: DrawListImpl): void {
    this.#lengths[this.#unsettled] = list.length;
    this.#lists[this.#unsettled++] = list;
  }

  clear(): void {
    while (this.#unsettled) this.#lists[--this.#unsettled] = undefined;
    if (this.#ranges.size) this.#ranges.clear();
  }

  settle(): void {
    while (this.#unsettled) {
      const list = this.#lists[--this.#unsettled]!;
      const length = this.#lengths[this.#unsettled];
      for (let draw = 0, batch = 0; draw < length; draw++) {
        while (batch + 1 < list.batchCount && list.starts[batch + 1] <= draw) batch++;
        if (list.rows.modes[draw] !== HIDDEN) this.#markDraw(list, list.batches[batch], draw);
      }
      this.#lists[this.#unsettled] = undefined;
    }
  }

  check(buffer: BufferImpl, start: number, end: number): void {
    this.settle();
    const drawn = this.#ranges.get(buffer);
    if (!drawn || start >= drawn.end || start === end) return;
    const { bounds } = drawn;
    for (let at = 0; at < bounds.length; at += 2) {
      if (start < bounds[at + 1] && end > bounds[at]) {
        const problem = `the open pass has drawn from bytes ${bounds[at]} to ${bounds[at + 1]}.`;
        fail('write-in-pass', buffer.label, `${problem} Write elsewhere, or after endFrame.`);
      }
    }
  }

  #markDraw({ rows, meshes }: DrawListImpl, { array, call, args }: Batch, draw: number): void {
    const mesh = call === MESH ? meshes[draw] : undefined;
    const indexed = call !== DIRECT && call !== INDIRECT;
    const first = args ? 0 : (mesh?.firstIndex ?? rows.askedFirsts[draw]);
    const count = args ? MAX_INT : (mesh?.indexCount ?? rows.askedCounts[draw]);
    // Not by the row's mode: a fan of two vertices is empty on one backend only.
    if (!args && !(count && rows.instanceCounts[draw])) return;
    let least = indexed ? (mesh?.firstVertex ?? 0) : first;
    let most = least + (indexed ? (mesh?.vertexCount ?? MAX_INT) : count) - 1;
    if (args) this.#mark(args, rows.firsts[draw], rows.firsts[draw] + (call === INDEXED_INDIRECT ? 20 : 16));
    if (indexed) {
      const { buffer, format, offset } = array.indices!;
      const size = indexBytes(format);
      this.#mark(buffer, offset + first * size, Math.min(offset + (first + count) * size, buffer.size));
      if (buffer.hasCopy && !mesh && !args) {
        const range = array.indexCache.rangeOf(array.indexStart + first, count);
        least = range.least + rows.askedBases[draw];
        most = range.most + rows.askedBases[draw];
      }
    }
    for (const { name, stride, divisor, span } of array.reaches) {
      const source = array.sources[name];
      const from = divisor ? rows.firstInstances[draw] : least;
      const to = divisor ? from + Math.floor(((args ? MAX_INT : rows.instanceCounts[draw]) - 1) / divisor) : most;
      const end = Math.min(to * stride + span, availableBytes(source));
      this.#mark(source.buffer, source.offset + from * stride, source.offset + end);
    }
  }

  #mark(buffer: BufferImpl, start: number, end: number): void {
    if (start >= end) return;
    const drawn = this.#ranges.get(buffer) ?? { bounds: [], end };
    const { bounds } = drawn;
    const last = bounds.length - 1;
    if (start >= bounds[last - 1] && start <= bounds[last]) bounds[last] = Math.max(bounds[last], end);
    else bounds.push(start, end);
    drawn.end = Math.max(drawn.end, end);
    this.#ranges.set(buffer, drawn);
  }
}
