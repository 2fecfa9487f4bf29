// Lets Node call the exports of a module that runs in a browser.
import { spawnSync } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Browser, Page } from 'playwright';
import { createServer, normalizePath } from 'vite';
import { type BrowserName, launchBrowser } from '../../scripts/browsers.ts';

type Call<F> = F extends (...args: infer Args) => infer Result ? { args: Args; result: Awaited<Result> } : never;

/** An open page. `Module` is `typeof import(...)` of the module that it loaded. */
export interface ModulePage<Module> {
  readonly browser: Browser;
  readonly page: Page;
  /** Uncaught errors, unhandled rejections and console errors so far. */
  readonly errors: string[];
  /** Calls an export. Arguments and results are copied, so they must be plain data. */
  call<Name extends keyof Module & string>(
    name: Name,
    ...args: Call<Module[Name]>['args']
  ): Promise<Call<Module[Name]>['result']>;
  /** Stops the browser and the server. */
  close(): Promise<void>;
}

export interface PageOptions {
  /** Chromium by default. */
  readonly browser?: BrowserName;
  /** More command-line arguments for the browser. */
  readonly args?: string[];
}

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const BLANK_PAGE = '<!doctype html><link rel="icon" href="data:,"><body></body>';

/** Serves `module` from 127.0.0.1 and imports it into a blank page of a new browser. */
export async function openModule<Module>(module: URL, options: PageOptions = {}): Promise<ModulePage<Module>> {
  const cacheDir = await mkdtemp(join(tmpdir(), 'vertexkit-'));
  const server = await createServer({
    root: ROOT,
    cacheDir,
    configFile: false,
    appType: 'custom',
    logLevel: 'error',
    // Found any later, a dependency would make the page reload.
    optimizeDeps: { entries: [normalizePath(fileURLToPath(module))] },
    server: { host: '127.0.0.1', port: 0, ws: false, watch: null },
  });
  server.middlewares.use('/blank.html', (_, response) => {
    response.writeHead(200, { 'content-type': 'text/html' }).end(BLANK_PAGE);
  });
  let browser: Browser | undefined;
  async function close() {
    await browser?.close();
    await server.close();
    await rm(cacheDir, { recursive: true, force: true });
  }

  try {
    await server.listen();
    browser = await launchBrowser(options.browser ?? 'chromium', options.args);
    const page = await browser.newPage();
    const errors: string[] = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    await page.goto(`${server.resolvedUrls!.local[0]}blank.html`);
    // As text, since test runners rewrite the `import()` in a function.
    const exports = await page.evaluateHandle<Record<string, (...args: unknown[]) => unknown>>(
      `import(${JSON.stringify(`/@fs${module.pathname}`)}).then((module) => ({ ...module }))`,
    );
    const call = (name: string, ...args: unknown[]) =>
      exports.evaluate((module, request) => module[request.name](...request.args), { name, args });
    return { browser, page, errors, call: call as ModulePage<Module>['call'], close };
  } catch (error) {
    await close();
    throw error;
  }
}

/**
 * Firefox's WebGL2 needs a display even when headless. Where Linux has none, this runs the present command again
 * under `xvfb-run` and exits with its status.
 */
export function ensureDisplay(browser: BrowserName): void {
  const { platform, env, execPath, execArgv, argv } = process;
  if (browser !== 'firefox' || platform !== 'linux' || env.DISPLAY || env.WAYLAND_DISPLAY) return;
  const { status, error } = spawnSync('xvfb-run', ['-a', execPath, ...execArgv, ...argv.slice(1)], {
    stdio: 'inherit',
  });
  if (error) console.error(`Firefox needs a display. Install xvfb, or set DISPLAY. (${error.message})`);
  process.exit(status ?? 1);
}
