// Prints a Markdown table of what each operation costs at one and ten times the size. Linear is 10.
import { DATA_OPERATIONS } from './data.ts';
import { DEVICE_OPERATIONS } from './device.ts';
import { FACTOR, LIMIT, measure } from './measure.ts';

const line = (name: string, ...cells: string[]) =>
  console.log(`| ${name.padEnd(44)} | ${cells.map((cell) => cell.padStart(9)).join(' | ')} |`);
const columns = ['Count', 'CPU ms', `${FACTOR}×, ms`, 'Ratio', 'kB', `${FACTOR}×, kB`, 'Ratio', `Limit ${LIMIT}`];
line('Operation', ...columns);
line('---', ...columns.map(() => '--:'));
for (const operation of [...DATA_OPERATIONS, ...DEVICE_OPERATIONS]) {
  const { ms, bytes } = await measure(operation);
  line(
    operation.name,
    String(operation.count),
    ...[ms.small, ms.large, ms.ratio].map((value) => value.toFixed(1)),
    ...[bytes.small, bytes.large].map((value) => (value / 1000).toFixed(0)),
    bytes.ratio.toFixed(1),
    Math.max(ms.ratio, bytes.ratio) <= LIMIT ? 'met' : 'missed',
  );
}
