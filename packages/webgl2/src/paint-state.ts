import type { PaintState } from '@vertexkit/core/backend';
import { boundTo } from './host-state.ts';
import type { ProvokingVertex } from './provoking-vertex.ts';

type GL = WebGL2RenderingContext;

/** The last uniform binding that every context has. */
export const FRAME_BINDING = 23;

/** In the order of their constants, from `NEVER` on. */
const COMPARES = ['never', 'less', 'equal', 'less-equal', 'greater', 'not-equal', 'greater-equal', 'always'];

const FLAGS = [
  'DEPTH_TEST',
  'CULL_FACE',
  'BLEND',
  'STENCIL_TEST',
  'POLYGON_OFFSET_FILL',
  'SAMPLE_ALPHA_TO_COVERAGE',
] as const;

/** Each call, and what tells its present arguments. In Chromium, each of these answers waits for the GPU process. */
const SETTINGS = {
  depthFunc: ['DEPTH_FUNC'],
  depthMask: ['DEPTH_WRITEMASK'],
  cullFace: ['CULL_FACE_MODE'],
  frontFace: ['FRONT_FACE'],
  blendEquationSeparate: ['BLEND_EQUATION_RGB', 'BLEND_EQUATION_ALPHA'],
  blendFuncSeparate: ['BLEND_SRC_RGB', 'BLEND_DST_RGB', 'BLEND_SRC_ALPHA', 'BLEND_DST_ALPHA'],
} as const;

type Setting = keyof typeof SETTINGS;

const call = (gl: GL, setting: Setting, values: readonly unknown[]): void =>
  (gl[setting] as (...given: unknown[]) => void)(...values);

/** Sets on a host's context what a WebGPU pipeline would hold, and puts the host's values back if it `restores`. */
export class PaintStateSetter {
  readonly #gl: GL;
  readonly #restores: boolean;
  /** By what each one puts back. */
  readonly #undo = new Map<string, () => void>();

  constructor(gl: GL, restores: boolean) {
    this.#gl = gl;
    this.#restores = restores;
  }

  /** Without a `frontFace`, the winding does not matter. */
  set(state: PaintState, frontFace: 'ccw' | 'cw' | undefined, frame: WebGLBuffer): void {
    const gl = this.#gl;
    const { cullMode, depthCompare, depthWrite, blend } = state;
    const usesDepth = depthWrite || depthCompare !== 'always';
    const enabled = [usesDepth, cullMode !== 'none', blend !== 'none'];
    FLAGS.forEach((flag, index) => this.#setFlag(flag, !!enabled[index]));
    if (usesDepth) {
      this.#set('depthFunc', gl.NEVER + COMPARES.indexOf(depthCompare));
      this.#set('depthMask', depthWrite);
    }
    if (cullMode !== 'none') this.#set('cullFace', cullMode === 'front' ? gl.FRONT : gl.BACK);
    if (frontFace) this.#set('frontFace', frontFace === 'cw' ? gl.CW : gl.CCW);
    if (blend !== 'none') {
      const destination = blend === 'additive' ? gl.ONE : gl.ONE_MINUS_SRC_ALPHA;
      this.#set('blendEquationSeparate', gl.FUNC_ADD, gl.FUNC_ADD);
      this.#set('blendFuncSeparate', blend === 'alpha' ? gl.SRC_ALPHA : gl.ONE, destination, gl.ONE, destination);
    }
    if (this.#mustKeep('frame')) this.#keepFrameBinding();
    gl.bindBufferBase(gl.UNIFORM_BUFFER, FRAME_BINDING, frame);
  }

  /** This is always put back, since a host that resets its own state does not reset an extension's. */
  useFirstVertex(extension: ProvokingVertex): void {
    if (this.#undo.has('provoking vertex')) return;
    const before = this.#gl.getParameter(extension.PROVOKING_VERTEX_WEBGL) as number;
    this.#undo.set('provoking vertex', () => extension.provokingVertexWEBGL(before));
    extension.provokingVertexWEBGL(extension.FIRST_VERTEX_CONVENTION_WEBGL);
  }

  restore(): void {
    for (const undo of this.#undo.values()) undo();
    this.#undo.clear();
  }

  #mustKeep(name: string): boolean {
    return this.#restores && !this.#undo.has(name);
  }

  #setFlag(flag: (typeof FLAGS)[number], isOn: boolean): void {
    const gl = this.#gl;
    if (this.#mustKeep(flag)) {
      const wasOn = gl.isEnabled(gl[flag]);
      this.#undo.set(flag, () => gl[wasOn ? 'enable' : 'disable'](gl[flag]));
    }
    gl[isOn ? 'enable' : 'disable'](gl[flag]);
  }

  #set(setting: Setting, ...values: (number | boolean)[]): void {
    const gl = this.#gl;
    if (this.#mustKeep(setting)) {
      const before = SETTINGS[setting].map((name) => gl.getParameter(gl[name]) as unknown);
      this.#undo.set(setting, () => call(gl, setting, before));
    }
    call(gl, setting, values);
  }

  #keepFrameBinding(): void {
    const gl = this.#gl;
    const general = boundTo(gl, gl.UNIFORM_BUFFER_BINDING);
    const indexed = gl.getIndexedParameter(gl.UNIFORM_BUFFER_BINDING, FRAME_BINDING) as WebGLBuffer | null;
    const size = indexed && (gl.getIndexedParameter(gl.UNIFORM_BUFFER_SIZE, FRAME_BINDING) as number);
    const start = size ? (gl.getIndexedParameter(gl.UNIFORM_BUFFER_START, FRAME_BINDING) as number) : 0;
    this.#undo.set('frame', () => {
      if (size) gl.bindBufferRange(gl.UNIFORM_BUFFER, FRAME_BINDING, indexed, start, size);
      else gl.bindBufferBase(gl.UNIFORM_BUFFER, FRAME_BINDING, indexed);
      gl.bindBuffer(gl.UNIFORM_BUFFER, general);
    });
  }
}
