import type { Pipeline } from '@vertexkit/core';
import {
  batchIndexOf,
  type DeviceState,
  DIRECT,
  EMPTY,
  type FeedState,
  INDEXED,
  INDEXED_INDIRECT,
  INDIRECT,
  isVisible,
  REWRITTEN,
  type RowsState,
  type Tally,
} from '@vertexkit/core/backend';
import type { BoundLog, ChunkBundles } from './bundle-cache.ts';
import { followGpuWrites, type WebGPUDriver } from './driver.ts';
import { NativeFeed } from './native-feed.ts';
import type { WebGPUBatch, WebGPUList, WebGPUNatives } from './natives.ts';
import { isStrip } from './primitive.ts';
import { PullGroups } from './pull-groups.ts';

/** Where draws are encoded: the pass, or a bundle that will replay in it. */
export type Encoder = GPURenderPassEncoder | GPURenderBundleEncoder;

/** How the guest and the renderer differ. */
export interface Binder<P> {
  /** Nothing leaves the pipeline's draws out. */
  pipelineFor(
    pipeline: P,
    stripIndexFormat: GPUIndexFormat | undefined,
    batch: WebGPUBatch<P>,
  ): GPURenderPipeline | undefined;
  /** Whether `pipelineFor` may give another pipeline for other resources. */
  followsResources?(pipeline: P): boolean;
  bindResources(encoder: Encoder, batch: WebGPUBatch<P>): void;
  /** Logs what decides, besides the list itself, which groups `bindResources` would bind for a chunk now. */
  logBound(log: BoundLog, list: WebGPUList<P>, index: number, chunk: ChunkBundles): void;
  /** Comes before a chunk's bundles are recorded, with what was logged for it. */
  startBundles?(logged: readonly unknown[]): void;
}

function pullFrom(driver: WebGPUDriver, device: DeviceState, feed: FeedState<WebGPUNatives>): PullGroups {
  const data = feed.pulled.map(({ buffer }) => driver.readable(buffer, device));
  const offsets = Uint32Array.from(feed.pulled, ({ offset }) => offset);
  return new PullGroups(driver.gpu, feed.label, data, offsets, feed.changedAt);
}

/** Brings the data textures that a list pulls from up to date. It is apart from binding, which a replay leaves out. */
export function followPulled({ commands, device }: WebGPUList): void {
  for (let index = 0; index < commands.batchCount; index++) {
    if (!isVisible(commands, index)) continue;
    const { pulled } = commands.batches[index].feed;
    for (let at = 0; at < pulled.length; at++) followGpuWrites(pulled[at].buffer, device.writeEpoch);
  }
}

/** Encodes rows of a list, and sets only the state that differs from the draw before. */
export class DrawEncoder<P extends Pipeline> {
  readonly #driver: WebGPUDriver;
  readonly #tally: Tally;
  readonly #binder: Binder<P>;
  #pipeline: GPURenderPipeline | undefined;
  /** Two of these may share one native pipeline, and still want other resources. */
  #boundFor: P | undefined;
  #drawsStrips = false;
  #strip: GPUIndexFormat | undefined;
  #resources: object | undefined;
  #uniformOffset = 0;
  #pullGroup: GPUBindGroup | undefined;
  /** The buffer and offset in each slot, of which the first `#slotCount` have been set in this encoder. */
  readonly #buffers: (GPUBuffer | undefined)[] = [];
  readonly #offsets: number[] = [];
  #slotCount = 0;
  #indices: GPUBuffer | undefined;
  #indexOffset = 0;
  #indexSize: number | undefined;
  #indexFormat: GPUIndexFormat | undefined;

  constructor(driver: WebGPUDriver, binder: Binder<P>) {
    this.#driver = driver;
    this.#tally = driver.tally;
    this.#binder = binder;
  }

  /** Comes before each bundle and after each list. So a list assumes nothing, and what it drew can be collected. */
  forgetState(): void {
    this.#pipeline = this.#boundFor = this.#resources = this.#pullGroup = this.#indices = undefined;
    for (let slot = 0; slot < this.#slotCount; slot++) this.#buffers[slot] = undefined;
    this.#slotCount = 0;
  }

  encode(encoder: Encoder, list: WebGPUList<P>, from: number, to: number): void {
    const { commands } = list;
    const { batches, starts, batchCount } = commands;
    for (let index = batchIndexOf(commands, from); index < batchCount && starts[index] < to; index++) {
      this.#encodeRows(encoder, list, batches[index], Math.max(starts[index], from), Math.min(starts[index + 1], to));
      const isOneDraw = starts[index + 1] - starts[index] === 1;
      if (isOneDraw && this.#hasPlainIndices()) index = this.#encodeOtherArrays(encoder, commands, index, to);
    }
  }

  #hasPlainIndices(): boolean {
    return this.#indices !== undefined && this.#indexSize === undefined && !this.#indexOffset && !this.#drawsStrips;
  }

  /**
   * Goes on after the batch at `last` while each is one indexed draw that differs only in its vertex array, and returns
   * the last that it took. It takes a fifth off a frame with a vertex array for each mesh.
   */
  #encodeOtherArrays(encoder: Encoder, commands: WebGPUList<P>['commands'], last: number, to: number): number {
    const { batches, starts, batchCount } = commands;
    const { modes, counts, instanceCounts, indexOffsets, baseVertices, firstInstances } = commands.rows;
    const boundBuffers = this.#buffers;
    const boundOffsets = this.#offsets;
    const format = this.#indexFormat!;
    const shift = format === 'uint16' ? 1 : 2;
    let calls = 0;
    let index = last + 1;
    for (; index < batchCount; index++) {
      const row = starts[index];
      if (row >= to || starts[index + 1] !== row + 1 || modes[row] !== INDEXED) break;
      const { pipeline, resources, uniformOffset, feed } = batches[index];
      if (pipeline !== this.#boundFor || resources !== this.#resources || uniformOffset !== this.#uniformOffset) break;
      const { native } = feed;
      if (!native?.isPlain || native.madeAt !== feed.changedAt || native.indexFormat !== format) break;
      const { buffers, offsets, indices } = native;
      for (let slot = 0; slot < buffers.length; slot++) {
        const buffer = buffers[slot]!;
        const offset = offsets[slot];
        if (boundBuffers[slot] === buffer && boundOffsets[slot] === offset) continue;
        boundBuffers[slot] = buffer;
        boundOffsets[slot] = offset;
        encoder.setVertexBuffer(slot, buffer, offset);
        calls++;
      }
      if (indices !== this.#indices) {
        encoder.setIndexBuffer((this.#indices = indices!), format);
        calls++;
      }
      encoder.drawIndexed(
        counts[row],
        instanceCounts[row],
        indexOffsets[row] >> shift,
        baseVertices[row],
        firstInstances[row],
      );
    }
    this.#tally.apiCalls += calls + index - 1 - last;
    return index - 1;
  }

  #encodeRows(encoder: Encoder, list: WebGPUList<P>, batch: WebGPUBatch<P>, start: number, end: number): void {
    const { rows } = list.commands;
    const { modes } = rows;
    for (let row = start; row < end; ) {
      const mode = modes[row];
      if (mode <= EMPTY) {
        row++;
        continue;
      }
      const known = batch.feed.native;
      const native = known !== undefined && known.madeAt === batch.feed.changedAt ? known : this.#renew(list, batch);
      const isIndexed = mode !== DIRECT && mode !== INDIRECT;
      const format = isIndexed ? (mode === REWRITTEN ? 'uint32' : native.indexFormat) : undefined;
      if (!this.#hasPipelineOf(batch, format) && !this.#bindPipeline(encoder, batch, format)) return;
      if (native.pullGroups) this.#bindPulled(encoder, native.pullGroups, batch.feed.plan.bindGroup!.index);
      // The host may put a group of its own at that index for this pipeline.
      else this.#pullGroup = undefined;
      this.#bindSlots(encoder, list, batch, native, row);
      if (format) this.#bindIndices(encoder, batch, native, mode, format);
      let stop = batch.hasUniformRows ? end : row + 1;
      while (stop < end && (modes[stop] === mode || modes[stop] <= EMPTY)) stop++;
      if (batch.args) this.#tally.apiCalls += drawIndirectRows(encoder, rows, row, stop, batch.args.allocation.handle);
      else if (format) this.#tally.apiCalls += drawIndexedRows(encoder, rows, row, stop, format);
      else this.#tally.apiCalls += drawDirectRows(encoder, rows, row, stop);
      row = stop;
    }
  }

  #renew({ device }: WebGPUList<P>, batch: WebGPUBatch<P>): NativeFeed {
    const { feed } = batch;
    device.retire(feed.native);
    return (feed.native = new NativeFeed(batch, feed.pulled.length ? pullFrom(this.#driver, device, feed) : undefined));
  }

  #hasPipelineOf({ pipeline, resources, uniformOffset }: WebGPUBatch<P>, format: GPUIndexFormat | undefined): boolean {
    if (pipeline !== this.#boundFor || resources !== this.#resources) return false;
    return uniformOffset === this.#uniformOffset && (!this.#drawsStrips || format === this.#strip);
  }

  /** Returns false if the batch's draws are left out. */
  #bindPipeline(encoder: Encoder, batch: WebGPUBatch<P>, format: GPUIndexFormat | undefined): boolean {
    const { resources, uniformOffset } = batch;
    const drawsStrips = isStrip(batch.pipeline.topology);
    const strip = drawsStrips ? format : undefined;
    const isSame = batch.pipeline === this.#boundFor && strip === this.#strip;
    const stays = isSame && !this.#binder.followsResources?.(batch.pipeline);
    const pipeline = stays ? this.#pipeline : this.#binder.pipelineFor(batch.pipeline, strip, batch);
    if (!pipeline) return false;
    if (pipeline !== this.#pipeline) {
      encoder.setPipeline(pipeline);
      this.#tally.apiCalls++;
    }
    this.#drawsStrips = drawsStrips;
    this.#strip = strip;
    this.#pipeline = pipeline;
    this.#boundFor = batch.pipeline;
    this.#resources = resources;
    this.#uniformOffset = uniformOffset;
    this.#binder.bindResources(encoder, batch);
    return true;
  }

  #bindPulled(encoder: Encoder, groups: PullGroups, index: number): void {
    const group = groups.groupFor(this.#pipeline!, index);
    if (group === this.#pullGroup) return;
    this.#pullGroup = group;
    encoder.setBindGroup(index, group);
    this.#tally.apiCalls++;
  }

  #bindSlots(encoder: Encoder, list: WebGPUList<P>, batch: WebGPUBatch<P>, native: NativeFeed, row: number): void {
    const { buffers, offsets } = native;
    const { slotSteps } = batch.feed;
    for (let slot = 0; slot < buffers.length; slot++) {
      const buffer = buffers[slot];
      if (buffer === undefined) this.#bindListSlot(encoder, list, batch, slot);
      else if (slotSteps === undefined) this.#setSlot(encoder, slot, buffer, offsets[slot]);
      else
        this.#setSlot(encoder, slot, buffer, offsets[slot] + list.commands.rows.firstInstances[row] * slotSteps[slot]);
    }
    if (buffers.length > this.#slotCount) this.#slotCount = buffers.length;
  }

  /** The slot of a lookup's elements, or of the constants. */
  #bindListSlot(encoder: Encoder, list: WebGPUList<P>, batch: WebGPUBatch<P>, slot: number): void {
    const elements = batch.feed.plan.slots[slot].source === 'elements' && (batch.elements ?? list.elements);
    if (elements) this.#setSlot(encoder, slot, elements.buffer.allocation.handle, elements.offset);
    else this.#setSlot(encoder, slot, list.native!.constants!, batch.constantsAt * 4);
  }

  #setSlot(encoder: Encoder, slot: number, buffer: GPUBuffer, offset: number): void {
    if (slot < this.#slotCount && this.#buffers[slot] === buffer && this.#offsets[slot] === offset) return;
    this.#buffers[slot] = buffer;
    this.#offsets[slot] = offset;
    encoder.setVertexBuffer(slot, buffer, offset);
    this.#tally.apiCalls++;
  }

  #bindIndices(
    encoder: Encoder,
    batch: WebGPUBatch<P>,
    native: NativeFeed,
    mode: number,
    format: GPUIndexFormat,
  ): void {
    const handle = mode === REWRITTEN ? batch.rewrittenIndices.allocation.handle : native.indices!;
    // Rows count from the start of the buffer, and indirect arguments from the mesh or the vertex array's offset.
    const { mesh } = batch;
    const offset = mesh ? mesh.firstIndex * 4 : mode === INDEXED_INDIRECT ? batch.array.indices!.offset : 0;
    const size = mesh && mesh.indexCount * 4;
    if (
      handle === this.#indices &&
      format === this.#indexFormat &&
      offset === this.#indexOffset &&
      size === this.#indexSize
    )
      return;
    this.#indices = handle;
    this.#indexFormat = format;
    this.#indexOffset = offset;
    this.#indexSize = size;
    encoder.setIndexBuffer(handle, format, offset, size);
    this.#tally.apiCalls++;
  }
}

// Each of these skips the rows that draw nothing, and returns how many calls it made.

function drawDirectRows(encoder: Encoder, rows: RowsState, start: number, end: number): number {
  const { counts, instanceCounts, firstVertices, firstInstances } = rows;
  let calls = 0;
  for (let row = start; row < end; row++) {
    if (!counts[row]) continue;
    encoder.draw(counts[row], instanceCounts[row], firstVertices[row], firstInstances[row]);
    calls++;
  }
  return calls;
}

function drawIndexedRows(
  encoder: Encoder,
  rows: RowsState,
  start: number,
  end: number,
  format: GPUIndexFormat,
): number {
  const { counts, instanceCounts, indexOffsets, baseVertices, firstInstances } = rows;
  const shift = format === 'uint16' ? 1 : 2;
  let calls = 0;
  for (let row = start; row < end; row++) {
    const count = counts[row];
    if (!count) continue;
    encoder.drawIndexed(count, instanceCounts[row], indexOffsets[row] >> shift, baseVertices[row], firstInstances[row]);
    calls++;
  }
  return calls;
}

function drawIndirectRows(encoder: Encoder, rows: RowsState, start: number, end: number, args: GPUBuffer): number {
  const { modes, argumentOffsets } = rows;
  let calls = 0;
  for (let row = start; row < end; row++) {
    if (modes[row] <= EMPTY) continue;
    if (modes[row] === INDIRECT) encoder.drawIndirect(args, argumentOffsets[row]);
    else encoder.drawIndexedIndirect(args, argumentOffsets[row]);
    calls++;
  }
  return calls;
}
