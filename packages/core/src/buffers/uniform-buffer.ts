import { checkInteger, checkObject, checkOneOf, fieldOf, roundUp } from '../checks.ts';
import { fail } from '../errors.ts';
import { elementCapacity } from '../layout/define.ts';
import { type Shape, shapeOf } from '../layout/formats.ts';
import { DISPOSE } from '../resource/dispose.ts';
import { alive, type DeviceCore } from '../resource/resource.ts';
import type { Resource } from '../resource/types.ts';
import { checkBlock, type UniformBlock, type UniformMembers, type UniformValues } from '../shader/uniform-block.ts';
import { BufferImpl } from './buffer.ts';
import type { Buffer } from './types.ts';

/** What `createUniformBuffer` takes. */
export interface UniformBufferOptions {
  /** Copies of the block: 1 by default. */
  readonly count?: number;
  readonly label?: string;
}

/** One or more copies of a uniform block. It can serve any number of pipelines. */
export interface UniformBuffer<M extends UniformMembers = UniformMembers> extends Resource {
  readonly block: UniformBlock<M>;
  readonly buffer: Buffer;
  /** Bytes between copies. Copy `i` is drawn with the uniform offset `i × stride`. */
  readonly stride: number;
  set(values: UniformValues<M>, index?: number): void;
}

/** The coarsest offset alignment that a device may have. */
export const UNIFORM_ALIGNMENT = 256;

interface Member extends Shape {
  readonly name: string;
  readonly offset: number;
  /** Columns in all elements together. */
  readonly slots: number;
}

export class UniformBufferImpl implements UniformBuffer {
  readonly buffer: BufferImpl;
  readonly block: UniformBlock;
  readonly stride: number;
  readonly label: string;
  readonly #members: readonly Member[];
  readonly #names: ReadonlySet<string>;
  #floats: Float32Array = new Float32Array(0);
  #words: Uint32Array = new Uint32Array(0);
  /** What those two view. */
  #bytes: Uint8Array | undefined;

  static create(device: DeviceCore, block: UniformBlock, options: UniformBufferOptions): UniformBufferImpl {
    const { count = 1, label = 'uniforms' } = checkObject('options', options, ['count', 'label']);
    const stride = roundUp(checkBlock('block', block).size, UNIFORM_ALIGNMENT);
    const size = checkInteger('count', count, 1, Math.floor(device.capabilities.maxBufferSize / stride)) * stride;
    const buffer = BufferImpl.create(device, { size, kind: 'uniform', usage: 'dynamic', label });
    return new UniformBufferImpl(buffer, block, stride);
  }

  constructor(buffer: BufferImpl, block: UniformBlock, stride: number) {
    this.buffer = buffer;
    this.block = block;
    this.stride = stride;
    this.label = buffer.label;
    this.#members = block.members.map(({ name, type, length, offset }) => {
      const shape = shapeOf(type, name);
      return { ...shape, name, offset, slots: shape.columns * (length || 1) };
    });
    this.#names = new Set(block.members.map(({ name }) => name));
  }

  get destroyed(): boolean {
    return this.buffer.destroyed;
  }

  set(values: UniformValues<UniformMembers>, index = 0): void {
    const start = checkInteger('index', index) * this.stride;
    if (start + this.block.size > this.buffer.size) this.#refuseIndex(index);
    const members = this.#members;
    for (const name in checkObject('values', values)) {
      if (!this.#names.has(name)) checkOneOf('values', name, [...this.#names], 'unknown-name');
    }
    for (let member = 0; member < members.length; member++) {
      const value = fieldOf(values, members[member].name);
      if (value !== undefined) checkValue(members[member], value);
    }
    const bytes = this.buffer.beginWrite(start, this.block.size);
    if (bytes !== this.#bytes) this.#view(bytes);
    for (let member = 0; member < members.length; member++) {
      const { name, base, components, offset, slots } = members[member];
      const target = base === 'f' ? this.#floats : this.#words;
      const value = fieldOf(values, name);
      const at = (start + offset) / 4;
      if (typeof value === 'number') target[at] = value;
      else if (value) {
        const step = value.length / slots;
        for (let slot = 0; slot < slots; slot++) {
          for (let row = 0; row < components; row++) target[at + slot * 4 + row] = value[slot * step + row];
        }
      }
    }
  }

  destroy(): void {
    this.buffer.destroy();
    this.#view(new Uint8Array(0));
  }

  [DISPOSE](): void {
    this.destroy();
  }

  #view(bytes: Uint8Array): void {
    this.#bytes = bytes;
    this.#floats = new Float32Array(bytes.buffer);
    this.#words = new Uint32Array(bytes.buffer);
  }

  #refuseIndex(index: number): never {
    const { buffer, block, stride, label } = alive(this);
    const count = elementCapacity(buffer.size, stride, block.size);
    return fail('out-of-range', 'index', `got ${index}, but "${label}" has a count of ${count}.`);
  }
}

function checkValue({ name, base, components, slots }: Member, value: number | ArrayLike<number>): void {
  const single = typeof value === 'number';
  const length = single ? 1 : value?.length;
  const least = base === 'i' ? -(2 ** 31) : 0;
  let fits = length === slots * components || (components === 3 && length === slots * 4);
  for (let at = 0; fits && at < length; at++) {
    const number = single ? value : value[at];
    fits =
      base === 'f'
        ? typeof number === 'number'
        : Number.isInteger(number) && number >= least && number < least + 2 ** 32;
  }
  if (!fits) fail('invalid-argument', `values.${name}`, `give ${slots * components} numbers that fit ${base}32.`);
}
