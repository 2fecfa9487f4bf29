// Opens a vite project that holds the README's example, and compares the screen with what the README describes.
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser } from 'playwright';
import { PNG } from 'pngjs';
import { launchBrowser } from './browsers.ts';

const CELLS = 16;
const CELL_SIZE = 32;

/** However the triangles have turned, each covers its cell's centre and leaves the corners black. */
function firstWrongPixel({ width, height, data }: PNG): string | undefined {
  if (width !== CELLS * CELL_SIZE || height !== width) return `The canvas is ${width} by ${height}.`;
  for (let row = 0; row < CELLS; row++) {
    for (let column = 0; column < CELLS; column++) {
      const tint = [column * 17, 255 - row * 17, 204];
      for (const [inset, expected] of [[CELL_SIZE / 2, tint] as const, [0, [0, 0, 0]] as const]) {
        const [x, y] = [column * CELL_SIZE + inset, row * CELL_SIZE + inset];
        const actual = data.subarray((y * width + x) * 4).subarray(0, 3);
        if (actual.join() !== expected.join()) return `Pixel ${x}, ${y} is ${actual.join()}, not ${expected.join()}.`;
      }
    }
  }
  return undefined;
}

async function checkPage(browser: Browser, url: string, backend: 'webgpu' | 'webgl2'): Promise<void> {
  const page = await browser.newPage({ viewport: { width: 640, height: 640 } });
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  // The example is left as it is, and falls back as it would in a browser without WebGPU.
  if (backend === 'webgl2') await page.addInitScript('delete Navigator.prototype.gpu');
  await page.goto(url);

  const deadline = Date.now() + 60_000;
  const canvas = page.locator('canvas');
  let problem: string | undefined = 'There is no canvas.';
  while (problem && errors.length === 0 && Date.now() < deadline) {
    await page.waitForTimeout(100);
    if (await canvas.isVisible()) problem = firstWrongPixel(PNG.sync.read(await canvas.screenshot()));
  }
  assert.deepEqual(errors, [], `${backend}: ${errors.join('\n')}`);
  assert(!problem, `${backend}: ${problem}`);
  const drawnBy = await canvas.evaluate((element: HTMLCanvasElement) =>
    element.getContext('webgpu') ? 'webgpu' : 'webgl2',
  );
  assert.equal(drawnBy, backend);
  await page.close();
}

/** Uses the project's own vite: its development server, then its built site. */
export async function checkDrawing(root: string): Promise<void> {
  const vitePath = createRequire(join(root, 'package.json')).resolve('vite');
  const vite: typeof import('vite') = await import(pathToFileURL(vitePath).href);
  const address = { host: '127.0.0.1', port: 0 };
  const config = { root, logLevel: 'warn', server: address, preview: address } as const;
  const browser = await launchBrowser('chromium');
  try {
    for (const serve of [async () => (await vite.createServer(config)).listen(), () => vite.preview(config)]) {
      const server = await serve();
      try {
        for (const backend of ['webgpu', 'webgl2'] as const)
          await checkPage(browser, server.resolvedUrls!.local[0], backend);
      } finally {
        await server.close();
      }
    }
  } finally {
    await browser.close();
  }
}
