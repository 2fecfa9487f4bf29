import { compareScissors, DEFAULT_STATE, type DynamicState, Rectangle } from '@vertexkit/core/backend';

export interface ContextScissor {
  readonly box: ArrayLike<number>;
  readonly enabled: boolean;
}

/** Applies the scissors of a list's draws inside the one that the context has, and then puts that back. */
export class Scissor {
  readonly #gl: WebGL2RenderingContext;
  readonly #outer = new Rectangle();
  readonly #inner = new Rectangle();
  #state = DEFAULT_STATE;
  /** What the context had, once a draw has changed it. */
  #found: ContextScissor | undefined;
  #askedBox: Int32Array | undefined;
  /** Set by a renderer, which knows the context's scissor and so saves asking for it. */
  known: ContextScissor | undefined;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
  }

  /** Returns how many calls it made. */
  set(state: DynamicState): number {
    if (!compareScissors(state, this.#state)) return 0;
    const gl = this.#gl;
    this.#state = state;
    if (!this.#found) this.#takeOver();
    const { x, y, width, height } = this.#inner.setOverlap(state.scissor, this.#outer);
    gl.scissor(x, y, width, height);
    return 1;
  }

  /** Puts the context's own scissor back, before the host's code runs. */
  handBack(): void {
    if (!this.#found) return;
    const gl = this.#gl;
    const { box, enabled } = this.#found;
    gl.scissor(box[0], box[1], box[2], box[3]);
    if (!enabled) gl.disable(gl.SCISSOR_TEST);
    this.#state = DEFAULT_STATE;
    this.#found = undefined;
  }

  /** The same at the end of a list. */
  restore(): void {
    this.handBack();
    this.#askedBox = undefined;
  }

  #takeOver(): void {
    this.#found = this.known ?? this.#ask();
    if (this.#found.enabled) this.#outer.setFrom(this.#found.box);
    else {
      this.#outer.copy(DEFAULT_STATE.scissor);
      this.#gl.enable(this.#gl.SCISSOR_TEST);
    }
  }

  /** Chromium waits for the GPU process to tell the box. So one that is not in effect is asked for once a list. */
  #ask(): ContextScissor {
    const gl = this.#gl;
    const enabled = gl.isEnabled(gl.SCISSOR_TEST);
    if (enabled || !this.#askedBox) this.#askedBox = gl.getParameter(gl.SCISSOR_BOX) as Int32Array;
    return { box: this.#askedBox, enabled };
  }
}
