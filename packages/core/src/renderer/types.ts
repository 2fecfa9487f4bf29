import type { SourceFor } from '../buffers/read-parts.ts';
import type { BufferSource } from '../buffers/types.ts';
import type { UniformBuffer } from '../buffers/uniform-buffer.ts';
import type { Device, DeviceOptions } from '../device/types.ts';
import type { DrawList, DrawListOptions, PassOptions, Pipeline } from '../draw/types.ts';
import type { VertexKitError } from '../errors.ts';
import type { BindingName, Layout } from '../layout/types.ts';
import type { BackendName, Plan } from '../plan/types.ts';
import type { Resource } from '../resource/types.ts';
import type { Elements } from '../shader/reads.ts';
import type { UniformBlock } from '../shader/uniform-block.ts';
import type { RendererCapabilities } from './capabilities.ts';
import type { RasterOptions } from './raster-types.ts';
import type { TextureFormat } from './texture-table.ts';
import type {
  AttachmentOptions,
  SamplingOptions,
  Target,
  TargetOptions,
  Texture,
  TextureOptions,
  TextureType,
} from './texture-types.ts';

/**
 * Uniform buffers, textures and buffers to read, by the names that pipelines declare. Beside a texture `name`, an entry
 * `nameSampler` replaces its sampling options.
 */
export type ResourceEntries = Readonly<
  Record<string, UniformBuffer | Texture | Target | SamplingOptions | BufferSource>
>;

declare const resourceSet: unique symbol;

/** A material: uniform buffers, textures and buffers to read, by the names that pipelines declare. It does not own them. */
export interface ResourceSet extends Resource {
  /** Tells it from other resources for the type checker; absent at run time. */
  readonly [resourceSet]: true;
}

/** What shaders read, by name: a uniform block, a texture, or the elements of a layout's binding. */
export type Declarations = Readonly<Record<string, UniformBlock | TextureType | Elements>>;

/** Fails the type check for a binding that its layout lacks. */
type CheckedDeclarations<R> = {
  readonly [Name in keyof R]: R[Name] extends readonly [Layout<infer D>, infer B]
    ? string extends B
      ? unknown
      : readonly [unknown, BindingName<D>]
    : unknown;
};

/** The source of a pipeline's shaders. */
export interface Shaders {
  /** One `@vertex` and one `@fragment` function. Needed on WebGPU, and enough for `webgl2Wgsl`. */
  readonly wgsl?: string;
  /** Two `main` functions, without `#version`, that write WebGPU's clip space. Needed for plain `webgl2`. */
  readonly glsl?: { readonly vertex: string; readonly fragment: string };
}

/** What `createPipeline` takes. */
export interface PipelineOptions<R extends Declarations = Declarations> extends Shaders, RasterOptions {
  readonly plan: Plan;
  /**
   * What the shaders read, declared for them under these names. In WGSL, texture `name` comes with `nameSampler`.
   * For `joint: [layout, binding]`, they get a struct `Joint` and `loadJoint(index)`.
   */
  readonly resources?: R & NoInfer<CheckedDeclarations<R>>;
  /** Values for the WGSL's `override` declarations, by name or `@id`. A pipeline with `glsl` cannot have them. */
  readonly constants?: Readonly<Record<string, number | boolean>>;
  /** The uniform block that a draw's uniform offset applies to. */
  readonly dynamic?: string;
  /** Leaves out the generated vertex code, for shaders that declare their own inputs. */
  readonly plainInputs?: boolean;
  /** Any format with the scalar type of the first output. Only an integer output that a macro or alias hides needs it. */
  readonly targetFormat?: TextureFormat;
  readonly label?: string;
}

declare const declarations: unique symbol;

/** A pipeline that the renderer made. */
export interface RenderPipeline<R extends Declarations = Declarations> extends Pipeline {
  /** Swaps in other shaders once they have compiled. Kept lists follow. A shader's error rejects, and changes nothing. */
  replace(shaders: Shaders): Promise<void>;
  /** Carries its resources for the type checker; absent at run time. */
  readonly [declarations]?: R;
}

/** Some or all of the entries that these declarations ask for. */
export type EntriesFor<R extends Declarations> = string extends keyof R
  ? ResourceEntries
  : { readonly [Name in keyof R]?: EntryFor<R[Name]> } & {
      readonly [Name in keyof R & string as R[Name] extends TextureType ? `${Name}Sampler` : never]?: SamplingOptions;
    };

type EntryFor<T> =
  T extends UniformBlock<infer M> ? UniformBuffer<M> : T extends Elements ? SourceFor<T> : Texture | Target;

/** What `createResourceSet` takes. */
export interface ResourceSetOptions<R extends Declarations = Declarations> {
  /** Refuses names and types that this pipeline does not declare, in the type checker too. Others can still use the set. */
  readonly pipeline?: RenderPipeline<R>;
  readonly label?: string;
}

/** What `render` takes. */
export interface RenderOptions extends PassOptions {
  /** Has the names that a draw's own set lacks, such as the camera. */
  readonly resources?: ResourceSet;
  /** The renderer's canvas by default. */
  readonly target?: Target | CanvasTarget;
  /**
   * The RGBA colour that the whole target starts with: opaque black by default. `false` keeps all that it has. An array
   * of those has one for each colour attachment.
   */
  readonly clear?: ArrayLike<number> | false | readonly (ArrayLike<number> | false)[];
  /** 1 by default, unless `clear` is false. `false` keeps the depth. */
  readonly clearDepth?: number | false;
  /** 0 by default, unless `clear` or `clearDepth` is false. `false` keeps the stencil. */
  readonly clearStencil?: number | false;
  /** The RGBA colour of the blend factor `constant`, from 0 to 1: zeros by default. */
  readonly blendConstant?: ArrayLike<number>;
  /** Pixels from the top left: x, y, width and height. What crosses the target's edge is clipped. */
  readonly viewport?: ArrayLike<number>;
  /** Like `viewport`. It does not limit the clearing. */
  readonly scissor?: ArrayLike<number>;
}

/** An `HTMLCanvasElement` or `OffscreenCanvas`. The renderer follows its size. */
export interface Canvas {
  readonly width: number;
  readonly height: number;
  getContext(id: never): unknown;
}

declare const canvasTarget: unique symbol;

/** One more canvas that passes can draw to. It follows the canvas's size, and is shown when the frame ends. */
export interface CanvasTarget extends Resource {
  /** Tells it from other resources for the type checker; absent at run time. */
  readonly [canvasTarget]: true;
}

/** How long the GPU took for one pass. */
export interface PassTime {
  readonly label: string;
  readonly milliseconds: number;
}

/** What `createRenderer` takes. */
export interface RendererOptions extends DeviceOptions, AttachmentOptions {
  readonly capabilities?: Partial<RendererCapabilities>;
  /** `opaque` by default. With `premultiplied`, the page shows through the canvas by its alpha. */
  readonly alphaMode?: 'opaque' | 'premultiplied';
  /** Which GPU to ask for, where there are two. By default, the browser chooses. */
  readonly powerPreference?: 'low-power' | 'high-performance';
  /** Called when the renderer draws again after a loss. Targets, streams and `gpu` buffers need refilling. */
  readonly onRestored?: () => void;
  /** Takes errors that no call can throw, such as a shader's. By default they become unhandled rejections. */
  readonly onError?: (error: VertexKitError) => void;
}

/** An API that `createRenderer` can try: `webgpu` or `webgl2`, from their packages. */
export interface Backend {
  readonly name: BackendName;
}

/** Loads a backend when it is needed, as `() => import('@vertexkit/webgl2').then((module) => module.webgl2)` does. */
export type LazyBackend = () => Promise<Backend>;

/** A device with all that a frame needs, in WebGPU's conventions on both backends. */
export interface Renderer extends Device {
  readonly capabilities: RendererCapabilities;
  /** Returns at once. A shader's errors go to `onError`, and its draws are left out. */
  createPipeline<const R extends Declarations = Declarations>(options: PipelineOptions<R>): RenderPipeline<R>;
  /** Resolves when drawing to `target` or the canvas will not wait for the compiler. Rejects with a shader's errors. */
  createPipelineAsync<const R extends Declarations = Declarations>(
    options: PipelineOptions<R>,
    target?: Target | CanvasTarget,
  ): Promise<RenderPipeline<R>>;
  createTexture(options: TextureOptions): Texture;
  createTarget(options: TargetOptions): Target;
  createResourceSet<R extends Declarations = Declarations>(
    entries: NoInfer<EntriesFor<R>>,
    options?: ResourceSetOptions<R>,
  ): ResourceSet;
  createDrawList(options?: DrawListOptions): DrawList<ResourceSet>;
  /** Runs the callback at once. Its `render` calls are the passes of one frame, which is shown when it returns. */
  frame(drawPasses: () => void): void;
  /** Draws lists in one pass. Outside `frame`, it is a frame by itself. */
  render(lists: DrawList | readonly DrawList[], options?: RenderOptions): void;
}
