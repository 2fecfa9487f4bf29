import type { Feed } from '../arrays/feed.ts';
import type { IndexCache } from '../arrays/index-cache.ts';
import type { VertexArrayImpl } from '../arrays/vertex-array.ts';
import type { BufferRange } from '../buffers/buffer-range.ts';
import type { BufferImpl } from '../buffers/buffer.ts';
import { fail } from '../errors.ts';
import { alive, type ResourceImpl } from '../resource/resource.ts';
import { type BatchState, type Call, DIRECT, INDIRECT, MESH } from './commands.ts';
import { compareStates, DEFAULT_STATE } from './dynamic-state.ts';
import { idsMovedAt } from './elements.ts';
import { compareMeshes, type PooledMesh } from './mesh.ts';
import type { PipelineImpl } from './pipeline.ts';

/** Earlier than any time on a device's clock. */
export const NEVER = -1;

/** The options that a list's `set…` calls give to the draws that follow. */
export class DrawOptions {
  pipeline: PipelineImpl | undefined;
  resources: object | undefined;
  /** A number for `resources`, to sort by. */
  resourcesId = 0;
  uniformOffset = 0;
  sortKey = 0;
  dynamicState = DEFAULT_STATE;

  copy(other: DrawOptions): void {
    this.pipeline = other.pipeline;
    this.resources = other.resources;
    this.resourcesId = other.resourcesId;
    this.uniformOffset = other.uniformOffset;
    this.sortKey = other.sortKey;
    this.dynamicState = other.dynamicState;
  }
}

/** What a draw was given besides its numbers. Most have only a call. */
export class DrawKind {
  call: Call;
  /** Whether its instances are a list of elements from the CPU. */
  scattered: boolean;
  args: BufferImpl | undefined;
  mesh: PooledMesh | undefined;
  elements: BufferRange | undefined;

  constructor(call: Call, scattered = false) {
    this.call = call;
    this.scattered = scattered;
  }
}

/**
 * Consecutive draws with the same options, vertex array and kind. A list that comes back to a vertex array names the
 * same object again, and it reuses these objects after `clear`.
 */
export class Batch extends DrawOptions implements BatchState, DrawKind {
  declare pipeline: PipelineImpl;
  array!: VertexArrayImpl;
  call: Call = DIRECT;
  indexed = false;
  scattered = false;
  args: BufferImpl | undefined;
  mesh: PooledMesh | undefined;
  elements: BufferRange | undefined;
  constantsAt = 0;
  /** Where the vertex array's constants, as they were for these draws, start in the list's `captured`. */
  capturedAt = 0;
  constantsVersion = 0;
  /** Its first place in the list's batches, and the last row that was added to it. */
  firstPlace = 0;
  lastRow = -1;
  /** These four are set by `check`. */
  feed!: Feed;
  rotates = false;
  hasUniformRows = false;
  /** Whether its draws are pooled meshes that need no rewrite. */
  hasPlainMeshes = false;
  /** What the pipeline's own check asked to watch. */
  watched: ResourceImpl | undefined;
  /** The device's clock when its rows were last checked and written. */
  checkedAt = 0;
  /** The device's clock when `check`, of what the rows share, last passed. It outlasts the rows. */
  passedAt = NEVER;
  /** A token for the target and the resources of the last pass that it was found to fit. `check` forgets it. */
  fittedPass: object | undefined;

  /** The cache that its draws scan and rewrite indices with. */
  get indexCache(): IndexCache {
    return this.indexed ? this.array.indexCache! : this.array.sequence;
  }

  get rewrittenIndices(): BufferImpl {
    return this.indexCache.rewritten!;
  }

  /** A list that is recorded anew mostly repeats the batches of the frame before, whose checks then still hold. */
  reuseFor(options: DrawOptions, array: VertexArrayImpl, kind: DrawKind): void {
    const { pipeline, resources, uniformOffset } = options;
    const bindsAsBefore = pipeline === this.pipeline && resources === this.resources && array === this.array;
    const isAsBefore = bindsAsBefore && uniformOffset === this.uniformOffset && this.hasKind(kind);
    this.copy(options);
    if (isAsBefore) return;
    const { call } = kind;
    this.passedAt = NEVER;
    this.array = array;
    this.call = call;
    this.indexed = call !== DIRECT && call !== INDIRECT;
    this.scattered = kind.scattered;
    this.args = kind.args;
    this.mesh = kind.mesh;
    this.elements = kind.elements;
  }

  hasKind({ call, scattered, args, mesh, elements }: DrawKind): boolean {
    return (
      call === this.call &&
      scattered === this.scattered &&
      args === this.args &&
      mesh === this.mesh &&
      elements === this.elements
    );
  }

  isStale(): boolean {
    const { array, pipeline, args, watched, elements } = this;
    if (elements && elements.buffer.changedAt > this.checkedAt) return true;
    if (this.scattered && this.feed && idsMovedAt(this.feed) > this.checkedAt) return true;
    const changedAt = Math.max(array.changedAt, pipeline.changedAt, args?.changedAt ?? 0, watched?.changedAt ?? 0);
    return changedAt > this.checkedAt;
  }

  /** Whether the indices or arguments that its draws were checked with may differ now. A pooled mesh's never do. */
  wasWritten(): boolean {
    const { array, args, checkedAt } = this;
    const readsIndices = this.indexed && this.call !== MESH && !this.mesh;
    return (args?.writtenAt ?? 0) > checkedAt || (readsIndices && (array.indexCache?.writtenAt ?? 0) > checkedAt);
  }

  /** Checks all that its draws share, so that each draw only compares numbers. */
  check(): void {
    const { pipeline, array, args } = this;
    this.fittedPass = undefined;
    this.feed = array.feedFor(alive(pipeline).feeds);
    if (args) alive(args);
    if (this.mesh) alive(this.mesh);
    if (this.indexed && !array.indices) fail('missing-binding', 'indices', `"${array.label}" has none.`);
    if (this.scattered || this.elements || args) this.#checkLookup();
    this.watched = pipeline.checkBatch(this);
    const { flatTakesFirst, largestIndex } = array.device.driver.traits;
    this.rotates = !flatTakesFirst && this.#needsFirstVertex();
    this.hasUniformRows = this.call === MESH && !pipeline.assembled && this.feed.vertexLimit - 1 <= largestIndex;
    this.hasPlainMeshes = this.hasUniformRows && !this.rotates;
    this.passedAt = array.device.clock;
  }

  #needsFirstVertex(): boolean {
    const { flatVertex, topology } = this.pipeline;
    if (!flatVertex || topology === 'point-list') return false;
    return flatVertex === 'first' || !this.indexed || this.array.indices!.buffer.hasCopy;
  }

  #checkLookup(): void {
    const { label, sharedPlan } = this.pipeline;
    const hasElements = this.scattered || this.elements !== undefined;
    if (this.elements) alive(this.elements.buffer);
    if (hasElements === sharedPlan.looksUp) return;
    const problem = hasElements
      ? "needs a plan with instanceFetch 'lookup' to draw elements."
      : 'looks its instances up, so give an indirect draw its elements with drawInstances.';
    fail('wrong-usage', label, problem);
  }
}

/** The order of a list that sorts. Draws whose batches compare as 0 can share one. */
export const compareBatches = (a: Batch, b: Batch): number =>
  a.sortKey - b.sortKey ||
  compareStates(a.dynamicState, b.dynamicState) ||
  a.pipeline.id - b.pipeline.id ||
  a.resourcesId - b.resourcesId ||
  a.uniformOffset - b.uniformOffset ||
  a.array.id - b.array.id ||
  a.constantsVersion - b.constantsVersion ||
  a.call - b.call ||
  (a.elements?.buffer.id ?? 0) - (b.elements?.buffer.id ?? 0) ||
  (a.elements && b.elements ? a.elements.offset - b.elements.offset : 0) ||
  (a.args?.id ?? 0) - (b.args?.id ?? 0) ||
  (a.mesh && b.mesh ? compareMeshes(a.mesh, b.mesh) : 0);
