// The renderer's resources as a backend sees them.
import type { ReadPart, ReadsState } from '../buffers/read-parts.ts';
import type { BatchState, ListState } from '../draw/commands.ts';
import type { Pipeline } from '../draw/types.ts';
import type { VertexKitError } from '../errors.ts';
import type { Binding } from '../layout/types.ts';
import type { BufferState, DeviceState, Native, NativeHolder, Natives } from '../resource/driver.ts';
import type { FlatVertex } from '../shader/flat.ts';
import type { ReadsCode } from '../shader/reads.ts';
import type { UniformBlock } from '../shader/uniform-block.ts';
import type { RendererCapabilities } from './capabilities.ts';
import type { RasterState } from './raster-state.ts';
import type { SamplerState } from './sampler.ts';
import type { TextureFormatInfo } from './texture-table.ts';
import type { TextureShape } from './texture-shape.ts';
import type { TextureDimension } from './texture-types.ts';
import type { Canvas } from './types.ts';

export interface RendererNatives extends Natives {
  readonly texture: Native;
  readonly target: Native;
  readonly program: Native;
  /** It is dropped without being freed. */
  readonly bindings: unknown;
}

export interface TextureState<N extends RendererNatives = RendererNatives>
  extends TextureShape,
    NativeHolder<N['texture']> {
  /** Its own, which a resource set may replace. */
  readonly sampler: SamplerState;
  /** Only a depth has 4. The samples of colours belong to the backend's target. */
  readonly samples: number;
  /** Whether it is part of what stands for a canvas. Then it is only drawn into. */
  readonly forCanvas: boolean;
}

export interface AttachmentState<N extends RendererNatives = RendererNatives> {
  readonly texture: TextureState<N>;
  readonly layer: number;
  readonly level: number;
}

/** All about a target that a pipeline is compiled for. */
export interface TargetLayout {
  /** Equal where the rest is. */
  readonly key: string;
  readonly colors: readonly TextureFormatInfo[];
  readonly depth: TextureFormatInfo | undefined;
  readonly samples: number;
  /** A backend may give the colour of a canvas another format. */
  readonly forCanvas: boolean;
}

/** Core frees its native when one of its textures changes. */
export interface TargetState<N extends RendererNatives = RendererNatives> extends NativeHolder<N['target']> {
  readonly width: number;
  readonly height: number;
  readonly colors: readonly AttachmentState<N>[];
  readonly depth: AttachmentState<N> | undefined;
  readonly layout: TargetLayout;
  /** The canvas that it stands for. */
  readonly canvas: Canvas | undefined;
}

export interface DeclaredTexture {
  readonly kind: 'texture';
  readonly name: string;
  /** In WGSL. */
  readonly type: string;
  readonly dimension: TextureDimension;
  /** With `depth`, its sampler compares. */
  readonly sampleType: TextureFormatInfo['scalar'] | 'depth';
}

/** One of a pipeline's `resources`. */
export type Declared =
  | { readonly kind: 'block'; readonly name: string; readonly block: UniformBlock; readonly dynamic: boolean }
  | DeclaredTexture
  | { readonly kind: 'read'; readonly name: string; readonly binding: Binding };

/** What a fragment shader writes at one location. */
export interface Output {
  readonly scalar: TextureFormatInfo['scalar'];
  readonly components: number;
}

/** By location, with holes. */
export type Outputs = readonly (Output | undefined)[];

/** The user's text for each stage. In WGSL both are the one module. */
export interface ShaderSources {
  /** It differs from the driver's own only if that `translates`. */
  readonly language: 'wgsl' | 'glsl';
  readonly vertex: string;
  readonly fragment: string;
  readonly flatVertex: FlatVertex | undefined;
  readonly outputs: Outputs;
  /** Whether the text does not tell them. `outputs` then has only the first, and the others are taken to suit. */
  readonly hidesOutputs: boolean;
  /** Whether it is WGSL that writes `frag_depth`. */
  readonly writesDepth: boolean;
  /** Values for WGSL's overrides, with booleans as 0 and 1. */
  readonly constants: Readonly<Record<string, number>>;
}

export interface RendererState extends DeviceState {
  readonly capabilities: RendererCapabilities;
}

export interface ProgramState<N extends RendererNatives = RendererNatives> extends NativeHolder<N['program']> {
  readonly device: RendererState;
  readonly plan: N['plan'];
  readonly state: RasterState;
  readonly sources: ShaderSources;
  readonly declared: readonly Declared[];
  /** The code for those of `declared` that are reads, if any are. */
  readonly reads: ReadsCode | undefined;
  /** Whether any of its bindings have had an unfilterable texture. */
  readonly bindsUnfilterable: boolean;
  readonly error: VertexKitError | undefined;
  /** Says that it does not compile. Its draws are left out from then on. */
  fail(error: VertexKitError): void;
}

export interface RenderPipelineState<N extends RendererNatives = RendererNatives> extends Pipeline {
  readonly program: ProgramState<N>;
}

export interface BoundTexture<N extends RendererNatives = RendererNatives> {
  readonly kind: 'texture';
  readonly texture: TextureState<N>;
  /** The one level that the shader sees, if it does not see all. */
  readonly level: number | undefined;
  readonly sampler: SamplerState;
  /** Whether it is declared as floats, but cannot be filtered. Its sampler then does not filter. */
  readonly isUnfilterable: boolean;
}

/** What is bound for one declaration of a program. */
export type Bound<N extends RendererNatives = RendererNatives> =
  | { readonly kind: 'block'; readonly buffer: BufferState<N>; readonly size: number; readonly dynamic: boolean }
  | BoundTexture<N>
  | { readonly kind: 'read'; readonly part: ReadPart };

/** The resources for each declaration of a program, in order. When one of them changes, core makes new bindings. */
export interface BindingsState<N extends RendererNatives = RendererNatives> extends NativeHolder<N['bindings']> {
  readonly entries: readonly Bound<N>[];
  /** A bit for each entry that is an unfilterable texture. */
  readonly unfilterable: number;
  /** The entries that are reads, if any are, as a backend binds them. */
  readonly reads: ReadsState<N> | undefined;
}

export type RenderBatch<N extends RendererNatives = RendererNatives> = BatchState<N, RenderPipelineState<N>>;

export type RenderList<N extends RendererNatives = RendererNatives> = ListState<N, RenderPipelineState<N>>;
