// 5,000 draws recorded anew each frame, the mesh changing at every draw.
import { DRAW_ENTRIES, standardTargets } from '../lineup.ts';
import type { Scene } from '../types.ts';
import { createDraws, type Draws } from '../workloads/draws.ts';

const backend = 'webgl2';
const raw = () => import('../contenders/raw-webgl2.ts');
const vertexkit = () => import('../contenders/vertexkit-webgl2.ts');

export const scene: Scene<Draws> = {
  warmUpFrames: 100,
  dryFrames: true,
  createWorkload: (scale) => createDraws(scale),
  entries: [
    ...DRAW_ENTRIES,
    { name: 'vertexkit-no-multi-draw', backend, load: async () => (await vertexkit()).withoutMultiDraw },
    { name: 'vertexkit-attributes', backend, load: async () => (await vertexkit()).withAttributes },
    { name: 'raw-attributes', backend, load: async () => (await raw()).movingPointers },
  ],
  targets: [
    ...standardTargets({ webgpu: 0.4, webgl2: 0.2 }),
    { backend, contender: 'vertexkit-no-multi-draw', figure: 'cpuMs', against: 'raw', limit: 0.8 },
    { backend, contender: 'vertexkit-attributes', figure: 'cpuMs', against: 'raw-attributes', limit: 1.3 },
  ],
};
