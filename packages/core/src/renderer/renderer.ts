import { checkInteger, checkObject } from '../checks.ts';
import { DeviceImpl, forgetLists } from '../device/device.ts';
import type { ListState } from '../draw/commands.ts';
import { DrawListImpl } from '../draw/list.ts';
import type { Recording } from '../draw/recording.ts';
import { checkPipelineMap } from '../draw/substitution.ts';
import type { DrawList } from '../draw/types.ts';
import { fail, inPass, VertexKitError } from '../errors.ts';
import type { Native } from '../resource/driver.ts';
import { alive, checkResource } from '../resource/resource.ts';
import type { Resource } from '../resource/types.ts';
import type { RendererCapabilities } from './capabilities.ts';
import { MOST_TIMED_PASSES, type RendererCore, type RendererDriver } from './driver.ts';
import { Pass, RENDER_KEYS } from './pass.ts';
import { RenderPipelineImpl } from './pipeline.ts';
import { ResourceSetImpl } from './resource-set.ts';
import type { RenderList, TargetLayout } from './states.ts';
import { TargetImpl } from './target.ts';
import { TextureImpl } from './texture.ts';
import type { Target, TargetOptions, Texture, TextureOptions } from './texture-types.ts';
import type {
  Canvas,
  CanvasTarget,
  PipelineOptions,
  Renderer,
  RendererOptions,
  RenderOptions,
  ResourceEntries,
  ResourceSet,
  ResourceSetOptions,
} from './types.ts';

const NO_OPTIONS = {};

const hasPixels = ({ width, height }: Canvas) => width > 0 && height > 0;

const fitsCanvas = ({ canvas, width, height }: TargetImpl) => width === canvas!.width && height === canvas!.height;

export class RendererImpl extends DeviceImpl<RendererDriver> implements Renderer, RendererCore {
  declare capabilities: RendererCapabilities;
  readonly canvas: Canvas;
  /** Inside `timeFrame`, the labels of its passes so far. */
  timedPasses: string[] | undefined;
  readonly #options: RendererOptions;
  /** The attachments of the canvas. */
  readonly #screen: TargetImpl;
  readonly #pass = new Pass();
  /** The lists of the current pass. */
  readonly #lists: Recording[] = [];
  #inFrame = false;
  /** The first `#unshownCount` are the canvases' targets that this frame has drawn into. It keeps its length. */
  readonly #unshown: (TargetImpl | undefined)[] = [];
  #unshownCount = 0;
  /** What passes that the driver holds back may still need. */
  readonly #retiredInFrame: Native[] = [];
  /** Those who wait for a lost device to come back. */
  readonly #waiting: (() => void)[] = [];
  #gaveUp = false;

  constructor(driver: RendererDriver, canvas: Canvas, options: RendererOptions) {
    super(driver, options);
    const { depth, samples, onLost, onRestored, onError } = options;
    this.canvas = canvas;
    this.#options = { onLost, onRestored, onError };
    this.#screen = TargetImpl.create(this, { width: 1, height: 1, depth, samples, label: 'canvas' }, canvas);
    this.#watch();
  }

  get canvasLayout(): TargetLayout {
    return this.#screen.layout;
  }

  override retire(native: Native | undefined): void {
    if (native && this.#inFrame) this.#retiredInFrame.push(native);
    else super.retire(native);
  }

  override endFrame(): void {
    if (!this.destroyed) this.driver.submit();
    while (this.#retiredInFrame.length) this.#retiredInFrame.pop()!.free();
    super.endFrame();
  }

  override report(error: VertexKitError): void {
    if (this.destroyed) return;
    // Later, so that a handler cannot run in the middle of a frame.
    void Promise.reject(error).catch(this.#options.onError);
  }

  async whenUsable(): Promise<void> {
    while (alive(this).lost) {
      if (this.#gaveUp) fail('device-lost', 'device', 'did not come back.');
      await new Promise<void>((resolve) => this.#waiting.push(resolve));
    }
  }

  createPipeline(options: PipelineOptions): RenderPipelineImpl {
    const pipeline = RenderPipelineImpl.create(alive(this), options);
    const { program } = pipeline;
    if (program.error) this.report(program.errorFor(pipeline.label));
    else if (!this.lost) void this.driver.compileProgram(program, []);
    return pipeline;
  }

  async createPipelineAsync(options: PipelineOptions, target?: Target | CanvasTarget): Promise<RenderPipelineImpl> {
    const into = target === undefined ? undefined : checkResource(this, 'target', target, TargetImpl);
    const pipeline = RenderPipelineImpl.create(alive(this), options);
    try {
      if (into) pipeline.checkTarget(into);
      await pipeline.program.compileFor(pipeline.label, into ? [into.layout] : []);
    } catch (error) {
      pipeline.destroy();
      throw error;
    }
    return alive(pipeline);
  }

  createTexture(options: TextureOptions): Texture {
    return TextureImpl.create(alive(this), options);
  }

  createTarget(options: TargetOptions): Target {
    return TargetImpl.create(alive(this), options);
  }

  createResourceSet(entries: object, options: ResourceSetOptions = {}): ResourceSet {
    const { label, pipeline } = checkObject('options', options, ['label', 'pipeline']);
    const set = ResourceSetImpl.create(alive(this), entries as ResourceEntries, label);
    try {
      if (pipeline !== undefined) set.checkNames(checkResource(this, 'pipeline', pipeline, RenderPipelineImpl));
    } catch (error) {
      set.destroy();
      throw error;
    }
    return set as Resource as ResourceSet;
  }

  frame(drawPasses: () => void): void {
    const tag = (drawPasses as { [Symbol.toStringTag]?: string })?.[Symbol.toStringTag];
    if (typeof drawPasses !== 'function' || tag === 'AsyncFunction') {
      fail('invalid-argument', 'callback', 'give a function that is not async, since the frame ends when it returns.');
    }
    if (alive(this).#inFrame) return drawPasses();
    this.#inFrame = true;
    try {
      drawPasses();
    } finally {
      this.#inFrame = false;
      this.#presentAll();
      this.endFrame();
    }
  }

  render(given: DrawList | readonly DrawList[], options: RenderOptions = NO_OPTIONS): void {
    try {
      this.#preparePass(given, checkObject('options', options, RENDER_KEYS));
      this.#drawPass();
    } catch (error) {
      throw inPass(options?.label, error);
    } finally {
      this.#pass.end(this.#screen);
      forgetLists(this.#lists);
    }
    // The driver sees to it that each pass has exactly the writes before it, as if it were submitted by itself.
    if (this.#inFrame) this.submission++;
    else this.endFrame();
  }

  override destroy(): void {
    super.destroy();
    this.#wake();
  }

  #preparePass(given: DrawList | readonly DrawList[], options: RenderOptions): void {
    const { target } = options;
    const pipelines = checkPipelineMap(options.pipelines);
    const lists = alive(this).#lists;
    const many = Array.isArray(given);
    const count = many ? given.length : 1;
    if (lists.length !== count) lists.length = count;
    for (let at = 0; at < lists.length; at++) {
      lists[at] = checkResource(this, 'list', many ? given[at] : given, DrawListImpl).withPipelines(pipelines);
    }
    const into = target === undefined ? this.#screen : checkResource(this, 'target', target, TargetImpl);
    const { canvas } = into;
    if (canvas && hasPixels(canvas) && !fitsCanvas(into)) into.resize(canvas.width, canvas.height);
    if (this.timedPasses) checkInteger('timed passes', this.timedPasses.length + 1, 0, MOST_TIMED_PASSES);
    this.#pass.begin(into, options, this.#inFrame);
    this.prepare(lists);
    for (let at = 0; at < lists.length; at++) this.#pass.checkList(lists[at]);
  }

  #drawPass(): void {
    const pass = this.#pass;
    const lists = this.#lists;
    const { target } = pass;
    if (target.canvas && !hasPixels(target.canvas)) return;
    pass.touchAttachments();
    if (this.lost) return;
    pass.timed = !!this.timedPasses?.push(pass.label);
    // All that the lists refer to was made by this renderer and its driver.
    this.driver.render(lists as readonly ListState[] as readonly RenderList[], pass);
    for (let at = 0; at < lists.length; at++) this.countDraws(lists[at]);
    if (target.canvas && !pass.presents && !this.#unshown.includes(target))
      this.#unshown[this.#unshownCount++] = target;
  }

  #presentAll(): void {
    while (this.#unshownCount) {
      const screen = this.#unshown[--this.#unshownCount]!;
      this.#unshown[this.#unshownCount] = undefined;
      if (!screen.destroyed && fitsCanvas(screen) && !this.lost) this.driver.present(screen);
    }
  }

  #wake(): void {
    for (const resolve of this.#waiting.splice(0)) resolve();
  }

  #watch(): void {
    this.driver.watchErrors((error) => this.report(error));
    this.driver.watchLoss(() => {
      this.dropNatives();
      this.#pass.dropNative();
      void this.driver
        .reopen()
        .then(
          (driver) => this.#recover(driver),
          (error: Error) => {
            this.#gaveUp = true;
            this.report(new VertexKitError('device-lost', 'device', `did not come back: ${error.message}`));
          },
        )
        .finally(() => this.#wake());
      this.#options.onLost?.();
    });
  }

  #recover(driver: RendererDriver): void {
    if (this.destroyed) return driver.close();
    this.takeDriver(driver);
    this.#watch();
    // The textures of one target would each say the same.
    const reported = new Set<string>();
    for (const resource of this.resources) {
      try {
        resource.recover();
      } catch (error) {
        // A `restore` callback or a closed image must not keep the rest from coming back.
        const lost = new VertexKitError(
          'device-lost',
          resource.label,
          `did not come back: ${(error as Error).message}`,
        );
        if (!reported.has(lost.message)) this.report(lost);
        reported.add(lost.message);
      }
    }
    // After another loss, this is called again.
    if (!this.lost) this.#options.onRestored?.();
  }
}

export function checkRenderer(renderer: Renderer): RendererImpl {
  if (!(renderer instanceof RendererImpl)) fail('invalid-argument', 'renderer', 'give what createRenderer made.');
  return alive(renderer);
}
