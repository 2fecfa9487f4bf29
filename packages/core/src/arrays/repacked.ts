import { availableBytes, type BufferRange } from '../buffers/buffer-range.ts';
import { type BufferImpl, createInnerBuffer } from '../buffers/buffer.ts';
import { DirtyRanges } from '../buffers/dirty-ranges.ts';
import { checkInteger } from '../checks.ts';
import { fail } from '../errors.ts';
import { spanOf } from '../layout/define.ts';
import type { CompiledSlot } from '../plan/compiled.ts';
import { createRepacker, repackedBytes, repackedCount } from '../plan/repack.ts';
import { type DeviceCore, findShared, ResourceImpl, share } from '../resource/resource.ts';
import type { BoundBuffers } from './bound-buffers.ts';

const countOf = (slot: CompiledSlot, sources: BoundBuffers) =>
  repackedCount(slot, (name) => availableBytes(sources[name]));

const steppingColumns = ({ columns }: CompiledSlot) => columns.filter(({ stride }) => stride);

/** The same buffers, from so many elements earlier. */
function movedBack(slot: CompiledSlot, sources: BoundBuffers, elements: number): BoundBuffers {
  const moved = slot.columns.map(({ binding, stride }) => {
    const source = sources[binding];
    return [binding, { ...source, offset: source.offset - elements * stride }] as const;
  });
  return Object.fromEntries(moved);
}

function countSizes(conversion: string, sources: BoundBuffers, sign: 1 | -1): void {
  for (const [name, { buffer, size }] of Object.entries(sources)) {
    if (size === undefined) continue;
    const sums = (buffer.repackedSizes ??= new Map<string, number>());
    sums.set(name + conversion, (sums.get(name + conversion) ?? 0) + sign * size);
  }
}

/**
 * Ranges overlap once their sizes add up to more than their buffer's. From then on, they share copies of the rest. Slots
 * that step through several bindings do not, since they could share only where those lie equally far apart.
 */
function withoutOverlappingSizes(slot: CompiledSlot, conversion: string, sources: BoundBuffers): BoundBuffers {
  if (new Set(steppingColumns(slot).map(({ binding }) => binding)).size > 1) return sources;
  const ranges = Object.entries(sources).map(([name, range]) => {
    const { buffer, offset } = range;
    const overlaps = (buffer.repackedSizes?.get(name + conversion) ?? 0) > buffer.size;
    return [name, overlaps ? { buffer, offset } : range] as const;
  });
  return Object.fromEntries(ranges);
}

/**
 * How many elements earlier a copy might start, in rising order. These are round numbers from the start of the
 * buffers, so that arrays at other offsets find the same copy. A range with a size has a copy of just that.
 */
function leadsOf(slot: CompiledSlot, sources: BoundBuffers): number[] {
  const stepping = steppingColumns(slot);
  if (!slot.stride || !stepping.length || stepping.some(({ binding }) => sources[binding].size !== undefined))
    return [0];
  const first = Math.min(...stepping.map(({ binding, stride }) => Math.floor(sources[binding].offset / stride)));
  const leads = [0];
  for (let start = first; start; ) leads.push(first - (start &= start - 1));
  return leads;
}

export function checkRepack(device: DeviceCore, slot: CompiledSlot, sources: BoundBuffers): void {
  for (const { binding } of slot.columns) {
    const { buffer } = sources[binding];
    if (buffer.requireCopy()) continue;
    const wayOut = buffer.usage === 'stream' ? ' Rewind it and fill it again.' : '';
    fail('no-cpu-copy', `buffers.${binding}`, `needs repacking, but "${buffer.label}" is only on the GPU.${wayOut}`);
  }
  const size = countOf(slot, sources) * repackedBytes(slot);
  checkInteger(`repacked size of ${slot.columns[0].binding}`, size, 0, device.capabilities.maxBufferSize);
}

/** The second buffer of a `repack` slot. It converts again only the elements that were written. */
export class Repacked extends ResourceImpl {
  readonly buffer: BufferImpl;
  count = 0;
  queued = false;
  readonly #slot: CompiledSlot;
  /** Equal for slots that convert alike. */
  readonly #conversion: string;
  readonly #sources: BoundBuffers;
  readonly #spans: (BufferRange & { stride: number; span: number })[];
  readonly #elementBytes: number;
  readonly #convert: ReturnType<typeof createRepacker>;
  readonly #dirty = new DirtyRanges();

  /** Vertex arrays that convert the same elements in the same way share one, wherever in them each starts. */
  static share(device: DeviceCore, slot: CompiledSlot, given: BoundBuffers): Repacked {
    const conversion = JSON.stringify(slot);
    const sources = withoutOverlappingSizes(slot, conversion, given);
    const count = countOf(slot, sources);
    const most = device.capabilities.maxBufferSize / repackedBytes(slot);
    const choices = leadsOf(slot, sources)
      .filter((lead) => !lead || lead + count <= most)
      .map((lead) => {
        const moved = movedBack(slot, sources, lead);
        const read = Object.values(moved).map(({ buffer, offset, size }) => [buffer.id, offset, size]);
        return { lead, moved, key: `repack ${conversion} ${read.join(' ')}` };
      });
    // A new one is at most twice as long as this array needs.
    const { moved, key } =
      choices.find((choice) => findShared(device.cache, choice.key)) ??
      choices.filter(({ lead }) => lead <= count).at(-1)!;
    return share(device.cache, key, () => new Repacked(device, slot, conversion, moved));
  }

  constructor(device: DeviceCore, slot: CompiledSlot, conversion: string, sources: BoundBuffers) {
    super(device, `repacked ${slot.columns[0].binding}`);
    this.buffer = createInnerBuffer(this, 'vertex', 'dynamic');
    this.#slot = slot;
    this.#conversion = conversion;
    this.#sources = sources;
    this.#spans = slot.columns.map(({ binding, stride, from }) => ({
      ...sources[binding],
      stride,
      span: spanOf([from]),
    }));
    this.#elementBytes = repackedBytes(slot);
    this.#convert = createRepacker(slot);
    countSizes(conversion, sources, 1);
    const ranges = Object.values(sources);
    for (const { buffer, offset, size = Infinity } of ranges) buffer.watchers.add(this, offset, offset + size);
    this.use([...ranges.map(({ buffer }) => buffer), this.buffer]);
    this.change();
  }

  /** The element at which an array that shares it starts. */
  firstElementOf(sources: BoundBuffers): number {
    const column = this.#slot.columns.find(({ stride }) => stride);
    return column ? (sources[column.binding].offset - this.#sources[column.binding].offset) / column.stride : 0;
  }

  byteOffsetOf(sources: BoundBuffers): number {
    return this.firstElementOf(sources) * this.#elementBytes;
  }

  override onChange(): void {
    const before = this.count;
    const bytes = this.#elementBytes;
    if (!this.destroyed && !this.buffer.destroyed) {
      // Elements past the device's limit are left out, so draws that need them are refused.
      const most = Math.floor(this.device.capabilities.maxBufferSize / bytes);
      this.count = Math.min(countOf(this.#slot, this.#sources), most);
      if (this.count !== before) this.buffer.resize(this.count * bytes);
      this.#mark(before, this.count);
    }
  }

  onWrite(written: BufferImpl, start: number, end: number): void {
    for (const { buffer, offset, stride, span } of this.#spans) {
      if (buffer !== written || end <= offset) continue;
      if (stride) this.#mark(Math.floor((start - offset - span) / stride) + 1, Math.ceil((end - offset) / stride));
      else if (start < offset + span) this.#mark(0, 1);
    }
  }

  flush(): void {
    const { buffer } = this;
    const dirty = this.#dirty;
    const size = this.#elementBytes;
    if (this.destroyed || this.#spans.some((source) => source.buffer.destroyed)) return;
    const views = Object.fromEntries(
      this.#slot.columns.map(({ binding }, index) => {
        const source = this.#spans[index];
        return [binding, source.buffer.bytes.subarray(source.offset)];
      }),
    );
    const sourceOf = (name: string) => views[name];
    dirty.clip(buffer.size);
    dirty.join(size);
    for (let at = 0; at < dirty.length; at += 2) {
      const start = dirty.bounds[at];
      const end = dirty.bounds[at + 1];
      this.#convert(sourceOf, buffer.beginWrite(start, end - start), start / size, end / size);
      this.device.tally.bytesCopied += end - start;
    }
    dirty.clear();
  }

  protected override release(): void {
    countSizes(this.#conversion, this.#sources, -1);
    for (const { buffer, offset, size = Infinity } of Object.values(this.#sources)) {
      buffer.watchers.delete(this, offset, offset + size);
    }
  }

  #mark(first: number, end: number): void {
    const start = Math.max(first, 0) * this.#elementBytes;
    const stop = Math.min(end, this.count) * this.#elementBytes;
    if (start >= stop) return;
    this.#dirty.add(start, stop, this.buffer.size);
    this.device.queue(this);
  }
}
