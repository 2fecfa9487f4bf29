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
} from '@vertexkit/core';
import {
  type BufferAdoption,
  type CheckedInputs,
  checkFlag,
  checkInteger,
  checkNumbers,
  checkObject,
  checkType,
  fail,
  GuestImpl,
  type HostPipelineState,
  inPass,
  type PipelineAdoption,
} from '@vertexkit/core/backend';
import { NativeBuffer } from './buffer.ts';
import type { WebGL2Plan } from './compile.ts';
import { WebGL2Driver } from './driver.ts';
import { type Binder, ListEncoder } from './encode.ts';
import { boundTo } from './host-state.ts';
import { LinkedProgram } from './linked-program.ts';
import type { WebGL2Batch, WebGL2Natives } from './natives.ts';

/** What WebGL2's `attach` takes. */
export interface WebGL2AttachOptions extends DeviceOptions {
  /** Units that the host leaves free: one for each pulled binding, and one for multi-draws. Without any, nothing is pulled. */
  readonly textureUnits?: readonly number[];
  /** True by default: every call leaves the context as it found it. A host that resets its own state can save that cost. */
  readonly restoreState?: boolean;
}

/** What a WebGL2 guest's `encode` takes. */
export interface WebGL2EncodeOptions extends PassOptions {
  /**
   * Sets the host's uniforms, textures and state, with the pipeline's program in use. It is called before the first
   * draw and when any of its arguments changes, and must leave the program and the vertex array as they are.
   */
  bindResources?(this: void, resources: object | undefined, uniformOffset: number, pipeline: Pipeline): void;
  /** Says that the host draws this pass upside down, which turns the winding of a painter's pipelines. */
  readonly mirrored?: boolean;
}

/** A guest on an engine's WebGL2 context. */
export interface WebGL2Guest extends Guest<WebGLBuffer, WebGLProgram> {
  readonly backend: 'webgl2';
  compile<D extends LayoutDescription, const I extends CheckedInputs<D, I> = CheckedInputs<D, Inputs<D>>>(
    layout: Layout<D>,
    options?: CompileOptions<I>,
  ): WebGL2Plan<D>;
  /** Draws a list into the bound framebuffer, with the host's viewport, depth, blend and cull state. */
  encode(list: DrawList, options?: WebGL2EncodeOptions): void;
}

const ATTACH_KEYS = ['textureUnits', 'restoreState', 'capabilities', 'onLost'];

/** Borrows an engine's context. */
export function attach(gl: WebGL2RenderingContext, options: WebGL2AttachOptions = {}): WebGL2Guest {
  const { textureUnits = [], restoreState = true } = checkObject('options', options, ATTACH_KEYS);
  checkFlag('restoreState', restoreState);
  if (typeof gl?.createVertexArray !== 'function') fail('invalid-argument', 'gl', 'give a WebGL2RenderingContext.');
  if (gl.isContextLost()) fail('device-lost', 'gl', 'is lost; attach once it is restored.');
  const lastUnit = (gl.getParameter(gl.MAX_COMBINED_TEXTURE_IMAGE_UNITS) as number) - 1;
  const units = checkNumbers('textureUnits', textureUnits, 0, 256).map((unit) =>
    checkInteger('textureUnits', unit, 0, lastUnit),
  );
  return new WebGL2GuestImpl(
    new WebGL2Driver(gl, [...new Set(units)], restoreState),
    options,
  ) as unknown as WebGL2Guest;
}

/** There is none if it was adopted while the context was lost. */
type BorrowedProgram = LinkedProgram | undefined;

interface WebGL2GuestNatives extends WebGL2Natives {
  readonly hostBuffer: WebGLBuffer;
  readonly hostPipeline: WebGLProgram;
  readonly pipeline: BorrowedProgram;
}

/** Sets the state and the uniforms of a painter's pipeline. */
export interface Painting {
  /** One for each painter. */
  readonly setter: { restore(): void };
  bind(mirrored: boolean): void;
}

type Adopted = HostPipelineState<BorrowedProgram> & { readonly painting?: Painting };

/** WebGL2 tells a buffer's size only while it is bound, and its kind only by refusing to bind it. */
function sizeOf(driver: WebGL2Driver, handle: WebGLBuffer, kind: BufferKind): number {
  const { gl } = driver;
  const target = kind === 'index' ? gl.ELEMENT_ARRAY_BUFFER : gl.ARRAY_BUFFER;
  const binding = kind === 'index' ? gl.ELEMENT_ARRAY_BUFFER_BINDING : gl.ARRAY_BUFFER_BINDING;
  const size = driver.withScratchBindings(kind, () => {
    const before = boundTo(gl, binding);
    gl.bindBuffer(target, handle);
    if (boundTo(gl, binding) !== handle) return undefined;
    const size = gl.getBufferParameter(target, gl.BUFFER_SIZE) as number;
    gl.bindBuffer(target, before);
    return size;
  });
  if (size !== undefined) return size;
  // That error is ours, so the host must not find it.
  gl.getError();
  return fail(
    'wrong-usage',
    'buffer',
    `cannot have kind ${kind}: a WebGL2 buffer holds indices or other data for life.`,
  );
}

const ENCODE_KEYS = ['bindResources', 'mirrored', 'pipelines', 'label'];
const NO_OPTIONS = {};

class WebGL2GuestImpl extends GuestImpl<WebGL2GuestNatives, WebGL2Driver> implements Binder<Adopted> {
  readonly #encoder: ListEncoder<Adopted> = new ListEncoder(this.driver, this);
  #options: WebGL2EncodeOptions = NO_OPTIONS;
  /** What has set state in place of the host's. */
  #setter: Painting['setter'] | undefined;

  protected inspectBuffer(handle: WebGLBuffer, kind: BufferKind): BufferAdoption<NativeBuffer> {
    const { gl } = this.driver;
    // A lost context knows no size, and must refuse no draw for that.
    let size = this.capabilities.maxBufferSize;
    if (!this.lost) {
      if (!(handle instanceof WebGLBuffer && gl.isBuffer(handle))) {
        fail('invalid-argument', 'buffer', 'give a WebGLBuffer of this context that has data.');
      }
      size = sizeOf(this.driver, handle, kind);
    }
    const unpadded = (step: number) => size % step > 0 && `has ${size} bytes; pad it to a multiple of ${step}.`;
    return {
      size,
      obstacles: { decode: unpadded(4), pull: unpadded(16) },
      native: new NativeBuffer(this.driver, handle, false),
    };
  }

  protected inspectPipeline(program: WebGLProgram, plan: WebGL2Plan): PipelineAdoption<BorrowedProgram> {
    const { gl } = this.driver;
    if (this.lost) return { borrowed: undefined };
    if (!(program instanceof WebGLProgram && gl.isProgram(program))) {
      fail('invalid-argument', 'program', 'give a WebGLProgram of this context.');
    }
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
      fail('shader-error', 'program', `is not linked. ${gl.getProgramInfoLog(program)}`);
    }
    return { borrowed: new LinkedProgram(gl, program, plan) };
  }

  programFor({ adoption }: Adopted): LinkedProgram | undefined {
    return adoption.borrowed;
  }

  bindResources({ resources, uniformOffset, pipeline }: WebGL2Batch<Adopted>): void {
    const { painting } = pipeline;
    this.#handStateTo(painting?.setter);
    if (painting) return painting.bind(!!this.#options.mirrored);
    if (this.#options.bindResources) this.#encoder.scissor.handBack();
    this.#options.bindResources?.(resources, uniformOffset, pipeline);
    this.uniformWrites.noteBound();
  }

  encode(given: DrawList, options: WebGL2EncodeOptions = NO_OPTIONS): void {
    try {
      checkType('bindResources', checkObject('options', options, ENCODE_KEYS).bindResources, 'function');
      checkFlag('mirrored', options.mirrored ?? false);
      const list = this.prepareList(given, options);
      this.#options = options;
      if (this.enterPass()) this.#encoder.encode(list);
      this.uniformWrites.noteBound();
    } catch (error) {
      throw inPass(options?.label, error);
    } finally {
      this.#options = NO_OPTIONS;
      this.#handStateTo(undefined);
    }
  }

  #handStateTo(setter: Painting['setter'] | undefined): void {
    if (setter !== this.#setter) this.#setter?.restore();
    this.#setter = setter;
  }
}
