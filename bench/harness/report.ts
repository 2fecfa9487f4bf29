// Writes results as Markdown.
import type { Target } from '../types.ts';
import type { Row } from './measure.ts';
import { rank, totalOf } from './profiles.ts';
import type { Site } from './site.ts';

const FIGURES = { cpuMs: 'CPU', heapBytes: 'heap bytes a frame', memoryBytes: 'memory' };

const number = (value: number) =>
  value.toLocaleString('en', value < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });

/** The first `textColumns` are aligned left, and the rest right. */
function table(headings: readonly string[], textColumns: number, rows: readonly (readonly string[])[]): string {
  const rule = headings.map((_, column) => (column < textColumns ? '---' : '--:'));
  return [headings, rule, ...rows].map((cells) => `| ${cells.join(' | ')} |\n`).join('');
}

const find = (rows: readonly Row[], scene: string, backend: string, contender: string) =>
  rows.find((row) => row.scene === scene && row.backend === backend && row.contender === contender);

export function resultsTable(rows: readonly Row[]): string {
  const headings = ['Scene', 'Backend', 'Contender', 'CPU ms', '× raw', '× raw, drawn'];
  return table(
    [...headings, 'GPU thread ms', 'GPU process ms', 'Heap bytes', 'Memory kB'],
    3,
    rows.map((row) => {
      const raw = find(rows, row.scene, row.backend, 'raw');
      const ratios = (['cpuMs', 'drawnCpuMs'] as const).map((key) => (raw ? (row[key] / raw[key]).toFixed(2) : '–'));
      const others = [row.gpuThreadMs, row.gpuProcessMs, row.heapBytes, row.memoryBytes / 1000].map(number);
      return [row.scene, row.backend, row.contender, number(row.cpuMs), ...ratios, ...others];
    }),
  );
}

/** Leaves out targets whose contenders did not run. */
export function targetsTable(rows: readonly Row[], targets: readonly (Target & { scene: string })[]): string {
  const lines = targets.flatMap(({ scene, backend, contender, figure, against, limit }) => {
    const value = find(rows, scene, backend, contender)?.[figure];
    const divisor = against ? find(rows, scene, backend, against)?.[figure] : 1;
    if (value === undefined || divisor === undefined) return [];
    const measured = value / divisor;
    const what = `${FIGURES[figure]}: ${contender}${against ? ` / ${against}` : ''}`;
    return [[scene, backend, what, number(measured), number(limit), measured <= limit ? 'met' : '**missed**']];
  });
  return table(['Scene', 'Backend', 'Target', 'Measured', 'At most', 'Result'], 3, lines);
}

export function profileTables({ scene, backend, contender, profile }: Row, site: Site): string {
  if (!profile) return '';
  const samples = totalOf(profile.time);
  const time = rank(profile.time, site, 15).map(([place, hits]) => [place, `${((hits / samples) * 100).toFixed(1)}%`]);
  const heap = rank(profile.heap, site, 8).map(([place, bytes]) => [place, number(bytes)]);
  return [
    `### ${scene}, ${backend}, ${contender}\n`,
    table(['Function', `Self time, of ${samples} samples`], 1, time),
    table(['Function', 'Heap bytes a frame'], 1, heap),
  ].join('\n');
}
