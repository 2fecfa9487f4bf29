import type { VertexArrayImpl } from '../arrays/vertex-array.ts';
import { checkInteger } from '../checks.ts';
import { fail } from '../errors.ts';
import { DISPOSE } from '../resource/dispose.ts';
import { alive } from '../resource/resource.ts';
import type { MeshRewrite, PooledMesh } from './mesh.ts';
import type { Mesh } from './types.ts';

/** Where a mesh lies in its pool. */
export type Room = Pick<Mesh, 'firstIndex' | 'indexCount' | 'firstVertex' | 'vertexCount'>;

export interface MeshOwner {
  readonly array: VertexArrayImpl;
  readonly partRegistry: FinalizationRegistry<readonly [Parts, WeakRef<PoolMesh>]>;
  /** Hears that a mesh is gone, and takes back its room unless it was a part. */
  remove(mesh: PoolMesh | undefined): void;
}

type Parts = Set<WeakRef<PoolMesh>>;

/** Forgets the parts that the program drops. They take no room, so they can go. */
export const createPartRegistry = (): MeshOwner['partRegistry'] =>
  new FinalizationRegistry(([parts, part]) => parts.delete(part));

/** A mesh in a pool, or a part of one. */
export class PoolMesh implements PooledMesh {
  array: VertexArrayImpl | undefined;
  bucket = 0;
  rewrite: MeshRewrite | undefined;
  // These two start as numbers for the reason that `Rows` gives.
  firstIndex = 0;
  readonly indexCount: number = 0;
  firstVertex: number;
  readonly vertexCount: number;
  readonly label: string;
  readonly #pool: MeshOwner;
  readonly #whole: PoolMesh | undefined;
  #parts: Parts | undefined;

  constructor(pool: MeshOwner, room: Room, label: string, whole?: PoolMesh) {
    this.array = pool.array;
    this.firstIndex = room.firstIndex;
    this.indexCount = room.indexCount;
    this.firstVertex = room.firstVertex;
    this.vertexCount = room.vertexCount;
    this.label = label;
    this.#pool = pool;
    this.#whole = whole;
  }

  get destroyed(): boolean {
    return !this.array || this.array.destroyed;
  }

  part(first: number, indexCount: number): Mesh {
    const { firstIndex, firstVertex, vertexCount, label } = alive(this);
    const end = checkInteger('first', first) + checkInteger('count', indexCount);
    if (end > this.indexCount) {
      fail('out-of-range', 'count', `the part ends at index ${end}, but "${label}" has ${this.indexCount}.`);
    }
    const room = { firstIndex: firstIndex + first, indexCount, firstVertex, vertexCount };
    const part = new PoolMesh(this.#pool, room, label, this);
    const handle = new WeakRef(part);
    this.#pool.partRegistry.register(part, [(this.#parts ??= new Set()).add(handle), handle]);
    return part;
  }

  moveBy(vertices: number, indices: number): void {
    this.firstVertex += vertices;
    this.firstIndex += indices;
    for (const part of this.#parts ?? []) part.deref()?.moveBy(vertices, indices);
  }

  destroy(): void {
    if (this.destroyed) return;
    for (const part of this.#parts ?? []) part.deref()?.destroy();
    this.#pool.remove(this.#whole ? undefined : this);
    this.array = undefined;
  }

  [DISPOSE](): void {
    this.destroy();
  }
}
