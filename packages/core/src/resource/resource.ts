// Change stamps. A device has a clock that counts changes. A resource changes when something that was derived from it
// no longer holds: it is resized, rebound or destroyed. Writing its contents is no change. A change advances the clock
// and stamps the resource and all that use it, directly or not, with the new time in `changedAt`.
//
// Whatever is derived from resources notes a time: `checkedAt`, `measuredAt`, `madeAt`. It holds for as long as no
// `changedAt` is later. So nothing has to tell a draw list of a change, and a list that saw the clock's current value
// has nothing to check at all.
import { checkType, show } from '../checks.ts';
import { fail, type VertexKitError } from '../errors.ts';
import type { CacheBudget } from './cache-budget.ts';
import { DISPOSE } from './dispose.ts';
import type { DeviceState, Driver, Native, Tally } from './driver.ts';
import type { LiveResources, ResourceRecord, Totals } from './record.ts';
import type { Resource } from './types.ts';

/** Work that waits for the next flush. */
export interface Flushable extends ResourceImpl {
  queued: boolean;
  flush(): void;
}

/** Inner resources by key. */
export type ResourceCache = Map<string, ResourceRecord<ResourceImpl>>;

/** What a resource needs of its device. */
export interface DeviceCore extends DeviceState, Totals {
  readonly label: string;
  readonly destroyed: boolean;
  readonly driver: Driver;
  readonly tally: Tally;
  /** The limit for a buffer of rewritten indices, which can be several times as large as their source. */
  readonly maxRewriteSize: number;
  readonly lost: boolean;
  readonly resources: LiveResources<ResourceImpl>;
  readonly cacheBudget: CacheBudget;
  /** Resources that are shared by key. */
  readonly cache: ResourceCache;
  /** The same for plans, which hold no GPU memory and so stay out of the counters. */
  readonly plans: ResourceCache;
  /** Whether draws were encoded that the host has not yet submitted. */
  readonly passOpen: boolean;
  nextId(): number;
  /** What `nextId` last gave. */
  readonly lastId: number;
  queue(item: Flushable): void;
  /** Tells `onError` of what no call can throw. */
  report(error: VertexKitError): void;
  /** Works out what the open pass has drawn from, before a change makes that impossible. */
  settle(): void;
  /** Refuses a write to bytes that the open pass has drawn from. */
  checkNotDrawn(buffer: ResourceImpl, start: number, end: number): void;
  /** Hears of each write to a user's uniform buffer, and refuses one that the open pass may have drawn with. */
  checkUniformWrite(buffer: ResourceImpl): void;
}

export class ResourceImpl<Owner extends DeviceCore = DeviceCore> implements Resource {
  readonly device: Owner;
  readonly label: string;
  readonly id: number;
  destroyed = false;
  native: Native | undefined;
  readonly record: ResourceRecord<ResourceImpl>;
  /** What must not be collected before this one. */
  protected used: readonly ResourceImpl[] = [];

  constructor(device: Owner, label: string) {
    this.label = checkType('label', label, 'string');
    this.device = device;
    this.id = device.nextId();
    this.record = device.resources.add(this, device);
  }

  get changedAt(): number {
    return this.record.changedAt;
  }

  get isUsed(): boolean {
    return this.record.users.size > 0;
  }

  change(): void {
    this.record.change();
  }

  /** Comes before a change is stamped on it and its users. */
  onChange?(): void;

  /** Replaces the resources that this one uses. */
  use(resources: readonly ResourceImpl[]): void {
    this.used = resources;
    this.record.use(resources.map(({ record }) => record));
  }

  /** Lets go of what a subclass holds. */
  protected release(): void {}

  /** Forgets the objects of a lost device, which must not be used or freed. */
  dropNative(): void {
    this.native = undefined;
  }

  /** Called on each resource when the device is back after a loss. */
  recover(): void {}

  destroy(): void {
    if (this.destroyed) return;
    const { device } = this;
    device.settle();
    this.destroyed = true;
    this.record.unlist();
    device.retire(this.native);
    this.native = undefined;
    this.change();
    this.use([]);
    this.release();
  }

  [DISPOSE](): void {
    this.destroy();
  }
}

/** Finds or makes an inner resource. Each kind starts its keys with a word of its own, so a key fixes the type. */
export function share<T extends ResourceImpl>(cache: ResourceCache, key: string, make: () => T): T {
  const known = findShared(cache, key);
  if (known) return known as T;
  // Its resource was collected, and the device has yet to hear of that.
  cache.get(key)?.unlist();
  const shared = make();
  shared.record.isInner = true;
  shared.record.cached = { cache, key };
  cache.set(key, shared.record);
  return shared;
}

export const findShared = (cache: ResourceCache, key: string): ResourceImpl | undefined => cache.get(key)?.resource;

export function alive<T extends { destroyed: boolean; label: string }>(resource: T): T {
  if (resource.destroyed) fail('destroyed', resource.label, 'was destroyed; create another.');
  return resource;
}

/** Checks that `value` is a live resource of this type and device. */
export function checkResource<T extends ResourceImpl>(
  device: DeviceCore,
  place: string,
  value: unknown,
  type: abstract new (...rest: never[]) => T,
): T {
  if (!(value instanceof type)) {
    fail('invalid-argument', place, `got ${show(value)}; give what this device made for it.`);
  }
  if (value.device !== device) fail('foreign-resource', place, `"${value.label}" belongs to another device.`);
  return alive(value);
}
