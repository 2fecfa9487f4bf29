import { VertexKitError } from '@vertexkit/core';
import type { Native, Program } from '@vertexkit/core/backend';
import type { WebGL2Plan } from '../compile.ts';
import { named } from '../driver.ts';
import { toGlsl } from '../glsl.ts';
import { LinkedProgram } from '../linked-program.ts';
import { nextTask } from '../read-back.ts';

const STAGES = ['vertex', 'fragment'];

// Drawn upside down, an image has WebGPU's row order. The renderer turns it back on its way to the canvas.
const WRAPPER = `
#undef main
#line 1 0
void main() {
  vk_main();
  gl_Position.yz = vec2(-gl_Position.y, gl_Position.z * 2.0 - gl_Position.w);
  gl_PointSize = 1.0;
}`;

function sourcesOf({ sources, state, declared }: Program): string[] {
  const declarations = declared.map(({ name, block }, index) => {
    if (!block) return `uniform highp sampler2D ${name};\n`;
    const members = block.members.map(
      ({ name, type, length }) => `${toGlsl(type)} ${name}${length ? `[${length}]` : ''}; `,
    );
    return `layout(std140) uniform vk_block${index} { ${members.join('')}} ${name};\n`;
  });
  const common = `precision highp float;\nprecision highp int;\n${declarations.join('')}`;
  // The user's code is source string 1 and counts its own lines.
  return [
    `#version 300 es\n${state.plainInputs ? '' : state.plan.shader}${common}#define main vk_main\n#line 1 1\n${sources[0]}${WRAPPER}`,
    `#version 300 es\n${common}#line 1 1\n${sources[1]}`,
  ];
}

/** A program that compiles in the background until it is first needed. */
export class NativeProgram implements Native {
  /** Whether it has been drawn with. */
  tried = false;
  readonly #gl: WebGL2RenderingContext;
  readonly #program: Program;
  readonly #handle: WebGLProgram;
  readonly #shaders: WebGLShader[];
  #linked: LinkedProgram | undefined;

  constructor(gl: WebGL2RenderingContext, program: Program) {
    this.#gl = gl;
    this.#program = program;
    this.#handle = named(gl.createProgram(), program.label);
    this.#shaders = sourcesOf(program).flatMap((source, stage) => {
      const shader = gl.createShader(stage ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER);
      if (!shader) return [];
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(this.#handle, shader);
      return shader;
    });
    gl.linkProgram(this.#handle);
  }

  /** Waits for the compiler. It gives nothing if the program has an error. */
  get linked(): LinkedProgram | undefined {
    const program = this.#program;
    try {
      if (!this.#linked && !program.error) this.#linked = this.#finish();
    } catch (error) {
      if (!program.device.lost) program.fail(error as VertexKitError);
    }
    return this.#linked;
  }

  async whenLinked(): Promise<LinkedProgram | undefined> {
    const gl = this.#gl;
    const parallel = gl.getExtension('KHR_parallel_shader_compile');
    for (;;) {
      await nextTask();
      if (this.#program.native !== this || gl.isContextLost()) return undefined;
      if (!parallel || gl.getProgramParameter(this.#handle, parallel.COMPLETION_STATUS_KHR)) return this.linked;
    }
  }

  free(): void {
    this.#gl.deleteProgram(this.#handle);
    for (const shader of this.#shaders) this.#gl.deleteShader(shader);
  }

  #finish(): LinkedProgram {
    const gl = this.#gl;
    const handle = this.#handle;
    const { label, declared, state } = this.#program;
    if (!gl.getProgramParameter(handle, gl.LINK_STATUS)) {
      const stage = this.#shaders.findIndex((shader) => !gl.getShaderParameter(shader, gl.COMPILE_STATUS));
      const log = (stage < 0 ? gl.getProgramInfoLog(handle) : gl.getShaderInfoLog(this.#shaders[stage])) ?? '';
      const [, line, problem = log.trim()] = /ERROR: 1:(\d+): (.*)/.exec(log) ?? [];
      throw new VertexKitError(
        'shader-error',
        `${label}: glsl${stage < 0 ? '' : `.${STAGES[stage]}`}${line ? ` line ${line}` : ''}`,
        problem,
      );
    }
    declared.forEach(({ block }, index) => {
      const found = block ? gl.getUniformBlockIndex(handle, `vk_block${index}`) : gl.INVALID_INDEX;
      if (found !== gl.INVALID_INDEX) gl.uniformBlockBinding(handle, found, index);
    });
    return new LinkedProgram(
      gl,
      handle,
      state.plan as WebGL2Plan,
      declared.filter(({ block }) => !block).map(({ name }) => name),
    );
  }
}

export const programOf = (gl: WebGL2RenderingContext, program: Program): NativeProgram =>
  (program.native ??= new NativeProgram(gl, program)) as NativeProgram;
