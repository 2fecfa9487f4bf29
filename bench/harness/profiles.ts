// Samples what a contender's frames allocate, and where they spend their time.
import { readFileSync } from 'node:fs';
import { SourceMap, type SourceMapping } from 'node:module';
import { join } from 'node:path';
import type { FrameKind } from '../types.ts';
import type { Site } from './site.ts';
import type { Tab } from './tab.ts';

const FRAME_FUNCTION = 'timedFrame';
/** Above this, sampling nearly every object is slow, and a few samples are exact enough. */
const MUCH_GARBAGE = 20_000;
const PROFILE_FRAMES = 500;

interface CallFrame {
  readonly functionName: string;
  readonly url: string;
  readonly lineNumber: number;
  readonly columnNumber: number;
}

/** What one function costs by itself. */
export interface Cost {
  readonly callFrame: CallFrame;
  readonly amount: number;
}

export const totalOf = (costs: readonly Cost[]): number => costs.reduce((sum, { amount }) => sum + amount, 0);

/** The frame function and all that it called. */
function underFrame<N extends { callFrame: CallFrame }>(node: N, childrenOf: (node: N) => N[], inside = false): N[] {
  const counts = inside || node.callFrame.functionName === FRAME_FUNCTION;
  const below = childrenOf(node).flatMap((child) => underFrame(child, childrenOf, counts));
  return counts ? [node, ...below] : below;
}

async function sampleHeapOnce(tab: Tab, kind: FrameKind, frames: number, samplingInterval: number): Promise<Cost[]> {
  await tab.devtools.send('HeapProfiler.startSampling', {
    samplingInterval,
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  });
  await tab.run(kind, frames);
  const { profile } = await tab.devtools.send('HeapProfiler.stopSampling');
  const nodes = underFrame(profile.head, (node) => node.children);
  return nodes.map(({ callFrame, selfSize }) => ({ callFrame, amount: selfSize / frames }));
}

/** Bytes allocated in a frame. It takes the middle of three batches, since the JIT compiler allocates now and then. */
export async function sampleHeap(tab: Tab, kind: FrameKind): Promise<Cost[]> {
  const coarse = await sampleHeapOnce(tab, kind, 4, 4096);
  if (totalOf(coarse) > MUCH_GARBAGE) return coarse;
  const batches: Cost[][] = [];
  while (batches.length < 3) batches.push(await sampleHeapOnce(tab, kind, 6, 16));
  return batches.sort((a, b) => totalOf(a) - totalOf(b))[1];
}

/** Samples of the main thread's stack. */
export async function sampleTime(tab: Tab, kind: FrameKind): Promise<Cost[]> {
  await tab.devtools.send('Profiler.enable');
  await tab.devtools.send('Profiler.setSamplingInterval', { interval: 100 });
  await tab.devtools.send('Profiler.start');
  await tab.run(kind, PROFILE_FRAMES);
  const { profile } = await tab.devtools.send('Profiler.stop');
  const byId = new Map(profile.nodes.map((node) => [node.id, node]));
  const nodes = underFrame(profile.nodes[0], (node) => (node.children ?? []).map((id) => byId.get(id)!));
  return nodes.map(({ callFrame, hitCount }) => ({ callFrame, amount: hitCount ?? 0 }));
}

/** The costliest functions, each with its place in the sources. The site must have been built readable. */
export function rank(costs: readonly Cost[], site: Site, count: number): [place: string, amount: number][] {
  const maps = new Map<string, SourceMap>();
  const totals = new Map<string, number>();
  for (const { callFrame, amount } of costs.filter((cost) => cost.amount > 0)) {
    const { functionName, url, lineNumber, columnNumber } = callFrame;
    let place = 'browser';
    if (url) {
      const file = join(site.folder, `${new URL(url).pathname}.map`);
      if (!maps.has(url)) maps.set(url, new SourceMap(JSON.parse(readFileSync(file, 'utf8'))));
      const { originalSource, originalLine } = maps.get(url)!.findEntry(lineNumber, columnNumber) as SourceMapping;
      place = `${originalSource?.replace(/^.*\/(packages|bench|node_modules)\//, '')}:${originalLine + 1}`;
    }
    const key = `${functionName || '(anonymous)'} (${place})`;
    totals.set(key, (totals.get(key) ?? 0) + amount);
  }
  return [...totals].sort((a, b) => b[1] - a[1]).slice(0, count);
}
