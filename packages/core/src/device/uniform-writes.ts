import { fail } from '../errors.ts';
import type { DeviceCore, ResourceImpl } from '../resource/resource.ts';

/**
 * Refuses a write to uniforms that a draw of the open pass may have read. WebGPU would show it in that draw, and WebGL2
 * would not. A guest cannot see what its host binds, so only a buffer that did not exist then is known to be unread.
 */
export class UniformWrites {
  readonly #device: DeviceCore;
  /** The resources with a lower id existed when the host last bound uniforms in this frame. */
  #boundBelow = 0;

  constructor(device: DeviceCore) {
    this.#device = device;
  }

  /** Follows each time that the host has bound uniforms. */
  noteBound(): void {
    this.#boundBelow = this.#device.lastId + 1;
  }

  endFrame(): void {
    this.#boundBelow = 0;
  }

  check({ id, label }: ResourceImpl): void {
    if (id >= this.#boundBelow) return;
    const wayOut = 'Give each value a copy of its own and set them before the first encode, or call endFrame first.';
    fail('write-in-pass', label, `the open pass may have drawn with these uniforms. ${wayOut}`);
  }
}
