// The contenders and targets that the standard scenes have in common.
import type { BackendName } from '@vertexkit/core';
import type { CreateContender, Entry, Target } from './types.ts';
import { type Draws, withWrongMesh } from './workloads/draws.ts';
import { type Uploads, withLostWrite } from './workloads/uploads.ts';

/** What each file of contenders exports. */
interface Library {
  readonly draws: CreateContender<Draws>;
  readonly uploads: CreateContender<Uploads>;
}

export const BACKENDS = ['webgpu', 'webgl2'] as const;

const LIBRARIES: Record<BackendName, Record<string, () => Promise<Library>>> = {
  webgpu: {
    raw: () => import('./contenders/raw-webgpu.ts'),
    vertexkit: () => import('./contenders/vertexkit-webgpu.ts'),
    'luma.gl': () => import('./contenders/luma-webgpu.ts'),
    three: () => import('./contenders/three-webgpu.ts'),
  },
  webgl2: {
    raw: () => import('./contenders/raw-webgl2.ts'),
    vertexkit: () => import('./contenders/vertexkit-webgl2.ts'),
    'luma.gl': () => import('./contenders/luma-webgl2.ts'),
    three: () => import('./contenders/three-webgl2.ts'),
    twgl: () => import('./contenders/twgl.ts'),
  },
};

function entries<W>(pick: (library: Library) => CreateContender<W>, spoil: (workload: W) => W): Entry<W>[] {
  return BACKENDS.flatMap((backend): Entry<W>[] => {
    const [raw, vertexkit, ...peers] = Object.entries(LIBRARIES[backend]).map(([name, load]) => ({
      name,
      backend,
      load: async () => pick(await load()),
    }));
    const loadBroken = async () => {
      const create = await raw.load();
      return (workload: W) => create(spoil(workload));
    };
    return [
      raw,
      { ...raw, name: 'raw-control' },
      vertexkit,
      ...peers,
      { ...vertexkit, name: 'vertexkit-10x', scale: 10 },
      { name: 'broken', backend, broken: true, load: loadBroken },
    ];
  });
}

export const DRAW_ENTRIES = entries(({ draws }) => draws, withWrongMesh);
export const UPLOAD_ENTRIES = entries(({ uploads }) => uploads, withLostWrite);

/** Takes the limits on CPU time as ratios to raw, and adds those on allocation and growth. */
export function standardTargets(limits: Record<BackendName, number>): Target[] {
  return BACKENDS.flatMap((backend): Target[] => [
    { backend, contender: 'vertexkit', figure: 'cpuMs', against: 'raw', limit: limits[backend] },
    { backend, contender: 'vertexkit', figure: 'heapBytes', limit: 1000 },
    { backend, contender: 'vertexkit-10x', figure: 'cpuMs', against: 'vertexkit', limit: 12 },
    { backend, contender: 'vertexkit-10x', figure: 'memoryBytes', against: 'vertexkit', limit: 12 },
  ]);
}
