import { readdirSync, readFileSync } from 'node:fs';
import { sep } from 'node:path';
import { playwright } from '@vitest/browser-playwright';
import { defineConfig, type Plugin } from 'vitest/config';
import { MANUAL_EXAMPLES } from './parity/manual/plugin.ts';
import { type BrowserName, findBrowser, launchOptions } from './scripts/browsers.ts';

/** A sample takes the conformance tests, and one in so many of the other files. Firefox repeats Chromium's tests. */
const SAMPLED_ONE_IN = { chromium: 3, firefox: 8 };

function testFilesFor(browser: BrowserName): string[] {
  const seed = process.env.VITE_SAMPLE_SEED;
  if (!seed) return ['parity/**/*.gpu.test.ts'];
  const parity = new URL('parity/', import.meta.url);
  const others = readdirSync(parity, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && !['conformance', 'node_modules'].includes(entry.name))
    .flatMap(({ name }) =>
      readdirSync(new URL(name, parity), { recursive: true, encoding: 'utf8' }).map(
        (file) => `parity/${name}/${file.replaceAll(sep, '/')}`,
      ),
    )
    .filter((file) => file.endsWith('.gpu.test.ts'))
    .sort();
  const sampled = others.filter((_, index) => (index + Number(seed)) % SAMPLED_ONE_IN[browser] === 0);
  return ['parity/conformance/*.gpu.test.ts', ...sampled];
}

/**
 * The modules of Babylon.js that tests import. Vite does not look for new imports while it has a cache: it would meet
 * one in the middle of a run, and reload the page. A change to this list renews the cache first.
 */
function babylonModules(): string[] {
  const sources = ['parity/hosts/', 'packages/hosts/src/'].flatMap((path) => {
    const folder = new URL(path, import.meta.url);
    const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.ts'));
    return files.map((file) => readFileSync(new URL(file, folder), 'utf8'));
  });
  return [...new Set(sources.join().match(/(?<=')@babylonjs\/core\/[^']+/g))].sort();
}

/** The engines' source maps and comments are some 30 MB, which every page would load. */
const WITHOUT_SOURCE_MAPS: Plugin = {
  name: 'without-source-maps',
  generateBundle(_, bundle) {
    for (const file of Object.keys(bundle)) if (file.endsWith('.map')) delete bundle[file];
  },
};

const inBrowser = (browser: BrowserName) => ({
  plugins: [MANUAL_EXAMPLES],
  optimizeDeps: {
    include: babylonModules(),
    rolldownOptions: { output: { comments: false }, plugins: [WITHOUT_SOURCE_MAPS] },
  },
  test: {
    name: browser,
    include: testFilesFor(browser),
    testTimeout: 120_000,
    setupFiles: [
      'parity/support/hold-resources.setup.ts',
      ...(process.env.LEAST_LIMITS ? ['parity/support/least-limits.setup.ts'] : []),
    ],
    // Files share a page, so that the library is loaded once.
    isolate: false,
    // Firefox spends most of its time waiting for read-backs, and Chromium on the CPU.
    fileParallelism: browser === 'firefox',
    maxWorkers: browser === 'firefox' ? 3 : undefined,
    browser: {
      enabled: true,
      headless: true,
      screenshotFailures: false,
      // Beside other steps on two cores, a first start can take over the default minute.
      connectTimeout: 180_000,
      api: { host: '127.0.0.1' },
      provider: playwright({ launchOptions: launchOptions(browser) }),
      instances: [{ browser }],
    },
  },
});

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'unit',
          include: ['**/*.unit.test.ts'],
          testTimeout: 120_000,
          isolate: false,
          unstubGlobals: true,
        },
      },
      // These run in Node and start a browser of their own.
      {
        test: {
          name: 'e2e',
          include: ['**/*.e2e.test.ts'],
          testTimeout: 180_000,
          hookTimeout: 180_000,
          fileParallelism: false,
          isolate: false,
          globalSetup: 'demos/test/serve-site.ts',
        },
      },
      // `npm test` installs a missing Chromium, and reports a missing Firefox.
      ...(['chromium', 'firefox'] as const).filter(findBrowser).map(inBrowser),
    ],
  },
});
