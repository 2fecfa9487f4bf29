import { VertexKitError } from '@vertexkit/core';
import {
  type DeclaredTexture,
  functionsBeside,
  type Native,
  type ProgramState,
  type RendererNatives,
} from '@vertexkit/core/backend';
import { vertexPrelude } from '../builtins.ts';
import { Compilation } from '../compilation.ts';
import type { TranslateKernel } from '../driver.ts';
import { declareBlock } from '../glsl.ts';
import { LinkedProgram } from '../linked-program.ts';
import type { WebGL2Natives } from '../natives.ts';
import { ReadUniforms } from '../read-uniforms.ts';
import { declareReads } from '../reads-glsl.ts';

export type WebGL2Program = ProgramState<RendererNatives & WebGL2Natives>;

/** The two stages of a program as a user would write them. `#line N 1` makes errors name line N of the WGSL. */
export interface Glsl {
  readonly vertex: string;
  readonly fragment: string;
}

/** Gives the GLSL for a program whose `sources` are WGSL, or throws a `VertexKitError`. */
export type Translate = ((program: WebGL2Program) => Glsl) & { readonly kernel: TranslateKernel };

const STAGES = ['.vertex', '.fragment'];

// Drawn upside down, an image has WebGPU's row order. The renderer turns it back on its way to the canvas.
// Depth is left from 0 to 1 where the context can clip it so, since mapping it rounds away what reversed depth gains.
const wrapper = (keepsDepth: boolean) => `
#undef main
#line 1 0
void main() {
  vk_main();
  gl_Position.yz = vec2(-gl_Position.y, gl_Position.z${keepsDepth ? '' : ' * 2.0 - gl_Position.w'});
  gl_PointSize = 1.0;
}`;

/** Reads take the units after those for pulling. A program's two stages together have at least 32. */
const FIRST_READ_UNIT = 24;

export const SAMPLER_SHAPES = { '2d': '2D', '2d-array': '2DArray', cube: 'Cube', '3d': '3D' };

function declareSampler({ name, dimension, sampleType }: DeclaredTexture): string {
  const prefix = sampleType === 'u32' || sampleType === 'i32' ? sampleType[0] : '';
  return `uniform highp ${prefix}sampler${SAMPLER_SHAPES[dimension]}${sampleType === 'depth' ? 'Shadow' : ''} ${name};\n`;
}

function sourcesOf({ plan, state, declared, reads, device }: WebGL2Program, sources: Glsl): string[] {
  const declarations = declared.map((one, index) => {
    if (one.kind === 'block') return declareBlock(`vk_block${index}`, one.name, one.block);
    return one.kind === 'texture' ? declareSampler(one) : '';
  });
  function headerAfter(planShader: string): string {
    const loads = reads ? declareReads(reads.loads, functionsBeside(reads, planShader)) : '';
    return `#version 300 es\n${planShader}${loads}precision highp float;\nprecision highp int;\n${declarations.join('')}`;
  }
  // The user's code is source string 1 and counts its own lines.
  return [
    `${headerAfter(vertexPrelude(plan, state.plainInputs, sources.vertex))}#define main vk_main\n#line 1 1\n${sources.vertex}${wrapper(device.capabilities.preciseReversedDepth)}`,
    `${headerAfter('')}#line 1 1\n${sources.fragment}`,
  ];
}

/** A program that compiles in the background until it is first needed. */
export class NativeProgram implements Native {
  /** Whether it has been drawn with. */
  tried = false;
  /** Set once it is linked, if it reads buffers. */
  reads: ReadUniforms | undefined;
  readonly #gl: WebGL2RenderingContext;
  readonly #program: WebGL2Program;
  /** There is none if the WGSL could not be translated. */
  readonly #compilation: Compilation | undefined;
  #linked: LinkedProgram | undefined;

  constructor(gl: WebGL2RenderingContext, program: WebGL2Program, translate: Translate | undefined) {
    const { label, sources } = program;
    this.#gl = gl;
    this.#program = program;
    try {
      const glsl = sources.language === 'glsl' ? sources : translate!(program);
      this.#compilation = new Compilation(gl, label, sourcesOf(program, glsl));
    } catch (error) {
      if (!(error instanceof VertexKitError)) throw error;
      program.fail(error);
    }
  }

  /** Waits for the compiler. It gives nothing if the program has an error. */
  get linked(): LinkedProgram | undefined {
    const program = this.#program;
    try {
      if (!this.#linked && !program.error) this.#linked = this.#finish(this.#compilation!);
    } catch (error) {
      if (!this.#gl.isContextLost()) program.fail(error as VertexKitError);
    }
    return this.#linked;
  }

  async whenLinked(): Promise<LinkedProgram | undefined> {
    return (await this.#compilation?.finish(() => this.#program.native === this)) ? this.linked : undefined;
  }

  free(): void {
    this.#compilation?.free();
  }

  #finish(compilation: Compilation): LinkedProgram {
    const gl = this.#gl;
    const { handle } = compilation;
    const { label, declared, plan, reads, sources } = this.#program;
    compilation.check(label, sources.language === 'glsl' ? STAGES : [], sources.language);
    const textures = declared.filter(({ kind }) => kind === 'texture').map(({ name }) => name);
    compilation.checkUniforms(label, 'resources', textures);
    declared.forEach(({ kind }, index) => {
      const found = kind === 'block' ? gl.getUniformBlockIndex(handle, `vk_block${index}`) : gl.INVALID_INDEX;
      if (found !== gl.INVALID_INDEX) gl.uniformBlockBinding(handle, found, index);
    });
    const readUnits = reads?.loads.map((_, input) => FIRST_READ_UNIT + input);
    this.reads = readUnits && new ReadUniforms(gl, handle, readUnits, { ownsProgram: true });
    return new LinkedProgram(gl, handle, plan, textures);
  }
}
