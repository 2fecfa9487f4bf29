import type { Browser, BrowserContextOptions } from 'playwright';
import { afterAll, afterEach, beforeAll } from 'vitest';
import { launchBrowser } from '../../scripts/browsers.ts';
import { type Site, serveSite, watchProblems } from '../tools/site.ts';
import { HEIGHT, WIDTH } from './stills.ts';

/** Gives a test file the built site and a browser. The function opens a page, which closes after the test. */
export function useSite() {
  let site: Site;
  let browser: Browser;
  beforeAll(async () => {
    site = await serveSite();
    browser = await launchBrowser('chromium');
  });
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
  afterAll(async () => {
    await browser?.close();
    await site?.close();
  });

  return async (path: string, options: BrowserContextOptions = {}) => {
    const page = await browser.newPage({ viewport: { width: WIDTH, height: HEIGHT }, ...options });
    page.setDefaultTimeout(120_000);
    const problems = watchProblems(page);
    await page.goto(site.url + path);
    return { page, problems };
  };
}
