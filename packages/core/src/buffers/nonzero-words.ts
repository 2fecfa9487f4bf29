/** Which 32-bit words of a buffer without a CPU copy were last set by the CPU, to something other than 0. */
export class NonzeroWords {
  #flags: Uint8Array;

  constructor(size: number) {
    this.#flags = new Uint8Array(size / 4);
  }

  has(offset: number): boolean {
    return this.#flags[offset / 4] === 1;
  }

  /** Follows a write of whole words. Returns whether a word has joined them. */
  write(bytes: Uint8Array, offset: number): boolean {
    const flags = this.#flags;
    let hasMore = false;
    for (let at = 0, word = offset / 4; at < bytes.length; at += 4, word++) {
      const flag = bytes[at] | bytes[at + 1] | bytes[at + 2] | bytes[at + 3] ? 1 : 0;
      if (flag > flags[word]) hasMore = true;
      flags[word] = flag;
    }
    return hasMore;
  }

  /** Follows a write by the GPU. */
  forget(offset: number, size: number): void {
    this.#flags.fill(0, offset / 4, (offset + size) / 4);
  }

  resize(size: number): void {
    const old = this.#flags;
    this.#flags = new Uint8Array(size / 4);
    this.#flags.set(old.subarray(0, size / 4));
  }
}
