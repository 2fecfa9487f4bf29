import type { Topology } from '../arrays/types.ts';
import { BUFFER_KINDS, BufferImpl, type Obstacles } from '../buffers/buffer.ts';
import type { Buffer } from '../buffers/types.ts';
import { checkObject, checkOneOf, checkType } from '../checks.ts';
import type { ListState } from '../draw/commands.ts';
import { DrawnRanges } from '../draw/drawn-ranges.ts';
import { DrawListImpl } from '../draw/list.ts';
import type { Recording } from '../draw/recording.ts';
import { checkPipelineMap } from '../draw/substitution.ts';
import type { DrawList, PassOptions } from '../draw/types.ts';
import type { Driver, Natives } from '../resource/driver.ts';
import { alive, checkResource, type ResourceImpl } from '../resource/resource.ts';
import type { BufferKind } from '../resource/types.ts';
import { DeviceImpl, forgetLists } from './device.ts';
import type { AdoptBufferOptions, AdoptPipelineOptions, HostPipeline } from './guest-types.ts';
import { HostPipelineImpl, type HostPipelineState, type PipelineAdoption } from './host-pipeline.ts';
import type { DeviceOptions } from './types.ts';
import { UniformWrites } from './uniform-writes.ts';

/** What a backend finds out about a buffer of the host's. */
export interface BufferAdoption<T> {
  readonly size: number;
  readonly obstacles: Obstacles;
  readonly native: T;
}

/** The types of a backend's guest: what the host hands over, and what is kept of a pipeline. */
export interface GuestNatives extends Natives {
  readonly hostBuffer: object;
  readonly hostPipeline: unknown;
  readonly pipeline: unknown;
}

export type GuestList<N extends GuestNatives> = ListState<N, HostPipelineState<N['pipeline']>>;

/** The part of a guest that both backends share: adoption, and the pass that stays open until the host submits it. */
export abstract class GuestImpl<N extends GuestNatives, D extends Driver> extends DeviceImpl<D> {
  readonly drawnRanges = new DrawnRanges();
  protected readonly uniformWrites: UniformWrites = new UniformWrites(this);
  readonly #oneList: Recording[] = [];

  constructor(driver: D, options: DeviceOptions) {
    super(driver, options);
    driver.watchLoss(() => {
      this.dropNatives();
      options.onLost?.();
    });
  }

  protected abstract inspectBuffer(buffer: N['hostBuffer'], kind: BufferKind): BufferAdoption<N['buffer']>;

  protected abstract inspectPipeline(
    pipeline: N['hostPipeline'],
    plan: N['plan'],
    topology: Topology,
  ): PipelineAdoption<N['pipeline']>;

  adoptBuffer(borrowed: N['hostBuffer'], options: AdoptBufferOptions = {}): Buffer {
    const { kind = 'vertex', label } = checkObject('options', options, ['kind', 'label']);
    const { size, obstacles, native } = alive(this).inspectBuffer(borrowed, checkOneOf('kind', kind, BUFFER_KINDS));
    const buffer = new BufferImpl(this, size, kind, 'gpu', label);
    buffer.adopted = obstacles;
    buffer.native = native;
    // A lost WebGL2 context may give null for a buffer.
    if (!this.lost) this.drawnRanges.alias(buffer, borrowed);
    return buffer;
  }

  adoptPipeline(borrowed: N['hostPipeline'], options: AdoptPipelineOptions): HostPipeline<N['hostPipeline']> {
    return HostPipelineImpl.create(alive(this), borrowed, options, this.inspectPipeline.bind(this));
  }

  /** Checks a list, and uploads all that it needs. */
  protected prepareList(given: DrawList, { pipelines, label }: PassOptions): GuestList<N> {
    checkType('label', label, 'string');
    const list = checkResource(this, 'list', given, DrawListImpl).withPipelines(checkPipelineMap(pipelines));
    this.#oneList[0] = list;
    this.prepare(this.#oneList);
    // All that the list refers to was made by this guest and its driver.
    return list as ListState as GuestList<N>;
  }

  /** Notes that the list last prepared is in the host's pass. It returns false if there is no device to draw it. */
  protected enterPass(): boolean {
    const list = this.#oneList[0];
    this.passOpen = true;
    this.drawnRanges.add(list);
    if (this.lost) return false;
    this.countDraws(list);
    return true;
  }

  override settle(): void {
    this.drawnRanges.settle();
  }

  override checkNotDrawn(buffer: ResourceImpl, start: number, end: number): void {
    this.drawnRanges.check(buffer, start, end);
  }

  override checkUniformWrite(buffer: ResourceImpl): void {
    this.uniformWrites.check(buffer);
  }

  override endFrame(): void {
    this.drawnRanges.clear();
    this.uniformWrites.endFrame();
    forgetLists(this.#oneList);
    super.endFrame();
  }
}
