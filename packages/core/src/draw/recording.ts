import { RANGE_WEIGHT } from '../arrays/index-cache.ts';
import type { VertexArrayImpl } from '../arrays/vertex-array.ts';
import type { CacheUser, WeighedCache } from '../resource/cache-budget.ts';
import { alive, type DeviceCore, ResourceImpl } from '../resource/resource.ts';
import { Batch, type DrawKind, type DrawOptions, NEVER } from './batch.ts';
import { CHUNK_BITS, chunkCountOf, type Commands, HIDDEN, type ListState, MESH, REWRITTEN } from './commands.ts';
import { DEFAULT_STATE } from './dynamic-state.ts';
import { ElementBuffer } from './elements.ts';
import { FilledReads } from './filled-reads.ts';
import { MergedCommands, type RecordedCommands } from './merge.ts';
import { RecordedRows, WordList } from './rows.ts';
import { changesWhenWritten, writeAgain } from './write-row.ts';

/** What fits in the table of a multi-draw on every WebGL2 device. */
export const MAX_DRAWS = 1 << 22;

/** What no argument can have as its pool. */
export const NO_POOL = {};

/** The rows and batches of a list. It keeps them true while resources change, and tells backends what is new. */
export class Recording extends ResourceImpl implements ListState, RecordedCommands, CacheUser {
  readonly rows = new RecordedRows();
  length = 0;
  capacity = 0;
  hiddenCount = 0;
  readonly batches: Batch[] = [];
  batchCount = 0;
  readonly starts: number[] = [];
  /** For each batch, the values of its plan's constant inputs. */
  readonly constants = new WordList();
  /** For each batch, all the constants of its vertex array, since a pass may draw it with a plan that reads others. */
  readonly captured = new WordList();
  hasDynamicState = false;
  /** Counts the times that it was emptied. */
  generation = 0;
  readonly sorts: boolean;
  /** What a backend encodes: the rows themselves, or their merged copy. */
  commands: Commands = this;
  elements: ElementBuffer | undefined;
  version = 0;
  chunkVersions = new Float64Array(0);
  constantsVersion = 0;
  /** The batch that the next draw may join. */
  protected openBatch: Batch | undefined;
  /** Its vertex array, if it has plain meshes. */
  protected plainPool: object = NO_POOL;
  /** The batches from here on have the list's present options, and may be named again. */
  protected reusableFrom = 0;
  /** The distinct batches, of which the first `#madeCount` are in use. */
  readonly #made: Batch[] = [];
  #madeCount = 0;
  /** Whether anything differs from `version`. */
  #changed = true;
  #versionLength = 0;
  /** What `hasDynamicState` was before the last batch was made. */
  #hadDynamicState = false;
  #hasLookup = false;
  #merged: MergedCommands | undefined;
  #mergedVersion = 0;
  #preparedAt = 0;
  readonly #filledReads = new FilledReads();

  constructor(device: DeviceCore, label: string, sorts: boolean, capacity: number) {
    super(device, label);
    this.sorts = sorts;
    this.reserve(capacity);
  }

  /** Checks again the draws whose resources changed, and brings `commands` up to date. */
  prepare(): void {
    const { clock } = alive(this).device;
    this.dropEmptyBatch();
    this.starts[this.batchCount] = this.length;
    if (clock !== this.#preparedAt) this.#refreshAll(clock);
    this.#preparedAt = clock;
    this.closeVersion();
    this.#filledReads.check(this);
    // Only a new version may change the commands, since backends keep what they made of them.
    if (this.#mergedVersion !== this.version) this.commands = this.sorts || this.#hasLookup ? this.#merge() : this;
    this.#mergedVersion = this.version;
    this.elements?.markUsed();
  }

  /** Makes an inner resource last as long as the list. */
  keep(inner: ResourceImpl): void {
    this.use([...this.used, inner]);
  }

  /** Gives what was changed or added since the last call a new version. */
  closeVersion(): void {
    const { length } = this;
    this.starts[this.batchCount] = length;
    if (length > this.#versionLength) {
      for (let chunk = this.#versionLength >> CHUNK_BITS; chunk << CHUNK_BITS < length; chunk++)
        this.chunkVersions[chunk] = this.version + 1;
      this.#versionLength = length;
    } else if (!this.#changed) return;
    this.version++;
    this.#changed = false;
  }

  addWeightsTo(needs: Map<WeighedCache, number>): void {
    const { rows, starts, batchCount } = this;
    const counted = new Set<string>();
    for (let index = 0; index < batchCount; index++) {
      const cache = this.batches[index].array.cacheFor(this.batches[index].indexed);
      if (!cache) continue;
      const end = index + 1 < batchCount ? starts[index + 1] : this.length;
      let weight = (end - starts[index]) * RANGE_WEIGHT;
      for (let row = starts[index]; row < end; row++) {
        const rewrite = rows.modes[row] === REWRITTEN && `${cache.id} ${rows.indexOffsets[row]}`;
        if (!rewrite || counted.has(rewrite)) continue;
        counted.add(rewrite);
        weight += rows.counts[row];
      }
      needs.set(cache, (needs.get(cache) ?? 0) + weight);
    }
  }

  /** Comes before rows are written, since it may drop the index ranges of any. */
  protected trimCaches(): void {
    this.device.cacheBudget.trim(this.device.frameNumber);
  }

  protected reset(): void {
    this.device.settle();
    this.rows.blankFirst(this.length);
    this.length = this.hiddenCount = this.#versionLength = 0;
    this.batchCount = this.#madeCount = 0;
    this.constants.length = this.captured.length = 0;
    this.hasDynamicState = false;
    this.#hasLookup = false;
    this.generation++;
    this.#filledReads.reset();
    this.closeBatches();
    this.#preparedAt = this.device.clock;
    this.#changed = true;
  }

  protected reserve(capacity: number): void {
    this.rows.resize(capacity);
    this.capacity = capacity;
    this.chunkVersions = new Float64Array(chunkCountOf(capacity)).fill(this.version + 1);
    this.#changed = true;
  }

  protected closeOpenBatch(): void {
    this.openBatch = undefined;
    this.plainPool = NO_POOL;
  }

  /** Keeps later draws from joining any batch that there is. */
  protected closeBatches(): void {
    this.closeOpenBatch();
    this.reusableFrom = this.batchCount;
  }

  /** The last batch is empty if its only draw was refused. */
  protected dropEmptyBatch(): void {
    if (!this.batchCount || this.starts[this.batchCount - 1] !== this.length) return;
    const unused = this.batches[--this.batchCount];
    this.reusableFrom = Math.min(this.reusableFrom, this.batchCount);
    this.closeOpenBatch();
    if (unused.firstPlace < this.batchCount) return;
    // It was made for that draw, and not only named again.
    this.#madeCount--;
    this.hasDynamicState = this.#hadDynamicState;
    this.constants.length = unused.constantsAt;
    this.captured.length = unused.capturedAt;
  }

  /** Gives the rows from the next one on to a batch. */
  protected nameBatch(batch: Batch): void {
    this.batches[this.batchCount] = batch;
    this.starts[this.batchCount++] = this.length;
  }

  /** Starts a batch at the next row. The caller checks it. */
  protected startBatch(options: DrawOptions, array: VertexArrayImpl, kind: DrawKind): Batch {
    this.dropEmptyBatch();
    const batch = (this.#made[this.#madeCount++] ??= new Batch());
    batch.firstPlace = this.batchCount;
    batch.lastRow = -1;
    this.nameBatch(batch);
    batch.reuseFor(options, array, kind);
    batch.constantsAt = this.constants.length;
    batch.capturedAt = this.captured.length;
    this.#hadDynamicState = this.hasDynamicState;
    this.hasDynamicState ||= options.dynamicState !== DEFAULT_STATE;
    return batch;
  }

  protected checkBatch(batch: Batch): void {
    if (batch.passedAt !== this.device.clock) batch.check();
    this.#filledReads.note(batch);
  }

  /** Gives a new batch what its plan needs, with the constants of a vertex array that start at `from`. */
  protected applyPlan({ pipeline: { sharedPlan } }: Batch, values: Uint32Array, from: number): void {
    this.#hasLookup ||= sharedPlan.looksUp;
    if (!sharedPlan.constants.length) return;
    const to = this.constants.append(sharedPlan.constants);
    sharedPlan.copyConstants(values, from, this.constants.words, to);
    this.constantsVersion++;
  }

  /** Follows each write of a row, for the plans that read its `firstInstance` from a constant input. */
  protected storeFirstInstance({ pipeline, constantsAt }: Batch, row: number): void {
    const word = pipeline.sharedPlan.firstInstanceWord;
    if (word === undefined) return;
    this.constants.words[constantsAt + word] = this.rows.firstInstances[row];
    this.constantsVersion++;
  }

  /** Follows a write of a row that was there before. */
  protected markWritten(batch: Batch, row: number, hidden: boolean): void {
    if (hidden) this.rows.drawNothing(row, HIDDEN);
    else this.storeFirstInstance(batch, row);
    this.chunkVersions[row >> CHUNK_BITS] = this.version + 1;
    this.#changed = true;
  }

  /** Checks and writes the rows of a batch that are not hidden. With `marksAll` off, equal rows keep their version. */
  protected writeRowsAgain(batch: Batch, start: number, end: number, marksAll = true): void {
    const { rows } = this;
    let row = start;
    while (row < end && rows.modes[row] === HIDDEN) row++;
    if (row === end) return;
    this.trimCaches();
    this.checkBatch(batch);
    for (; row < end; row++) {
      if (rows.modes[row] === HIDDEN) continue;
      if (marksAll) writeAgain(rows, batch, row);
      if (marksAll || changesWhenWritten(rows, batch, row)) this.markWritten(batch, row, false);
    }
  }

  /** Leaves a new batch for the next `prepare` to check and write. */
  protected checkLater(batch: Batch): void {
    batch.checkedAt = batch.passedAt = NEVER;
    this.#preparedAt = NEVER;
  }

  protected override release(): void {
    this.closeOpenBatch();
    this.length = this.capacity = this.batchCount = this.batches.length = this.#made.length = 0;
    this.rows.resize(0);
    this.rows.elements = new WordList();
    this.commands = this;
    this.#merged = undefined;
    this.#filledReads.reset();
  }

  #merge(): Commands {
    const merged = (this.#merged ??= new MergedCommands(this, this.sorts));
    merged.update();
    this.chunkVersions.fill(this.version);
    const { words, length } = this.rows.elements;
    if (merged.elementsEnd > length) this.#elementBuffer().write(words, length, merged.elementsEnd);
    return merged;
  }

  #elementBuffer(): ElementBuffer {
    if (!this.elements) {
      this.elements = new ElementBuffer(this);
      this.keep(this.elements.buffer);
    }
    return this.elements;
  }

  #refreshAll(clock: number): void {
    let refreshed = false;
    for (let index = 0; index < this.batchCount; index++) refreshed = this.#refresh(index) || refreshed;
    // Only now, since a batch may have several places.
    for (let index = 0; refreshed && index < this.#madeCount; index++) this.#made[index].checkedAt = clock;
  }

  /** Returns whether the batch at this place was out of date. */
  #refresh(index: number): boolean {
    const { rows, starts } = this;
    const batch = this.batches[index];
    const isPooled = batch.call === MESH || batch.mesh;
    if (isPooled && batch.array.meshRemovedAt > this.#preparedAt) {
      for (let row = starts[index]; row < starts[index + 1]; row++) {
        if (rows.modes[row] !== HIDDEN) alive(batch.mesh ?? rows.meshes[row]);
      }
    }
    const isStale = batch.isStale();
    if (!isStale && !batch.wasWritten()) return false;
    this.#filledReads.outdate();
    // With all its draws hidden it goes unchecked, so no new draw may join it.
    this.closeBatches();
    this.writeRowsAgain(batch, starts[index], starts[index + 1], isStale);
    return true;
  }
}
