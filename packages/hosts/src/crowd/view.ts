import { LocalSpace } from './local-space.ts';
import type { Members } from './members.ts';
import { gather, grown, RECORD, roomFor } from './records.ts';
import type { Refusals } from './refusals.ts';
import { SlotAssigner } from './slots.ts';
import type { CreateBatch, CrowdBatch, CrowdView } from './types.ts';

/** What a view draws of one mesh. */
interface Part<Mesh, Batch> {
  readonly mesh: Mesh;
  ids: Uint32Array;
  count: number;
  /** The id in each place of the batch. */
  slots: Uint32Array;
  /** How many of the first places have their present records in the batch. */
  uploaded: number;
  batch: Batch | undefined;
}

export class View<Mesh, Matrix, Batch extends CrowdBatch> implements CrowdView<Batch> {
  readonly batches: Batch[] = [];
  private readonly members: Members<Mesh, Matrix>;
  private readonly createBatch: CreateBatch<Mesh, Batch>;
  private readonly space = new LocalSpace();
  private readonly assigner = new SlotAssigner();
  private readonly parts: Part<Mesh, Batch>[] = [];
  private readonly partsByMesh = new Map<Mesh, Part<Mesh, Batch>>();
  /** Where batches that have become too small wait to be freed. */
  private readonly outgrown: CrowdBatch[];
  private readonly refusals: Refusals;
  private version = -1;
  private volumes = 0;
  /** By id, whether an earlier volume has the member. Only a view of several volumes has it. */
  private taken = new Uint8Array(0);

  constructor(
    members: Members<Mesh, Matrix>,
    createBatch: CreateBatch<Mesh, Batch>,
    outgrown: CrowdBatch[],
    refusals: Refusals,
  ) {
    this.members = members;
    this.outgrown = outgrown;
    this.refusals = refusals;
    this.createBatch = createBatch;
  }

  begin(world: ArrayLike<number>): void {
    const { parts, members } = this;
    this.space.world.set(world);
    this.volumes = 0;
    for (let i = 0; i < parts.length; i++) {
      parts[i].count = 0;
      if (this.version !== members.version) parts[i].uploaded = 0;
    }
    this.version = members.version;
  }

  include(planes: ArrayLike<number>, eye: ArrayLike<number>): void {
    const { space } = this;
    const { search } = this.members;
    if (!space.set(planes, eye)) return;
    if (++this.volumes === 2) this.markTaken();
    search.cullPlanes(space.planes, space.eye);
    search.forEach(this.append);
  }

  end(isCamera: boolean): void {
    const { parts, batches } = this;
    let shown = 0;
    let total = 0;
    for (let i = 0; i < parts.length; i++) {
      const part = parts[i];
      if (part.count > 0 && this.show(part)) {
        batches[shown++] = part.batch!;
        total += part.count;
      } else part.batch?.show(0);
    }
    batches.length = shown;
    if (isCamera) this.members.drawn = total;
  }

  hide(): void {
    for (let i = 0; i < this.batches.length; i++) this.batches[i].show(0);
  }

  dispose(): void {
    for (const { batch } of this.parts) batch?.dispose();
  }

  private readonly append = (mesh: Mesh, found: Uint32Array, foundCount: number): void => {
    const part = this.partsByMesh.get(mesh) ?? this.addPart(mesh);
    const count = this.volumes > 1 ? this.keepNew(found, foundCount) : foundCount;
    const start = part.count;
    part.count += count;
    if (part.count > part.ids.length) part.ids = grown(part.ids, roomFor(part.count));
    const { ids } = part;
    for (let i = 0; i < count; i++) ids[start + i] = found[i];
  };

  private addPart(mesh: Mesh): Part<Mesh, Batch> {
    const part = { mesh, ids: new Uint32Array(0), slots: new Uint32Array(0), count: 0, uploaded: 0, batch: undefined };
    this.partsByMesh.set(mesh, part);
    this.parts.push(part);
    return part;
  }

  private markTaken(): void {
    const { length } = this.members.models;
    if (this.taken.length < length) this.taken = new Uint8Array(roomFor(length));
    const { parts, taken } = this;
    taken.fill(0);
    for (let part = 0; part < parts.length; part++) {
      const { ids, count } = parts[part];
      for (let i = 0; i < count; i++) taken[ids[i]] = 1;
    }
  }

  /** Moves the ids that no earlier volume has to the front. Returns how many there are. */
  private keepNew(found: Uint32Array, count: number): number {
    const { taken } = this;
    let kept = 0;
    for (let i = 0; i < count; i++) {
      const id = found[i];
      if (taken[id] === 0) found[kept++] = id;
      taken[id] = 1;
    }
    return kept;
  }

  /** Returns false if the engine's adapter refuses the mesh as it is now. */
  private show(part: Part<Mesh, Batch>): boolean {
    try {
      this.fill(part);
      part.batch!.show(part.count);
      return true;
    } catch (error) {
      this.refusals.report(error);
      return false;
    }
  }

  private fill(part: Part<Mesh, Batch>): void {
    const { mesh, ids, count } = part;
    let { batch } = part;
    if (!batch || batch.matrices.length < RECORD * count) {
      const larger = this.createBatch(mesh, ids.length);
      batch?.show(0);
      if (batch) this.outgrown.push(batch);
      part.batch = batch = larger;
      part.slots = new Uint32Array(batch.matrices.length / RECORD);
      part.uploaded = 0;
    }
    const { assigner, members } = this;
    assigner.reserve(members.models.length);
    const changes = assigner.assign(part.slots, part.uploaded, ids, count);
    part.uploaded = count;
    if (changes === 0) return;
    gather(members.records, part.slots, assigner.changed, changes, batch);
    batch.upload(count);
  }
}
