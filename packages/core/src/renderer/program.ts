import { checkPlan } from '../arrays/shared-plan.ts';
import { VertexKitError } from '../errors.ts';
import type { Plan } from '../plan/types.ts';
import { ResourceImpl, share } from '../resource/resource.ts';
import { readsCode, type ReadsCode } from '../shader/reads.ts';
import type { RendererCore } from './driver.ts';
import { checkSuits, misfitOf } from './outputs.ts';
import type { RasterState } from './raster-state.ts';
import type { Declared, ProgramState, ShaderSources, TargetLayout } from './states.ts';
import { layoutOf } from './target.ts';
import { textureFormatInfo } from './texture-formats.ts';

export type ProgramDescription = Pick<ProgramState, 'plan' | 'state' | 'sources' | 'declared'>;

const SMALLEST_FORMATS = { f32: 'r8unorm', u32: 'r8uint', i32: 'r8sint' } as const;

/** Shaders and state, shared by equal pipelines. */
export class Program extends ResourceImpl<RendererCore> implements ProgramState {
  readonly plan: Plan;
  readonly state: RasterState;
  readonly sources: ShaderSources;
  readonly declared: readonly Declared[];
  readonly reads: ReadsCode | undefined;
  /** Equal where `declared` is. */
  readonly signature: string;
  /** The place in `declared` of the block that a draw's uniform offset applies to. */
  readonly dynamicIndex: number | undefined;
  bindsUnfilterable = false;
  error: VertexKitError | undefined;
  /** The keys of the layouts that it was found to suit. */
  readonly #suited = new Set<string>();
  /** The labels of the pipelines whose callers wait for it, and so take its error. */
  readonly #waiting: string[] = [];

  static share(device: RendererCore, description: ProgramDescription, label: string): Program {
    const { plan, state, sources, declared } = description;
    const key = `program ${JSON.stringify([state, sources, declared])} ${plan.key}`;
    return share(device.cache, key, () => new Program(device, description, label));
  }

  constructor(device: RendererCore, { plan, state, sources, declared }: ProgramDescription, label: string) {
    super(device, label);
    this.plan = plan;
    this.state = state;
    this.sources = sources;
    this.declared = declared;
    const reads = declared.flatMap((one) => (one.kind === 'read' ? [[one.name, one.binding] as const] : []));
    this.reads = reads.length ? readsCode(reads) : undefined;
    this.signature = JSON.stringify(declared);
    const dynamicIndex = declared.findIndex((one) => one.kind === 'block' && one.dynamic);
    this.dynamicIndex = dynamicIndex < 0 ? undefined : dynamicIndex;
  }

  /** `pipeline` and `target` are labels. */
  checkTarget(pipeline: string, layout: TargetLayout, target: string): void {
    if (this.#suited.has(layout.key)) return;
    checkSuits(this.device.capabilities, this, layout, pipeline, target);
    this.#suited.add(layout.key);
  }

  /** Resolves when drawing into such targets will not wait for the compiler, and rejects with the shader's error. */
  async compileFor(label: string, layouts: readonly TargetLayout[]): Promise<void> {
    const { driver, lost } = this.device;
    this.#waiting.push(label);
    if (!lost && !this.error) await driver.compileProgram(this, layouts.length ? layouts : [this.#likelyLayout()]);
    this.#waiting.splice(this.#waiting.indexOf(label), 1);
    if (this.error) throw this.errorFor(label);
  }

  fail(error: VertexKitError): void {
    if (this.error) return;
    this.error = error;
    this.change();
    for (const label of this.#pipelineLabels()) {
      if (!this.#waiting.includes(label)) this.device.report(this.errorFor(label));
    }
  }

  /** Its error under the label of one of its pipelines. Its own label is that of the first, which may be gone. */
  errorFor(label: string): VertexKitError {
    const { code, place, message } = this.error!;
    const problem = message.slice(`${place}: `.length, -` [${code}]`.length);
    return new VertexKitError(
      code,
      place.startsWith(this.label) ? label + place.slice(this.label.length) : place,
      problem,
    );
  }

  /** The new device may lack what the plan needs. */
  override recover(): void {
    this.#suited.clear();
    try {
      checkPlan(this.device, this.plan);
    } catch {
      const problem = 'has a plan that the new device cannot follow. Compile it again in onRestored.';
      for (const label of this.#pipelineLabels())
        this.device.report(new VertexKitError('plan-mismatch', label, problem));
    }
  }

  /** That of the canvas, or else one that suits the outputs, which at least brings the shader's errors to light. */
  #likelyLayout(): TargetLayout {
    const { capabilities, canvasLayout } = this.device;
    if (!misfitOf(capabilities, this, canvasLayout)) return canvasLayout;
    const first = this.sources.outputs[0];
    const colors = first ? [textureFormatInfo(SMALLEST_FORMATS[first.scalar])] : [];
    return layoutOf(colors, textureFormatInfo('depth24plus-stencil8'), 1, false);
  }

  #pipelineLabels(): Set<string> {
    return new Set([...this.record.users].flatMap(({ resource }) => resource?.label ?? []));
  }
}
