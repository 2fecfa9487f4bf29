import { checkInteger, checkObject, fieldOf, show } from '../checks.ts';
import { fail } from '../errors.ts';
import type { AttributeName, Binding, BindingName, LayoutDescription } from '../layout/types.ts';
import { Codec, codecOf, memoryOf } from '../pack/codec.ts';
import { checkMovable } from '../pack/elements.ts';
import type { Floats } from '../pack/encode.ts';
import type { AttributeValue, NumberArray, ValueFor } from '../pack/view-types.ts';
import { DISPOSE } from '../resource/dispose.ts';
import type { DeviceCore } from '../resource/resource.ts';
import type { Resource } from '../resource/types.ts';
import { BufferImpl } from './buffer.ts';
import type { ElementIds } from './element-ids.ts';
import type { Buffer } from './types.ts';

/** What `createInstanceBuffer` takes. */
export interface InstanceBufferOptions {
  /** Elements that fit before the first growth: 64 by default. */
  readonly capacity?: number;
  readonly label?: string;
}

/** Elements that come and go, stored without gaps so that one draw covers them. Only what changed is uploaded. */
export interface InstanceBuffer<
  D extends LayoutDescription = LayoutDescription,
  B extends BindingName<D> = BindingName<D>,
> extends Resource {
  /** What to bind. It is the same buffer after growth. */
  readonly buffer: Buffer;
  /** The number of instances to draw. */
  readonly count: number;
  /** Appends an element, and returns an id that is never given again. Attributes that are left out are 0. */
  add(values?: { readonly [Name in AttributeName<D, B>]?: ValueFor<D, B, Name> }): number;
  /** Moves the last element into the hole: its index changes, and its id does not. */
  remove(id: number): void;
  /** Like a view's `set`. Allocates nothing. */
  set<Name extends AttributeName<D, B>>(name: Name, id: number, value: ValueFor<D, B, Name>): void;
  /** Like a view's `get`. */
  get(name: AttributeName<D, B>, id: number): number[];
  get<Out extends NumberArray>(name: AttributeName<D, B>, id: number, out: Out): Out;
  /** Where the element is in the buffer now. */
  indexOf(id: number): number;
  /** Removes every element, and keeps the memory. */
  clear(): void;
}

export class InstanceBufferImpl implements ElementIds {
  count = 0;
  movedAt = 0;
  isWatched = false;
  readonly buffer: BufferImpl;
  readonly stride: number;
  /** The elements that fit in the device's largest buffer. */
  private readonly most: number;
  private readonly codecs: readonly Codec[];
  /** For each codec, the value that `add` is about to write. */
  private readonly pending: (Floats | undefined)[];
  private memory = memoryOf(new Uint8Array(0));
  private nextId = 0;
  /** The id of each element. The length is a power of two. */
  private ids = new Float64Array(16);
  /**
   * The index of each live id, found by the id's low bits. Ids only count up, skipping those whose slot is taken, so
   * nothing collides and no stale id comes back to life. At least half of the slots are free.
   */
  private slots = new Uint32Array(32);
  /** So many leading elements have consecutive ids from `firstId`. Skipping the tables saves two cache misses. */
  private inOrder = 0;
  private firstId = 0;

  static create(device: DeviceCore, binding: Binding, options: InstanceBufferOptions): InstanceBufferImpl {
    const { stride } = checkMovable(binding);
    const most = Math.floor(device.capabilities.maxBufferSize / stride);
    const { capacity = Math.min(64, most), label = 'instances' } = checkObject('options', options, [
      'capacity',
      'label',
    ]);
    checkInteger('options.capacity', capacity, 0, most);
    return new InstanceBufferImpl(
      BufferImpl.create(device, { size: capacity * stride, usage: 'dynamic', label }),
      binding,
      most,
    );
  }

  constructor(buffer: BufferImpl, { stride, attributes }: Binding, most: number) {
    this.buffer = buffer;
    buffer.ids = this;
    this.stride = stride;
    this.most = most;
    buffer.filledSize = () => this.count * stride;
    this.codecs = attributes.map((attribute) => new Codec(attribute));
    this.pending = attributes.map(() => undefined);
  }

  get label(): string {
    return this.buffer.label;
  }

  get destroyed(): boolean {
    return this.buffer.destroyed;
  }

  get arePositions(): boolean {
    return this.firstId === 0 && this.inOrder === this.count;
  }

  positionOf(id: number): number {
    const index = this.slots[id & (this.slots.length - 1)];
    // An id past 2^32 has lost its high bits.
    return index < this.count && this.ids[index] >>> 0 === id ? index : this.indexOf(id);
  }

  add(values?: Readonly<Record<string, AttributeValue | undefined>>): number {
    this.checkAlive();
    const { buffer, codecs, pending, stride, count } = this;
    if (values !== undefined) for (const name in checkObject('values', values)) codecOf(codecs, name);
    for (let i = 0; i < codecs.length; i++) {
      const value = values && fieldOf(values, codecs[i].name);
      pending[i] = value === undefined ? value : codecs[i].check(value);
    }
    const at = count * stride;
    if (count === this.most) fail('limit-exceeded', this.label, `is full at ${count} elements; use a second buffer.`);
    if (at + stride > buffer.size) buffer.resize(Math.min(count * 2 || 1, this.most) * stride);
    this.beginWrite(at, stride);
    this.memory.bytes.fill(0, at, at + stride);
    for (let i = 0; i < codecs.length; i++) {
      const checked = pending[i];
      if (checked) codecs[i].write(this.memory, at, checked);
    }
    return this.appendId();
  }

  remove(id: number): void {
    const index = this.indexOf(id);
    const { ids, slots, stride } = this;
    const last = this.count - 1;
    if (index < last) {
      this.beginWrite(index * stride, stride);
      this.memory.bytes.copyWithin(index * stride, last * stride, (last + 1) * stride);
      ids[index] = ids[last];
      slots[ids[last] & (slots.length - 1)] = index;
    }
    this.count = last;
    this.inOrder = Math.min(this.inOrder, index);
    this.noteMove();
  }

  set(name: string, id: number, value: AttributeValue): void {
    const at = this.indexOf(id) * this.stride;
    const codec = codecOf(this.codecs, name);
    const checked = codec.check(value);
    this.beginWrite(at + codec.offset, codec.info.bytes);
    codec.write(this.memory, at, checked);
  }

  get(name: string, id: number, out?: NumberArray): NumberArray {
    const at = this.indexOf(id) * this.stride;
    // The buffer may have been resized by its user.
    this.beginWrite(at + this.stride, 0);
    return codecOf(this.codecs, name).read(this.memory, at, out);
  }

  indexOf(id: number): number {
    this.checkAlive();
    if (Number.isInteger(id)) {
      const inOrder = id - this.firstId;
      if (inOrder >= 0 && inOrder < this.inOrder) return inOrder;
      const index = this.slots[id & (this.slots.length - 1)];
      if (index < this.count && this.ids[index] === id) return index;
    }
    return fail('out-of-range', 'id', `${show(id)} is not in "${this.label}". Use an id from add until it is removed.`);
  }

  clear(): void {
    this.checkAlive();
    this.count = this.inOrder = 0;
    this.noteMove();
  }

  destroy(): void {
    this.buffer.destroy();
    this.count = 0;
    this.memory = memoryOf(new Uint8Array(0));
    this.ids = new Float64Array(0);
    this.slots = new Uint32Array(0);
  }

  [DISPOSE](): void {
    this.destroy();
  }

  private noteMove(): void {
    if (this.isWatched) this.movedAt = ++this.buffer.device.clock;
  }

  private checkAlive(): void {
    if (this.buffer.destroyed) fail('destroyed', this.label, 'was destroyed; create another instance buffer.');
  }

  /** Comes before any change, since the buffer may refuse. */
  private beginWrite(offset: number, size: number): void {
    const bytes = this.buffer.beginWrite(offset, size);
    if (bytes !== this.memory.bytes) this.memory = memoryOf(bytes);
  }

  private appendId(): number {
    const { count } = this;
    if (count === this.ids.length) {
      const old = this.ids;
      this.ids = new Float64Array(count * 2);
      this.ids.set(old);
      this.slots = new Uint32Array(count * 4);
      for (let i = 0; i < count; i++) this.slots[old[i] & (count * 4 - 1)] = i;
    }
    const { ids, slots } = this;
    const mask = slots.length - 1;
    let id = this.nextId;
    while (slots[id & mask] < count && (ids[slots[id & mask]] & mask) === (id & mask)) id++;
    slots[id & mask] = count;
    ids[count] = id;
    if (!count) this.firstId = id;
    if (count === this.inOrder && id === this.firstId + count) this.inOrder++;
    this.nextId = id + 1;
    this.count++;
    return id;
  }
}
