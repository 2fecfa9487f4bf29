import {
  checkBytes,
  checkInteger,
  checkMultiple,
  checkObject,
  checkOneOf,
  checkType,
  MAX_INT,
  roundUp,
} from '../checks.ts';
import { fail } from '../errors.ts';
import type { Bytes } from '../pack/view-types.ts';
import type { BufferState, Native } from '../resource/driver.ts';
import { alive, checkResource, type DeviceCore, ResourceImpl } from '../resource/resource.ts';
import type { BufferKind, BufferUsage } from '../resource/types.ts';
import { checkedRestore, CpuCopy, paddedSizeOf, type Restore } from './cpu-copy.ts';
import { DirtyRanges } from './dirty-ranges.ts';
import type { ElementIds } from './element-ids.ts';
import { GpuBytes } from './gpu-bytes.ts';
import { NonzeroWords } from './nonzero-words.ts';
import { Reservations } from './reservations.ts';
import type { Buffer, BufferOptions } from './types.ts';
import { Watchers } from './watchers.ts';

/** What an adopted buffer cannot do, each with its reason. Without `kernel`, that of `pull` holds for kernels. */
export type Obstacles = Partial<Record<'pull' | 'kernel' | 'decode' | 'write', string | false>>;

export const BUFFER_KINDS: readonly BufferKind[] = ['vertex', 'index', 'uniform', 'indirect'];

/** Below this, mapped memory costs more than the copy that it saves. */
const LEAST_STAGED = 65536;

/** The APIs refuse memory that can grow, and some browsers memory that is shared or above 2 GB. */
const isPlainMemory = (memory: ArrayBufferLike & { resizable?: boolean }) =>
  memory instanceof ArrayBuffer && !memory.resizable && memory.byteLength <= MAX_INT;

export class BufferImpl extends ResourceImpl implements Buffer, BufferState {
  readonly kind: BufferKind;
  readonly usage: BufferUsage;
  size: number;
  paddedSize: number;
  /** Set where the device's `maxBufferSize` is not the limit. */
  maxSize: number | undefined;
  streamOffset = 0;
  /** Set on a buffer of the host's. */
  adopted: Obstacles | undefined;
  /** An inner buffer keeps its owner from being collected, which would free a handle that `getNative` gave. */
  owner: ResourceImpl | undefined;
  /** The device's clock when the CPU last wrote the arguments in it. */
  writtenAt = 0;
  /** What is known of indirect arguments that have no CPU copy. */
  readonly nonzeroWords: NonzeroWords | undefined;
  /** Whether it awaits a flush. */
  queued = false;
  /** How many leading bytes may be drawn, where that is not all: in a stream and in an instance buffer. */
  filledSize: (() => number) | undefined;
  /** Set on an instance buffer's. */
  ids: ElementIds | undefined;
  /** For each way of converting one of its bindings, the sum of the sizes of the ranges that have repacked copies. */
  repackedSizes: Map<string, number> | undefined;
  readonly gpuOnly: GpuBytes | undefined;
  readonly watchers = new Watchers<BufferImpl>();
  readonly #dirty = new DirtyRanges();
  readonly #copy: CpuCopy;
  /** While a resize is pending, the bytes of the old allocation that it keeps. */
  #keep: number | undefined;
  /** Whether it has been bound to a plan that repacks. From then on, all its bytes pass the CPU copy. */
  #needsCopy = false;
  /** Where the part of the CPU copy starts that the caller may still be filling. */
  #lentFrom: number | undefined;
  readonly #reservations: Reservations | undefined;

  constructor(device: DeviceCore, size: number, kind: BufferKind, usage: BufferUsage, label = 'buffer') {
    super(device, label);
    this.size = size;
    this.paddedSize = paddedSizeOf(size);
    this.kind = kind;
    this.usage = usage;
    this.#copy = new CpuCopy(this.record);
    if (usage === 'gpu' || usage === 'stream') this.gpuOnly = new GpuBytes();
    if (usage === 'gpu' && kind === 'indirect') this.nonzeroWords = new NonzeroWords(size);
    if (usage === 'stream') {
      this.#reservations = new Reservations();
      this.filledSize = () => this.streamOffset;
    }
    device.queue(this);
  }

  static create(device: DeviceCore, options: BufferOptions): BufferImpl {
    checkObject('options', options, ['data', 'size', 'kind', 'usage', 'restore', 'label']);
    const { data, kind = 'vertex', usage = 'static', restore, label } = options;
    const bytes = data === undefined ? data : checkBytes('data', data);
    const { size = bytes?.length } = options;
    checkInteger('size', size, bytes?.length, device.capabilities.maxBufferSize);
    checkOneOf('kind', kind, BUFFER_KINDS);
    if (checkOneOf('usage', usage, ['static', 'dynamic', 'stream', 'gpu']) === 'gpu') {
      checkMultiple('size', size!, 4);
      checkMultiple('data', bytes?.length ?? 0, 4);
    }
    if (checkType('restore', restore, 'function') && (usage === 'stream' || !bytes)) {
      fail('wrong-usage', 'restore', 'needs `data`, and a usage other than stream.');
    }
    const buffer = new BufferImpl(device, size!, kind, usage, label);
    try {
      if (bytes && usage === 'stream') buffer.append(bytes);
      else if (bytes) buffer.write(bytes);
    } catch (error) {
      buffer.destroy();
      throw error;
    }
    if (restore) buffer.restoreWith(checkedRestore(restore, bytes!.length));
    return buffer;
  }

  get hasCopy(): boolean {
    return this.usage !== 'gpu' && (this.gpuOnly?.present.isEmpty ?? true);
  }

  /** Whether a draw inside its size may still read bytes that nobody gave. */
  get mayLackData(): boolean {
    return !!this.filledSize || this.gpuOnly?.lost.isEmpty === false;
  }

  get copyInMemory(): Uint8Array | undefined {
    return this.#copy.bytes;
  }

  get allocation(): Native {
    return this.native!;
  }

  /** The CPU copy, which is made or restored if it is not in memory. */
  get bytes(): Uint8Array {
    const copy = this.#copy;
    if (copy.bytes) return copy.bytes;
    const bytes = copy.load(this.size);
    copy.restores++;
    // The flush gives it up again.
    if (copy.restore) this.device.queue(this);
    return bytes;
  }

  /** Says where the contents can be had again, so that the next flush gives up the CPU copy. */
  restoreWith(restore: Restore): void {
    this.#copy.restore = restore;
    this.#copy.restores = 0;
  }

  write(data: Bytes, offset = 0): void {
    const copy = this.#copy;
    // The usual case needs no view of its bytes, so it allocates nothing.
    const floats = data instanceof Float32Array && data.length && !copy.restore && this.usage !== 'gpu';
    if (floats && Number.isInteger(offset) && offset % 4 === 0) {
      this.beginWrite(offset, data.length * 4);
      return copy.setFloats(data, offset >> 2);
    }
    const given = checkBytes('data', data);
    // `restore` may grow the WebAssembly memory that the data lies in, which would detach it.
    const mayRestore = copy.restore && !copy.bytes && (this.usage !== 'gpu' || this.device.lost);
    const bytes = mayRestore ? given.slice() : given;
    if (this.usage !== 'gpu') return this.beginWrite(offset, bytes.length).set(bytes, offset);
    if (this.adopted?.write) fail('unsupported', this.label, this.adopted.write);
    checkMultiple('data', bytes.length, 4);
    // The news of a loss may come after this write, which it must not undo.
    if (this.device.lost) this.#loseGpuBytes();
    this.writeRestorable(bytes, checkMultiple('offset', offset, 4));
    if (!bytes.length) return;
    this.gpuOnly!.fill(offset, offset + bytes.length);
    this.watchers.notify(this, offset, offset + bytes.length);
    if (this.nonzeroWords?.write(bytes, offset)) this.writtenAt = ++this.device.clock;
  }

  /** A write after which `restore` still serves. It makes a CPU copy only where the GPU cannot take the bytes at once. */
  writeRestorable(bytes: Uint8Array, offset: number): void {
    const { device, usage } = this;
    const { length } = bytes;
    const copy = this.#copy;
    const { restore } = copy;
    this.#checkWrite(offset, length);
    if (!length || (this.adopted && device.lost)) return;
    if (device.lost || (usage !== 'gpu' && (!restore || copy.bytes || (offset | length) & 3))) {
      this.store(bytes, offset);
      copy.restore = restore;
    } else {
      this.flush();
      device.driver.write(this, isPlainMemory(bytes.buffer) ? bytes : bytes.slice(), offset);
      if (usage !== 'gpu') this.#notify(offset, offset + length);
    }
  }

  /** Checks a range and marks it for upload. It returns the whole CPU copy, in which the caller then fills the range. */
  beginWrite(offset: number, size: number): Uint8Array {
    if (this.usage === 'stream') fail('wrong-usage', this.label, 'is a stream; use append or reserve.');
    this.#checkWrite(offset, size);
    return this.#mark(offset, size);
  }

  resize(size: number): void {
    const { device, usage } = alive(this);
    if (this.adopted) fail('wrong-usage', this.label, 'belongs to the host; adopt a new buffer.');
    if (checkInteger('size', size, 0, this.maxSize ?? device.capabilities.maxBufferSize) === this.size) return;
    if (usage === 'gpu') checkMultiple('size', size, 4);
    device.settle();
    const copy = this.#copy;
    const kept = Math.min(size, this.size);
    const cutsOff = kept < this.size && usage !== 'gpu';
    const old = cutsOff ? this.bytes : copy.bytes;
    if (old) copy.load(size, old.subarray(0, kept));
    if (cutsOff) copy.restore = undefined;
    // The GPU copies whole words only. Without a CPU copy, the last one ends in zeros.
    this.#keep = Math.min(old ? kept & ~3 : roundUp(kept, 4), this.#keep ?? MAX_INT);
    this.gpuOnly?.forget(size, this.paddedSize);
    this.size = size;
    this.paddedSize = paddedSizeOf(size);
    this.streamOffset = Math.min(this.streamOffset, size & ~3);
    this.#reservations?.clip(this.streamOffset);
    this.nonzeroWords?.resize(size);
    if (old) {
      this.#keepLent(old);
      this.#dirty.clip(roundUp(size, 4));
      if (kept & 3) this.#dirty.add(kept & ~3, roundUp(kept, 4), size);
    }
    device.queue(this);
    this.change();
    this.#notify(kept, size);
  }

  append(data: Bytes): number {
    const bytes = checkBytes('data', data);
    const offset = this.#advance(bytes.length);
    this.store(bytes, offset);
    return offset;
  }

  reserve(size: number): Uint8Array {
    const offset = this.#advance(size);
    const { device, native } = this;
    // Only once it is bound do we know that nothing needs the CPU copy.
    const mayStage = size >= LEAST_STAGED && this.kind === 'vertex' && this.isUsed && !this.#needsCopy;
    const staging = mayStage && native && !device.lost && device.driver.stage?.(this, size);
    if (staging) {
      this.#reservations!.add(staging.bytes, offset, staging);
      device.queue(this);
      return staging.bytes;
    }
    this.#lentFrom ??= offset;
    this.#mark(offset, size);
    return this.#copy.view(offset, size);
  }

  rewind(): void {
    this.#checkStream();
    if (this.kind === 'uniform' && this.streamOffset) this.device.checkUniformWrite(this);
    this.streamOffset = 0;
    this.gpuOnly!.clear();
    if (this.#reservations!.length) this.#reservations!.clip(0);
    if (this.#lentFrom) this.#lentFrom = 0;
  }

  /** Writes a range that needs no check. */
  store(bytes: Uint8Array, offset: number): void {
    this.#mark(offset, bytes.length).set(bytes, offset);
  }

  /** Sends all later bytes through the CPU copy, and returns whether it has the earlier ones. */
  requireCopy(): boolean {
    this.#needsCopy = true;
    return this.hasCopy;
  }

  flush(): void {
    const { device } = this;
    const { driver } = device;
    const dirty = this.#dirty;
    if (this.destroyed) return;
    const reservations = this.#reservations?.length ? this.#reservations : undefined;
    reservations?.collect(this, false);
    if (this.#needsCopy) reservations?.collect(this, true);
    // Indices and arguments may have been checked before the caller had filled them in.
    if (this.#lentFrom !== undefined && this.kind !== 'vertex') this.#notify(this.#lentFrom, this.streamOffset);
    this.#lentFrom = undefined;
    const old = this.native;
    if (!old || this.#keep !== undefined) {
      this.native = driver.allocate(this, old, this.#keep ?? 0);
      this.#keep = undefined;
      device.retire(old);
    }
    if (dirty.length) {
      dirty.join(driver.rangeOverhead(this, dirty.length / 2));
      driver.upload(this, this.bytes, dirty);
      dirty.clear();
    }
    // Last, since a joined range may cover bytes that the CPU copy lacks.
    reservations?.send(this, this.gpuOnly!);
    const isRepacked = this.#needsCopy && this.watchers.length > 0;
    if (this.usage === 'gpu' || (this.#copy.isSpare && !isRepacked)) this.#copy.drop();
  }

  override dropNative(): void {
    super.dropNative();
    this.#reservations?.dropStaged(this.gpuOnly!);
    this.#loseGpuBytes();
  }

  override recover(): void {
    const copy = this.#copy;
    const { restore } = copy;
    this.device.queue(this);
    // Lists look at it again.
    if (this.gpuOnly?.lost.isEmpty === false) this.change();
    try {
      if (restore && !copy.bytes) copy.load(this.size);
    } catch (error) {
      // The buffer stays empty rather than failing every later flush.
      copy.restore = undefined;
      this.gpuOnly?.clear();
      throw error;
    }
    if (copy.bytes) this.#dirty.add(0, this.paddedSize, this.size);
  }

  protected override release(): void {
    this.#copy.drop();
    this.#copy.restore = undefined;
  }

  /** A `gpu` buffer has a CPU copy only until it has a device again, and that holds all that was written meanwhile. */
  #loseGpuBytes(): void {
    if (this.usage !== 'gpu' || !(this.#copy.bytes ?? this.#copy.restore)) this.gpuOnly?.losePresent();
  }

  /** The caller still holds reserved parts of the copy that a resize replaces. */
  #keepLent(old: Uint8Array): void {
    const from = this.#lentFrom;
    if (from === undefined) return;
    this.#reservations!.add(old.subarray(from, this.streamOffset), from);
    this.#lentFrom = undefined;
  }

  #checkWrite(offset: number, size: number): void {
    const { device, label } = alive(this);
    const end = checkInteger('offset', offset) + checkInteger('size', size);
    if (end > this.size) fail('out-of-range', label, `the write ends at byte ${end} of ${this.size}. Resize it first.`);
    if (device.passOpen) device.checkNotDrawn(this, offset, end);
    if (this.kind === 'uniform' && size && !this.record.isInner) device.checkUniformWrite(this);
  }

  #checkStream(): void {
    if (alive(this).usage !== 'stream') fail('wrong-usage', this.label, "needs usage 'stream' for this.");
  }

  #advance(size: number): number {
    this.#checkStream();
    const { device, streamOffset } = this;
    const maxBufferSize = this.maxSize ?? device.capabilities.maxBufferSize;
    const end = streamOffset + roundUp(checkInteger('size', size, 0, (maxBufferSize & ~3) - streamOffset), 4);
    if (device.passOpen) device.checkNotDrawn(this, streamOffset, end);
    if (end > this.size) this.resize(Math.min(Math.max(end, this.size * 2), maxBufferSize));
    this.streamOffset = end;
    // The padding counts as filled, so it must not keep older bytes.
    if (size & 3) this.#copy.bytes?.fill(0, streamOffset + size, end);
    return streamOffset;
  }

  #mark(offset: number, size: number): Uint8Array {
    const copy = this.#copy;
    const bytes = copy.bytes ?? this.bytes;
    if (!size) return bytes;
    copy.restore = undefined;
    this.#dirty.add(offset & ~3, (offset + size + 3) & ~3, this.size);
    if (!this.queued) this.device.queue(this);
    if (this.watchers.length || this.kind === 'indirect') this.#notify(offset, offset + size);
    return bytes;
  }

  #notify(start: number, end: number): void {
    this.watchers.notify(this, start, end);
    // Lists check the arguments that the CPU can see.
    if (this.kind === 'indirect') this.writtenAt = ++this.device.clock;
  }
}

/** Checks that `value` is a live buffer of this device and kind. */
export function checkBuffer(device: DeviceCore, place: string, value: unknown, kind: BufferKind): BufferImpl {
  const buffer = checkResource(device, place, value, BufferImpl);
  if (buffer.kind !== kind) fail('wrong-usage', place, `"${buffer.label}" has kind ${buffer.kind}; it needs ${kind}.`);
  return buffer;
}

/** A buffer that goes with the last resource that uses it. */
export function createInnerBuffer(owner: ResourceImpl, kind: BufferKind, usage: BufferUsage): BufferImpl {
  const buffer = new BufferImpl(owner.device, 0, kind, usage, owner.label);
  buffer.record.isInner = true;
  buffer.owner = owner;
  return buffer;
}
