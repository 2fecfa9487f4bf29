import type { DetailLevel } from '@vertexkit/core/cull';

/** A colour of the host. It multiplies the colour of a member's material. */
export interface Tint {
  readonly r: number;
  readonly g: number;
  readonly b: number;
}

/** Levels of detail that any number of one crowd's members share. */
export interface CrowdModel<Mesh> {
  readonly levels: readonly DetailLevel<Mesh>[];
}

/** The instances in a crowd. `Mesh` and `Matrix` are the host's types. Matrices and tints are copied. */
export interface CrowdMembers<Mesh, Matrix> {
  /** How many members there are. */
  readonly count: number;
  /** How many of them the last camera drew. */
  readonly drawn: number;
  /** Takes levels of detail, nearest first. Each mesh gives its geometry and its material, but not its transform. */
  createModel(levels: readonly DetailLevel<Mesh>[]): CrowdModel<Mesh>;
  /** Adds a member, placed by `matrix` within the crowd. Returns its id. */
  add(model: CrowdModel<Mesh>, matrix: Matrix, tint?: Tint): number;
  /** Gives a member another matrix. */
  move(id: number, matrix: Matrix): void;
  /** Gives a member another tint. */
  tint(id: number, tint: Tint): void;
  /** Removes a member. A later `add` may return its id again. */
  remove(id: number): void;
}

/** The host's own instanced mesh, which draws one mesh in one view. */
export interface CrowdBatch {
  /** Room for 16 numbers for each instance, column by column. */
  readonly matrices: Float32Array;
  /** Room for 3 numbers for each instance. Without it, the last row of each matrix is the tint and a 0. */
  readonly tints?: Float32Array;
  /** Sends the first `count` instances to the GPU. */
  upload(count: number): void;
  /** Lets the host draw the first `count` instances, or nothing for 0. If it throws, the batch is left out of the frame. */
  show(count: number): void;
  dispose(): void;
}

/** What an adapter tells the shared code about its engine. */
export interface CrowdHost<Mesh, Matrix> {
  /** The engine's name, for messages. */
  readonly name: string;
  /** The 16 numbers of a matrix, column by column. */
  elementsOf(matrix: Matrix): ArrayLike<number> | undefined;
  /** The least x, y and z of a mesh, then the greatest. It throws, naming `place`, if the mesh cannot be instanced. */
  boxOf(mesh: Mesh, place: string): readonly number[];
  /** Turns a channel of a tint into what the shader multiplies by. */
  decodeTint?(channel: number): number;
}

/** Makes a hidden batch with room for `capacity` instances. */
export type CreateBatch<Mesh, Batch> = (mesh: Mesh, capacity: number) => Batch;

/** The batches that one pass of the host draws. Call `begin`, `include` for each volume that the pass sees, and `end`. */
export interface CrowdView<Batch> {
  /** The batches that have instances after `end`. */
  readonly batches: readonly Batch[];
  /** Takes the crowd's world matrix. */
  begin(world: ArrayLike<number>): void;
  /** Adds the members inside six planes of the world, as `cullPlanes` takes them, at their levels for `eye`. */
  include(planes: ArrayLike<number>, eye: ArrayLike<number>): void;
  /** Fills and shows the batches. The count of a camera's view becomes the members' `drawn`. */
  end(isCamera: boolean): void;
}

/** Views by camera or light. Those that have not been asked for lately are handed to new ones. */
export interface CrowdViews<Batch> {
  /** The view of `owner` that has this number. */
  get(owner: object, number: number): CrowdView<Batch>;
  /** Call this between frames. It frees the batches that have been replaced. */
  nextFrame(): void;
  /** Hides the batches of all views, each until its next `end`. */
  hide(): void;
  /** Frees all views. `get` makes new ones afterwards. */
  dispose(): void;
}

/** All of a crowd that needs no engine. */
export interface CrowdCore<Mesh, Matrix> {
  readonly members: CrowdMembers<Mesh, Matrix>;
  /** The least x, y and z of all members, then the greatest, within the crowd. It is all zeros without members. */
  box(): ArrayLike<number>;
  /** Calls back for each member with its bounding sphere. The sphere's array is reused. */
  forEach(visit: (id: number, model: CrowdModel<Mesh>, sphere: ArrayLike<number>) => void): void;
  /** Writes a member's matrix into 16 numbers. */
  readMatrix(id: number, elements: number[]): void;
  /** Makes a store of views whose batches come from `createBatch`. */
  createViews<Batch extends CrowdBatch>(createBatch: CreateBatch<Mesh, Batch>): CrowdViews<Batch>;
}
