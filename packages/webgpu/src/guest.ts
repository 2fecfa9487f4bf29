import type {
  BufferKind,
  CompileOptions,
  DeviceOptions,
  DrawList,
  Guest,
  Inputs,
  Layout,
  LayoutDescription,
  PassOptions,
  Pipeline,
  Plan,
  Topology,
} from '@vertexkit/core';
import {
  type BufferAdoption,
  type CheckedInputs,
  checkFlag,
  checkInteger,
  checkObject,
  checkRectangle,
  checkType,
  fail,
  GuestImpl,
  type HostPipelineState,
  inPass,
  type PipelineAdoption,
} from '@vertexkit/core/backend';
import { BindPlayer } from './bind-player.ts';
import { BindProbe, findBindPoints, POINT } from './bind-probe.ts';
import { NativeBuffer } from './buffer.ts';
import type { BoundLog, BundleFormat, ChunkBundles } from './bundle-cache.ts';
import type { WebGPUPlan } from './compile.ts';
import { WebGPUDriver } from './driver.ts';
import type { Binder, Encoder } from './encode-draws.ts';
import { Destination, hasScissors, hasStencilReferences, ListEncoder } from './encode-list.ts';
import { COPY_DST, COPY_SRC, KIND_USAGES, STORAGE } from './flags.ts';
import { HostFormats } from './host-formats.ts';
import type { WebGPUBatch, WebGPUList, WebGPUNatives } from './natives.ts';
import { isStrip, primitiveOf } from './primitive.ts';

/** What WebGPU's `attach` takes. */
export interface WebGPUAttachOptions extends DeviceOptions {
  /** A bind group that the host leaves free. Without one, nothing is pulled. */
  readonly bindGroup?: number;
}

/**
 * A pipeline of the host's, or a function that makes one with this `topology` and `stripIndexFormat`. Indexed strips
 * need the function, since their indices may be rewritten. Fans and loops are drawn as lists. The function is asked
 * again for each set of formats that `encode` gets, and with `frontFace: 'cw'` for a `mirrored` pass.
 */
export type WebGPUHostPipeline =
  GPURenderPipeline | ((primitive: GPUPrimitiveState, formats?: GPURenderBundleEncoderDescriptor) => GPURenderPipeline);

/** What a WebGPU guest's `encode` takes. */
export interface WebGPUEncodeOptions extends PassOptions {
  /**
   * Sets the host's bind groups on the encoder that it is given, which with `bundle` may be a stand-in that only notes
   * them. It is called before the first draw, and when any of its arguments changes.
   */
  bindResources?(
    this: void,
    encoder: GPURenderPassEncoder | GPURenderBundleEncoder,
    resources: object | undefined,
    uniformOffset: number,
    pipeline: Pipeline,
  ): void;
  /** The formats of the pass, which it does not tell itself. Pipelines that are functions, and a painter's, follow them. */
  readonly formats?: GPURenderBundleEncoderDescriptor;
  /**
   * In place of `formats`: draws that are unchanged and bind the same groups then replay from bundles. Those inherit no
   * bind group, and leave the pass with nothing bound.
   */
  readonly bundle?: GPURenderBundleEncoderDescriptor;
  /**
   * An x, y, width and height inside the target, which becomes the pass's scissor. A list with scissors of its own needs
   * it, since a pass tells neither its size nor its scissor.
   */
  readonly scissor?: ArrayLike<number>;
  /** The pass's stencil reference, which it does not tell itself. A list with references of its own needs it. */
  readonly stencilReference?: number;
  /** Says that the host draws this pass upside down, which turns the winding of a painter's pipelines. */
  readonly mirrored?: boolean;
}

/** A guest on an engine's `GPUDevice`. */
export interface WebGPUGuest extends Guest<GPUBuffer, WebGPUHostPipeline> {
  readonly backend: 'webgpu';
  compile<D extends LayoutDescription, const I extends CheckedInputs<D, I> = CheckedInputs<D, Inputs<D>>>(
    layout: Layout<D>,
    options?: CompileOptions<I>,
  ): WebGPUPlan<D>;
  /** Draws a list in the host's pass. It sets the pipeline, vertex and index buffers, and its own bind group. */
  encode(list: DrawList, pass: GPURenderPassEncoder, options?: WebGPUEncodeOptions): void;
}

/** Borrows an engine's device. */
export function attach(device: GPUDevice, options: WebGPUAttachOptions = {}): WebGPUGuest {
  const { bindGroup } = checkObject('options', options, ['bindGroup', 'capabilities', 'onLost']);
  if (!device?.queue) fail('invalid-argument', 'device', 'give a GPUDevice.');
  if (bindGroup !== undefined) checkInteger('bindGroup', bindGroup, 0, device.limits.maxBindGroups - 1);
  return new WebGPUGuestImpl(new WebGPUDriver(device, bindGroup), options) as unknown as WebGPUGuest;
}

export interface BorrowedPipeline {
  readonly given: WebGPUHostPipeline;
  /** What the host's function has made, by the key of the pass's formats. */
  readonly variants: Map<string | boolean, Partial<Record<GPUIndexFormat | 'none', GPURenderPipeline>>>;
}

interface WebGPUGuestNatives extends WebGPUNatives {
  readonly hostBuffer: GPUBuffer;
  readonly hostPipeline: WebGPUHostPipeline;
  readonly pipeline: BorrowedPipeline;
}

/** Binds what a painter's pipeline reads. */
export type Painting = (encoder: Encoder) => void;

type Adopted = HostPipelineState<BorrowedPipeline> & { readonly painting?: Painting };

const ENCODE_KEYS = [
  'bindResources',
  'formats',
  'bundle',
  'scissor',
  'stencilReference',
  'mirrored',
  'pipelines',
  'label',
];
const NO_OPTIONS = {};

const checkMade = (label: string, made: unknown): GPURenderPipeline =>
  made instanceof GPURenderPipeline
    ? made
    : fail('invalid-argument', label, 'its function must return a GPURenderPipeline, at once.');

class WebGPUGuestImpl extends GuestImpl<WebGPUGuestNatives, WebGPUDriver> implements Binder<Adopted> {
  readonly #encoder: ListEncoder<Adopted> = new ListEncoder(this.driver, this);
  readonly #formats = new HostFormats(this.driver.gpu);
  readonly #destination = new Destination();
  #options: WebGPUEncodeOptions = NO_OPTIONS;
  /** Those of the current pass, if they were given. */
  #passFormat: BundleFormat | undefined;
  /** Stands in for the host's `bindResources` while bundles are recorded. */
  #player: BindPlayer | undefined;

  protected inspectBuffer(handle: GPUBuffer, kind: BufferKind): BufferAdoption<NativeBuffer> {
    if (!(handle instanceof GPUBuffer)) fail('invalid-argument', 'buffer', 'give a GPUBuffer.');
    const { size, usage } = handle;
    if (!(usage & KIND_USAGES[kind]))
      fail('wrong-usage', 'buffer', `"${handle.label}" lacks ${kind.toUpperCase()} usage.`);
    const unpadded = (step: number) => size % step > 0 && `has ${size} bytes; pad it to a multiple of ${step}.`;
    const asStorage = usage & STORAGE ? unpadded(4) : 'lacks STORAGE usage.';
    const asTexture = usage & COPY_SRC ? unpadded(16) : 'lacks COPY_SRC usage.';
    const obstacles = {
      decode: unpadded(4),
      pull: this.capabilities.vertexStorage ? asStorage : asTexture,
      kernel: asStorage,
      write: !(usage & COPY_DST) && 'lacks COPY_DST usage.',
    };
    return { size: checkInteger('buffer.size', size), obstacles, native: new NativeBuffer(handle, false) };
  }

  protected inspectPipeline(
    given: WebGPUHostPipeline,
    _plan: Plan,
    topology: Topology,
  ): PipelineAdoption<BorrowedPipeline> {
    if (typeof given !== 'function' && !(given instanceof GPURenderPipeline)) {
      fail('invalid-argument', 'pipeline', 'give a GPURenderPipeline, or a function that makes one.');
    }
    const isFixedStrip = typeof given !== 'function' && isStrip(topology);
    const indexObstacle = isFixedStrip ? 'an indexed strip needs a function that makes the pipeline.' : undefined;
    return { borrowed: { given, variants: new Map() }, indexObstacle };
  }

  pipelineFor({ adoption, topology, label }: Adopted, stripIndexFormat: GPUIndexFormat | undefined): GPURenderPipeline {
    const { given, variants } = adoption.borrowed;
    if (typeof given !== 'function') return given;
    const format = this.#passFormat;
    const { mirrored } = this.#options;
    // A format's key tells of mirroring too.
    const key = format?.key ?? !!mirrored;
    if (!variants.has(key)) variants.set(key, {});
    return (variants.get(key)![stripIndexFormat ?? 'none'] ??= checkMade(
      label,
      given({ ...primitiveOf(topology, stripIndexFormat), ...(mirrored && { frontFace: 'cw' }) }, format?.descriptor),
    ));
  }

  logBound(log: BoundLog, { commands }: WebGPUList<Adopted>, index: number, chunk: ChunkBundles): void {
    const points = (chunk.bindPoints ??= findBindPoints(commands, index));
    // A new one each time, since a host may skip what it has already set on the same encoder.
    let probe: Encoder | undefined;
    for (let point = 0; point < points.length; point++) {
      const batch = commands.batches[points[point]];
      if (!this.#options.bindResources && !batch.pipeline.painting) continue;
      log.add(POINT);
      this.bindResources((probe ??= new BindProbe(log) as unknown as Encoder), batch);
    }
  }

  startBundles(logged: readonly unknown[]): void {
    if (this.#options.bindResources) this.#player = new BindPlayer(logged);
  }

  bindResources(encoder: Encoder, batch: WebGPUBatch<Adopted>): void {
    if (this.#player) return this.#player.bind(encoder, batch);
    const { resources, uniformOffset, pipeline } = batch;
    if (pipeline.painting) return pipeline.painting(encoder);
    this.#options.bindResources?.(encoder, resources, uniformOffset, pipeline);
    this.uniformWrites.noteBound();
  }

  encode(given: DrawList, pass: GPURenderPassEncoder, options: WebGPUEncodeOptions = NO_OPTIONS): void {
    try {
      this.#encode(given, pass, checkObject('options', options, ENCODE_KEYS));
      this.uniformWrites.noteBound();
    } catch (error) {
      throw inPass(options?.label, error);
    } finally {
      this.#options = NO_OPTIONS;
      this.#player = undefined;
    }
  }

  #encode(given: DrawList, pass: GPURenderPassEncoder, options: WebGPUEncodeOptions): void {
    const { bindResources, bundle, scissor, stencilReference, mirrored = false, label } = options;
    const to = this.#destination;
    checkType('bindResources', bindResources, 'function');
    checkFlag('mirrored', mirrored);
    if (typeof pass?.drawIndexed !== 'function') fail('invalid-argument', 'pass', 'give a GPURenderPassEncoder.');
    to.pass = pass;
    this.#passFormat = this.#findFormat(options, mirrored);
    to.format = bundle === undefined ? undefined : this.#passFormat;
    if (scissor !== undefined) to.area.setFrom(checkRectangle('scissor', scissor));
    to.stencilReference = checkInteger('stencilReference', stencilReference ?? 0, 0, 255);
    const list = this.prepareList(given, options);
    if (!scissor && hasScissors(list)) {
      fail(
        'invalid-argument',
        'scissor',
        `"${list.label}" has scissors; give the pass's own, or [0, 0, width, height].`,
      );
    }
    if (stencilReference === undefined && hasStencilReferences(list)) {
      fail(
        'invalid-argument',
        'stencilReference',
        `"${list.label}" has references; give the pass's own, which starts as 0.`,
      );
    }
    if (!this.enterPass()) return;
    this.#options = options;
    if (scissor) pass.setScissorRect(to.area.x, to.area.y, to.area.width, to.area.height);
    if (stencilReference !== undefined) pass.setStencilReference(stencilReference);
    if (label !== undefined) pass.pushDebugGroup(label);
    try {
      this.#encoder.encode(list, to);
    } finally {
      if (label !== undefined) pass.popDebugGroup();
    }
  }

  #findFormat({ formats, bundle }: WebGPUEncodeOptions, mirrored: boolean): BundleFormat | undefined {
    if (formats === undefined) return bundle === undefined ? undefined : this.#formats.find('bundle', bundle, mirrored);
    if (bundle !== undefined) fail('invalid-argument', 'formats', 'give either this or bundle.');
    return this.#formats.find('formats', formats, mirrored);
  }
}
