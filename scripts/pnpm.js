// Plain JavaScript with no imports from packages: it runs before any is installed.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

const root = new URL('..', import.meta.url);

/** @type {string} */
export const PNPM = JSON.parse(readFileSync(new URL('package.json', root), 'utf8')).packageManager;

/**
 * Runs the pinned pnpm in the repository's root, and returns its exit status.
 * @param {string[]} args
 * @param {string[]} wrapper a command to run it under
 */
export function pnpm(args, wrapper = []) {
  const [command, ...rest] = [...wrapper, 'npx', '--yes', PNPM, ...args];
  const { status, error } = spawnSync(command, rest, {
    cwd: root,
    stdio: 'inherit',
    shell: process.platform === 'win32',
  });
  if (error) throw error;
  return status ?? 1;
}
