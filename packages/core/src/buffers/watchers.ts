/** Something derived from a buffer's contents. */
export interface Watcher<Watched> {
  onWrite(buffer: Watched, start: number, end: number): void;
}

interface Part<Watched> {
  readonly watcher: Watcher<Watched>;
  readonly start: number;
}

/** The watchers of one buffer. A write finds those of small parts by a search, since there may be thousands. */
export class Watchers<Watched> {
  length = 0;
  readonly #ofAll: Watcher<Watched>[] = [];
  /** In order of their starts. */
  readonly #parts: Part<Watched>[] = [];
  #longestPart = 0;

  add(watcher: Watcher<Watched>, start = 0, end = Infinity): void {
    this.length++;
    if (end === Infinity) this.#ofAll.push(watcher);
    else {
      this.#parts.splice(this.#firstFrom(start + 1), 0, { watcher, start });
      this.#longestPart = Math.max(this.#longestPart, end - start);
    }
  }

  /** Takes the arguments that `add` was given. */
  delete(watcher: Watcher<Watched>, start = 0, end = Infinity): void {
    this.length--;
    if (end === Infinity) this.#ofAll.splice(this.#ofAll.indexOf(watcher), 1);
    else {
      let at = this.#firstFrom(start);
      while (this.#parts[at].watcher !== watcher) at++;
      this.#parts.splice(at, 1);
    }
  }

  /** It may also tell some whose part is only near the write. */
  notify(buffer: Watched, start: number, end: number): void {
    const parts = this.#parts;
    for (let at = 0; at < this.#ofAll.length; at++) this.#ofAll[at].onWrite(buffer, start, end);
    for (let at = this.#firstFrom(start - this.#longestPart); at < parts.length && parts[at].start < end; at++) {
      parts[at].watcher.onWrite(buffer, start, end);
    }
  }

  #firstFrom(start: number): number {
    let low = 0;
    for (let high = this.#parts.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (this.#parts[middle].start < start) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
