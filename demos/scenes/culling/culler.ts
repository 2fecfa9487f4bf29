import { type Buffer, type DrawList, defineLayout, type VertexArray } from '@vertexkit/core';

export const layout = defineLayout({
  bindings: {
    mesh: { attributes: { corner: 'float32x3', shade: 'float32' } },
    // A tower stands on the ground, so its centre gives its height.
    towers: { stepMode: 'instance', attributes: { center: 'float32x3', color: 'unorm8x4' } },
  },
});

export const TOWER_BYTES = 16;

/** Keeps the towers that a camera may see at the start of `survivors`, and draws just those. */
export interface Culler {
  readonly survivors: Buffer;
  /** Adds a draw that follows each `cull`, so the list need not be recorded again. */
  addDraw(list: DrawList, vertexArray: VertexArray): void;
  cull(viewProjection: ArrayLike<number>): void;
  /** How many towers the last `cull` kept. */
  count(): Promise<number>;
  destroy(): void;
}
