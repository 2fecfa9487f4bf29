// Each function checks a draw of a checked batch, and only then writes its row.
import { indexBytes } from '../arrays/bound-buffers.ts';
import type { IndexRange } from '../arrays/index-cache.ts';
import { TOPOLOGIES } from '../arrays/topologies.ts';
import { availableBytes } from '../buffers/buffer-range.ts';
import { checkInteger, checkMultiple, MAX_INT } from '../checks.ts';
import { fail } from '../errors.ts';
import { alive } from '../resource/resource.ts';
import type { Batch } from './batch.ts';
import { DIRECT, EMPTY, INDEXED, MESH, REWRITTEN } from './commands.ts';
import { measureSpan } from './elements.ts';
import type { PooledMesh } from './mesh.ts';
import type { RecordedRows, Rows } from './rows.ts';

/** Whether the backend would misread indices as they are. Both treat the largest value alike only in strips. */
function needsRewrite({ array, pipeline, rotates }: Batch, hasLargest: boolean, baseVertex: number): boolean {
  const { format, restart } = array.indices!;
  const { readsUint8Indices, takesNegativeBaseVertex } = array.device.driver.traits;
  return (
    pipeline.assembled ||
    rotates ||
    (hasLargest && (!restart || TOPOLOGIES[pipeline.topology].joining === 'list')) ||
    (format === 'uint8' && !readsUint8Indices) ||
    (baseVertex < 0 && !takesNegativeBaseVertex)
  );
}

const refuseRewrite = ({ pipeline }: Batch, because: string) =>
  fail('no-cpu-copy', 'indices', `this ${pipeline.topology} draw needs them rewritten, but ${because}.`);

function refuseSpan({ array }: Batch, vertices: number): never {
  const most = array.device.driver.traits.largestIndex + 1;
  return fail('limit-exceeded', 'indices', `the draw may span ${vertices} vertices, but this device reaches ${most}.`);
}

/** Indices that only the GPU knows may name any vertex of the buffers. */
function checkUnknownSpan(batch: Batch, baseVertex: number): void {
  const { array, feed, indexCache, pipeline } = batch;
  const vertices = feed.vertexLimit - baseVertex;
  if (Math.min(vertices - 1, indexCache.largest) <= array.device.driver.traits.largestIndex) return;
  if (pipeline.sharedPlan.reads.some(({ divisor, stride }) => stride && !divisor)) refuseSpan(batch, vertices);
}

function writeRewritten(rows: Rows, batch: Batch, row: number, range: IndexRange, baseVertex: number): void {
  const { array, pipeline, rotates } = batch;
  const { largestIndex } = array.device.driver.traits;
  if (range.most - range.least > largestIndex) refuseSpan(batch, range.most - range.least + 1);
  // Indices that keep their values need no base vertex, so pooled meshes still share one call.
  const keepsValues = rotates && baseVertex >= 0 && range.most <= largestIndex;
  const { first, count } = batch.indexCache.rewrite(range, pipeline.topology, rotates, keepsValues);
  if (!count) return rows.drawNothing(row, EMPTY);
  rows.modes[row] = REWRITTEN;
  rows.counts[row] = count;
  rows.indexOffsets[row] = first * 4;
  rows.baseVertices[row] = keepsValues ? baseVertex : baseVertex + range.least;
}

function writeVertices(rows: Rows, batch: Batch, row: number, count: number, first: number, baseVertex: number): void {
  const { feed } = batch;
  if (baseVertex) fail('invalid-argument', 'baseVertex', 'only an indexed draw has one.');
  if (first + count > feed.vertexLimit) feed.checkVertex(first + count - 1);
  if (batch.pipeline.assembled || batch.rotates)
    return writeRewritten(rows, batch, row, batch.indexCache.rangeOf(0, count), first);
  rows.modes[row] = DIRECT;
  rows.counts[row] = count;
  rows.firstVertices[row] = first;
  rows.baseVertices[row] = 0;
}

function writeIndices(rows: Rows, batch: Batch, row: number, count: number, first: number, baseVertex: number): void {
  const { array, feed, indexCache } = batch;
  const { indexStart, indexLimit } = array;
  const { vertexLimit } = feed;
  const { buffer, format, restart } = array.indices!;
  if (first + count > indexLimit) {
    const problem = `the draw reads index ${first + count - 1}, but "${buffer.label}" holds ${indexLimit}.`;
    fail('out-of-range', 'indices', problem);
  }
  if (buffer.hasCopy) {
    const range = indexCache.rangeOf(indexStart + first, count);
    const { least, most, lastLargest } = range;
    if (least > most) return rows.drawNothing(row, EMPTY);
    if (least + baseVertex < 0) fail('out-of-range', 'baseVertex', `${baseVertex} takes index ${least} below 0.`);
    if (most + baseVertex >= vertexLimit) feed.checkVertex(most + baseVertex);
    const isTooHigh = most > array.device.driver.traits.largestIndex;
    if (isTooHigh || needsRewrite(batch, lastLargest >= 0, baseVertex))
      return writeRewritten(rows, batch, row, range, baseVertex);
  } else {
    if (baseVertex >= vertexLimit || !vertexLimit) feed.checkVertex(Math.max(baseVertex, 0));
    const mayHaveLargest = restart || indexCache.largest + baseVertex < vertexLimit;
    if (needsRewrite(batch, mayHaveLargest, baseVertex)) refuseRewrite(batch, 'the GPU writes them');
    checkUnknownSpan(batch, baseVertex);
  }
  rows.modes[row] = INDEXED;
  rows.counts[row] = count;
  rows.indexOffsets[row] = (indexStart + first) * indexBytes(format);
  rows.baseVertices[row] = baseVertex;
}

function checkElementBuffer({ elements, feed }: Batch, end: number): void {
  const room = Math.floor(availableBytes(elements!) / 4);
  if (end > room)
    fail('out-of-range', 'elements', `the draw reads ${end}, but "${elements!.buffer.label}" holds ${room}.`);
  if (!feed.instanceLimit) feed.checkInstances(0, 1);
}

export function writeDraw(
  rows: RecordedRows,
  batch: Batch,
  row: number,
  count: number,
  instanceCount: number,
  first: number,
  baseVertex: number,
  firstInstance: number,
): void {
  checkInteger('count', count);
  checkInteger('instanceCount', instanceCount);
  checkInteger('first', first);
  checkInteger('baseVertex', baseVertex, -MAX_INT);
  checkInteger('firstInstance', firstInstance);
  if (count && instanceCount) {
    const { feed } = batch;
    if (batch.elements) checkElementBuffer(batch, firstInstance + instanceCount);
    else if (firstInstance + instanceCount > feed.instanceLimit) feed.checkInstances(firstInstance, instanceCount);
    // A minifier would make closures of these two, which is 32 bytes of garbage for each draw.
    if (batch.indexed) {
      /* @__NOINLINE__ */ writeIndices(rows, batch, row, count, first, baseVertex);
    } else {
      /* @__NOINLINE__ */ writeVertices(rows, batch, row, count, first, baseVertex);
    }
  } else rows.drawNothing(row, EMPTY);
  rows.instanceCounts[row] = instanceCount;
  rows.firstInstances[row] = firstInstance;
  rows.askedCounts[row] = count;
  rows.askedFirsts[row] = first;
  rows.askedBases[row] = baseVertex;
}

/** `writeDraw` for a row that is being added. It copies the batch's last row if that has the same range. */
export function writeNewDraw(
  rows: RecordedRows,
  batch: Batch,
  row: number,
  count: number,
  instanceCount: number,
  first: number,
  baseVertex: number,
  firstInstance: number,
): void {
  const { lastRow, feed } = batch;
  const repeats =
    lastRow >= 0 &&
    batch.checkedAt === batch.array.device.clock &&
    rows.modes[lastRow] > EMPTY &&
    count === rows.askedCounts[lastRow] &&
    first === rows.askedFirsts[lastRow] &&
    baseVertex === rows.askedBases[lastRow] &&
    arePlainInstances(instanceCount, firstInstance, feed.instanceLimit);
  if (repeats) rows.repeatRow(row, lastRow, instanceCount, firstInstance);
  else writeDraw(rows, batch, row, count, instanceCount, first, baseVertex, firstInstance);
  batch.lastRow = row;
}

/** Whether these are one or more instances that need no closer look. */
export const arePlainInstances = (count: number, first: number, limit: number): boolean =>
  Number.isInteger(count) && Number.isInteger(first) && count > 0 && first >= 0 && first + count <= limit;

export const argumentBytes = ({ indexed }: Batch): number => (indexed ? 20 : 16);

/** It checks the arguments too, if the CPU has them. */
export function writeIndirectDraw(rows: RecordedRows, batch: Batch, row: number, offset: number): void {
  const { array, feed, indexed, mesh } = batch;
  const args = batch.args!;
  const end = checkMultiple('offset', offset, 4) + argumentBytes(batch);
  if (end > args.size) {
    fail('out-of-range', 'offset', `the arguments end at byte ${end}, but "${args.label}" has ${args.size}.`);
  }
  if (!feed.vertexLimit) feed.checkVertex(0);
  if (!feed.instanceLimit) feed.checkInstances(0, 1);
  const words = args.hasCopy ? new Int32Array(args.bytes.buffer, offset, argumentBytes(batch) / 4) : undefined;
  const rewrites = indexed ? needsRewrite(batch, mayReadLargest(batch, words), 0) : batch.pipeline.assembled;
  if (rewrites) refuseRewrite(batch, 'it is indirect');
  const hasIndexOffset = indexed && (mesh ? mesh.firstIndex : array.indices!.offset) > 0;
  if (hasIndexOffset && array.device.driver.dropsIndirectIndexOffset?.()) {
    fail(
      'unsupported',
      'indices',
      "this driver ignores their offset in an indirect draw. Start them at their buffer's first byte, outside a pool.",
    );
  }
  const hasFirstInstance = words ? words.at(-1) !== 0 : args.nonzeroWords?.has(end - 4);
  if (hasFirstInstance && (feed.shared.bindsPerDraw || !array.device.capabilities.indirectFirstInstance)) {
    fail('unsupported', 'firstInstance', 'must be 0 with a divisor above 1 or without indirectFirstInstance.');
  }
  if (words) {
    const firstInstance = words.at(-1)!;
    const baseVertex = indexed ? words[3] : 0;
    if (mesh) checkInsideMesh(mesh, words[0], words[2], baseVertex);
    writeDraw(rows, batch, row, words[0], words[1], words[2] + (mesh?.firstIndex ?? 0), baseVertex, firstInstance);
  }
  rows.modes[row] = batch.call;
  rows.argumentOffsets[row] = offset;
  rows.firstInstances[row] = 0;
}

function checkInsideMesh({ indexCount, label }: PooledMesh, count: number, first: number, baseVertex: number): void {
  if (baseVertex) fail('invalid-argument', 'baseVertex', 'must be 0 for a pooled mesh.');
  const end = checkInteger('first', first) + count;
  if (end > indexCount)
    fail('out-of-range', 'indices', `the draw reads index ${end - 1}, but "${label}" has ${indexCount}.`);
}

/** `words` are the arguments, if the CPU has them. */
function mayReadLargest({ array, feed, indexCache, mesh }: Batch, words: Int32Array | undefined): boolean {
  if (mesh) return false;
  const { indexStart, indexLimit } = array;
  const { buffer, format, restart } = array.indices!;
  if (!buffer.hasCopy) return restart || indexCache.largest < feed.vertexLimit;
  if (words) {
    // A range that is too long is refused later.
    const first = Math.min(words[2] >>> 0, indexLimit);
    return indexCache.rangeOf(indexStart + first, Math.min(words[0] >>> 0, indexLimit - first)).lastLargest >= 0;
  }
  // One scan of the whole buffer serves the arrays at all its offsets.
  const whole = indexCache.rangeOf(0, Math.floor(buffer.size / indexBytes(format)));
  return whole.lastLargest >= indexStart && indexCache.rangeOf(indexStart, indexLimit).lastLargest >= 0;
}

/** Writes a mesh that needs no further check or rewrite into a row that is blank. */
export function writePlainMesh(
  rows: RecordedRows,
  row: number,
  mesh: PooledMesh,
  instanceCount: number,
  firstInstance: number,
): void {
  rows.counts[row] = mesh.indexCount;
  rows.instanceCounts[row] = instanceCount;
  rows.firstInstances[row] = firstInstance;
  rows.indexOffsets[row] = mesh.firstIndex * 4;
  rows.meshes[row] = mesh;
}

/** The same for a mesh that was rewritten for such a batch before. Returns false if it was not. */
export function writeRewrittenMesh(
  rows: RecordedRows,
  { array, pipeline, rotates }: Batch,
  row: number,
  mesh: PooledMesh,
  instanceCount: number,
  firstInstance: number,
): boolean {
  const { rewrite } = mesh;
  if (rewrite === undefined || rewrite.madeAt !== array.changedAt) return false;
  if (rewrite.topology !== pipeline.topology || rewrite.rotates !== rotates) return false;
  rows.modes[row] = rewrite.mode;
  rows.counts[row] = rewrite.count;
  rows.instanceCounts[row] = instanceCount;
  rows.firstInstances[row] = firstInstance;
  rows.indexOffsets[row] = rewrite.indexOffset;
  rows.baseVertices[row] = rewrite.baseVertex;
  rows.meshes[row] = mesh;
  return true;
}

function keepRewrite(
  rows: Rows,
  { array, pipeline: { topology }, rotates }: Batch,
  row: number,
  mesh: PooledMesh,
): void {
  mesh.rewrite = {
    madeAt: array.changedAt,
    topology,
    rotates,
    mode: rows.modes[row],
    count: rows.counts[row],
    indexOffset: rows.indexOffsets[row],
    baseVertex: rows.baseVertices[row],
  };
}

/** How far the instances of a batch's meshes may reach for those two to do. */
export const meshInstanceLimit = ({ call, scattered, elements, feed }: Batch): number =>
  call === MESH && !scattered && !elements ? feed.instanceLimit : 0;

export function writeMesh(
  rows: RecordedRows,
  batch: Batch,
  row: number,
  mesh: PooledMesh,
  instanceCount: number,
  firstInstance: number,
): void {
  const end = checkInteger('instanceCount', instanceCount) + checkInteger('firstInstance', firstInstance);
  const isUsual = instanceCount > 0 && mesh.indexCount > 0 && !batch.elements;
  if (isUsual) {
    if (end > batch.feed.instanceLimit) batch.feed.checkInstances(firstInstance, instanceCount);
    if (batch.hasPlainMeshes) {
      rows.blank(row);
      return writePlainMesh(rows, row, mesh, instanceCount, firstInstance);
    }
    if (writeRewrittenMesh(rows, batch, row, mesh, instanceCount, firstInstance)) return;
  }
  writeDraw(rows, batch, row, mesh.indexCount, instanceCount, mesh.firstIndex, 0, firstInstance);
  rows.meshes[row] = mesh;
  if (isUsual) keepRewrite(rows, batch, row, mesh);
}

/** Writes a row again, with the arguments that it has unless others are given. */
export function writeAgain(
  rows: RecordedRows,
  batch: Batch,
  row: number,
  instanceCount = rows.instanceCounts[row],
  firstInstance = rows.firstInstances[row],
  count = rows.askedCounts[row],
  first = rows.askedFirsts[row],
  baseVertex = rows.askedBases[row],
): void {
  if (batch.scattered) {
    measureSpan(rows, batch.feed, row);
    instanceCount = rows.instanceCounts[row];
    firstInstance = rows.firstInstances[row];
  }
  if (batch.args) writeIndirectDraw(rows, batch, row, rows.argumentOffsets[row]);
  else if (batch.call === MESH) writeMesh(rows, batch, row, alive(rows.meshes[row]), instanceCount, firstInstance);
  else writeDraw(rows, batch, row, count, instanceCount, first, baseVertex, firstInstance);
}

/** Writes a row again after a write to its indices or arguments, and returns whether a backend would notice. */
export function changesWhenWritten(rows: RecordedRows, batch: Batch, row: number): boolean {
  const mode = rows.modes[row];
  const count = rows.counts[row];
  const indexOffset = rows.indexOffsets[row];
  const baseVertex = rows.baseVertices[row];
  writeAgain(rows, batch, row);
  if (batch.args) return false;
  const isSameRange = count === rows.counts[row] && indexOffset === rows.indexOffsets[row];
  return mode !== rows.modes[row] || !isSameRange || baseVertex !== rows.baseVertices[row];
}
