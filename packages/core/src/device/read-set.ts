import { type BufferRange, filledBytes } from '../buffers/buffer-range.ts';
import { checkReadSource, measureRead, PartsRead, type ReadsState, type SourceFor } from '../buffers/read-parts.ts';
import type { BufferSource } from '../buffers/types.ts';
import { checkInteger, checkObject, entriesOf } from '../checks.ts';
import { fail } from '../errors.ts';
import type { LayoutDescription } from '../layout/types.ts';
import type { Driver, Natives } from '../resource/driver.ts';
import { alive, checkResource, ResourceImpl } from '../resource/resource.ts';
import {
  checkReads,
  type Elements,
  MAX_READS,
  PLAN_STRUCTS,
  type Read,
  readsCode,
  type ReadsCode,
} from '../shader/reads.ts';
import { GuestImpl, type GuestNatives } from './guest.ts';
import { HostPipelineImpl } from './host-pipeline.ts';

/** What both backends' `createReadSet` take. */
export interface ReadSetOptions<Reads extends Record<string, LayoutDescription> = Record<string, LayoutDescription>> {
  /** Up to 8. For the name `joint`, the shader gets a struct `Joint` and `loadJoint(index)`. */
  readonly reads: { readonly [Name in keyof Reads]: Elements<Reads[Name]> };
  readonly buffers: NoInfer<{ readonly [Name in keyof Reads]: SourceFor<Elements<Reads[Name]>> }>;
  readonly label?: string;
}

/** The backend's name vouches for the type of its driver. */
export function checkGuest<D extends Driver>(backend: D['name'], given: unknown): GuestImpl<GuestNatives, D> {
  if (!(given instanceof GuestImpl)) fail('invalid-argument', 'guest', 'give what attach returned.');
  if (given.backend !== backend) fail('foreign-resource', 'guest', `belongs to ${given.backend}.`);
  return alive(given as GuestImpl<GuestNatives, D>);
}

/** Buffers that a host's shaders read. A backend adds the declarations, and binds what `prepare` gives. */
export class ReadSetImpl<N extends Natives, D extends Driver> extends ResourceImpl<GuestImpl<GuestNatives, D>> {
  protected readonly code: ReadsCode;
  readonly #reads: readonly Read[];
  readonly #ranges: readonly BufferRange[];
  #state: PartsRead | undefined;
  #measuredAt = -1;

  constructor(guest: GuestImpl<GuestNatives, D>, { reads, buffers, label = 'read set' }: ReadSetOptions) {
    // First, so that a refusal leaves nothing behind.
    const entries = entriesOf(checkObject('reads', reads));
    checkInteger('number of reads', entries.length, 1, MAX_READS);
    const checked = checkReads('reads', entries, PLAN_STRUCTS);
    const names = entries.map(([name]) => name);
    const sources = new Map<string, BufferSource>(entriesOf(checkObject('buffers', buffers, names)));
    const ranges = checked.map(([name]) => checkReadSource(guest, `buffers.${name}`, sources.get(name)));
    super(guest, label);
    this.code = readsCode(checked);
    this.#reads = checked;
    this.#ranges = ranges;
    this.use(ranges.map(({ buffer }) => buffer));
  }

  /** Uploads the buffers and notes that the open pass reads them. It gives nothing while the device is lost. */
  protected prepare(): ReadsState<N> | undefined {
    const { device } = alive(this);
    if (this.#measuredAt !== this.changedAt) this.#measure();
    this.#state!.update();
    device.flush();
    device.passOpen = true;
    for (let index = 0; index < this.#ranges.length; index++) {
      const range = this.#ranges[index];
      const { buffer, offset } = range;
      // A stream and an instance buffer can still be added to.
      device.drawnRanges.mark(buffer, offset, offset + filledBytes(range));
    }
    // The buffers were made by this guest and its driver.
    return device.lost ? undefined : (this.#state as ReadsState<N>);
  }

  /** What the backend keeps of a pipeline that this guest adopted. */
  protected borrowedOf<T>(pipeline: unknown): T {
    return checkResource(this.device, 'pipeline', pipeline, HostPipelineImpl<unknown, T>).adoption.borrowed;
  }

  #measure(): void {
    const parts = this.#reads.map(([name, binding], at) => measureRead(`buffers.${name}`, binding, this.#ranges[at]));
    this.#state = new PartsRead(parts);
    this.#measuredAt = this.changedAt;
  }
}
