// 100,000 instances, a scattered 1% of them rewritten each frame.
import { UPLOAD_ENTRIES, standardTargets } from '../lineup.ts';
import type { Scene } from '../types.ts';
import { createUploads, type Uploads } from '../workloads/uploads.ts';

export const scene: Scene<Uploads> = {
  warmUpFrames: 200,
  dryFrames: false,
  createWorkload: (scale) => createUploads(scale, { sparse: true }),
  entries: UPLOAD_ENTRIES,
  targets: standardTargets({ webgpu: 0.8, webgl2: 1.2 }),
};
