// Builds and serves the site, and opens its pages, for the tests and the thumbnails.
import { mkdtemp, rm } from 'node:fs/promises';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from 'playwright';
import { build, preview } from 'vite';
import { ROOT } from './pages.ts';

export interface Site {
  /** The gallery's address, which ends in a slash. */
  readonly url: string;
  close(): Promise<void>;
}

/** Builds the site afresh into a temporary folder, and serves those files from a subpath. */
export async function serveSite(): Promise<Site> {
  const outDir = await mkdtemp(join(tmpdir(), 'vertexkit-site-'));
  const common = { root: ROOT, logLevel: 'warn', build: { outDir, emptyOutDir: true } } as const;
  await build(common);
  const base = '/some/subpath/';
  const server = await preview({ ...common, base, preview: { host: '127.0.0.1', port: 0 } });
  return {
    url: `http://127.0.0.1:${(server.httpServer.address() as AddressInfo).port}${base}`,
    async close() {
      await server.close();
      await rm(outDir, { recursive: true });
    },
  };
}

/** Collects a page's console messages, uncaught errors and failed requests. A clean page leaves the list empty. */
export function watchProblems(page: Page): string[] {
  const problems: string[] = [];
  page.on('console', (message) => problems.push(`${message.type()}: ${message.text()}`));
  page.on('pageerror', (error) => problems.push(`uncaught: ${error.message}`));
  page.on(
    'response',
    (response) => response.status() >= 400 && problems.push(`${response.status()}: ${response.url()}`),
  );
  return problems;
}

/** Waits until a paused scene has drawn, and throws what the page says if it cannot. */
export async function untilStill(page: Page): Promise<void> {
  await page.locator('body:is([data-state=still], [data-state=failed])').waitFor({ timeout: 120_000 });
  const failure = await page.locator('.failure').allInnerTexts();
  if (failure.length) throw new Error(failure.join());
}
