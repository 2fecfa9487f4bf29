import { besidePlan, type ReadsState } from '@vertexkit/core/backend';
import type { HostState } from './host-state.ts';
import type { WebGL2Natives } from './natives.ts';

/** The uniforms through which one linked program reads buffers, and the unit of each buffer's data texture. */
export class ReadUniforms {
  readonly #gl: WebGL2RenderingContext;
  readonly #units: readonly number[];
  readonly #samplers: readonly (WebGLUniformLocation | null)[];
  readonly #offsets: WebGLUniformLocation | null;
  /** Whether nothing else sets these uniforms. Several read sets may share a host's program. */
  readonly #ownsProgram: boolean;
  /** What the program is known to hold. */
  #words: Uint32Array | undefined;
  #version = 0;

  constructor(
    gl: WebGL2RenderingContext,
    program: WebGLProgram,
    units: readonly number[],
    { ownsProgram = false } = {},
  ) {
    const locate = (name: string) => gl.getUniformLocation(program, besidePlan(name));
    this.#gl = gl;
    this.#units = units;
    this.#ownsProgram = ownsProgram;
    this.#samplers = units.map((_, input) => locate(`vk_data${input}`));
    this.#offsets = locate('vk_offsets');
  }

  /** Needs the program in use. It returns how many uniforms it set. */
  bind(host: HostState, { buffers, words, version }: ReadsState<WebGL2Natives>, writeEpoch: number): number {
    const calls = words === this.#words && version === this.#version ? 0 : this.#set(words);
    this.#version = version;
    for (let input = 0; input < buffers.length; input++) {
      const buffer = buffers[input];
      buffer.allocation.bindMirror(host, buffer, this.#units[input], writeEpoch);
    }
    host.restoreSelectors();
    return calls;
  }

  #set(words: Uint32Array): number {
    const gl = this.#gl;
    const units = this.#units;
    gl.uniform4uiv(this.#offsets, words);
    for (let input = 0; input < units.length; input++) gl.uniform1i(this.#samplers[input], units[input]);
    if (this.#ownsProgram) this.#words = words;
    return units.length + 1;
  }
}
