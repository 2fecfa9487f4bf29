import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { ensureDisplay, openModule } from '../support/page.ts';
import { parseCases } from './case.ts';
import { CONFIGURATION_NAMES, formatReport } from './report.ts';

const USAGE = `Usage: pnpm conformance [FILE.jsonl] [--browser chromium|firefox] [--only TEXT]

Runs OpenGL's cases on the GPU in each configuration, or in those whose name contains TEXT:
${CONFIGURATION_NAMES.map((name) => `  ${name}`).join('\n')}`;

async function main(): Promise<number> {
  const { values, positionals } = parseArgs({
    // npm needs a `--` before options, and pnpm hands it on.
    args: process.argv.slice(2).filter((argument) => argument !== '--'),
    allowPositionals: true,
    options: {
      browser: { type: 'string', default: 'chromium' },
      only: { type: 'string', default: '' },
      help: { type: 'boolean', short: 'h' },
    },
  });
  if (values.help) {
    console.log(USAGE);
    return 0;
  }
  const { browser, only } = values;
  const names = CONFIGURATION_NAMES.filter((name) => name.toLowerCase().includes(only.toLowerCase()));
  if ((browser !== 'chromium' && browser !== 'firefox') || positionals.length > 1 || !names.length) {
    throw new Error(USAGE);
  }
  const fixture = fileURLToPath(new URL('cases.jsonl', import.meta.url));
  const file = resolve(process.env.INIT_CWD ?? '', positionals[0] ?? fixture);
  const text = await readFile(file, 'utf8');
  if (!parseCases(text).length) throw new Error(`${file} holds no cases.`);

  ensureDisplay(browser);
  const page = await openModule<typeof import('./run.ts')>(new URL('run.ts', import.meta.url), { browser });
  let [passed, failed] = [0, 0];
  try {
    for (const name of names) {
      const report = await page.call('runCases', name, text);
      console.log(formatReport(report));
      passed += report.passed;
      failed += report.failures.length;
    }
  } finally {
    await page.close();
  }
  console.log(`${passed} passed, ${failed} failed`);
  return failed ? 1 : 0;
}

process.exitCode = await main().catch((error: Error) => {
  console.error(error.message);
  return 2;
});
