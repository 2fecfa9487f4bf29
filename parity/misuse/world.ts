// One run: its dice, its resources, and the comparison of each call with the model.
import type { VertexKitError } from '@vertexkit/core';
import { SIDE } from '../guest/engine.ts';
import {
  Faults,
  MAX_INT,
  type ModelArray,
  type ModelBuffer,
  type ModelList,
  type ModelMesh,
  type ModelPipeline,
  type Twin,
} from './model.ts';
import type { Rig } from './rigs.ts';
import { type Variant, VARIANTS } from './variants.ts';

const BAD_NUMBERS = [Number.NaN, -1, -4, 0.5, 1.5, MAX_INT, 2 ** 31, 2 ** 32, 2 ** 53, Infinity, -Infinity];

export const OK = 'ok';

export class World {
  readonly buffers: ModelBuffer[] = [];
  readonly arrays: ModelArray[] = [];
  readonly meshes: ModelMesh[] = [];
  readonly pipelines: ModelPipeline[] = [];
  readonly lists: ModelList[] = [];
  readonly swaps = new Map<ModelPipeline, ModelPipeline | null>();
  /** Each call with its outcome. */
  readonly trace: string[] = [];
  /** A run keeps to two plans, so that most of its draws fit their pipelines. */
  readonly variants: readonly Variant[];
  /** The pixels that the frame should have so far, or nothing if it has read unknown bytes. */
  expected: Uint8ClampedArray | undefined = new Uint8ClampedArray(SIDE * SIDE * 4);
  #state: number;

  constructor(
    readonly rig: Rig,
    seed: number,
  ) {
    this.#state = Math.imul(seed + 1, 0x9e3779b1);
    this.variants = [VARIANTS[seed % VARIANTS.length], this.pick(VARIANTS)];
  }

  /** A whole number below `end`, from a linear congruential generator. */
  below(end: number): number {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.#state / 2 ** 32) * end);
  }

  oneIn(times: number): boolean {
    return this.below(times) === 0;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)];
  }

  /** One of the last few that are alive, or now and then any at all. */
  some<T extends Twin<unknown>>(things: readonly T[]): T | undefined {
    return this.pick(this.oneIn(15) ? things : things.filter(({ destroyed }) => !destroyed).slice(-4));
  }

  /** Mostly `good`. */
  number(good: number): number {
    return this.oneIn(30) ? this.pick(BAD_NUMBERS) : good;
  }

  /** Indices are mostly small at any width, and sometimes the largest value. */
  bytes(length: number, kind = 'vertex'): Uint8Array<ArrayBuffer> {
    const bytes = new Uint8Array(length);
    for (let at = 0; at < length; at++) {
      if (kind === 'vertex') bytes[at] = this.below(256);
      else if (at % 4 === 0 && this.oneIn(8)) bytes.fill(255, at, at + 4);
      else if (at % 4 === 0) bytes[at] = 1 + this.below(5);
    }
    return bytes;
  }

  /** Gives `bytes` in the middle of a larger array, which is sometimes detached. */
  wrap(bytes: Uint8Array, faults: Faults): Uint8Array {
    const padded = Uint8Array.from({ length: bytes.length + 3 }, (_, at) => bytes[at - 1] ?? 99);
    const view = padded.subarray(1, 1 + bytes.length);
    if (!faults.need(!this.oneIn(30), 'invalid-argument'))
      structuredClone(padded.buffer, { transfer: [padded.buffer] });
    return view;
  }

  /** Makes a call. It must be refused for one of `faults`, or not at all. Returns whether it went through. */
  call(text: string, faults: Faults, action: () => unknown): boolean {
    let outcome = OK;
    try {
      action();
    } catch (error) {
      outcome = (error as VertexKitError).code ?? (error as Error).stack;
    }
    this.trace.push(`${text} -> ${outcome}`);
    const allowed: string[] = faults.codes.size ? [...faults.codes] : [OK];
    if (!allowed.includes(outcome)) throw new Error(`The model expected ${allowed.join(' or ')}.`);
    return outcome === OK;
  }

  /** A call that makes a resource, which joins `things` with the fields of `twin`. */
  create<T extends Twin<unknown>>(
    things: T[],
    text: string,
    faults: Faults,
    make: () => T['real'],
    twin: () => Omit<T, keyof Twin<unknown>>,
  ): T | undefined {
    const name = `#${this.trace.length}`;
    let real: T['real'] | undefined;
    if (!this.call(`${name} = ${text}`, faults, () => (real = make()))) return undefined;
    things.push({ ...twin(), name, real, destroyed: false } as T);
    return things.at(-1);
  }

  destroy(thing: Twin<{ destroy(): void }> | undefined): void {
    if (!thing) return;
    this.call(`${thing.name}.destroy()`, new Faults(), () => thing.real.destroy());
    thing.destroyed = true;
    for (const mesh of this.meshes) if (mesh.pool === thing || mesh.whole?.destroyed) mesh.destroyed = true;
  }
}

/** Something that a user might do, and how often. */
export type Step = readonly [weight: number, run: (world: World) => void];
