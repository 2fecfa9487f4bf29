import type { BufferImpl } from '../buffers/buffer.ts';
import type { BufferSource } from '../buffers/types.ts';
import { checkObject, entriesOf, fieldOf } from '../checks.ts';
import { fail } from '../errors.ts';
import { bindingOf } from '../layout/define.ts';
import type { AttributeValue } from '../pack/view-types.ts';
import type { CompiledPlan } from '../plan/compiled.ts';
import type { Plan } from '../plan/types.ts';
import type { Natives } from '../resource/driver.ts';
import { alive, type DeviceCore, ResourceImpl } from '../resource/resource.ts';
import type { BorrowedFeeds, Lender } from './borrowed-feeds.ts';
import { type BoundBuffers, type BoundIndices, checkBinding, checkIndices, indexBytes } from './bound-buffers.ts';
import { ConstantValues } from './constant-values.ts';
import { type BufferAt, checkRoutes, Feed } from './feed.ts';
import { IndexCache } from './index-cache.ts';
import { checkPlan, SharedPlan } from './shared-plan.ts';
import type { IndexFormat, IndexSource, VertexArray, VertexArrayOptions } from './types.ts';

export interface VertexArrayState<N extends Natives = Natives> {
  readonly indices: (BufferAt<N> & { readonly format: IndexFormat; readonly restart: boolean }) | undefined;
}

/** A layout's buffers, indices and constants. What depends on a plan is in a `Feed`. */
export class VertexArrayImpl extends ResourceImpl implements VertexArray, VertexArrayState, Lender {
  readonly plan: CompiledPlan;
  readonly constants: ConstantValues;
  /** Counts the changes to `constants`. */
  constantsVersion = 0;
  buffers: BoundBuffers = {};
  indices: BoundIndices | undefined;
  /** There is one where there are indices. */
  indexCache: IndexCache | undefined;
  /** The first index, counted from the start of its buffer. */
  indexStart = 0;
  indexLimit = 0;
  /** The device's clock when its pool, if it has one, last lost a mesh. */
  meshRemovedAt = 0;
  /** Scratch space for lists: where one of them last started a batch with it. */
  lastBatch = 0;
  /** For the plan that it was made from. */
  readonly #feed: Feed;
  #otherFeeds: Map<BorrowedFeeds, Feed> | undefined;
  #sequence: IndexCache | undefined;

  static create(device: DeviceCore, given: Plan, options: VertexArrayOptions): VertexArrayImpl {
    const plan = checkPlan(device, given);
    const { layout } = plan;
    checkObject('options', options, ['buffers', 'indices', 'constants', 'label']);
    const { buffers: sources, constants = {}, label = 'vertex array' } = options;
    for (const name in checkObject('buffers', sources)) bindingOf(layout, name);
    const buffers = Object.fromEntries(
      layout.bindings.map((binding) => [binding.name, checkBinding(device, binding, fieldOf(sources, binding.name))]),
    );
    const indices = checkIndices(device, options.indices);
    const values = new ConstantValues(layout);
    for (const [name, value] of entriesOf(checkObject('constants', constants))) {
      if (value !== undefined) values.set(name, value);
    }
    checkRoutes(device, plan, buffers);
    const array = new VertexArrayImpl(device, plan, values, label);
    array.#bind(buffers, indices);
    return array;
  }

  constructor(device: DeviceCore, plan: CompiledPlan, constants: ConstantValues, label: string) {
    super(device, label);
    this.plan = plan;
    this.constants = constants;
    this.#feed = new Feed(SharedPlan.share(device, plan), label);
  }

  /** The cache for draws that have no indices but need some. */
  get sequence(): IndexCache {
    if (!this.#sequence) {
      this.#sequence = IndexCache.share(this.device, undefined);
      this.#useAll();
    }
    return this.#sequence;
  }

  setBuffer(name: string, given: BufferSource): void {
    const { device, plan } = alive(this);
    const range = checkBinding(device, bindingOf(plan.layout, name), given);
    const { buffer, offset, size } = this.buffers[name];
    if (range.buffer === buffer && range.offset === offset && range.size === size) return;
    const buffers = { ...this.buffers, [name]: range };
    checkRoutes(device, plan, buffers);
    this.#bind(buffers, this.indices);
  }

  setIndices(given: IndexSource | undefined): void {
    this.#bind(this.buffers, checkIndices(alive(this).device, given));
  }

  /** Takes a pool's new buffers. Other plans bind again when they draw, so they do not hold on to the old ones. */
  moveTo(moved: BoundBuffers, indices: BufferImpl): void {
    const buffers = { ...this.buffers, ...moved };
    checkRoutes(this.device, this.plan, buffers);
    this.#bind(buffers, { ...this.indices!, buffer: indices });
    for (const reader of this.#otherFeeds?.keys() ?? []) this.dropFeed(reader);
  }

  setConstant(name: string, value: AttributeValue): void {
    alive(this).constants.set(name, value);
    this.constantsVersion++;
    // No change, since earlier draws keep their values. But a list must look before it lets a draw join them.
    this.device.clock++;
  }

  /** The options that would make this vertex array as it is now. */
  describe(): VertexArrayOptions {
    return { buffers: alive(this).buffers, indices: this.indices, constants: this.constants.describe() };
  }

  /** How a plan reads it now, with all limits up to date. It refuses if that is not possible. */
  feedFor(reader?: BorrowedFeeds): Feed {
    const feed = !reader || reader.plan === this.#feed.shared ? this.#feed : this.#otherFeed(reader);
    if (feed.changedAt !== this.changedAt) this.#measure(feed);
    return feed;
  }

  dropFeed(reader: BorrowedFeeds): void {
    const feed = this.#otherFeeds?.get(reader);
    if (!feed) return;
    this.device.retire(feed.native);
    this.#otherFeeds!.delete(reader);
    if (!this.destroyed) this.#useAll();
  }

  /** The cache that such draws have used, if any. */
  cacheFor(indexed: boolean): IndexCache | undefined {
    return indexed ? this.indexCache : this.#sequence;
  }

  override dropNative(): void {
    for (const feed of this.#feeds()) feed.native = undefined;
  }

  protected override release(): void {
    for (const reader of this.#otherFeeds?.keys() ?? []) this.dropFeed(reader);
    this.device.retire(this.#feed.native);
    this.dropNative();
  }

  #feeds(): Feed[] {
    return [this.#feed, ...(this.#otherFeeds?.values() ?? [])];
  }

  /** Another plan is checked and bound when it draws, so `setBuffer` pays nothing for plans that no longer do. */
  #otherFeed(reader: BorrowedFeeds): Feed {
    let feed = this.#otherFeeds?.get(reader);
    if (feed?.buffers === this.buffers) return feed;
    const { device, buffers, label } = alive(this);
    const { plan } = reader.plan;
    if (plan.layout.key !== this.plan.layout.key) {
      fail('plan-mismatch', label, 'has another layout than the pipeline. Compile both plans from one layout.');
    }
    for (const { buffer } of Object.values(buffers)) alive(buffer);
    checkRoutes(device, plan, buffers);
    feed ??= new Feed(reader.plan, label);
    feed.bind(buffers);
    (this.#otherFeeds ??= new Map()).set(reader, feed);
    this.#useAll();
    return feed;
  }

  #measure(feed: Feed): void {
    const { indices } = alive(this);
    feed.measure();
    if (indices) {
      const size = indexBytes(indices.format);
      this.indexStart = indices.offset / size;
      this.indexLimit = Math.max(Math.floor(alive(indices.buffer).size / size) - this.indexStart, 0);
    }
    feed.changedAt = this.changedAt;
  }

  #bind(buffers: BoundBuffers, indices: BoundIndices | undefined): void {
    const { device } = this;
    device.settle();
    this.buffers = buffers;
    this.indices = indices;
    this.indexCache = indices && IndexCache.share(device, indices);
    this.#feed.bind(buffers);
    this.#useAll();
    this.change();
  }

  #useAll(): void {
    const buffers = Object.values(this.buffers).map(({ buffer }) => buffer);
    const ofFeeds = this.#feeds().flatMap((feed) => [feed.shared, ...feed.repacked]);
    const all = [...buffers, ...ofFeeds, this.indices?.buffer, this.indexCache, this.#sequence];
    this.use(all.filter((resource) => resource !== undefined));
  }
}
