import { CHUNK_BITS, type DrawListImpl } from '@vertexkit/core/backend';
import { DataTexture } from './data-texture.ts';

/** Notes what changed in the texture from which a multi-draw takes each draw's `firstInstance`, if the list has one. */
export function markTable(list: DrawListImpl): void {
  const table = list.native as DataTexture | undefined;
  if (!table || !list.changed) return;
  const { rows, length } = list.commands;
  if (table.size !== rows.firstInstances.byteLength) {
    table.free();
    list.native = undefined;
    return;
  }
  for (let row = 0; row < length; row += 1 << CHUNK_BITS) {
    const end = Math.min(row + (1 << CHUNK_BITS), length);
    if (list.changedChunks[row >> CHUNK_BITS]) table.dirty.add(row * 4, end * 4, table.size);
  }
}

export function bindTable(gl: WebGL2RenderingContext, list: DrawListImpl, unit: number): void {
  const { firstInstances } = list.commands.rows;
  const table = (list.native ??= new DataTexture(gl, firstInstances.byteLength, 4)) as DataTexture;
  table.bind(list.device, unit, firstInstances);
}
