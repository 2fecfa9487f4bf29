import { ARRAY_STEPS, createArray, createPool } from './array-steps.ts';
import { BUFFER_STEPS, createBuffer } from './buffer-steps.ts';
import { INDIRECT_STEPS } from './indirect-steps.ts';
import { createList, LIST_STEPS } from './list-steps.ts';
import type { Rig } from './rigs.ts';
import { World } from './world.ts';

const STEPS = [...BUFFER_STEPS, ...ARRAY_STEPS, ...LIST_STEPS];
const LATE_STEPS = [...STEPS, ...INDIRECT_STEPS];
const FRAMES = 12;
/** Only WebGPU has indirect draws, so the backends' runs part ways once those begin. */
const FIRST_LATE_FRAME = 8;
const STEPS_PER_FRAME = 25;
/** One seed in this many loses its device. It has no factor in common with the number of plans. */
const SEEDS_PER_LOSS = 7;

export const losesDevice = (seed: number): boolean => seed % SEEDS_PER_LOSS === 0;

export interface Outcome {
  readonly trace: readonly string[];
  /** The start of the trace, which must be the same on both backends. */
  readonly common: readonly string[];
  /** Points whose pixels were compared with the model's. */
  readonly points: number;
  /** The rig to go on with, which is another after a guest's loss. */
  readonly rig: Rig;
}

function takeSteps(world: World, steps = STEPS): void {
  const total = steps.reduce((sum, [weight]) => sum + weight, 0);
  for (let step = 0; step < STEPS_PER_FRAME; step++) {
    let left = world.below(total * 10) / 10;
    (steps.find(([weight]) => (left -= weight) < 0) ?? steps[0])[1](world);
  }
}

async function replaceShader(world: World): Promise<void> {
  const pipeline = world.some(world.pipelines);
  if (!pipeline || pipeline.destroyed) return;
  pipeline.salt = 4 - pipeline.salt;
  world.trace.push(`${pipeline.name}.replace(${pipeline.salt})`);
  await world.rig.replace(pipeline.real, pipeline.salt);
}

function startFrame(world: World, length: number): void {
  world.expected = new Uint8ClampedArray(length);
  for (const buffer of world.buffers) buffer.drawn = [];
}

async function compareFrame(world: World): Promise<number> {
  world.trace.push('end of frame');
  const { expected = [] } = world;
  const pixels = await world.rig.finish();
  const wrong = [...expected.keys()].filter((at) => at % 4 < 3 && pixels[at] !== expected[at]);
  if (wrong.length)
    throw new Error(
      `${wrong.length} values differ: byte ${wrong[0]} is ${pixels[wrong[0]]}, not ${expected[wrong[0]]}.`,
    );
  startFrame(world, pixels.length);
  return [...expected].reduce((sum, count, at) => sum + (at % 4 ? 0 : count), 0);
}

/** Loses the device in the middle of a frame and goes on making calls, which must have the same outcomes as ever. */
async function surviveLoss(world: World): Promise<Rig> {
  takeSteps(world);
  world.trace.push('loss');
  await world.rig.lose();
  for (const { usage, lentMany, bytes } of world.buffers) if (usage === 'gpu' || lentMany) bytes.fill(Number.NaN);
  takeSteps(world);
  const rig = await world.rig.recover();
  world.expected = undefined;
  return rig;
}

/** Runs one seed's calls on a rig, and throws with all of them at the first that departs from the model. */
export async function runSeed(rig: Rig, seed: number): Promise<Outcome> {
  const world = new World(rig, seed);
  const { trace } = world;
  let points = 0;
  let common = trace;
  try {
    for (const [create, count] of [
      [createBuffer, 6],
      [createArray, 4],
      [createPool, 1],
      [createList, 2],
    ] as const) {
      for (let made = 0; made < count; made++) create(world);
    }
    for (let frame = 0; frame < FRAMES; frame++) {
      if (frame === FIRST_LATE_FRAME) common = [...trace];
      const steps = frame < FIRST_LATE_FRAME ? STEPS : LATE_STEPS;
      if (frame === FRAMES / 2 && losesDevice(seed)) {
        const next = await surviveLoss(world);
        if (next !== rig) return { trace, common, points, rig: next };
      } else if (frame % 2) rig.frame(() => takeSteps(world, steps));
      else takeSteps(world, steps);
      points += await compareFrame(world);
      if (frame % 5 === 3) await replaceShader(world);
    }
    for (const things of [world.buffers, world.arrays, world.pipelines, world.lists]) {
      for (const thing of things) world.destroy(thing);
    }
    await compareFrame(world);
    return { trace, common, points, rig };
  } catch (error) {
    throw new Error(`Seed ${seed} on ${rig.device.backend}: ${(error as Error).message}\n${trace.join('\n')}`, {
      cause: error,
    });
  }
}
