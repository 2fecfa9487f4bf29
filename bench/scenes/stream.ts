// 100,000 instances, all rewritten each frame.
import { UPLOAD_ENTRIES, standardTargets } from '../lineup.ts';
import type { Scene } from '../types.ts';
import { createUploads, type Uploads } from '../workloads/uploads.ts';

export const scene: Scene<Uploads> = {
  warmUpFrames: 100,
  dryFrames: false,
  createWorkload: (scale) => createUploads(scale),
  entries: UPLOAD_ENTRIES,
  targets: standardTargets({ webgpu: 0.75, webgl2: 1.1 }),
};
