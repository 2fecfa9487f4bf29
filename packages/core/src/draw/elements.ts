// The element numbers of scattered instances, from what a draw was given to the buffer that a lookup reads.
import type { BufferAt, Feed, IdSource } from '../arrays/feed.ts';
import { type BufferRange, checkBufferSource } from '../buffers/buffer-range.ts';
import { type BufferImpl, checkBuffer, createInnerBuffer } from '../buffers/buffer.ts';
import { checkInteger } from '../checks.ts';
import { fail } from '../errors.ts';
import type { DeviceCore, ResourceImpl } from '../resource/resource.ts';
import type { RecordedRows } from './rows.ts';
import type { InstanceElements } from './types.ts';

const needsNoIds = ({ ids, first }: IdSource) => ids.arePositions && first === 0;

/** Whether the numbers that a feed's draws are given are the elements' positions, or ids that equal those. */
export const takesPositions = ({ idSources }: Feed): boolean => idSources.every(needsNoIds);

export function positionOf({ idSources }: Feed, id: number): number {
  const position = idSources[0].ids.positionOf(id) - idSources[0].first;
  if (position < 0) fail('out-of-range', 'elements', `the instance with id ${id} lies before the bound offset.`);
  for (let index = 1; index < idSources.length; index++) {
    const { ids, first } = idSources[index];
    if (ids.positionOf(id) - first === position) continue;
    fail('wrong-usage', 'elements', `the instance buffers have id ${id} in different places. Add and remove in step.`);
  }
  return position;
}

/** The device's clock when an instance buffer last changed what its ids stand for. */
export function idsMovedAt({ idSources }: Feed): number {
  let movedAt = 0;
  for (let index = 0; index < idSources.length; index++) movedAt = Math.max(movedAt, idSources[index].ids.movedAt);
  return movedAt;
}

/** Sets a scattered row's instances to the span of its elements, so that it is checked like any other. */
export function measureSpan(rows: RecordedRows, feed: Feed, row: number): void {
  const { words } = rows.elements;
  const start = rows.elementStarts[row];
  const end = start + rows.elementCounts[row];
  const arePositions = takesPositions(feed);
  let least = end > start ? (arePositions ? words[start] : positionOf(feed, words[start])) : 0;
  let most = end > start ? least : -1;
  for (let at = start; at < end; at++) {
    const element = arePositions ? words[at] : positionOf(feed, words[at]);
    least = Math.min(least, element);
    most = Math.max(most, element);
  }
  for (let index = 0; index < feed.idSources.length; index++) {
    const { ids } = feed.idSources[index];
    ids.isWatched = true;
    if (arePositions && most >= ids.count) ids.positionOf(most);
  }
  if (most >= feed.instanceLimit) feed.checkInstances(most, 1);
  rows.firstInstances[row] = least;
  rows.instanceCounts[row] = most + 1 - least;
}

/** Checks a buffer of element numbers. One that the CPU writes could be neither checked nor merged, so it is refused. */
export function checkElementSource(device: DeviceCore, given: InstanceElements): BufferRange {
  if (ArrayBuffer.isView(given) || Array.isArray(given)) {
    fail(
      'invalid-argument',
      'elements',
      'give a Uint32Array, or a buffer of usage gpu. An indirect count needs the buffer.',
    );
  }
  const range = checkBufferSource('elements', given, (buffer) => checkBuffer(device, 'elements', buffer, 'vertex'), 4);
  const { usage, label } = range.buffer;
  if (usage !== 'gpu') fail('wrong-usage', 'elements', `"${label}" has usage ${usage}; give a Uint32Array instead.`);
  return range;
}

/** The buffer that a list's lookups read. */
export class ElementBuffer implements BufferAt {
  readonly buffer: BufferImpl;
  offset = 0;
  #end = 0;
  /** The bytes that draws of this `submission` of the device read. */
  #usedIn = -1;
  #usedStart = 0;
  #usedEnd = 0;

  constructor(list: ResourceImpl) {
    this.buffer = createInnerBuffer(list, 'vertex', 'dynamic');
  }

  write(words: Uint32Array, start: number, end: number): void {
    const { buffer } = this;
    const { submission, capabilities } = buffer.device;
    // Draws that wait in an open pass still need the earlier elements.
    const size = (end - start) * 4;
    const offset = this.#usedIn !== submission || size <= this.#usedStart ? 0 : this.#usedEnd;
    const needed = checkInteger('bytes of elements', offset + size, 0, capabilities.maxBufferSize);
    if (needed > buffer.size) buffer.resize(Math.min(Math.max(needed, buffer.size * 2), capabilities.maxBufferSize));
    buffer.store(new Uint8Array(words.buffer, start * 4, size), offset);
    this.offset = offset;
    this.#end = needed;
  }

  markUsed(): void {
    const { submission } = this.buffer.device;
    const isFirst = this.#usedIn !== submission;
    this.#usedStart = isFirst ? this.offset : Math.min(this.#usedStart, this.offset);
    this.#usedEnd = isFirst ? this.#end : Math.max(this.#usedEnd, this.#end);
    this.#usedIn = submission;
  }
}
