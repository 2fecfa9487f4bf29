import { checkPlan } from '../arrays/shared-plan.ts';
import { checkTopology } from '../arrays/topologies.ts';
import { createInnerBuffer } from '../buffers/buffer.ts';
import { UniformBufferImpl } from '../buffers/uniform-buffer.ts';
import { checkFlag, checkObject, checkOneOf, checkType } from '../checks.ts';
import type { BatchState } from '../draw/commands.ts';
import type { Pipeline } from '../draw/types.ts';
import { fail } from '../errors.ts';
import type { CompiledPlan } from '../plan/compiled.ts';
import type { BufferState, Driver, Native, Natives } from '../resource/driver.ts';
import { alive, ResourceImpl } from '../resource/resource.ts';
import type { FlatVertex } from '../shader/flat.ts';
import { checkBlock, type UniformBlock, type UniformMembers, type UniformValues } from '../shader/uniform-block.ts';
import type { GuestImpl, GuestNatives } from './guest.ts';
import { HostPipelineImpl } from './host-pipeline.ts';
import type { Painter, PainterPipelineOptions } from './painter-types.ts';

/** A pipeline's options, checked and with their defaults. */
export type PaintState = Required<Omit<PainterPipelineOptions, 'plan' | 'wgsl' | 'glsl'>>;

/** What a backend makes of a pipeline's options. */
export interface Painted {
  /** What its guest draws with, as if it had been adopted. */
  readonly borrowed: unknown;
  /** What its guest calls in place of the host's `bindResources`. */
  readonly painting: unknown;
  readonly native?: Native;
  /** Set where indices must be rewritten for flat varyings to get the first vertex. */
  readonly flatVertex?: FlatVertex;
}

const STATE_KEYS = ['topology', 'cullMode', 'frontFace', 'depthCompare', 'depthWrite', 'blend', 'label'];
const COMPARES = ['never', 'less', 'equal', 'less-equal', 'greater', 'not-equal', 'greater-equal', 'always'] as const;

function checkState(options: PainterPipelineOptions): PaintState {
  const { cullMode = 'none', frontFace = 'ccw', depthCompare = 'less', depthWrite = true } = options;
  const { blend = 'none', label = 'pipeline' } = options;
  return {
    topology: checkTopology(options.topology),
    cullMode: checkOneOf('cullMode', cullMode, ['none', 'front', 'back']),
    frontFace: checkOneOf('frontFace', frontFace, ['ccw', 'cw']),
    depthCompare: checkOneOf('depthCompare', depthCompare, COMPARES),
    depthWrite: checkFlag('depthWrite', depthWrite),
    blend: checkOneOf('blend', blend, ['none', 'alpha', 'premultiplied', 'additive']),
    label: checkType('label', label, 'string'),
  };
}

export function checkShaderText(place: string, text: unknown): string {
  return typeof text === 'string' ? text : fail('invalid-argument', place, 'give the shader for this backend as text.');
}

class PaintedPipeline extends HostPipelineImpl<unknown, unknown> {
  readonly painting: unknown;
  readonly #painter: ResourceImpl;
  readonly #flatVertex: FlatVertex | undefined;

  constructor(painter: ResourceImpl, plan: CompiledPlan, { topology, label }: PaintState, made: Painted) {
    super(painter.device, plan, topology, (borrowed) => ({ borrowed }), made.borrowed, label);
    this.painting = made.painting;
    this.native = made.native;
    this.#painter = painter;
    this.#flatVertex = made.flatVertex;
    this.use([...this.used, painter]);
  }

  override get takesUniformOffset(): boolean {
    return false;
  }

  override get flatVertex(): FlatVertex | undefined {
    return this.#flatVertex;
  }

  override checkBatch(_batch: BatchState): undefined {
    alive(this.#painter);
  }
}

/**
 * The part of a painter that both backends share. WebGPU would show new values in draws that the host has yet to submit,
 * so a write that follows a draw of the same frame goes to another copy of the block.
 */
export abstract class PainterImpl<N extends Natives, D extends Driver>
  extends ResourceImpl<GuestImpl<GuestNatives, D>>
  implements Painter
{
  protected readonly block: UniformBlock;
  readonly #copies: UniformBufferImpl[] = [];
  /** The copy with the latest values. */
  #current = 0;
  #isDrawn = false;
  #frameNumber = -1;

  constructor(guest: GuestImpl<GuestNatives, D>, block: UniformBlock) {
    // First, so that a refusal leaves nothing behind.
    const checked = checkBlock('block', block);
    super(guest, 'painter');
    this.block = checked;
    this.#addCopy();
  }

  protected abstract build(plan: N['plan'], state: PaintState, options: PainterPipelineOptions): Promise<Painted>;

  async createPipelineAsync(options: PainterPipelineOptions): Promise<Pipeline> {
    checkObject('options', options, ['plan', 'wgsl', 'glsl', ...STATE_KEYS]);
    const plan = checkPlan(alive(this).device, options.plan);
    const state = checkState(options);
    const made = await this.build(plan, state, options);
    if (this.destroyed) made.native?.free();
    return new PaintedPipeline(alive(this), plan, state, made);
  }

  set(values: UniformValues<UniformMembers>): void {
    alive(this).#followFrame();
    if (this.#isDrawn) this.#moveTo(this.#current + 1);
    this.#copies[this.#current].set(values);
  }

  /** The uploaded copy of the block, for a draw. */
  protected drawnCopy(): BufferState<N> {
    this.#followFrame();
    this.#isDrawn = true;
    const { buffer } = this.#copies[this.#current];
    if (buffer.queued) buffer.flush();
    // It was made by this guest and its driver.
    return buffer as BufferState as BufferState<N>;
  }

  /** Each frame starts at the first copy, so that bundles find the same ones again. */
  #followFrame(): void {
    if (this.#frameNumber === this.device.frameNumber) return;
    this.#frameNumber = this.device.frameNumber;
    this.#moveTo(0);
  }

  #moveTo(index: number): void {
    const copies = this.#copies;
    if (index === copies.length) this.#addCopy();
    if (index !== this.#current) copies[index].buffer.store(copies[this.#current].buffer.bytes, 0);
    this.#current = index;
    this.#isDrawn = false;
  }

  #addCopy(): void {
    const buffer = createInnerBuffer(this, 'uniform', 'dynamic');
    buffer.resize(this.block.size);
    this.#copies.push(new UniformBufferImpl(buffer, this.block, this.block.size));
    this.use([...this.used, buffer]);
  }
}
