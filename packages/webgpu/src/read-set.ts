import type { LayoutDescription, ReadSetOptions, Resource } from '@vertexkit/core';
import {
  checkGuest,
  checkInteger,
  checkObject,
  fail,
  type GuestImpl,
  type GuestNatives,
  type Native,
  ReadSetImpl,
  type ReadsState,
} from '@vertexkit/core/backend';
import { dataEntries } from './compile.ts';
import { followGpuWrites, type WebGPUDriver } from './driver.ts';
import { VERTEX_AND_FRAGMENT } from './flags.ts';
import type { WebGPUGuest } from './guest.ts';
import type { WebGPUNatives } from './natives.ts';
import { PullGroups } from './pull-groups.ts';
import { declareReads } from './reads-wgsl.ts';

/** Buffers that a host's WGSL reads by index. It does not own them. */
export interface WebGPUReadSet extends Resource {
  /** Declares each read's struct and function. Sets with equal `reads` and `bindGroup` have the same. */
  readonly shader: string;
  /** The layout of its group. With `layout: 'auto'`, the pipeline must call every load function. */
  readonly entries: GPUBindGroupLayoutEntry[];
  /** Uploads what was written and sets its group for this pipeline. Call it in `bindResources`, or before your own draw. */
  bind(encoder: GPURenderPassEncoder | GPURenderBundleEncoder, pipeline: GPURenderPipeline): void;
}

/** Lets a host's shaders read buffers, through a bind group that nothing else uses. */
export function createReadSet<Reads extends Record<string, LayoutDescription>>(
  guest: WebGPUGuest,
  options: ReadSetOptions<Reads> & { readonly bindGroup: number },
): WebGPUReadSet {
  const device = checkGuest<WebGPUDriver>('webgpu', guest);
  const { bindGroup } = checkObject('options', options, ['reads', 'buffers', 'bindGroup', 'label']);
  checkInteger('bindGroup', bindGroup, 0, device.driver.gpu.limits.maxBindGroups - 1);
  if (bindGroup === device.driver.bindGroup) {
    fail('invalid-argument', 'bindGroup', `the guest pulls through group ${bindGroup}; give another.`);
  }
  return new GroupReadSet(device, options as unknown as ReadSetOptions, bindGroup);
}

/** Draws that await their submit must keep their lengths. So the first fill in a frame has its groups, the second others. */
class GroupsByFill implements Native {
  readonly reads: ReadsState;
  readonly #make: () => PullGroups;
  readonly #all: PullGroups[] = [];
  /** The version of the words that each of them holds. */
  readonly #versions: number[] = [];
  #turn = 0;
  #submission = -1;

  constructor(reads: ReadsState, make: () => PullGroups) {
    this.reads = reads;
    this.#make = make;
  }

  current(submission: number): PullGroups {
    const { words, version } = this.reads;
    if (submission !== this.#submission) this.#turn = 0;
    else if (version !== this.#versions[this.#turn]) this.#turn++;
    this.#submission = submission;
    const turn = this.#turn;
    if (!this.#all[turn]) this.#all[turn] = this.#make();
    else if (version !== this.#versions[turn]) this.#all[turn].rewrite(words);
    this.#versions[turn] = version;
    return this.#all[turn];
  }

  free(): void {
    for (const groups of this.#all) groups.free();
  }
}

class GroupReadSet extends ReadSetImpl<WebGPUNatives, WebGPUDriver> implements WebGPUReadSet {
  declare native: GroupsByFill | undefined;
  readonly shader: string;
  readonly entries: GPUBindGroupLayoutEntry[];
  readonly #index: number;

  constructor(guest: GuestImpl<GuestNatives, WebGPUDriver>, options: ReadSetOptions, index: number) {
    super(guest, options);
    const { loads, functions } = this.code;
    const { vertexStorage } = guest.capabilities;
    this.shader = declareReads(loads, functions, index, 0, vertexStorage);
    this.entries = dataEntries(loads.length, vertexStorage, VERTEX_AND_FRAGMENT);
    this.#index = index;
  }

  bind(encoder: GPURenderPassEncoder | GPURenderBundleEncoder, pipeline: GPURenderPipeline): void {
    if (typeof encoder?.setBindGroup !== 'function') fail('invalid-argument', 'encoder', 'give a render encoder.');
    if (!(pipeline instanceof GPURenderPipeline)) fail('invalid-argument', 'pipeline', 'give a GPURenderPipeline.');
    const reads = this.prepare();
    if (!reads) return;
    const { buffers } = reads;
    const groups = (this.native?.reads === reads ? this.native : this.#renew(reads)).current(this.device.submission);
    for (let at = 0; at < buffers.length; at++) followGpuWrites(buffers[at], this.device.writeEpoch);
    encoder.setBindGroup(this.#index, groups.groupFor(pipeline, this.#index));
  }

  #renew(reads: ReadsState<WebGPUNatives>): GroupsByFill {
    const { device, label, changedAt } = this;
    const data = reads.buffers.map((buffer) => device.driver.readable(buffer, device));
    device.retire(this.native);
    const make = () => new PullGroups(device.driver.gpu, label, data, reads.words, changedAt);
    return (this.native = new GroupsByFill(reads, make));
  }
}
