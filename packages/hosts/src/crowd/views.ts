import type { Members } from './members.ts';
import { Refusals } from './refusals.ts';
import type { CreateBatch, CrowdBatch, CrowdView, CrowdViews } from './types.ts';
import { View } from './view.ts';

/** After so many frames without a use, an owner's views may go to another. That bounds the memory of passing cameras. */
const IDLE_FRAMES = 8;

interface Entry<Batch> {
  owner: object;
  usedIn: number;
  readonly views: Map<number, CrowdView<Batch>>;
}

export class Views<Mesh, Matrix, Batch extends CrowdBatch> implements CrowdViews<Batch> {
  private readonly entries: Entry<Batch>[] = [];
  private readonly all: View<Mesh, Matrix, Batch>[] = [];
  /** Freed between frames. Within one, Babylon.js would forget what it has collected, and three.js its shaders. */
  private readonly outgrown: CrowdBatch[] = [];
  private readonly createView: () => View<Mesh, Matrix, Batch>;
  private frame = 0;

  constructor(members: Members<Mesh, Matrix>, createBatch: CreateBatch<Mesh, Batch>) {
    const refusals = new Refusals();
    this.createView = () => new View(members, createBatch, this.outgrown, refusals);
  }

  get(owner: object, number: number): CrowdView<Batch> {
    const entry = this.entryFor(owner);
    entry.owner = owner;
    entry.usedIn = this.frame;
    const known = entry.views.get(number);
    if (known) return known;
    const view = this.createView();
    entry.views.set(number, view);
    this.all.push(view);
    return view;
  }

  nextFrame(): void {
    this.frame++;
    while (this.outgrown.length > 0) this.outgrown.pop()?.dispose();
  }

  hide(): void {
    for (let i = 0; i < this.all.length; i++) this.all[i].hide();
  }

  dispose(): void {
    for (const disposable of [...this.outgrown.splice(0), ...this.all.splice(0)]) disposable.dispose();
    this.entries.length = 0;
  }

  private entryFor(owner: object): Entry<Batch> {
    const { entries, frame } = this;
    let idle: Entry<Batch> | undefined;
    for (let i = 0; i < entries.length; i++) {
      if (entries[i].owner === owner) return entries[i];
      if (frame - entries[i].usedIn > IDLE_FRAMES) idle = entries[i];
    }
    if (idle) return idle;
    entries.push({ owner, usedIn: frame, views: new Map() });
    return entries[entries.length - 1];
  }
}
