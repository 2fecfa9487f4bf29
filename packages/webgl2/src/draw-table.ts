import { CHUNK_BITS, type ListState, type Native } from '@vertexkit/core/backend';
import type { Context } from './context.ts';
import { DataTexture } from './data-texture.ts';
import type { HostState } from './host-state.ts';

/** Returns whether that changed anything. */
function copyRows(from: Int32Array, to: Int32Array, start: number, end: number): boolean {
  let changedBits = 0;
  for (let row = start; row < end; row++) {
    changedBits |= from[row] ^ to[row];
    to[row] = from[row];
  }
  return changedBits !== 0;
}

/** The texture from which a multi-draw takes the `firstInstance` of each row of a list. */
export class DrawTable implements Native {
  readonly #context: Context;
  #texture: DataTexture | undefined;
  /**
   * What the texture holds. Only where state is restored does an upload cost more than comparing, since it then waits
   * for the GPU process. There this takes a fifth off a frame that records the same 5,000 draws anew.
   */
  #sent: Int32Array | undefined;
  #version = 0;

  constructor(context: Context) {
    this.#context = context;
  }

  bind(host: HostState, { commands, version, chunkVersions }: ListState, unit: number): void {
    const { length } = commands;
    const { firstInstances } = commands.rows;
    const size = firstInstances.byteLength;
    if (this.#texture?.size !== size) {
      this.free();
      this.#texture = new DataTexture(this.#context, size, 4);
      this.#sent = host.restores ? firstInstances.slice() : undefined;
    } else if (version !== this.#version) {
      for (let row = 0; row < length; row += 1 << CHUNK_BITS) {
        const end = Math.min(row + (1 << CHUNK_BITS), length);
        if (chunkVersions[row >> CHUNK_BITS] <= this.#version) continue;
        if (!this.#sent || copyRows(firstInstances, this.#sent, row, end))
          this.#texture.dirty.add(row * 4, end * 4, size);
      }
    }
    this.#version = version;
    this.#texture.bind(host, unit, this.#sent ?? firstInstances);
  }

  free(): void {
    this.#texture?.free();
  }
}
