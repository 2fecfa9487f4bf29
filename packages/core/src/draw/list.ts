import type { VertexArray } from '../arrays/types.ts';
import { VertexArrayImpl } from '../arrays/vertex-array.ts';
import { availableBytes, type BufferRange, checkBufferSource } from '../buffers/buffer-range.ts';
import { checkBuffer } from '../buffers/buffer.ts';
import type { Buffer, BufferSource } from '../buffers/types.ts';
import { checkFlag, checkInteger, checkObject, checkOneOf, show } from '../checks.ts';
import { fail } from '../errors.ts';
import { alive, checkResource, type DeviceCore } from '../resource/resource.ts';
import { type Batch, DrawKind, DrawOptions } from './batch.ts';
import { type Call, DIRECT, HIDDEN, INDEXED, INDEXED_INDIRECT, INDIRECT, MESH } from './commands.ts';
import { compareStates, type DynamicState, DynamicStates, PASS_REFERENCE } from './dynamic-state.ts';
import { checkElementSource, measureSpan } from './elements.ts';
import { checkMesh, isMesh, type PooledMesh } from './mesh.ts';
import { PipelineImpl } from './pipeline.ts';
import { MAX_DRAWS, NO_POOL, Recording } from './recording.ts';
import { checkRectangle, EVERYWHERE } from './rectangle.ts';
import { RowBatches } from './row-batches.ts';
import { Substitution } from './substitution.ts';
import type { DrawList, DrawListOptions, InstanceElements, Mesh, Pipeline, PipelineMap } from './types.ts';
import {
  arePlainInstances,
  meshInstanceLimit,
  writeAgain,
  writeIndirectDraw,
  writeMesh,
  writeNewDraw,
  writePlainMesh,
  writeRewrittenMesh,
} from './write-row.ts';

const NO_OPTIONS = /* @__PURE__ */ new DrawOptions();
const DIRECT_DRAW = /* @__PURE__ */ new DrawKind(DIRECT);
const INDEXED_DRAW = /* @__PURE__ */ new DrawKind(INDEXED);
const MESH_DRAW = /* @__PURE__ */ new DrawKind(MESH);

/** The calls that add and change draws. */
export class DrawListImpl extends Recording implements DrawList {
  readonly #options = new DrawOptions();
  /** Filled in for a draw that has more than a call. */
  readonly #kind = new DrawKind(DIRECT);
  readonly #resourceIds = new WeakMap<object, number>();
  readonly #states = new DynamicStates();
  #rowBatches = new RowBatches();
  readonly #substitutions: Substitution[] = [];
  /** The device's clock when the open batch was last seen to be sound. */
  #soundAt = 0;
  /** The open batch's `meshInstanceLimit`. */
  #meshInstanceLimit = 0;

  static create(device: DeviceCore, options: DrawListOptions): DrawListImpl {
    checkObject('options', options, ['order', 'capacity', 'label']);
    const { order = 'kept', capacity = 64, label = 'draw list' } = options;
    checkOneOf('order', order, ['kept', 'any']);
    return new DrawListImpl(device, label, order === 'any', checkInteger('capacity', capacity, 0, MAX_DRAWS));
  }

  clear(): void {
    alive(this).reset();
    this.#rowBatches.reset();
    this.#options.copy(NO_OPTIONS);
    this.#states.clear();
    this.rows.elements.length = 0;
  }

  /** What a pass with this map of pipelines draws. */
  withPipelines(pipelines: PipelineMap | undefined): Recording {
    return pipelines ? Substitution.find(this, this.#substitutions, pipelines) : this;
  }

  setPipeline(given: Pipeline): void {
    const pipeline = checkResource<PipelineImpl>(alive(this).device, 'pipeline', given, PipelineImpl);
    if (pipeline !== this.#options.pipeline) this.closeBatches();
    this.#options.pipeline = pipeline;
  }

  setResources(resources: object | undefined, uniformOffset = 0): void {
    const options = alive(this).#options;
    checkInteger('uniformOffset', uniformOffset);
    if (resources === options.resources && uniformOffset === options.uniformOffset) return;
    if (resources !== undefined && Object(resources) !== resources) checkObject('resources', resources);
    options.resources = resources;
    options.resourcesId = resources && this.sorts ? this.#idOf(resources) : 0;
    options.uniformOffset = uniformOffset;
    this.closeBatches();
  }

  setSortKey(key: number): void {
    if (!alive(this).sorts) fail('wrong-usage', this.label, "needs order 'any' to take a sort key.");
    if (!Number.isFinite(key)) fail('invalid-argument', 'key', `got ${show(key)}; give a finite number.`);
    if (key !== this.#options.sortKey) this.closeBatches();
    this.#options.sortKey = key;
  }

  setScissor(rectangle: ArrayLike<number> | undefined): void {
    const state = alive(this).#states.draft(this.#options.dynamicState);
    if (rectangle === undefined) state.scissor.copy(EVERYWHERE);
    else state.scissor.setFrom(checkRectangle('scissor', rectangle));
    this.#takeState(state);
  }

  setStencilReference(reference: number | undefined): void {
    const state = alive(this).#states.draft(this.#options.dynamicState);
    state.stencilReference = reference === undefined ? PASS_REFERENCE : checkInteger('reference', reference, 0, 255);
    this.#takeState(state);
  }

  draw(vertexArray: VertexArray, count: number, instanceCount = 1, first = 0, firstInstance = 0): number {
    const batch = this.#batchFor(vertexArray, DIRECT_DRAW);
    writeNewDraw(this.rows, batch, this.length, count, instanceCount, first, 0, firstInstance);
    return this.#keepRow(batch);
  }

  drawIndexed(
    vertexArray: VertexArray,
    count: number,
    instanceCount = 1,
    first = 0,
    baseVertex = 0,
    firstInstance = 0,
  ): number {
    const batch = this.#batchFor(vertexArray, INDEXED_DRAW);
    writeNewDraw(this.rows, batch, this.length, count, instanceCount, first, baseVertex, firstInstance);
    return this.#keepRow(batch);
  }

  drawMesh(given: Mesh, instanceCount = 1, firstInstance = 0): number {
    const mesh = given as PooledMesh;
    const row = this.length;
    // The usual case skips the general checks, which takes a draw from 50 ns to 13 ns in Node.
    if (mesh?.array !== this.plainPool || !this.#mayJoin(instanceCount, firstInstance))
      return this.#addMesh(mesh, instanceCount, firstInstance);
    writePlainMesh(this.rows, row, mesh, instanceCount, firstInstance);
    this.length = row + 1;
    return row;
  }

  drawInstances(given: Mesh, elements: InstanceElements, count?: number | BufferSource): number {
    const mesh = checkMesh(given);
    if (count === undefined || typeof count === 'number') {
      const batch = this.#batchForElements(mesh.array, MESH, elements);
      this.rows.meshes[this.length] = mesh;
      return this.#addInstances(batch, elements, count);
    }
    return this.#addIndirectInstances(mesh.array, INDEXED_INDIRECT, elements, count, mesh);
  }

  drawArrayInstances(
    vertexArray: VertexArray,
    vertexCount: number,
    elements: InstanceElements,
    count?: number | BufferSource,
    first = 0,
    baseVertex = 0,
  ): number {
    const { indices } = checkResource(alive(this).device, 'vertexArray', vertexArray, VertexArrayImpl);
    if (count === undefined || typeof count === 'number') {
      const batch = this.#batchForElements(vertexArray, indices ? INDEXED : DIRECT, elements);
      return this.#addInstances(batch, elements, count, checkInteger('vertexCount', vertexCount), first, baseVertex);
    }
    if (vertexCount || first || baseVertex)
      fail('invalid-argument', 'vertexCount', 'indirect arguments have the range; give 0.');
    return this.#addIndirectInstances(vertexArray, indices ? INDEXED_INDIRECT : INDIRECT, elements, count);
  }

  drawIndirect(vertexArray: VertexArray, args: Buffer, offset = 0): number {
    return this.#addIndirect(vertexArray, INDIRECT, args, offset);
  }

  drawIndexedIndirect(geometry: VertexArray | Mesh, args: Buffer, offset = 0): number {
    if (isMesh(geometry)) return this.#addIndirect(alive(geometry).array, INDEXED_INDIRECT, args, offset, geometry);
    return this.#addIndirect(geometry, INDEXED_INDIRECT, args, offset);
  }

  setInstances(draw: number, instanceCount: number, firstInstance?: number): void {
    const batch = this.#batchOf(draw);
    const hidden = this.#checkChange(batch, draw, 'setInstances', !batch.args && !batch.scattered);
    writeAgain(this.rows, batch, draw, checkInteger('instanceCount', instanceCount), firstInstance);
    this.markWritten(batch, draw, hidden);
  }

  setRange(draw: number, count: number, first?: number, baseVertex?: number): void {
    const batch = this.#batchOf(draw);
    const hidden = this.#checkChange(batch, draw, 'setRange', batch.call === DIRECT || batch.call === INDEXED);
    writeAgain(this.rows, batch, draw, undefined, undefined, checkInteger('count', count), first, baseVertex);
    this.markWritten(batch, draw, hidden);
  }

  setMesh(draw: number, given: Mesh): void {
    const batch = this.#batchOf(draw);
    const hidden = this.#checkChange(batch, draw, 'setMesh', batch.call === MESH);
    const mesh = checkMesh(given);
    if (mesh.array !== batch.array) fail('invalid-argument', 'mesh', `"${mesh.label}" is in another pool.`);
    const { rows } = this;
    if (batch.scattered) measureSpan(rows, batch.feed, draw);
    writeMesh(rows, batch, draw, mesh, rows.instanceCounts[draw], rows.firstInstances[draw]);
    this.markWritten(batch, draw, hidden);
  }

  setVisible(draw: number, visible: boolean): void {
    const batch = this.#batchOf(draw);
    if (checkFlag('visible', visible) === (this.rows.modes[draw] !== HIDDEN)) return;
    if (visible) {
      this.checkBatch(batch);
      writeAgain(this.rows, batch, draw);
    }
    this.markWritten(batch, draw, !visible);
    this.hiddenCount += visible ? -1 : 1;
  }

  protected override release(): void {
    super.release();
    this.#rowBatches = new RowBatches();
  }

  #takeState(state: DynamicState): void {
    if (!compareStates(state, this.#options.dynamicState)) return;
    this.#options.dynamicState = this.#states.keepDraft();
    this.closeBatches();
  }

  #idOf(resources: object): number {
    if (!this.#resourceIds.has(resources)) this.#resourceIds.set(resources, this.device.nextId());
    return this.#resourceIds.get(resources)!;
  }

  /** Makes room for a draw, and gives its batch: the open one, an earlier one of this vertex array, or a new one. */
  #batchFor(given: unknown, kind: DrawKind): Batch {
    const { length, device, openBatch: open } = this;
    // A list that is destroyed has no room.
    if (length === this.capacity)
      alive(this).reserve(Math.min(checkInteger('draws', length + 1, 0, MAX_DRAWS) * 2, MAX_DRAWS));
    if (open && given === open.array && open.hasKind(kind) && this.#isSound(open)) return open;
    this.dropEmptyBatch();
    const place = (given as VertexArrayImpl | undefined)?.lastBatch ?? -1;
    const earlier = place >= this.reusableFrom && place < this.batchCount ? this.batches[place] : undefined;
    // Naming a checked batch again, with `writeNewDraw`, takes a draw from 225 ns to 70 ns in Node.
    if (!earlier || earlier.array !== given || earlier.checkedAt !== device.clock || !earlier.hasKind(kind)) {
      return this.#createBatch(given, kind);
    }
    this.nameBatch(earlier);
    return this.#open(earlier);
  }

  #open(batch: Batch): Batch {
    this.openBatch = batch;
    this.plainPool = batch.hasPlainMeshes ? batch.array : NO_POOL;
    this.#soundAt = this.device.clock;
    this.#meshInstanceLimit = meshInstanceLimit(batch);
    return batch;
  }

  #createBatch(given: unknown, kind: DrawKind): Batch {
    const { device } = this;
    const array = checkResource(device, 'vertexArray', given, VertexArrayImpl);
    const { pipeline } = this.#options;
    if (!pipeline) fail('invalid-argument', 'pipeline', `"${this.label}" has none; call setPipeline first.`);
    this.trimCaches();
    this.closeOpenBatch();
    const batch = this.startBatch(this.#options, array, kind);
    batch.checkedAt = device.clock;
    this.checkBatch(batch);
    batch.constantsVersion = array.constantsVersion;
    const { words } = array.constants;
    if (words.length) this.captured.append(words);
    this.applyPlan(batch, words, 0);
    if (!pipeline.sharedPlan.bindsPerDraw) {
      array.lastBatch = batch.firstPlace;
      return this.#open(batch);
    }
    this.closeBatches();
    return batch;
  }

  #isSound(open: Batch): boolean {
    const { clock } = this.device;
    if (clock === this.#soundAt) return true;
    if (open.constantsVersion !== open.array.constantsVersion || open.isStale()) return false;
    this.#soundAt = clock;
    return true;
  }

  /** Whether a mesh of the open batch's pool needs no other check. */
  #mayJoin(instanceCount: number, firstInstance: number): boolean {
    return (
      this.device.clock === this.#soundAt &&
      this.length < this.capacity &&
      arePlainInstances(instanceCount, firstInstance, this.#meshInstanceLimit)
    );
  }

  #addMesh(mesh: PooledMesh, instanceCount: number, firstInstance: number): number {
    const { openBatch, rows, length } = this;
    const joins =
      openBatch !== undefined && mesh?.array === openBatch.array && this.#mayJoin(instanceCount, firstInstance);
    if (joins && writeRewrittenMesh(rows, openBatch, length, mesh, instanceCount, firstInstance)) return this.length++;
    const batch = this.#batchFor(checkMesh(mesh).array, MESH_DRAW);
    writeMesh(rows, batch, length, mesh, instanceCount, firstInstance);
    return this.#keepRow(batch);
  }

  /** Adds the row that was just written, and returns its number. */
  #keepRow(batch: Batch): number {
    this.storeFirstInstance(batch, this.length);
    return this.length++;
  }

  #addIndirect(
    vertexArray: unknown,
    call: Call,
    args: unknown,
    offset: number,
    mesh?: PooledMesh,
    elements?: BufferRange,
  ): number {
    const { device } = alive(this);
    if (!device.capabilities.indirect) {
      fail('unsupported', 'args', 'this device has no indirect draws; see capabilities.indirect.');
    }
    const kind = this.#kindOf(call, elements);
    kind.args = checkBuffer(device, 'args', args, 'indirect');
    kind.mesh = mesh;
    const batch = this.#batchFor(vertexArray, kind);
    writeIndirectDraw(this.rows, batch, this.length, offset);
    return this.#keepRow(batch);
  }

  #kindOf(call: Call, elements: BufferRange | undefined): DrawKind {
    const kind = this.#kind;
    kind.call = call;
    kind.elements = elements;
    kind.scattered = false;
    kind.args = kind.mesh = undefined;
    return kind;
  }

  #batchForElements(vertexArray: unknown, call: Call, elements: InstanceElements): Batch {
    const scattered = elements instanceof Uint32Array;
    const kind = this.#kindOf(call, scattered ? undefined : checkElementSource(this.device, elements));
    kind.scattered = scattered;
    return this.#batchFor(vertexArray, kind);
  }

  #addInstances(
    batch: Batch,
    given: InstanceElements,
    count?: number,
    vertexCount?: number,
    first?: number,
    baseVertex?: number,
  ): number {
    const { rows, length: row } = this;
    const available = batch.elements ? Math.floor(availableBytes(batch.elements) / 4) : (given as Uint32Array).length;
    const taken = checkInteger('count', count ?? available);
    if (taken > available) fail('out-of-range', 'count', `got ${taken}, but there are ${available} elements.`);
    const before = rows.elements.length;
    if (batch.scattered) {
      rows.elementStarts[row] = rows.elements.append(given as Uint32Array, taken);
      rows.elementCounts[row] = taken;
    }
    try {
      writeAgain(rows, batch, row, taken, 0, vertexCount, first, baseVertex);
    } catch (error) {
      rows.elements.length = before;
      throw error;
    }
    return this.#keepRow(batch);
  }

  #addIndirectInstances(
    vertexArray: unknown,
    call: Call,
    elements: InstanceElements,
    count: BufferSource,
    mesh?: PooledMesh,
  ): number {
    const { device } = alive(this);
    const args = checkBufferSource('count', count, (buffer) => checkBuffer(device, 'count', buffer, 'indirect'));
    return this.#addIndirect(vertexArray, call, args.buffer, args.offset, mesh, checkElementSource(device, elements));
  }

  #batchOf(draw: number): Batch {
    if (checkInteger('draw', draw) >= alive(this).length) {
      fail('out-of-range', 'draw', `got ${draw}, but "${this.label}" has ${this.length} draws.`);
    }
    this.device.settle();
    return this.batches[this.#rowBatches.indexOf(this, draw)];
  }

  /** Readies a draw for being written again, and returns whether it is hidden. */
  #checkChange(batch: Batch, draw: number, method: string, fits: boolean): boolean {
    if (!fits) fail('wrong-usage', 'draw', `${draw} is of a kind that ${method} cannot change.`);
    this.trimCaches();
    this.checkBatch(batch);
    return this.rows.modes[draw] === HIDDEN;
  }
}
