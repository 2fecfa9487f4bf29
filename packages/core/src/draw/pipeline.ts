import { BorrowedFeeds } from '../arrays/borrowed-feeds.ts';
import type { SharedPlan } from '../arrays/shared-plan.ts';
import { isAssembled } from '../arrays/topologies.ts';
import type { Topology } from '../arrays/types.ts';
import type { CompiledPlan } from '../plan/compiled.ts';
import { type DeviceCore, ResourceImpl } from '../resource/resource.ts';
import type { FlatVertex } from '../shader/flat.ts';
import type { BatchState } from './commands.ts';
import type { Pipeline } from './types.ts';

/** What draw lists know of a pipeline, whether a host or the renderer made it. */
export abstract class PipelineImpl<Owner extends DeviceCore = DeviceCore>
  extends ResourceImpl<Owner>
  implements Pipeline
{
  readonly plan: CompiledPlan;
  readonly sharedPlan: SharedPlan;
  readonly feeds: BorrowedFeeds;
  readonly topology: Topology;
  /** Whether its topology is drawn as a list, through rewritten indices. */
  readonly assembled: boolean;

  constructor(device: Owner, plan: CompiledPlan, topology: Topology, label = 'pipeline') {
    super(device, label);
    this.plan = plan;
    this.feeds = BorrowedFeeds.share(device, plan);
    this.sharedPlan = this.feeds.plan;
    this.topology = topology;
    this.assembled = isAssembled(device.driver.traits, topology);
    this.use([this.feeds]);
  }

  /** Whether a draw's uniform offset means anything to it. */
  get takesUniformOffset(): boolean {
    return true;
  }

  /** Nothing if it has no flat varyings, or if a host's conventions hold. */
  get flatVertex(): FlatVertex | undefined {
    return undefined;
  }

  /** Checks what only the pipeline's maker can. It returns a resource whose changes the batch must notice. */
  abstract checkBatch(batch: BatchState): ResourceImpl | undefined;
}
