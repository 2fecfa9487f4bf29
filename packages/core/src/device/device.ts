import type { VertexArray, VertexArrayOptions } from '../arrays/types.ts';
import { VertexArrayImpl } from '../arrays/vertex-array.ts';
import { BufferImpl } from '../buffers/buffer.ts';
import type { Buffer, BufferOptions } from '../buffers/types.ts';
import { checkObject, checkType, deepFreeze, MAX_INT } from '../checks.ts';
import { DrawListImpl } from '../draw/list.ts';
import type { Recording } from '../draw/recording.ts';
import type { DrawListOptions } from '../draw/types.ts';
import { fail, type VertexKitError } from '../errors.ts';
import type { Layout, LayoutDescription } from '../layout/types.ts';
import { checkCapabilities } from '../plan/compile.ts';
import { maskCapabilities } from '../plan/rules.ts';
import type { BackendName, Capabilities, CompileOptions, Plan } from '../plan/types.ts';
import { CacheBudget } from '../resource/cache-budget.ts';
import { DISPOSE } from '../resource/dispose.ts';
import { type Driver, type Native, Tally } from '../resource/driver.ts';
import { LiveResources, ResourceRecord } from '../resource/record.ts';
import { alive, type DeviceCore, type Flushable, type ResourceCache, type ResourceImpl } from '../resource/resource.ts';
import type { BufferUsage } from '../resource/types.ts';
import type { Counters, Device, DeviceOptions } from './types.ts';

/** What a guest and a renderer share: the resources, the queue of uploads, and the frame. */
export class DeviceImpl<D extends Driver = Driver> implements Device, DeviceCore {
  driver: D;
  tally: Tally;
  readonly backend: BackendName;
  capabilities: Capabilities;
  readonly label = 'device';
  destroyed = false;
  clock = 0;
  cpuCopyBytes = 0;
  frameNumber = 0;
  submission = 0;
  writeEpoch = 0;
  /** The kernel backend that a lazy entry gave, with which later reads start at once. */
  loadedKernels: object | undefined;
  passOpen = false;
  readonly resources = new LiveResources<ResourceImpl>();
  readonly cacheBudget = new CacheBudget(this.resources);
  readonly cache: ResourceCache = new Map();
  readonly plans: ResourceCache = new Map();
  /** What the user hides of any device. */
  readonly #mask: Partial<Capabilities>;
  lastId = 0;
  readonly #lastTally = new Tally();
  /** It keeps its length, since a shorter array would have to grow again in each frame. */
  readonly #queue: (Flushable | ResourceRecord<ResourceImpl> | undefined)[] = [];
  #queued = 0;
  #lastFlushedId = 0;
  readonly #retired: Native[] = [];

  constructor(driver: D, options: DeviceOptions) {
    const { capabilities: given = {} } = options;
    const checked = Object.entries(checkCapabilities(driver.capabilities, given));
    this.#mask = Object.fromEntries(checked.filter(([name]) => given[name as keyof Capabilities] !== undefined));
    checkType('onLost', options.onLost, 'function');
    this.driver = driver;
    this.tally = driver.tally;
    this.backend = driver.name;
    this.capabilities = deepFreeze(maskCapabilities(driver.capabilities, this.#mask));
  }

  get lost(): boolean {
    return this.driver.isLost();
  }

  get maxRewriteSize(): number {
    return Math.min(this.driver.largestAllocation, this.#mask.maxBufferSize ?? MAX_INT);
  }

  get counters(): Counters {
    const { resources, plans, cache, cpuCopyBytes } = this;
    return { ...this.#lastTally, liveResources: resources.size - plans.size, cacheEntries: cache.size, cpuCopyBytes };
  }

  compile<L extends LayoutDescription>(layout: Layout<L>, options: CompileOptions<unknown> = {}): Plan<L> {
    checkObject('options', options, ['inputs', 'builtins', 'routes', 'instanceFetch']);
    const { inputs, builtins, routes, instanceFetch } = options as CompileOptions;
    const { capabilities } = this;
    return this.driver.compile(layout, { inputs, builtins, routes, instanceFetch, capabilities }) as Plan<L>;
  }

  createBuffer<Usage extends BufferUsage>(options: BufferOptions<Usage>): Buffer<Usage> {
    return BufferImpl.create(alive(this), options) as Buffer as Buffer<Usage>;
  }

  createVertexArray<L extends LayoutDescription>(plan: Plan<L>, options: VertexArrayOptions<L>): VertexArray<L> {
    return VertexArrayImpl.create(alive(this), plan, options) as VertexArray as VertexArray<L>;
  }

  createDrawList(options: DrawListOptions = {}): DrawListImpl {
    return DrawListImpl.create(alive(this), options);
  }

  nextId(): number {
    return ++this.lastId;
  }

  queue(item: Flushable): void {
    // A write must reach a native handle even if the resource is dropped. There is no handle before the first flush.
    if (!item.queued) this.#queue[this.#queued++] = item.id > this.#lastFlushedId ? item.record : item;
    item.queued = true;
  }

  flush(): void {
    if (!alive(this).#queued || this.lost) return;
    const queue = this.#queue;
    // Repacking queues its buffer, so this may grow on the way.
    for (let at = 0; at < this.#queued; at++) {
      const entry = queue[at];
      const item = entry instanceof ResourceRecord ? (entry.resource as Flushable | undefined) : entry;
      item?.flush();
      if (item) item.queued = false;
      queue[at] = undefined;
    }
    this.#lastFlushedId = this.lastId;
    this.#queued = 0;
  }

  /** Only a renderer outlives a loss, and so has anything to report. */
  report(_error: VertexKitError): void {}

  /** Only a guest has passes that stay open. */
  settle(): void {}

  checkNotDrawn(_buffer: ResourceImpl, _start: number, _end: number): void {}

  checkUniformWrite(_buffer: ResourceImpl): void {}

  retire(native: Native | undefined): void {
    if (native && this.passOpen) this.#retired.push(native);
    else native?.free();
  }

  endFrame(): void {
    this.passOpen = false;
    this.submission++;
    this.frameNumber++;
    this.writeEpoch++;
    while (this.#retired.length) this.#retired.pop()!.free();
    this.tally.moveTo(this.#lastTally);
  }

  destroy(): void {
    if (this.destroyed) return;
    // What an open pass needs is left to `endFrame` or the garbage collector, or the host would lose its own draws.
    for (const resource of this.resources) resource.destroy();
    this.#queue.length = this.#queued = 0;
    this.destroyed = true;
    this.driver.close();
  }

  [DISPOSE](): void {
    this.destroy();
  }

  /** Checks the lists and uploads all that they need. It throws before anything is drawn. */
  protected prepare(lists: readonly Recording[]): void {
    this.writeEpoch++;
    this.flush();
    // One list may grow a buffer of rewritten indices that another has checked already.
    for (let seen = -1; seen !== this.clock; ) {
      seen = this.clock;
      for (let at = 0; at < lists.length; at++) lists[at].prepare();
    }
    this.flush();
  }

  protected countDraws({ length, hiddenCount }: Recording): void {
    this.tally.draws += length - hiddenCount;
  }

  /** The driver after a loss, which may be on another adapter. */
  protected takeDriver(driver: D): void {
    this.driver = driver;
    this.tally = driver.tally;
    // Checks that passed with the old driver's traits must not stand for the new one's.
    this.clock++;
    this.capabilities = deepFreeze(maskCapabilities(driver.capabilities, this.#mask));
  }

  /** Forgets the objects of a lost device, which must not be used or freed. */
  protected dropNatives(): void {
    this.#retired.length = 0;
    for (const resource of this.resources) resource.dropNative();
  }
}

/** Lets the lists of a pass be collected. The array keeps its length, or it would have to grow again for the next. */
export function forgetLists(lists: (Recording | undefined)[]): void {
  for (let at = 0; at < lists.length; at++) lists[at] = undefined;
}

export function checkDevice(device: Device): DeviceImpl {
  if (!(device instanceof DeviceImpl)) fail('invalid-argument', 'device', 'give a renderer or a guest.');
  return alive(device as DeviceImpl);
}
