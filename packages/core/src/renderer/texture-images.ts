import { Coverage } from '../resource/coverage.ts';
import { coversLayer, type Region, sideAt, type TextureShape } from './texture-shape.ts';

/** The writer of an image that no pass has drawn. */
const CPU = {};

/** No texture has as many levels. */
const LEVELS = 32;

const keyOf = (layer: number, level: number): number => layer * LEVELS + level;

/** For each layer and level of a texture, what filled it last, and what it still lacks after a loss. */
export class TextureImages {
  /** A pass is known by its target's token. The user of a native handle is not known. */
  readonly #writers = new Map<number, object | undefined>();
  /** The texels that have been written, in an image that has never been filled whole. */
  readonly #partlyWritten = new Map<number, Coverage>();
  /** With the texels that it lacks, unless that is all of them. */
  readonly #lost = new Map<number, Coverage | undefined>();

  writerOf(layer: number, level: number): object | undefined {
    return this.#writers.get(keyOf(layer, level));
  }

  /** Follows a write of a whole image. */
  fill(layer: number, level: number, writer: object | undefined): void {
    this.#writers.set(keyOf(layer, level), writer);
    if (this.#partlyWritten.size) this.#partlyWritten.delete(keyOf(layer, level));
    if (this.#lost.size) this.#lost.delete(keyOf(layer, level));
  }

  write(shape: TextureShape, region: Region): void {
    const { x, y, width, height, layer, level } = region;
    if (coversLayer(shape, region)) return this.fill(layer, level, CPU);
    const key = keyOf(layer, level);
    const stride = sideAt(shape.width, level);
    if (!this.#writers.has(key)) this.#partlyWritten.set(key, new Coverage());
    this.#writers.set(key, CPU);
    const written = this.#partlyWritten.get(key);
    for (let row = y; written && row < y + height; row++) written.add(row * stride + x, row * stride + x + width);
    if (!this.#lost.has(key)) return;
    let missing = this.#lost.get(key);
    if (!missing) {
      this.#lost.set(key, (missing = new Coverage()));
      missing.set(0, stride * sideAt(shape.height, level), true);
    }
    for (let row = y; row < y + height; row++) missing.set(row * stride + x, row * stride + x + width, false);
    if (missing.isEmpty) this.#lost.delete(key);
  }

  /** A layer or a level that is left out stands for any. */
  isLost(layer?: number, level?: number): boolean {
    if (!this.#lost.size) return false;
    for (const key of this.#lost.keys()) {
      if (key === keyOf(layer ?? Math.floor(key / LEVELS), level ?? key % LEVELS)) return true;
    }
    return false;
  }

  loseAll(): void {
    const lost = this.#lost;
    for (const key of this.#writers.keys()) {
      const written = this.#partlyWritten.get(key);
      if (written && lost.has(key)) lost.get(key)?.addAll(written);
      else lost.set(key, written);
    }
    this.#writers.clear();
    this.#partlyWritten.clear();
  }

  forgetLoss(): void {
    this.#lost.clear();
  }

  clear(): void {
    this.#writers.clear();
    this.#partlyWritten.clear();
    this.#lost.clear();
  }
}
