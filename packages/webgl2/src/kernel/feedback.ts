import { fail, type KernelImpl, type NativeKernel, type Part } from '@vertexkit/core/backend';
import { handleOf, type NativeBuffer } from '../buffer.ts';
import { named } from '../driver.ts';
import { nextTask } from '../read-back.ts';
import { generateGlsl } from './glsl.ts';
import { saveState } from './host-state.ts';

const NO_FRAGMENTS = '#version 300 es\nvoid main() {}';
/** The last one that every device has, which a host is the least likely to use. */
const BLOCK_BINDING = 23;

/** A kernel as a vertex shader that draws a point for each element, and whose outputs are captured. */
export class FeedbackKernel implements NativeKernel {
  readonly #gl: WebGL2RenderingContext;
  readonly #kernel: KernelImpl;
  readonly #program: WebGLProgram;
  readonly #shaders: WebGLShader[];
  readonly #feedback: WebGLTransformFeedback;
  readonly #vertexArray: WebGLVertexArrayObject;
  /** Even a draw that discards needs a complete framebuffer, and one to the canvas may clear it. */
  readonly #framebuffer: WebGLFramebuffer;
  readonly #pixel: WebGLRenderbuffer;
  /** Unknown until the first run. */
  #offsets: WebGLUniformLocation | null | undefined;

  constructor(gl: WebGL2RenderingContext, kernel: KernelImpl) {
    const { shader, varyings } = generateGlsl(kernel);
    this.#gl = gl;
    this.#kernel = kernel;
    this.#program = named(gl.createProgram(), kernel.label);
    this.#feedback = gl.createTransformFeedback();
    this.#vertexArray = gl.createVertexArray();
    this.#framebuffer = gl.createFramebuffer();
    this.#pixel = gl.createRenderbuffer();
    this.#shaders = [shader, NO_FRAGMENTS].flatMap((source, stage) => {
      const handle = gl.createShader(stage ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER);
      if (!handle) return [];
      gl.shaderSource(handle, source);
      gl.compileShader(handle);
      gl.attachShader(this.#program, handle);
      return handle;
    });
    gl.transformFeedbackVaryings(this.#program, varyings, gl.INTERLEAVED_ATTRIBS);
    gl.linkProgram(this.#program);
  }

  async check(): Promise<void> {
    const gl = this.#gl;
    const parallel = gl.getExtension('KHR_parallel_shader_compile');
    do {
      await nextTask();
      if (this.#kernel.native !== this || gl.isContextLost()) return;
    } while (parallel && !gl.getProgramParameter(this.#program, parallel.COMPLETION_STATUS_KHR));
    this.#checkLinked();
  }

  run(count: number, reads: readonly Part[], { buffer, offset, size }: Part): void {
    const gl = this.#gl;
    const { words, uniforms } = this.#kernel;
    if (this.#offsets === undefined) this.#checkLinked();
    const restore = saveState(gl, reads.length);
    try {
      gl.useProgram(this.#program);
      gl.bindVertexArray(this.#vertexArray);
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, this.#framebuffer);
      if (this.#offsets === undefined) this.#setUp();
      gl.uniform4uiv(this.#offsets!, words);
      if (uniforms) gl.bindBufferBase(gl.UNIFORM_BUFFER, BLOCK_BINDING, handleOf(uniforms.buffer));
      // No buffer may be bound for capture and for anything else at once.
      gl.bindBuffer(gl.ARRAY_BUFFER, null);
      gl.bindTransformFeedback(gl.TRANSFORM_FEEDBACK, this.#feedback);
      // NaN equals no earlier encoding, so what the GPU writes is always copied anew.
      reads.forEach((read, unit) => (read.buffer.native as NativeBuffer).bindMirror(read.buffer, unit, NaN));
      gl.bindBufferRange(gl.TRANSFORM_FEEDBACK_BUFFER, 0, handleOf(buffer), offset, size);
      gl.enable(gl.RASTERIZER_DISCARD);
      gl.beginTransformFeedback(gl.POINTS);
      gl.drawArrays(gl.POINTS, 0, count);
      gl.endTransformFeedback();
      gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, null);
      if (uniforms) gl.bindBufferBase(gl.UNIFORM_BUFFER, BLOCK_BINDING, null);
    } finally {
      restore();
    }
  }

  free(): void {
    const gl = this.#gl;
    gl.deleteProgram(this.#program);
    for (const shader of this.#shaders) gl.deleteShader(shader);
    gl.deleteTransformFeedback(this.#feedback);
    gl.deleteVertexArray(this.#vertexArray);
    gl.deleteFramebuffer(this.#framebuffer);
    gl.deleteRenderbuffer(this.#pixel);
  }

  #checkLinked(): void {
    const gl = this.#gl;
    if (gl.getProgramParameter(this.#program, gl.LINK_STATUS) || gl.isContextLost()) return;
    const [shader] = this.#shaders;
    const compiled = gl.getShaderParameter(shader, gl.COMPILE_STATUS) as boolean;
    const log = (compiled ? gl.getProgramInfoLog(this.#program) : gl.getShaderInfoLog(shader)) ?? '';
    const [, line, problem = log.trim()] = /ERROR: 1:(\d+): (.*)/.exec(log) ?? [];
    fail('shader-error', `${this.#kernel.label}: glsl${line ? ` line ${line}` : ''}`, problem);
  }

  /** Needs the program and the framebuffer bound. */
  #setUp(): void {
    const gl = this.#gl;
    const locate = (name: string) => gl.getUniformLocation(this.#program, name);
    this.#offsets = locate('vk_offsets');
    this.#kernel.code.loads.forEach((_, unit) => gl.uniform1i(locate(`vk_data${unit}`), unit));
    const block = gl.getUniformBlockIndex(this.#program, 'vk_block');
    if (block !== gl.INVALID_INDEX) gl.uniformBlockBinding(this.#program, block, BLOCK_BINDING);
    const hosts = gl.getParameter(gl.RENDERBUFFER_BINDING) as WebGLRenderbuffer | null;
    gl.bindRenderbuffer(gl.RENDERBUFFER, this.#pixel);
    gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA8, 1, 1);
    gl.framebufferRenderbuffer(gl.DRAW_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, this.#pixel);
    gl.bindRenderbuffer(gl.RENDERBUFFER, hosts);
  }
}
