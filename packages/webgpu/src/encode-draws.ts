import {
  BASE_INSTANCE,
  BASE_VERTEX,
  type Batch,
  batchIndexOf,
  COUNT,
  DIRECT,
  type DrawListImpl,
  EMPTY,
  FIRST,
  INDIRECT,
  INSTANCES,
  type Native,
  type PipelineImpl,
  REWRITTEN,
  ROW,
  rewrittenOf,
  roundUp,
  type VertexArrayImpl,
} from '@vertexkit/core/backend';
import { handleOf } from './buffer.ts';
import type { WebGPUPlan } from './compile.ts';
import { COPY_DST, UNIFORM } from './flags.ts';

/** Where draws are encoded: the pass, or a bundle that will replay in it. */
export type Encoder = GPURenderPassEncoder | GPURenderBundleEncoder;

/** How the guest and the renderer differ. */
export interface Binder {
  /** Nothing leaves the pipeline's draws out. */
  pipelineFor(pipeline: PipelineImpl, stripIndexFormat: GPUIndexFormat | undefined): GPURenderPipeline | undefined;
  bindResources(encoder: Encoder, batch: Batch): void;
}

/** What pulling needs for one state of a vertex array. */
interface PullState extends Native {
  readonly madeAt: number;
  readonly entries: GPUBindGroupEntry[];
  /** A group from a pipeline's automatic layout fits no other pipeline. */
  readonly groups: WeakMap<GPURenderPipeline, GPUBindGroup>;
}

function pullGroupFor(
  gpu: GPUDevice,
  array: VertexArrayImpl,
  pipeline: GPURenderPipeline,
  index: number,
): GPUBindGroup {
  const { label, device, changedAt } = array;
  let state = array.native as PullState | undefined;
  if (state?.madeAt !== changedAt) {
    device.retire(state);
    const sources = array.plan.pulled.map((name) => array.sources[name]);
    const offsets = gpu.createBuffer({ label, size: roundUp(sources.length * 4, 16), usage: UNIFORM | COPY_DST });
    gpu.queue.writeBuffer(
      offsets,
      0,
      Uint32Array.from(sources, ({ offset }) => offset),
    );
    const buffers = [...sources.map(({ buffer }) => handleOf(buffer)), offsets];
    const entries = buffers.map((buffer, binding) => ({ binding, resource: { buffer } }));
    state = { madeAt: changedAt, entries, groups: new WeakMap(), free: () => offsets.destroy() };
    array.native = state;
  }
  const { groups, entries } = state;
  if (!groups.has(pipeline))
    groups.set(pipeline, gpu.createBindGroup({ label, layout: pipeline.getBindGroupLayout(index), entries }));
  return groups.get(pipeline)!;
}

/** Encodes rows of a list, and sets only the state that differs from the draw before. */
export class DrawEncoder {
  readonly #gpu: GPUDevice;
  readonly #binder: Binder;
  #calls = 0;
  #pipeline: GPURenderPipeline | undefined;
  #resources: object | undefined;
  #uniformOffset = 0;
  #pullGroup: GPUBindGroup | undefined;
  /** The buffer and offset in each slot. The indices come last. */
  readonly #buffers: (GPUBuffer | undefined)[] = Array.from({ length: 33 });
  readonly #offsets = new Float64Array(33);
  #indexFormat: GPUIndexFormat | undefined;

  constructor(gpu: GPUDevice, binder: Binder) {
    this.#gpu = gpu;
    this.#binder = binder;
  }

  encode(encoder: Encoder, list: DrawListImpl, from: number, to: number, constants: GPUBuffer | undefined): void {
    const { commands } = list;
    const { rows, batches, starts, batchCount } = commands;
    this.#pipeline = this.#pullGroup = undefined;
    this.#buffers.fill(undefined);
    this.#calls = 0;
    for (let index = batchIndexOf(commands, from); index < batchCount && starts[index] < to; index++) {
      this.#encodeBatch(
        encoder,
        batches[index],
        rows,
        Math.max(starts[index], from) * ROW,
        Math.min(starts[index + 1], to) * ROW,
        constants,
      );
    }
    list.device.tally.apiCalls += this.#calls;
  }

  #encodeBatch(
    encoder: Encoder,
    batch: Batch,
    rows: Int32Array,
    at: number,
    end: number,
    constants: GPUBuffer | undefined,
  ): void {
    while (at < end) {
      const mode = rows[at];
      const start = at;
      if (mode <= EMPTY) {
        at += ROW;
        continue;
      }
      if (!this.#bind(encoder, batch, mode, rows[at + BASE_INSTANCE], constants)) return;
      if (mode === DIRECT) {
        for (; at < end && rows[at] === mode; at += ROW) {
          encoder.draw(rows[at + COUNT], rows[at + INSTANCES], rows[at + FIRST], rows[at + BASE_INSTANCE]);
        }
      } else if (mode < INDIRECT) at = drawIndexed(encoder, rows, at, end, mode);
      else {
        if (mode === INDIRECT) encoder.drawIndirect(handleOf(batch.args!), rows[at + FIRST]);
        else encoder.drawIndexedIndirect(handleOf(batch.args!), rows[at + FIRST]);
        at += ROW;
      }
      this.#calls += (at - start) / ROW;
    }
  }

  #bind(
    encoder: Encoder,
    batch: Batch,
    mode: number,
    firstInstance: number,
    constants: GPUBuffer | undefined,
  ): boolean {
    const { array, resources, uniformOffset } = batch;
    const { slots, bindGroup } = array.plan as WebGPUPlan;
    const indexed = mode !== DIRECT && mode !== INDIRECT;
    const format = indexed ? (mode === REWRITTEN ? 'uint32' : (array.indices!.format as GPUIndexFormat)) : undefined;
    const { topology } = batch.pipeline;
    const pipeline = this.#binder.pipelineFor(
      batch.pipeline,
      topology === 'triangle-strip' || topology === 'line-strip' ? format : undefined,
    );
    if (!pipeline) return false;

    if (pipeline !== this.#pipeline || resources !== this.#resources || uniformOffset !== this.#uniformOffset) {
      if (pipeline !== this.#pipeline) {
        encoder.setPipeline(pipeline);
        this.#calls++;
      }
      this.#pipeline = pipeline;
      this.#resources = resources;
      this.#uniformOffset = uniformOffset;
      this.#binder.bindResources(encoder, batch);
    }
    const pullGroup = bindGroup && pullGroupFor(this.#gpu, array, pipeline, bindGroup.index);
    if (pullGroup && pullGroup !== this.#pullGroup) {
      encoder.setBindGroup(bindGroup.index, pullGroup);
      this.#calls++;
    }
    this.#pullGroup = pullGroup;
    for (let slot = 0; slot < slots.length; slot++) {
      const source = array.slots[slot];
      const { repeat, stride } = slots[slot];
      const buffer = source ? handleOf(source.buffer) : constants!;
      const offset = source ? source.offset + firstInstance * (repeat - 1) * stride : batch.constantsAt * 4;
      if (this.#differs(slot, buffer, offset)) encoder.setVertexBuffer(slot, buffer, offset);
    }
    if (format) {
      const buffer = handleOf(mode === REWRITTEN ? rewrittenOf(batch) : array.indices!.buffer);
      const offset = mode === REWRITTEN ? 0 : array.indices!.offset;
      if (format !== this.#indexFormat) this.#buffers[32] = undefined;
      this.#indexFormat = format;
      if (this.#differs(32, buffer, offset)) encoder.setIndexBuffer(buffer, format, offset);
    }
    return true;
  }

  /** Notes what a slot is about to hold, and says whether that takes a call. */
  #differs(slot: number, buffer: GPUBuffer, offset: number): boolean {
    if (this.#buffers[slot] === buffer && this.#offsets[slot] === offset) return false;
    this.#buffers[slot] = buffer;
    this.#offsets[slot] = offset;
    this.#calls++;
    return true;
  }
}

/** The innermost loop, apart so that it is optimised alone. It returns where it stopped. */
function drawIndexed(encoder: Encoder, rows: Int32Array, at: number, end: number, mode: number): number {
  for (; at < end && rows[at] === mode; at += ROW) {
    encoder.drawIndexed(
      rows[at + COUNT],
      rows[at + INSTANCES],
      rows[at + FIRST],
      rows[at + BASE_VERTEX],
      rows[at + BASE_INSTANCE],
    );
  }
  return at;
}
