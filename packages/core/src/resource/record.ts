// What the program drops must be collected. So a resource holds what it uses, while the device, its caches and the
// resources that are used hold only records, which lead to no resource but through a `WeakRef`.
//
// A collected resource frees nothing. Its GPU objects are left to the browser's collector, which knows whether a host's
// pass, or a handle from `getNative`, still needs them.

/** What a record needs of its resource. */
export interface Recorded {
  onChange?(): void;
  destroy(): void;
}

/** The totals of a device that records keep true. */
export interface Totals {
  clock: number;
  /** As `Counters` describes it. */
  cpuCopyBytes: number;
}

/** The part of a resource that others may hold, and that outlasts it. */
export class ResourceRecord<T extends Recorded> {
  changedAt = 0;
  /** Whether it was made for other resources, and goes with the last of them. */
  isInner = false;
  /** Where `share` finds it. */
  cached: { readonly cache: Map<string, ResourceRecord<T>>; readonly key: string } | undefined;
  readonly users = new Set<ResourceRecord<T>>();
  readonly #resource: WeakRef<T>;
  /** Following a `WeakRef` allocates, so a change does that only where it has to. */
  readonly #hearsChanges: boolean;
  readonly #totals: Totals;
  readonly #live: Set<ResourceRecord<T>>;
  #used: readonly ResourceRecord<T>[] = [];
  #cpuCopyBytes = 0;

  constructor(resource: T, totals: Totals, live: Set<ResourceRecord<T>>) {
    this.#resource = new WeakRef(resource);
    this.#hearsChanges = !!resource.onChange;
    this.#totals = totals;
    this.#live = live.add(this);
  }

  /** Nothing once it has been collected. */
  get resource(): T | undefined {
    return this.#resource.deref();
  }

  change(): void {
    if (this.#hearsChanges) this.resource?.onChange!();
    this.changedAt = ++this.#totals.clock;
    for (const user of this.users) user.change();
  }

  use(records: readonly ResourceRecord<T>[]): void {
    const before = this.#used;
    this.#used = records;
    // V8 is slow to delete and add one key of a large set again and again.
    const kept = new Set(records);
    for (const record of before) if (!kept.has(record)) record.users.delete(this);
    for (const record of records) record.users.add(this);
    for (const record of before) if (record.isInner && !record.users.size) record.resource?.destroy();
  }

  /** Says how many bytes the resource keeps on the CPU now. */
  countCpuCopy(bytes: number): void {
    this.#totals.cpuCopyBytes += bytes - this.#cpuCopyBytes;
    this.#cpuCopyBytes = bytes;
  }

  /** Takes it out of the device's counters and its cache. */
  unlist(): void {
    this.#live.delete(this);
    this.cached?.cache.delete(this.cached.key);
    this.cached = undefined;
    this.countCpuCopy(0);
  }
}

/** The resources of a device that are neither destroyed nor collected. */
export class LiveResources<T extends Recorded> {
  readonly #records = new Set<ResourceRecord<T>>();
  readonly #collected = new FinalizationRegistry<ResourceRecord<T>>((record) => {
    record.unlist();
    record.use([]);
  });

  get size(): number {
    return this.#records.size;
  }

  add(resource: T, totals: Totals): ResourceRecord<T> {
    const record = new ResourceRecord(resource, totals, this.#records);
    this.#collected.register(resource, record);
    return record;
  }

  *[Symbol.iterator](): Iterator<T> {
    for (const { resource } of this.#records) if (resource) yield resource;
  }
}
