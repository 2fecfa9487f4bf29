import type { Painter, PainterPipelineOptions, UniformBlock, UniformMembers } from '@vertexkit/core';
import {
  checkGuest,
  checkShaderText,
  flatVertexOf,
  type Painted,
  PainterImpl,
  type PaintState,
} from '@vertexkit/core/backend';
import { vertexPrelude } from './builtins.ts';
import { Compilation } from './compilation.ts';
import type { WebGL2Plan } from './compile.ts';
import type { WebGL2Driver } from './driver.ts';
import { declareBlock } from './glsl.ts';
import type { Painting, WebGL2Guest } from './guest.ts';
import { LinkedProgram } from './linked-program.ts';
import type { WebGL2Natives } from './natives.ts';
import { FRAME_BINDING, PaintStateSetter } from './paint-state.ts';
import { provokingVertexOf } from './provoking-vertex.ts';

/** Makes pipelines for a guest's `encode`. They read `block` as `frame`. */
export function createPainter<M extends UniformMembers>(guest: WebGL2Guest, block: UniformBlock<M>): Painter<M> {
  return new WebGL2Painter(checkGuest<WebGL2Driver>('webgl2', guest), block);
}

const STAGES = ['.vertex', '.fragment'];
const PRECISION = 'precision highp float;\nprecision highp int;\n';
const MIRRORED = { ccw: 'cw', cw: 'ccw' } as const;

class WebGL2Painter extends PainterImpl<WebGL2Natives, WebGL2Driver> {
  readonly #gl = this.device.driver.gl;
  readonly #setter = new PaintStateSetter(this.#gl, this.device.driver.host.restores);

  protected async build(plan: WebGL2Plan, state: PaintState, { glsl, wgsl }: PainterPipelineOptions): Promise<Painted> {
    const vertex = checkShaderText('glsl.vertex', glsl?.vertex);
    const fragment = checkShaderText('glsl.fragment', glsl?.fragment);
    // The user's code is source string 1 and counts its own lines.
    const header = `${PRECISION}${declareBlock('vk_frame', 'frame', this.block)}#line 1 1\n`;
    // WebGPU's points are one pixel wide, and WebGL2's have no size until they are given one.
    const sized = `#define main vk_main\n${header}${vertex}\n#undef main\nvoid main() { vk_main(); gl_PointSize = 1.0; }`;
    const native = new Compilation(this.#gl, state.label, [
      `#version 300 es\n${vertexPrelude(plan, false, vertex)}${sized}`,
      `#version 300 es\n${header}${fragment}`,
    ]);
    const needsWinding = state.cullMode !== 'none' || fragment.includes('gl_FrontFacing');
    const flatVertex = flatVertexOf(fragment, wgsl);
    const provoking = flatVertex && provokingVertexOf(this.#gl);
    const painting: Painting = {
      setter: this.#setter,
      bind: (mirrored) => {
        const frontFace = mirrored ? MIRRORED[state.frontFace] : state.frontFace;
        this.#setter.set(state, needsWinding ? frontFace : undefined, this.drawnCopy().allocation.handle);
        if (provoking) this.#setter.useFirstVertex(provoking);
      },
    };
    try {
      const isLinked = await native.finish(() => !this.destroyed);
      const borrowed = isLinked ? this.#check(native, plan, state.label) : undefined;
      return { borrowed, painting, native, flatVertex: provoking ? undefined : flatVertex };
    } catch (error) {
      native.free();
      throw error;
    }
  }

  #check(compilation: Compilation, plan: WebGL2Plan, label: string): LinkedProgram {
    const gl = this.#gl;
    const { handle } = compilation;
    compilation.check(label, STAGES);
    compilation.checkUniforms(label, 'block');
    const block = gl.getUniformBlockIndex(handle, 'vk_frame');
    if (block !== gl.INVALID_INDEX) gl.uniformBlockBinding(handle, block, FRAME_BINDING);
    return new LinkedProgram(gl, handle, plan);
  }
}
