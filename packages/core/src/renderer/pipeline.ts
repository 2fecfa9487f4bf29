import { checkPlan } from '../arrays/shared-plan.ts';
import { checkObject } from '../checks.ts';
import type { BatchState } from '../draw/commands.ts';
import { PipelineImpl } from '../draw/pipeline.ts';
import { fail } from '../errors.ts';
import type { CompiledPlan } from '../plan/compiled.ts';
import { alive, checkResource } from '../resource/resource.ts';
import type { FlatVertex } from '../shader/flat.ts';
import {
  checkDeclared,
  checkPlainInputs,
  checkReadLimits,
  checkSources,
  type ShaderOptions,
} from './check-pipeline.ts';
import type { RendererCore, RendererDriver } from './driver.ts';
import { Program, type ProgramDescription } from './program.ts';
import { checkRasterState, colorStateAt, RASTER_KEYS } from './raster-state.ts';
import { checkUniformOffset, ResourceSetImpl } from './resource-set.ts';
import type { Bound, RenderPipelineState } from './states.ts';
import { TargetImpl } from './target.ts';
import type { PipelineOptions, RenderPipeline, Shaders } from './types.ts';

const KEYS = ['plan', 'wgsl', 'glsl', 'constants', 'resources', 'dynamic', 'plainInputs', 'targetFormat', 'label'];

const NO_ENTRIES: readonly Bound[] = [];

export class RenderPipelineImpl extends PipelineImpl<RendererCore> implements RenderPipeline, RenderPipelineState {
  program: Program;
  #shaderOptions: ShaderOptions = {};
  /** Counts the calls to `replace`, and names the one that is in effect. */
  #lastAsked = 0;
  #lastApplied = 0;
  /** Those that it has drawn into or was compiled for, which a new shader must suit too. */
  readonly #targets = new WeakSet<TargetImpl>();

  static create(device: RendererCore, options: PipelineOptions): RenderPipelineImpl {
    const plan = checkPlan(device, checkObject('options', options, [...KEYS, ...RASTER_KEYS]).plan);
    const state = checkRasterState(device.capabilities, options, checkPlainInputs(plan, options));
    const declared = checkDeclared(options);
    checkReadLimits(device.capabilities, plan, declared);
    const sources = checkSources(device.driver, options, options);
    sources.outputs.forEach((output, location) => {
      if (!output || output.scalar === 'f32' || !colorStateAt(state, location).blend) return;
      fail('unsupported', 'blend', `output ${location} is an integer, which cannot be blended.`);
    });
    const pipeline = new RenderPipelineImpl(device, { plan, state, declared, sources }, options.label);
    pipeline.#shaderOptions = { constants: sources.constants, targetFormat: options.targetFormat };
    return pipeline;
  }

  constructor(device: RendererCore, description: ProgramDescription & { plan: CompiledPlan }, label?: string) {
    super(device, description.plan, description.state.topology, label);
    this.program = Program.share(device, description, this.label);
    this.use([this.feeds, this.program]);
  }

  override get takesUniformOffset(): boolean {
    return this.program.dynamicIndex !== undefined;
  }

  override get flatVertex(): FlatVertex | undefined {
    return this.program.sources.flatVertex;
  }

  /** The new device may take flat varyings from another vertex. */
  override recover(): void {
    if (this.flatVertex) this.change();
  }

  checkBatch({ resources, uniformOffset }: BatchState): ResourceSetImpl | undefined {
    const { program, device } = this;
    const set = resources && checkResource(device, 'resources', resources, ResourceSetImpl);
    checkUniformOffset(program, set ? set.matchFor(this).entries : NO_ENTRIES, uniformOffset);
    return set;
  }

  checkTarget(target: TargetImpl): void {
    this.program.checkTarget(this.label, target.layout, target.label);
    this.#targets.add(target);
  }

  async replace(shaders: Shaders): Promise<void> {
    const { device, label } = alive(this);
    const { plan, state, declared } = this.program;
    checkObject('shaders', shaders, ['wgsl', 'glsl']);
    const sources = checkSources(device.driver, shaders, this.#shaderOptions);
    const turn = ++this.#lastAsked;
    // This holds the new program while it compiles.
    const candidate = new RenderPipelineImpl(device, { plan: plan as CompiledPlan, state, declared, sources }, label);
    try {
      await this.#compile(candidate.program);
      // A slow compilation must not undo a later one.
      if (turn < alive(this).#lastApplied) return;
      this.#lastApplied = turn;
      this.program = candidate.program;
      this.use([this.feeds, this.program]);
      this.change();
    } finally {
      candidate.destroy();
    }
  }

  /** A lost device finds no errors, so this waits for one that has lasted through the compilation. */
  async #compile(program: Program): Promise<void> {
    const { device, label } = this;
    const targets = [...device.resources]
      .filter((one) => one instanceof TargetImpl)
      .filter((one) => this.#targets.has(one));
    for (const target of targets) program.checkTarget(label, target.layout, target.label);
    const layouts = targets.map(({ layout }) => layout);
    let driver: RendererDriver;
    do {
      await device.whenUsable();
      driver = device.driver;
      await program.compileFor(label, layouts);
    } while (device.lost || device.driver !== driver);
  }
}
