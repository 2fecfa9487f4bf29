import { reportLoss } from '../buffers/buffer-range.ts';
import type { PartsRead } from '../buffers/read-parts.ts';
import { checkInteger, checkType } from '../checks.ts';
import type { Batch } from '../draw/batch.ts';
import { type BatchState, bindsAlike, isVisible } from '../draw/commands.ts';
import type { Recording } from '../draw/recording.ts';
import { checkRectangle, Rectangle } from '../draw/rectangle.ts';
import { fail } from '../errors.ts';
import { checkResource } from '../resource/resource.ts';
import { Clears } from './clears.ts';
import type { PassState } from './driver.ts';
import type { RenderPipelineImpl } from './pipeline.ts';
import { checkUniformOffset, combine, ResourceSetImpl } from './resource-set.ts';
import type { BindingsState, RendererState } from './states.ts';
import type { TargetImpl } from './target.ts';
import type { TextureImpl } from './texture.ts';
import type { RenderOptions } from './types.ts';

export const RENDER_KEYS = [
  'target',
  'clear',
  'clearDepth',
  'clearStencil',
  'blendConstant',
  'viewport',
  'scissor',
  'resources',
  'pipelines',
  'label',
];

/** The map under a key, which is added if it is missing. */
function mapAt<Inner extends WeakMap<object, unknown>>(outer: WeakMap<object, Inner>, key: object): Inner {
  let inner = outer.get(key);
  if (!inner) outer.set(key, (inner = new WeakMap() as Inner));
  return inner;
}

/** A list that was found to fit a target and a pass's set. */
interface Served {
  version: number;
  /**
   * The first `count` are the reads that follow a fill. They are weak, since the list may drop them and never come back
   * to this target. The array keeps its length, or it would have to grow in each frame.
   */
  readonly reads: WeakRef<PartsRead>[];
  count: number;
}

/** Checks what `render` was given, and holds it for the backend. */
export class Pass implements PassState {
  label = '';
  target!: TargetImpl;
  presents = false;
  timed = false;
  readonly clears = new Clears();
  blendConstant: number[] | undefined;
  viewport: ArrayLike<number> | undefined;
  scissor: Rectangle | undefined;
  readonly area = new Rectangle();
  readonly #inView = new Rectangle();
  #resources: ResourceSetImpl | undefined;
  readonly #constant = [0, 0, 0, 0];
  /** For the draws and passes that have no set. */
  #noBindings: BindingsState | undefined;
  readonly #noToken = {};
  /** By the tokens of a target and of a pass's set. */
  readonly #served = new WeakMap<object, WeakMap<object, WeakMap<Recording, Served>>>();
  #listings = 0;

  get resourcesToken(): object {
    return this.#resources?.token ?? this.#noToken;
  }

  get device(): RendererState {
    return this.target.device;
  }

  begin(target: TargetImpl, options: RenderOptions, inFrame: boolean): void {
    const { resources, blendConstant, label = target.label } = options;
    target.checkWhole();
    this.label = checkType('label', label, 'string');
    this.target = target;
    this.presents = !!target.canvas && !inFrame;
    this.#resources =
      resources === undefined ? undefined : checkResource(target.device, 'resources', resources, ResourceSetImpl);
    this.clears.set(target.layout, options);
    if (target.layout.samples > 1) this.#checkKeptSamples();
    this.blendConstant = blendConstant === undefined ? undefined : this.#checkConstant(blendConstant);
    this.#setArea(options);
  }

  /** Notes what the pass does to its textures, once nothing can refuse it. */
  touchAttachments(): void {
    const { attachments, colors, token } = this.target;
    const { clears } = this;
    let hasReported = false;
    for (let index = 0; index < attachments.length; index++) {
      const { texture, layer, level } = attachments[index];
      const keepsStencil = texture.info.stencil && clears.stencil === undefined;
      const isKept = index < colors.length ? !clears.colors[index] : clears.depth === undefined || keepsStencil;
      // One report stands for the whole target.
      if (isKept && !hasReported) hasReported = texture.reportLoss(layer, level);
      texture.images.fill(layer, level, token);
      texture.leaveToGpu();
      texture.markStale(layer);
    }
  }

  /** Lets go of what the caller gave, so that it can be collected. */
  end(screen: TargetImpl): void {
    this.target = screen;
    this.#resources = this.viewport = undefined;
  }

  dropNative(): void {
    this.#noBindings = undefined;
  }

  bindingsOf({ pipeline, resources }: BatchState): BindingsState {
    // The pipeline's `checkBatch` has seen to both types.
    const reader = pipeline as RenderPipelineImpl;
    const drawSet = resources as ResourceSetImpl | undefined;
    const passSet = this.#resources;
    if (drawSet) return drawSet.bindingsFor(reader, passSet);
    if (passSet) return passSet.bindingsFor(reader, undefined);
    // This refuses a program that reads anything.
    if (!this.#noBindings || reader.program.declared.length) this.#noBindings = combine('no resources', reader, []);
    return this.#noBindings;
  }

  /** Checks that a prepared list can be drawn in this pass, and brings its reads up to date. */
  checkList(list: Recording): void {
    const fitted = mapAt(mapAt(this.#served, this.target.token), this.resourcesToken);
    let served = fitted.get(list);
    if (!served) fitted.set(list, (served = { version: -1, reads: [], count: 0 }));
    if (served.version !== list.version) this.#checkBatches(list, fitted, served);
    for (let at = 0; at < served.count; at++) served.reads[at].deref()?.update();
  }

  #checkBatches(list: Recording, fitted: object, served: Served): void {
    const listing = ++this.#listings;
    let last: Batch | undefined;
    served.count = 0;
    for (let index = 0; index < list.batchCount; index++) {
      const batch = list.batches[index];
      const hasReads = (batch.pipeline as RenderPipelineImpl).program.reads;
      if (batch.fittedPass === fitted && !hasReads) continue;
      if ((last && bindsAlike(batch, last)) || !isVisible(list, index)) continue;
      if (batch.fittedPass !== fitted) this.#checkBatch(batch);
      batch.fittedPass = fitted;
      last = batch;
      const reads = hasReads && (this.bindingsOf(batch).reads as PartsRead);
      if (!reads?.followsFill || reads.listedIn === listing) continue;
      reads.listedIn = listing;
      served.reads[served.count++] = reads.weak;
    }
    served.version = list.version;
  }

  #checkBatch(batch: Batch): void {
    const pipeline = batch.pipeline as RenderPipelineImpl;
    const { program } = pipeline;
    const { entries, unfilterable } = this.bindingsOf(batch);
    if (unfilterable) program.bindsUnfilterable = true;
    pipeline.checkTarget(this.target);
    checkUniformOffset(program, entries, batch.uniformOffset);
    for (let index = 0; index < entries.length; index++) {
      const entry = entries[index];
      if (entry.kind === 'read') reportLoss(entry.part);
      else if (entry.kind === 'texture') this.#checkSampled(entry.texture as TextureImpl, entry.level);
    }
  }

  /** WebGL2 tells levels apart, but not layers. */
  #checkSampled(sampled: TextureImpl, sampledLevel: number | undefined): void {
    const { attachments } = this.target;
    for (let index = 0; index < attachments.length; index++) {
      const { texture, level } = attachments[index];
      if (texture !== sampled || (sampledLevel ?? level) !== level) continue;
      fail('wrong-usage', 'target', `"${texture.label}" is sampled in the pass that draws into it. Use two targets.`);
    }
    sampled.reportLoss(undefined, sampledLevel);
  }

  /** Neither API loads samples from their texture, so the pass would undo what else was put there. */
  #checkKeptSamples(): void {
    const { colors, token } = this.target;
    for (let index = 0; index < colors.length; index++) {
      const { texture, layer, level } = colors[index];
      if (this.clears.colors[index] || (texture.images.writerOf(layer, level) ?? token) === token) continue;
      const problem = `"${texture.label}" was filled by something else, which 4 samples cannot keep.`;
      fail('wrong-usage', 'clear', `${problem} Clear it and draw that picture in the pass, or use 1 sample.`);
    }
  }

  #setArea({ viewport, scissor }: RenderOptions): void {
    const { area, target } = this;
    area.x = area.y = 0;
    area.width = target.width;
    area.height = target.height;
    this.viewport = viewport;
    this.scissor = scissor === undefined ? undefined : area.setFrom(checkRectangle('scissor', scissor), area);
    if (viewport === undefined) return;
    const { maxTextureSize } = target.device.capabilities;
    checkRectangle('viewport', viewport);
    checkInteger('width of viewport', viewport[2], 0, maxTextureSize);
    checkInteger('height of viewport', viewport[3], 0, maxTextureSize);
    const inView = this.#inView.setFrom(viewport, area);
    if (inView.width && inView.height) return;
    // The APIs limit how far away a viewport may be.
    this.viewport = undefined;
    this.scissor = area.setOverlap(inView, area);
  }

  /** The APIs differ in whether they clamp it. */
  #checkConstant(given: ArrayLike<number>): number[] {
    let fits = given?.length === 4;
    for (let at = 0; fits && at < 4; at++) {
      fits = typeof given[at] === 'number' && given[at] >= 0 && given[at] <= 1;
      if (fits) this.#constant[at] = given[at];
    }
    return fits ? this.#constant : fail('invalid-argument', 'blendConstant', 'give four numbers from 0 to 1.');
  }
}
