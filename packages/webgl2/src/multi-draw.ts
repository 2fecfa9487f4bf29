import {
  BASE_INSTANCE,
  BASE_VERTEX,
  CHUNK_BITS,
  COUNT,
  DIRECT,
  type DrawListImpl,
  EMPTY,
  FIRST,
  INSTANCES,
  indexBytes,
  type Native,
  REWRITTEN,
  ROW,
} from '@vertexkit/core/backend';
import type { WebGL2Plan } from './compile.ts';
import { DataTexture } from './data-texture.ts';

/** A list's rows as the arrays that `WEBGL_multi_draw` takes. They stay as they are until the list changes. */
export class MultiDraw implements Native {
  declare readonly counts: Int32Array;
  /** The first vertex, or the byte offset of the first index. */
  declare readonly firsts: Int32Array;
  declare readonly instanceCounts: Int32Array;
  declare readonly firstInstances: Int32Array;
  /** For a row that starts a call, the row after the call's last. */
  declare readonly ends: Int32Array;
  /** `firstInstances`, for the shader. */
  declare readonly table: DataTexture;

  static of(gl: WebGL2RenderingContext, list: DrawListImpl): MultiDraw {
    const room = list.commands.rows.length / ROW;
    let native = list.native as MultiDraw | undefined;
    if (native?.ends.length !== room) {
      native?.free();
      list.native = native = new MultiDraw(gl, room);
    } else if (!list.changed) return native;
    native.#fill(list);
    return native;
  }

  constructor(gl: WebGL2RenderingContext, room: number) {
    const make = () => new Int32Array(room);
    Object.assign(this, {
      counts: make(),
      firsts: make(),
      instanceCounts: make(),
      firstInstances: make(),
      ends: make(),
    });
    this.table = new DataTexture(gl, room * 4, 4);
  }

  free(): void {
    this.table.free();
  }

  #fill({ commands, changedChunks }: DrawListImpl): void {
    const { rows, batches, batchCount, starts, length } = commands;
    for (let index = 0; index < batchCount; index++) {
      const { plan, indices } = batches[index].array;
      const size = indices ? indexBytes(indices.format) : 0;
      this.#fillBatch(
        rows,
        starts[index],
        starts[index + 1],
        (plan as WebGL2Plan).multiDraw,
        size,
        indices?.offset ?? 0,
      );
    }
    for (let row = 0; row < length; row += 1 << CHUNK_BITS) {
      const end = Math.min(row + (1 << CHUNK_BITS), length);
      if (changedChunks[row >> CHUNK_BITS]) this.table.dirty.add(row * 4, end * 4, this.table.size);
    }
  }

  #fillBatch(
    rows: Int32Array,
    start: number,
    end: number,
    hasTable: boolean,
    indexSize: number,
    indexOffset: number,
  ): void {
    const { counts, firsts, instanceCounts, firstInstances, ends } = this;
    let head = 0;
    let mode = EMPTY;
    let baseVertex = 0;
    let scale = 0;
    let offset = 0;
    for (let row = start, at = start * ROW; row < end; row++, at += ROW) {
      if (rows[at] <= EMPTY) {
        counts[row] = firsts[row] = 0;
        continue;
      }
      const firstInstance = rows[at + BASE_INSTANCE];
      if (
        rows[at] !== mode ||
        rows[at + BASE_VERTEX] !== baseVertex ||
        (!hasTable && firstInstance !== firstInstances[head])
      ) {
        head = row;
        mode = rows[at];
        baseVertex = rows[at + BASE_VERTEX];
        scale = mode === DIRECT ? 1 : mode === REWRITTEN ? 4 : indexSize;
        offset = mode === DIRECT || mode === REWRITTEN ? 0 : indexOffset;
      }
      counts[row] = rows[at + COUNT];
      firsts[row] = offset + rows[at + FIRST] * scale;
      instanceCounts[row] = rows[at + INSTANCES];
      firstInstances[row] = firstInstance;
      ends[head] = row + 1;
    }
  }
}
