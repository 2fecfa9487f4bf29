import { setImmediate as nextTask } from 'node:timers/promises';

export const FACTOR = 10;
export const LIMIT = 12;
const LEAST_ROUNDS = 3;
const MOST_ROUNDS = 10;
/** Less memory than this is lost in what the engine allocates for itself. */
const LEAST_BYTES = 50_000;

export interface Operation {
  readonly name: string;
  /** The smaller size. */
  readonly count: number;
  /** Does the work that is not measured. What the result returns is kept alive. */
  prepare(count: number): () => unknown;
}

export interface Growth {
  readonly small: number;
  readonly large: number;
  readonly ratio: number;
}

async function liveBytes(operation: Operation): Promise<number> {
  // Compiled code may hold on to the temporary arrays of the last run, so that is always a small one.
  operation.prepare(operation.count)();
  await nextTask();
  // The second collection waits until the first has freed its array buffers.
  gc!();
  gc!();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

async function prepareCopies(operation: Operation, count: number, copies: number): Promise<(() => unknown)[]> {
  // A device holds its resources weakly, which keeps those of earlier runs alive until the task ends.
  await nextTask();
  return Array.from({ length: copies }, () => operation.prepare(count));
}

/** The mean over `copies` separate runs. It is CPU time, since wall time counts other processes too. */
async function timeOf(operation: Operation, count: number, copies: number): Promise<number> {
  const runs = await prepareCopies(operation, count, copies);
  const start = process.cpuUsage();
  const results = runs.map((run) => run());
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000 / results.length;
}

async function memoryOf(operation: Operation, count: number, copies: number): Promise<number> {
  const runs = await prepareCopies(operation, count, copies);
  const before = await liveBytes(operation);
  const results = runs.map((run) => run());
  const bytes = Math.max((await liveBytes(operation)) - before, 0);
  // Both are used here, and so were alive for the count.
  results.length = runs.length = 0;
  return bytes / copies;
}

/** Both sizes do the same total work in a round. A row over the limit gets more rounds, to tell noise from growth. */
async function bestOf(operation: Operation, cost: typeof timeOf, leastRounds: number, floor: number): Promise<Growth> {
  const best = { small: Infinity, large: Infinity, ratio: Infinity };
  for (let round = 0; round < MOST_ROUNDS && (round < leastRounds || best.ratio > LIMIT); round++) {
    best.small = Math.min(best.small, await cost(operation, operation.count, FACTOR));
    best.large = Math.min(best.large, await cost(operation, operation.count * FACTOR, 1));
    best.ratio = best.large / Math.max(best.small, floor);
  }
  return best;
}

export async function measure(operation: Operation): Promise<{ ms: Growth; bytes: Growth }> {
  // First, since the compiler's own memory would count otherwise.
  const ms = await bestOf(operation, timeOf, LEAST_ROUNDS, 0);
  return { ms, bytes: await bestOf(operation, memoryOf, 1, LEAST_BYTES) };
}
