import type { Layout, LayoutDescription } from '@vertexkit/core';
import {
  bindingOf,
  checkAttached,
  checkInteger,
  checkLayout,
  checkObject,
  checkOneOf,
  fail,
  spanOf,
} from '@vertexkit/core/backend';
import { arrange, type Group } from './arrange.ts';
import { boundsOf } from './bounds.ts';
import { type Column, columnsOf } from './columns.ts';
import { type Primitives, primitivesOf } from './indices.ts';
import { paddedBytes, withoutFormats } from './obstacles.ts';
import { countOf, type StoredData, sourcesOf } from './sources.ts';
import type {
  Conversion,
  GeometryChanges,
  GeometryOptions,
  HostLimits,
  LiveGeometry,
  PreparedGeometry,
} from './types.ts';
import { createBuffer, type FollowingBuffer, type Range } from './vertex-buffer.ts';

const OPTIONS: readonly (keyof GeometryOptions)[] = [
  'buffers',
  'indices',
  'restart',
  'topology',
  'constants',
  'baseVertex',
  'firstInstance',
  'vertexCount',
  'instanceCount',
  'names',
  'missingFormats',
];

const sum = (values: readonly number[]) => values.reduce((total, value) => total + value, 0);

function checkRange(place: string, length: number, first = 0, count?: number): Range {
  checkInteger('first', first);
  const end = first + checkInteger('count', count ?? Math.max(length - first, 0));
  if (end > length) fail('out-of-range', place, `has ${length} elements, but the range ends at ${end}.`);
  return [first, end];
}

/** The elements whose values a write to these can change, counted from the source's base. Elements may overlap. */
function reachOf({ binding: { stride, attributes }, base, capacity }: StoredData, [first, end]: Range): Range {
  const overlap = stride ? Math.ceil(spanOf(attributes) / stride) - 1 : 0;
  return [Math.max(first - overlap - base, 0), Math.min(end + overlap, capacity) - base];
}

function conversionsOf({ placements }: Group, count: number): Conversion[] {
  return placements.flatMap(({ column: { name, format: from }, format: to, reason }) =>
    reason ? { name, from, to, reason, bytes: paddedBytes(to) * count } : [],
  );
}

class Prepared implements PreparedGeometry {
  readonly buffers: readonly FollowingBuffer[];
  readonly vertexCount: number;
  readonly instanceCount: number | undefined;
  readonly #host: string;
  readonly #layout: Layout;
  readonly #sources: readonly StoredData[];
  readonly #columns: readonly Column[];
  readonly #position: Column | undefined;
  readonly #groups: readonly Group[];
  readonly #primitives: Primitives;
  readonly #givenIndices: { readonly view: ArrayBufferView; readonly length: number } | undefined;

  constructor(limits: HostLimits, layout: Layout, options: GeometryOptions) {
    const { indices, instanceCount } = options;
    const sources = sourcesOf(layout, options);
    const instanced = instanceCount !== undefined || layout.bindings.some(({ divisor }) => divisor > 0);
    this.vertexCount = countOf(sources, 'vertex', options.vertexCount);
    this.instanceCount = instanced ? countOf(sources, 'instance', instanceCount) : undefined;
    this.#host = limits.host;
    this.#layout = layout;
    this.#sources = sources;
    this.#columns = columnsOf(limits, sources, options.names);
    this.#position = this.#columns.find(({ role }) => role === 'position');
    this.#groups = arrange(limits, this.#columns);
    this.#primitives = primitivesOf(limits, options, this.vertexCount);
    this.#givenIndices = indices && { view: indices.subarray(0, indices.length), length: indices.length };
    this.buffers = this.#groups.map((group) =>
      createBuffer(limits.host, group, group.divisor ? this.instanceCount! : this.vertexCount),
    );
  }

  get indices() {
    return this.#primitives.indices;
  }

  get topology() {
    return this.#primitives.topology;
  }

  get drawCount() {
    return this.#primitives.drawCount;
  }

  get cullable() {
    return this.#position !== undefined && this.instanceCount === undefined;
  }

  readBounds(first?: number, count?: number) {
    const [start, end] = checkRange('position', this.vertexCount, first, count);
    return this.#position && boundsOf(this.#position, start, end - start);
  }

  connect(changes: GeometryChanges): LiveGeometry {
    const conversions = this.#groups.flatMap((group, index) => conversionsOf(group, this.buffers[index].count));
    if (this.#primitives.conversion) conversions.push(this.#primitives.conversion);
    return {
      names: Object.fromEntries(this.#columns.map(({ name, hostName }) => [name, hostName])),
      conversions,
      cost: {
        copiedBytes: sum(conversions.map(({ bytes }) => bytes)),
        gpuBytes: sum(this.buffers.map(({ bytes }) => bytes.length)) + (this.indices?.byteLength ?? 0),
      },
      update: (binding, first, count) => this.#update(changes, binding, first, count),
      updateIndices: (first, count) => this.#updateIndices(changes, first, count),
    };
  }

  #checkAlive(changes: GeometryChanges): void {
    if (changes.isDisposed?.()) fail('destroyed', 'geometry', `${this.#host} has freed it. Create it again.`);
  }

  #update(changes: GeometryChanges, name: string, first?: number, count?: number): void {
    this.#checkAlive(changes);
    const source = this.#sources[this.#layout.bindings.indexOf(bindingOf(this.#layout, name))];
    checkAttached(`buffers.${name}`, source.bytes);
    const written = checkRange(`buffers.${name}`, source.capacity, first, count);
    const [start, end] = reachOf(source, written);
    if (written[0] === written[1] || start >= end) return;
    for (const [index, buffer] of this.buffers.entries()) {
      const changed = buffer.follow(source, start, end);
      if (changed) changes.bufferChanged(index, ...changed);
    }
    if (source === this.#position?.source && start < this.vertexCount) {
      changes.positionsChanged(
        start,
        (source.binding.stride ? Math.min(end, this.vertexCount) : this.vertexCount) - start,
      );
    }
  }

  #updateIndices(changes: GeometryChanges, first?: number, count?: number): void {
    this.#checkAlive(changes);
    const { view, length } = this.#givenIndices ?? fail('invalid-argument', 'indices', 'the geometry has none.');
    checkAttached('indices', view);
    const [start, end] = checkRange('indices', length, first, count);
    if (start === end) return;
    const { drawCount } = this;
    const changed = this.#primitives.follow(start, end);
    if (changed[0] < changed[1]) changes.indicesChanged(...changed);
    if (this.drawCount !== drawCount) changes.drawCountChanged(this.drawCount);
  }
}

/**
 * Decides what a host can read as it lies, and converts the rest. It needs no GPU and no engine: an adapter states its
 * host's limits, and makes the host's objects from the result.
 */
export function prepareGeometry<D extends LayoutDescription>(
  limits: HostLimits,
  layout: Layout<D>,
  options: GeometryOptions<D>,
): PreparedGeometry<D> {
  checkOneOf('limits.backend', checkObject('limits', limits).backend, ['webgpu', 'webgl2']);
  const { missingFormats = [] } = checkObject('options', options, OPTIONS);
  return new Prepared(withoutFormats(limits, missingFormats), checkLayout(layout), options as GeometryOptions);
}
