import { batchIndexOf, bindsAlike, CHUNK_BITS, type Commands, EMPTY } from '@vertexkit/core/backend';
import type { BoundLog } from './bundle-cache.ts';

/** In a log, these start a bind point and a call. Each call's arguments follow it. */
export const POINT = 'bind point';
export const GROUP_CALL = 'setBindGroup';
export const BUFFER_CALL = 'setVertexBuffer';

/** Stands in for an encoder, to learn what a host would bind now without binding it. */
export class BindProbe {
  readonly #log: BoundLog;

  constructor(log: BoundLog) {
    this.#log = log;
  }

  setBindGroup(index: number, group: GPUBindGroup | null, offsets?: Iterable<number>, start?: number, count = 0): void {
    const log = this.#log;
    log.add(GROUP_CALL);
    log.add(index);
    log.add(group);
    if (offsets instanceof Uint32Array && start !== undefined) {
      for (let at = start; at < start + count; at++) log.add(offsets[at]);
    } else if (offsets) for (const offset of offsets) log.add(offset);
  }

  setVertexBuffer(slot: number, buffer: GPUBuffer | null, offset?: number, size?: number): void {
    for (const value of [BUFFER_CALL, slot, buffer, offset, size]) this.#log.add(value);
  }

  pushDebugGroup(): void {}
  popDebugGroup(): void {}
  insertDebugMarker(): void {}
}

/** The batches at which the rows of a chunk bind another pipeline or material. */
export function findBindPoints(commands: Commands, chunk: number): number[] {
  const { batches, starts, rows } = commands;
  const from = chunk << CHUNK_BITS;
  const to = Math.min((chunk + 1) << CHUNK_BITS, commands.length);
  const points: number[] = [];
  for (let index = batchIndexOf(commands, from); starts[index] < to; index++) {
    if (points.length && bindsAlike(batches[index], batches[points.at(-1)!])) continue;
    const modes = rows.modes.subarray(Math.max(starts[index], from), Math.min(starts[index + 1], to));
    if (modes.some((mode) => mode > EMPTY)) points.push(index);
  }
  return points;
}
