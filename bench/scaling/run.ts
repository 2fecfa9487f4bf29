import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

/**
 * Runs the table in a process without background threads. A compiler's thread would hold on to earlier runs, which then
 * count as memory of the next, and its time would fall on whichever run came after it.
 */
export function benchScaling(): void {
  const table = fileURLToPath(new URL('table.ts', import.meta.url));
  execFileSync(process.execPath, ['--single-threaded', '--expose-gc', ...process.execArgv, table], {
    stdio: 'inherit',
  });
}
