import { type Canvas, type RendererCapabilities, VertexKitError } from '@vertexkit/core';
import {
  isVisible,
  type OpenOptions,
  type PassState,
  type ProgramState,
  type Region,
  type RenderBatch,
  type RendererDriver,
  type RenderList,
  type RenderPipelineState,
  type TargetLayout,
  type TargetState,
  type TextureState,
  type Write,
} from '@vertexkit/core/backend';
import { ignore } from '../buffer.ts';
import type { BoundLog } from '../bundle-cache.ts';
import { CORE_CAPABILITIES } from '../compile.ts';
import { followGpuWrites, WebGPUDriver } from '../driver.ts';
import type { Binder, Encoder } from '../encode-draws.ts';
import { Destination, ListEncoder, writesConstants } from '../encode-list.ts';
import { Canvases, claimCanvas } from './canvases.ts';
import { detectFrameCapabilities } from './capabilities.ts';
import { HeldPasses } from './held-passes.ts';
import { images } from './images.ts';
import { Mipmaps } from './mipmaps.ts';
import { createBindGroup, programOf, targetOf, type WebGPURendererNatives } from './natives.ts';
import { PULL_GROUP } from './program.ts';
import { Samplers } from './samplers.ts';
import { formatOf } from './targets.ts';
import { textureOf } from './textures.ts';
import { Timer } from './timer.ts';

/** How often to ask for a device after a loss, with pauses that double from 100 ms. */
const ATTEMPTS = 8;

/** Firefox raises this by itself when a canvas is resized to 0, where no error scope can catch it. */
const EMPTY_CANVAS = /^Dimension [XY] is zero/;

/** Ample time for the page to be painted. */
const PAINT_MS = 1000;

const ZEROS = [0, 0, 0, 0];

type Natives = WebGPURendererNatives;
type Open = () => Promise<RendererDriver<Natives>>;

export class WebGPURenderer
  extends WebGPUDriver
  implements RendererDriver<Natives>, Binder<RenderPipelineState<Natives>>
{
  declare readonly capabilities: RendererCapabilities;
  readonly images = images;
  readonly #canvas: Canvas;
  readonly #canvases: Canvases;
  #hadEmptyCanvas = false;
  readonly #open: Open;
  readonly #heldPasses = new HeldPasses(this.gpu);
  readonly #encoder: ListEncoder<RenderPipelineState<Natives>> = new ListEncoder(this, this);
  readonly #samplers = new Samplers(this.gpu);
  readonly #mipmaps = new Mipmaps(this.gpu, this.#samplers);
  readonly #offset = new Uint32Array(1);
  readonly #destination = new Destination();
  #pass!: PassState<Natives>;
  /** The programs in this frame whose errors are not known yet. */
  #unchecked: ProgramState<Natives>[] | undefined;
  #onError!: (error: GPUError) => void;
  #timer: Timer | undefined;
  /** Whether any pipeline has. Firefox has no default for the constant, so every pass then sets it. */
  #usesBlendConstant = false;
  #closed = false;

  constructor(gpu: GPUDevice, canvas: Canvas, { alphaMode }: OpenOptions, open: Open) {
    // Users get the limit that every device has, on both backends. More is asked for only to hold rewritten indices.
    super(gpu, PULL_GROUP, CORE_CAPABILITIES.maxBufferSize);
    Object.assign(this.capabilities, detectFrameCapabilities(gpu));
    this.#canvas = canvas;
    this.#canvases = new Canvases(gpu, alphaMode);
    this.#open = open;
    // Configuring a canvas without pixels is an error.
    if (canvas.width && canvas.height) this.#canvases.configure(canvas);
  }

  watchErrors(onError: (error: VertexKitError) => void): void {
    this.#onError = ({ message }) => onError(new VertexKitError('gpu-error', 'webgpu', message));
    this.gpu.addEventListener('uncapturederror', (event) => {
      event.preventDefault();
      if (EMPTY_CANVAS.test(event.error.message)) this.#hadEmptyCanvas = true;
      else this.#onError(event.error);
    });
  }

  async reopen(): Promise<RendererDriver<Natives>> {
    for (let attempt = 0; ; attempt++) {
      try {
        const driver = await this.#open();
        if (!driver.isLost()) return driver;
        throw new Error('the new device was lost at once');
      } catch (error) {
        await new Promise((resolve) => setTimeout(resolve, 100 << attempt));
        if (attempt === ATTEMPTS || this.#closed) throw error;
      }
    }
  }

  async compileProgram(program: ProgramState<Natives>, layouts: readonly TargetLayout[]): Promise<void> {
    const native = programOf(this.gpu, program);
    for (const layout of layouts) await native.prepare(formatOf(layout));
  }

  writeTexture(texture: TextureState, write: Write): boolean {
    textureOf(this.gpu, texture).write(write);
    return true;
  }

  generateLevels(texture: TextureState, firstLayer: number, lastLayer: number): void {
    const encoder = this.#heldPasses.take();
    this.#mipmaps.generate(encoder, texture, firstLayer, lastLayer);
    this.gpu.queue.submit([encoder.finish()]);
  }

  read(texture: TextureState, region: Region): Promise<Uint8Array<ArrayBuffer> | undefined> {
    return textureOf(this.gpu, texture).read(region);
  }

  followsResources({ program }: RenderPipelineState<Natives>): boolean {
    return program.bindsUnfilterable;
  }

  pipelineFor(
    { program }: RenderPipelineState<Natives>,
    strip: GPUIndexFormat | undefined,
    batch: RenderBatch<Natives>,
  ): GPURenderPipeline | undefined {
    if (program.error) return undefined;
    const native = programOf(this.gpu, program);
    const unfilterable = program.bindsUnfilterable ? this.#pass.bindingsOf(batch).unfilterable : 0;
    const variant = native.variant(this.#destination.format!, strip, unfilterable);
    if (native.usesBlendConstant && !this.#usesBlendConstant) {
      this.#usesBlendConstant = true;
      this.#destination.pass.setBlendConstant(this.#pass.blendConstant ?? ZEROS);
    }
    if (native.pending) {
      if (!this.#unchecked) this.gpu.pushErrorScope('validation');
      (this.#unchecked ??= []).push(program);
    }
    return variant;
  }

  bindResources(encoder: Encoder, batch: RenderBatch<Natives>): void {
    const program = programOf(this.gpu, batch.pipeline.program);
    const bindings = this.#pass.bindingsOf(batch);
    if (!bindings.native) {
      const { groupLayout } = program.family(bindings.unfilterable);
      bindings.native = createBindGroup(this, this.#pass.device, this.#samplers, bindings, groupLayout);
    }
    this.#offset[0] = batch.uniformOffset;
    if (program.isDynamic) encoder.setBindGroup(0, bindings.native, this.#offset, 0, 1);
    else encoder.setBindGroup(0, bindings.native);
    this.tally.apiCalls++;
  }

  logBound(log: BoundLog): void {
    log.add(this.#pass.resourcesToken);
  }

  render(lists: readonly RenderList<Natives>[], state: PassState<Natives>): void {
    const { target, presents, timed, viewport, scissor, blendConstant, area } = state;
    const native = targetOf(this.gpu, target);
    const shown = presents ? this.#canvases.textureOf(target.canvas!) : undefined;
    // That write is made while this pass is open, and would also reach the passes that are held.
    for (let at = 0; at < lists.length; at++) if (writesConstants(lists[at])) this.#heldPasses.submit();
    const encoder = this.#heldPasses.take();
    const timestamps = timed ? (this.#timer ??= new Timer(this.gpu)).nextPass() : undefined;
    const pass = native.begin(encoder, state, shown, timestamps);
    if (viewport) pass.setViewport(viewport[0], viewport[1], viewport[2], viewport[3], 0, 1);
    if (scissor) pass.setScissorRect(scissor.x, scissor.y, scissor.width, scissor.height);
    if (blendConstant || this.#usesBlendConstant) pass.setBlendConstant(blendConstant ?? ZEROS);
    const to = this.#destination;
    to.pass = pass;
    to.format = native.format;
    to.area.copy(area);
    this.#pass = state;
    try {
      for (let at = 0; at < lists.length; at++) this.#encoder.encode(lists[at], to);
      for (let at = 0; this.mirrorsGpuWrites && at < lists.length; at++) this.#followReads(lists[at]);
    } finally {
      pass.end();
      this.#heldPasses.hold(encoder);
    }
    native.finish(encoder, shown);
    if (!this.#unchecked) return;
    // Inside the error scope that `pipelineFor` began.
    this.#heldPasses.submit();
    void this.#reportUnlessBroken(this.#unchecked);
    this.#unchecked = undefined;
  }

  submit(): void {
    this.#heldPasses.submit();
  }

  readPassTimes(): Promise<number[] | undefined> {
    return this.#timer!.read();
  }

  claimCanvas(canvas: Canvas): boolean {
    return claimCanvas(canvas, 'other');
  }

  present(screen: TargetState<Natives>): void {
    const shown = this.#canvases.textureOf(screen.canvas!);
    const native = targetOf(this.gpu, screen);
    const encoder = this.#heldPasses.take();
    native.copyTo(encoder, shown);
    this.#heldPasses.hold(encoder);
  }

  /** Brings the data textures that a list's shaders read up to date. It is apart from binding, which a replay leaves out. */
  #followReads({ commands, device }: RenderList<Natives>): void {
    for (let index = 0; index < commands.batchCount; index++) {
      const batch = commands.batches[index];
      if (!batch.pipeline.program.reads || !isVisible(commands, index)) continue;
      const { buffers } = this.#pass.bindingsOf(batch).reads!;
      for (let at = 0; at < buffers.length; at++) followGpuWrites(buffers[at], device.writeEpoch);
    }
  }

  /** A frame fails with a shader that it drew with, which is no news beside the shader's own error. */
  async #reportUnlessBroken(programs: ProgramState<Natives>[]): Promise<void> {
    const natives = programs.map(({ native }) => native);
    const error = await this.gpu.popErrorScope().catch(ignore);
    for (const native of natives) await native?.pending;
    if (error && !programs.some((program) => program.error)) this.#onError(error);
  }

  override close(): void {
    super.close();
    this.#closed = true;
    const { gpu } = this;
    const canvas = this.#canvas;
    this.#canvases.release(canvas);
    // Firefox stops painting the page if a device goes before the emptying of its canvas has been shown.
    if (this.#hadEmptyCanvas || !canvas.width || !canvas.height) setTimeout(() => gpu.destroy(), PAINT_MS);
    else gpu.destroy();
  }
}
