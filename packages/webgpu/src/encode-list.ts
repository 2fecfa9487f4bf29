import type { Pipeline } from '@vertexkit/core';
import {
  batchIndexOf,
  CHUNK_BITS,
  type Commands,
  compareScissors,
  compareStates,
  DEFAULT_STATE,
  type DynamicState,
  type ListState,
  PASS_REFERENCE,
  Rectangle,
  type Tally,
} from '@vertexkit/core/backend';
import { BoundLog, type BundleFormat, ChunkBundles, type Run, type Variant } from './bundle-cache.ts';
import type { WebGPUDriver } from './driver.ts';
import { type Binder, DrawEncoder, followPulled } from './encode-draws.ts';
import { COPY_DST, VERTEX } from './flags.ts';
import { NativeList } from './native-list.ts';
import type { WebGPUList } from './natives.ts';
import { createStencilPrimer } from './stencil-primer.ts';

/** Where a list is drawn. Its owner fills it in for each pass. */
export class Destination {
  pass!: GPURenderPassEncoder;
  /** Without it, nothing is bundled. */
  format: BundleFormat | undefined;
  /** The scissor that the pass has, before and after the list. */
  readonly area = new Rectangle();
  /** The same for the stencil reference. */
  stencilReference = 0;
}

/** Whether encoding the list will write to the buffer of its constant inputs. */
export const writesConstants = ({ constants, constantsVersion, native }: WebGPUList): boolean =>
  constants.length > 0 && native?.constantsVersion !== constantsVersion;

/** Encodes prepared lists into passes, directly or from bundles. */
export class ListEncoder<P extends Pipeline> {
  readonly #driver: WebGPUDriver;
  readonly #gpu: GPUDevice;
  readonly #tally: Tally;
  readonly #binder: Binder<P>;
  readonly #draws: DrawEncoder<P>;
  /** By the key of a format. */
  readonly #primers = new Map<string, GPURenderPipeline | null>();
  #state = DEFAULT_STATE;
  // These are reused, so that a replay allocates nothing.
  readonly #scissor = new Rectangle();
  readonly #log = new BoundLog();
  readonly #variants: Variant[] = [];
  readonly #bundles: GPURenderBundle[] = [];

  constructor(driver: WebGPUDriver, binder: Binder<P>) {
    this.#driver = driver;
    this.#gpu = driver.gpu;
    this.#tally = driver.tally;
    this.#binder = binder;
    this.#draws = new DrawEncoder(driver, binder);
  }

  /** If most of the list was drawn before in this format and with these bind groups, it replays bundles. */
  encode(list: WebGPUList<P>, to: Destination): void {
    const native = this.#uploadConstants(list);
    if (this.#driver.mirrorsGpuWrites) followPulled(list);
    try {
      if (to.format && native.follow(list) && this.#findVariants(list, native, to.format))
        this.#replay(list, native, to);
      else this.#encodeDirectly(list, to);
    } finally {
      if (list.hasDynamicState) this.#setState(to, DEFAULT_STATE);
      this.#draws.forgetState();
    }
  }

  #encodeDirectly(list: WebGPUList<P>, to: Destination): void {
    const { commands } = list;
    if (!list.hasDynamicState) return this.#draws.encode(to.pass, list, 0, commands.length);
    for (let row = 0; row < commands.length; ) {
      const end = endOfRun(list, row, commands.length);
      this.#setState(to, stateAt(commands, row));
      this.#draws.encode(to.pass, list, row, end);
      row = end;
    }
  }

  /** Fills `#variants`, and returns whether most were known. */
  #findVariants(list: WebGPUList<P>, { chunks }: NativeList, format: BundleFormat): boolean {
    const log = this.#log;
    let known = 0;
    for (let index = 0; index < chunks.length; index++) {
      const chunk = (chunks[index] ??= new ChunkBundles());
      log.length = 0;
      log.add(format.key);
      this.#binder.logBound(log, list, index, chunk);
      const variant = chunk.find(log);
      if (variant) known++;
      this.#variants[index] = variant ?? chunk.add(log);
    }
    return known * 2 > chunks.length;
  }

  #replay(list: WebGPUList<P>, { chunks }: NativeList, to: Destination): void {
    let waiting = 0;
    for (let chunk = 0; chunk < chunks.length; chunk++) {
      const runs = (this.#variants[chunk].runs ??= this.#record(list, chunk, to.format!));
      for (let index = 0; index < runs.length; index++) {
        const { state, bundle } = runs[index];
        if (compareStates(state, this.#state)) {
          this.#execute(to, waiting);
          waiting = 0;
          this.#setState(to, state);
        }
        this.#bundles[waiting++] = bundle;
      }
    }
    this.#execute(to, waiting);
  }

  #execute({ pass, format }: Destination, count: number): void {
    if (!count) return;
    const { key } = format!;
    if (!this.#primers.has(key)) this.#primers.set(key, createStencilPrimer(this.#gpu, format!));
    const primer = this.#primers.get(key);
    if (primer) {
      pass.setPipeline(primer);
      this.#tally.apiCalls++;
    }
    this.#bundles.length = count;
    pass.executeBundles(this.#bundles);
    this.#tally.apiCalls++;
  }

  #record(list: WebGPUList<P>, chunk: number, { descriptor }: BundleFormat): Run[] {
    const runs: Run[] = [];
    this.#binder.startBundles?.(this.#variants[chunk].bound);
    const last = Math.min((chunk + 1) << CHUNK_BITS, list.commands.length);
    for (let row = chunk << CHUNK_BITS; row < last; ) {
      const end = endOfRun(list, row, last);
      const encoder = this.#gpu.createRenderBundleEncoder(descriptor);
      this.#draws.forgetState();
      this.#draws.encode(encoder, list, row, end);
      runs.push({ state: stateAt(list.commands, row), bundle: encoder.finish({ label: list.label }) });
      row = end;
    }
    return runs;
  }

  #setState({ pass, area, stencilReference }: Destination, state: DynamicState): void {
    const before = this.#state;
    if (state === before) return;
    this.#state = state;
    if (compareScissors(state, before)) {
      const { x, y, width, height } = this.#scissor.setOverlap(state.scissor, area);
      pass.setScissorRect(x, y, width, height);
      this.#tally.apiCalls++;
    }
    if (state.stencilReference !== before.stencilReference) {
      pass.setStencilReference(state.stencilReference === PASS_REFERENCE ? stencilReference : state.stencilReference);
      this.#tally.apiCalls++;
    }
  }

  #uploadConstants(list: WebGPUList<P>): NativeList {
    const { device, constants, constantsVersion, label } = list;
    let native = (list.native ??= new NativeList());
    if (writesConstants(list)) {
      const size = constants.words.byteLength;
      // A write would also reach the draws that wait in the open pass.
      if (native.drawnIn === device.submission || native.constants?.size !== size) {
        device.retire(native);
        native = new NativeList(this.#gpu.createBuffer({ label, size, usage: VERTEX | COPY_DST }));
        list.native = native;
      }
      this.#gpu.queue.writeBuffer(native.constants!, 0, constants.words, 0, constants.length);
      native.constantsVersion = constantsVersion;
      this.#tally.apiCalls++;
      this.#tally.bytesUploaded += constants.length * 4;
    }
    native.drawnIn = device.submission;
    return native;
  }
}

function someState({ hasDynamicState, commands }: ListState, fits: (state: DynamicState) => boolean): boolean {
  for (let index = 0; hasDynamicState && index < commands.batchCount; index++) {
    if (fits(commands.batches[index].dynamicState)) return true;
  }
  return false;
}

const setsScissor = (state: DynamicState) => compareScissors(state, DEFAULT_STATE) !== 0;
const setsReference = (state: DynamicState) => state.stencilReference !== PASS_REFERENCE;

export const hasScissors = (list: ListState): boolean => someState(list, setsScissor);
export const hasStencilReferences = (list: ListState): boolean => someState(list, setsReference);

const stateAt = (commands: Commands, row: number): DynamicState =>
  commands.batches[batchIndexOf(commands, row)].dynamicState;

/** The first row after `row` that has another dynamic state, or `last`. */
function endOfRun({ commands, hasDynamicState }: ListState, row: number, last: number): number {
  if (!hasDynamicState) return last;
  const { batches, starts } = commands;
  let index = batchIndexOf(commands, row);
  const { dynamicState } = batches[index++];
  while (starts[index] < last && !compareStates(batches[index].dynamicState, dynamicState)) index++;
  return Math.min(starts[index], last);
}
