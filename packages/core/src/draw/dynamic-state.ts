import { Rectangle } from './rectangle.ts';

/** Stands for the stencil reference that the pass has. */
export const PASS_REFERENCE = -1;

/**
 * The options of a draw that belong to the pass, so that a render bundle cannot hold them. A backend splits its work
 * wherever two batches' states differ, and puts the pass's own state back after the list.
 */
export class DynamicState {
  readonly scissor = new Rectangle();
  stencilReference = PASS_REFERENCE;

  copy(other: DynamicState): this {
    this.scissor.copy(other.scissor);
    this.stencilReference = other.stencilReference;
    return this;
  }
}

/** What a pass starts with, and what a list leaves behind. */
export const DEFAULT_STATE = /* @__PURE__ */ new DynamicState();

export function compareScissors({ scissor: first }: DynamicState, { scissor: second }: DynamicState): number {
  return first.x - second.x || first.y - second.y || second.width - first.width || second.height - first.height;
}

export const compareStates = (a: DynamicState, b: DynamicState): number =>
  a === b ? 0 : compareScissors(a, b) || a.stencilReference - b.stencilReference;

/** The states that a list's batches refer to. Their objects are reused once the list has been cleared. */
export class DynamicStates {
  readonly #states: DynamicState[] = [];
  #usedCount = 0;

  /** A copy of `present` that no batch refers to, for the caller to change. */
  draft(present: DynamicState): DynamicState {
    return (this.#states[this.#usedCount] ??= new DynamicState()).copy(present);
  }

  /** Gives the last draft as a state that batches may refer to. */
  keepDraft(): DynamicState {
    const isDefault = !compareStates(this.#states[this.#usedCount], DEFAULT_STATE);
    return isDefault ? DEFAULT_STATE : this.#states[this.#usedCount++];
  }

  clear(): void {
    this.#usedCount = 0;
  }
}
