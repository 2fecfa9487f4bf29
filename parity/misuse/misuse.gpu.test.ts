// Random calls, many of them wrong, against a model. VITE_MISUSE_SEEDS=100-400 runs other seeds.
import { webgl2 } from '@vertexkit/webgl2';
import { webgpu } from '@vertexkit/webgpu';
import { expect, onTestFinished, test } from 'vitest';
import { WebGL2Engine } from '../guest/webgl2-engine.ts';
import { WebGPUEngine } from '../guest/webgpu-engine.ts';
import { sampleNote, sampleOf } from '../support/sample.ts';
import { guestRig, type Rig, rendererRig } from './rigs.ts';
import { losesDevice, runSeed } from './run.ts';

const { VITE_MISUSE_SEEDS = '1-8' } = (import.meta as { env?: Record<string, string> }).env!;
const [FIRST, LAST] = VITE_MISUSE_SEEDS.split('-').map(Number);
const ALL_SEEDS = Array.from({ length: LAST - FIRST + 1 }, (_, index) => FIRST + index);
const SAMPLED = sampleOf(ALL_SEEDS.filter((seed) => !losesDevice(seed)));
const SEEDS = ALL_SEEDS.filter((seed) => losesDevice(seed) || SAMPLED.includes(seed));

const GROUPS: Record<string, () => Promise<Rig[]>> = {
  renderers: () => Promise.all([webgpu, webgl2].map(rendererRig)),
  guests: async () => [guestRig(await WebGPUEngine.open(true)), guestRig(await WebGL2Engine.open())],
  'guests without bundles or multi-draw': async () => [
    guestRig(await WebGPUEngine.open()),
    guestRig(await WebGL2Engine.open(), { multiDraw: false }),
  ],
};

test.for(Object.keys(GROUPS))(
  `%s draw what the model draws, or refuse with the same code, for ${sampleNote(SEEDS.length, ALL_SEEDS.length)} seeds`,
  { timeout: 15_000 * (SEEDS.length + 11) },
  async (group) => {
    const rigs = await GROUPS[group]();
    onTestFinished(() => rigs.forEach((rig) => rig.close()));
    const outcomes = new Set<string>();
    let points = 0;
    for (const seed of SEEDS) {
      const traces = [];
      for (const [index, rig] of rigs.entries()) {
        const outcome = await runSeed(rig, seed);
        rigs[index] = outcome.rig;
        points += outcome.points;
        traces.push(outcome.common);
        for (const line of outcome.trace) outcomes.add(line.split(' -> ')[1]);
        if (outcome.rig.adoptBuffer)
          expect(outcome.rig.device.counters).toMatchObject({ liveResources: 0, cacheEntries: 0, cpuCopyBytes: 0 });
      }
      expect(traces[0], `seed ${seed}`).toEqual(traces[1]);
    }
    // The test is only worth something while its steps both draw and go wrong.
    expect(points).toBeGreaterThan(200 * SEEDS.length);
    const codes = 'destroyed invalid-argument limit-exceeded misaligned out-of-range wrong-usage';
    expect([...outcomes]).toEqual(expect.arrayContaining(codes.split(' ')));
    expect(outcomes.has('write-in-pass')).toBe(group !== 'renderers');
  },
);
