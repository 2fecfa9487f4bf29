/** The least surplus that is worth evicting, in indices. */
const LEAST_EVICTED = 1 << 19;

/** A cache of what was derived from indices. */
export interface WeighedCache {
  /** How much more it holds than it may keep in any case. */
  readonly surplus: number;
  forget(): void;
}

/** A list, which asks for its ranges again at once if they are dropped. */
export interface CacheUser {
  /** Adds the weight of what it draws from each cache. */
  addWeightsTo(needs: Map<WeighedCache, number>): void;
}

const isCache = (resource: object): resource is WeighedCache => 'surplus' in resource;
const isUser = (resource: object): resource is CacheUser => 'addWeightsTo' in resource;

/**
 * Keeps old ranges and rewrites from piling up in a device's index caches. There is one limit for all, since a margin for
 * each would add up over many small buffers. It leaves room for all that lists hold, and all that a frame used.
 */
export class CacheBudget {
  /** The caches add to it. What has gone with a cache is taken off at the next count. */
  surplus = 0;
  readonly #resources: Iterable<object>;
  #evictAbove = LEAST_EVICTED;
  /** The frame of the last eviction, until the next one has begun. */
  #evictedIn: number | undefined;

  constructor(resources: Iterable<object>) {
    this.#resources = resources;
  }

  trim(frameNumber: number): void {
    if (this.#evictedIn === frameNumber) return;
    if (this.#evictedIn !== undefined) this.#evictAbove = Math.max(this.#evictAbove, this.surplus * 2 + LEAST_EVICTED);
    this.#evictedIn = undefined;
    if (this.surplus > this.#evictAbove && this.#evict()) this.#evictedIn = frameNumber;
  }

  /** Returns false if the lists need most of what is there. */
  #evict(): boolean {
    const resources = [...this.#resources];
    const caches = resources.filter(isCache);
    const needs = new Map<WeighedCache, number>();
    for (const user of resources.filter(isUser)) user.addWeightsTo(needs);
    const needOf = (cache: WeighedCache) => needs.get(cache) ?? 0;
    const needed = caches.reduce((sum, cache) => sum + needOf(cache), 0);
    const countSurplus = () => caches.reduce((sum, cache) => sum + cache.surplus, 0);
    this.#evictAbove = needed * 2 + LEAST_EVICTED;
    // Well under the new limit, so that the lists are not counted again soon.
    const evicts = countSurplus() >= needed * 1.5 + LEAST_EVICTED / 2;
    if (evicts) for (const cache of caches) if (cache.surplus > needOf(cache) * 1.5) cache.forget();
    this.surplus = countSurplus();
    return evicts;
  }
}
