import { checkPlan } from '../arrays/shared-plan.ts';
import type { VertexArrayOptions } from '../arrays/types.ts';
import { VertexArrayImpl } from '../arrays/vertex-array.ts';
import type { BufferImpl } from '../buffers/buffer.ts';
import type { BufferSource } from '../buffers/types.ts';
import { checkInteger, checkObject, checkOneOf, checkType, entriesOf, fieldOf } from '../checks.ts';
import { fail } from '../errors.ts';
import { spanOf } from '../layout/define.ts';
import type { Binding } from '../layout/types.ts';
import type { AttributeValue } from '../pack/view-types.ts';
import type { Plan } from '../plan/types.ts';
import { alive, type DeviceCore, ResourceImpl } from '../resource/resource.ts';
import { FreeRoom } from './free-room.ts';
import { checkMeshData, type MeshData, rebasedIndices } from './mesh-data.ts';
import { compareMeshes } from './mesh.ts';
import { createPartRegistry, type MeshOwner, PoolMesh, type Room } from './pool-mesh.ts';
import {
  capacityOf,
  checkCapacity,
  type Counts,
  createPoolStorage,
  mostBytesOf,
  packMeshes,
  type PoolStorage,
} from './pool-storage.ts';
import type { Mesh, MeshOptions, MeshPool, MeshPoolOptions, PoolBuffers, PoolCapacity, PoolStats } from './types.ts';

const failOwned = (name: string) => fail('wrong-usage', `buffers.${name}`, "is the pool's own; give its bytes to add.");

export class MeshPoolImpl extends ResourceImpl implements MeshPool, MeshOwner {
  readonly plan: Plan;
  readonly array: VertexArrayImpl;
  readonly partRegistry = createPartRegistry();
  readonly #bindings: readonly Binding[];
  #storage: PoolStorage;
  #vertexRoom = new FreeRoom();
  #indexRoom = new FreeRoom();
  readonly #meshes = new Set<PoolMesh>();
  readonly #used = { vertices: 0, indices: 0 };
  /** The room of removed meshes, which an open pass may still read. */
  #removed: Room[] = [];
  #removedIn = 0;
  readonly #restores = new Map<Room, () => MeshOptions>();

  static create(device: DeviceCore, plan: Plan, options: MeshPoolOptions): MeshPoolImpl {
    const { buffers = {} } = checkObject('options', options, ['buffers', 'constants', 'capacity', 'label']);
    const pooled = checkPlan(device, plan).layout.bindings.filter(({ stride, divisor }) => stride && !divisor);
    if (!pooled.length) fail('invalid-argument', 'plan', 'has no per-vertex binding to pool.');
    for (const { name, stride, attributes } of pooled) {
      if (fieldOf(checkObject('buffers', buffers as VertexArrayOptions['buffers']), name)) failOwned(name);
      if (spanOf(attributes) > stride)
        fail('unsupported', `bindings.${name}.stride`, 'is shorter than its attributes.');
    }
    return new MeshPoolImpl(device, plan, pooled, options, checkCapacity(device, plan, pooled, options.capacity));
  }

  constructor(device: DeviceCore, plan: Plan, pooled: Binding[], options: MeshPoolOptions, capacity: Counts) {
    const { buffers, constants, label = 'mesh pool' } = options;
    super(device, label);
    this.plan = plan;
    this.#bindings = pooled;
    this.#storage = createPoolStorage(this, pooled, capacity);
    this.#makeRestorable();
    const inner = [this.#storage.indices, ...this.#storage.vertices];
    this.use(inner);
    try {
      this.array = VertexArrayImpl.create(device, plan, {
        buffers: {
          ...Object.fromEntries(entriesOf((buffers ?? {}) as VertexArrayOptions['buffers'])),
          ...this.ownBuffers.vertices,
        },
        indices: { buffer: this.#storage.indices, format: 'uint32' },
        constants,
        label: this.label,
      });
    } catch (error) {
      this.destroy();
      throw error;
    }
    this.array.record.isInner = true;
    this.use([...inner, this.array]);
  }

  get ownBuffers(): PoolBuffers<BufferImpl> {
    const vertices = Object.fromEntries(this.#bindings.map(({ name }, index) => [name, this.#storage.vertices[index]]));
    return { vertices, indices: this.#storage.indices };
  }

  get stats(): PoolStats {
    alive(this).#reclaim();
    const { vertices, indices } = this.#storage;
    const capacity = capacityOf(this.#bindings, this.#storage);
    const useOf = (kind: keyof Counts, { end }: FreeRoom) => {
      const used = this.#used[kind];
      return { capacity: capacity[kind], used, fragmented: end - used };
    };
    return {
      meshes: this.#meshes.size,
      bytes: vertices.reduce((sum, { size }) => sum + size, indices.size),
      vertices: useOf('vertices', this.#vertexRoom),
      indices: useOf('indices', this.#indexRoom),
    };
  }

  setBuffer(name: string, source: BufferSource): void {
    if (this.#bindings.some((binding) => binding.name === name)) failOwned(name);
    this.array.setBuffer(name, source);
  }

  setConstant(name: string, value: AttributeValue): void {
    this.array.setConstant(name, value);
  }

  add(mesh: MeshOptions): Mesh {
    const { device, plan } = alive(this);
    const keys = ['vertices', 'indices', 'vertexCount', 'indexFormat', 'restore', 'label'];
    const { restore, label = 'mesh' } = checkObject('mesh', mesh, keys);
    checkType('label', label, 'string');
    checkType('restore', restore, 'function');
    const data = checkMeshData(this.#bindings, mesh);
    const { vertices, indices, vertexCount, indexCount } = data;
    checkOneOf('vertexCount', mesh.vertexCount ?? vertexCount, [vertexCount]);
    const format = indices && `uint${indices.BYTES_PER_ELEMENT * 8}`;
    checkOneOf('indexFormat', mesh.indexFormat ?? format, [format]);
    this.#reclaim();
    const firstVertex = this.#vertexRoom.find(vertexCount);
    const firstIndex = this.#indexRoom.find(indexCount);
    const storage = this.#storage;
    const sizes = this.#bindings.map(({ name, stride }, index) =>
      grownSize(storage.vertices[index], (firstVertex + vertexCount) * stride, mostBytesOf(device, plan, name)),
    );
    storage.indices.resize(
      grownSize(storage.indices, (firstIndex + indexCount) * 4, device.capabilities.maxBufferSize),
    );

    const write = (buffer: BufferImpl, bytes: Uint8Array, offset: number) =>
      restore ? buffer.writeRestorable(bytes, offset) : buffer.write(bytes, offset);
    storage.vertices.forEach((buffer, index) => {
      buffer.resize(sizes[index]);
      write(buffer, vertices[index], firstVertex * this.#bindings[index].stride);
    });
    write(storage.indices, rebasedIndices(data, firstVertex), firstIndex * 4);
    this.#vertexRoom.take(firstVertex, vertexCount);
    this.#indexRoom.take(firstIndex, indexCount);
    const added = new PoolMesh(this, { firstIndex, indexCount, firstVertex, vertexCount }, label);
    if (restore) this.#restores.set(added, restore);
    this.#meshes.add(added);
    this.#count(added, 1);
    return added;
  }

  /** It fills new buffers, so an open pass keeps the old ones and a failure leaves all as it was. */
  compact(wanted?: PoolCapacity): void {
    const { device, plan, array } = alive(this);
    const bindings = this.#bindings;
    const used = this.#used;
    const least = checkCapacity(device, plan, bindings, wanted);
    const capacity = {
      vertices: Math.max(least.vertices, used.vertices),
      indices: Math.max(least.indices, used.indices),
    };
    const { vertices, indices } = this.stats;
    const hasSize = vertices.capacity === capacity.vertices && indices.capacity === capacity.indices;
    if (hasSize && !vertices.fragmented && !indices.fragmented) return;

    // A list that sorts draws meshes in the order of their indices, so that order is kept.
    const meshes = [...this.#meshes].sort(compareMeshes);
    const packed = createPoolStorage(this, bindings, capacity);
    const inner = [packed.indices, ...packed.vertices];
    try {
      packMeshes(bindings, meshes, this.#storage, packed);
      const ranges = bindings.map(({ name }, index) => [name, { buffer: packed.vertices[index], offset: 0 }] as const);
      array.moveTo(Object.fromEntries(ranges), packed.indices);
    } catch (error) {
      for (const buffer of inner) buffer.destroy();
      throw error;
    }
    this.#storage = packed;
    this.use([...inner, array]);

    for (const room of this.#removed) this.#restores.delete(room);
    this.#removed = [];
    this.#vertexRoom = new FreeRoom();
    this.#indexRoom = new FreeRoom();
    for (const mesh of meshes) {
      mesh.moveBy(this.#vertexRoom.end - mesh.firstVertex, this.#indexRoom.end - mesh.firstIndex);
      this.#vertexRoom.take(mesh.firstVertex, mesh.vertexCount);
      this.#indexRoom.take(mesh.firstIndex, mesh.indexCount);
    }
    if (meshes.every((mesh) => !mesh.vertexCount || this.#restores.has(mesh))) this.#makeRestorable();
  }

  remove(mesh: PoolMesh | undefined): void {
    this.#reclaim();
    this.device.settle();
    if (mesh) {
      this.#removed.push(mesh);
      this.#meshes.delete(mesh);
      this.#count(mesh, -1);
    }
    this.#removedIn = this.device.submission;
    // No change, which would make lists encode all their draws again.
    this.array.meshRemovedAt = ++this.device.clock;
  }

  protected override release(): void {
    this.#restores.clear();
    this.#meshes.clear();
  }

  #count({ vertexCount, indexCount }: Room, sign: 1 | -1): void {
    this.#used.vertices += sign * vertexCount;
    this.#used.indices += sign * indexCount;
  }

  /** A buffer forgets this at the first plain write, which a mesh without `restore` makes. */
  #makeRestorable(): void {
    this.#bindings.forEach(({ stride }, index) => {
      this.#storage.vertices[index].restoreWith((target) =>
        this.#restore(({ vertices }, { firstVertex }) => target.set(vertices[index], firstVertex * stride)),
      );
    });
    this.#storage.indices.restoreWith((target) =>
      this.#restore((data, { firstVertex, firstIndex }) =>
        target.set(rebasedIndices(data, firstVertex), firstIndex * 4),
      ),
    );
  }

  #reclaim(): void {
    if (this.device.passOpen && this.#removedIn === this.device.submission) return;
    for (const room of this.#removed) {
      this.#vertexRoom.give(room.firstVertex, room.vertexCount);
      this.#indexRoom.give(room.firstIndex, room.indexCount);
      this.#restores.delete(room);
    }
    this.#removed = [];
  }

  /** Fills one of the pool's buffers from its meshes. `place` puts one mesh's data there. */
  #restore(place: (data: MeshData, room: Room) => void): void {
    this.#reclaim();
    for (const [room, restore] of this.#restores) {
      const data = checkMeshData(this.#bindings, checkObject('restore', restore()));
      if (data.vertexCount !== room.vertexCount || data.indexCount !== room.indexCount) {
        const counts = ({ vertexCount, indexCount }: MeshData | Room) =>
          `${vertexCount} vertices and ${indexCount} indices`;
        fail('out-of-range', 'restore', `gave ${counts(data)} for ${counts(room)}.`);
      }
      place(data, room);
    }
  }
}

const grownSize = ({ size, label }: BufferImpl, needed: number, most: number) =>
  needed <= size ? size : Math.min(Math.max(checkInteger(`bytes in ${label}`, needed, 0, most), size * 2), most);
