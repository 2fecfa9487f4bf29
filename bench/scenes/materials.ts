// The draws of `many-draws`, spread over 200 textures and uniform ranges.
import { DRAW_ENTRIES, standardTargets } from '../lineup.ts';
import type { Scene } from '../types.ts';
import { createDraws, type Draws } from '../workloads/draws.ts';

export const scene: Scene<Draws> = {
  warmUpFrames: 100,
  dryFrames: true,
  createWorkload: (scale) => createDraws(scale, { materialCount: 200 }),
  entries: DRAW_ENTRIES,
  targets: standardTargets({ webgpu: 0.6, webgl2: 0.6 }),
};
