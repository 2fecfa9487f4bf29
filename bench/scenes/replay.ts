// The draws of `many-draws`, unchanged from frame to frame.
import { DRAW_ENTRIES, standardTargets } from '../lineup.ts';
import type { Scene } from '../types.ts';
import { createDraws, type Draws } from '../workloads/draws.ts';

export const scene: Scene<Draws> = {
  warmUpFrames: 300,
  dryFrames: true,
  createWorkload: (scale) => createDraws(scale, { replay: true }),
  entries: DRAW_ENTRIES,
  targets: standardTargets({ webgpu: 2, webgl2: 2 }),
};
