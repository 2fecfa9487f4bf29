// Builds the page for production, and serves it with cross-origin isolation.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, type InlineConfig, preview } from 'vite';

export interface Site {
  readonly url: string;
  /** Where the bundles are. */
  readonly folder: string;
  close(): Promise<void>;
}

/** `readable` keeps function names and writes source maps, for profiles. */
export async function serveSite({ readable = false } = {}): Promise<Site> {
  const folder = await mkdtemp(join(tmpdir(), 'vertexkit-bench-'));
  const removeFolder = () => rm(folder, { recursive: true });
  const config: InlineConfig = {
    root: fileURLToPath(new URL('../page', import.meta.url)),
    configFile: false,
    logLevel: 'error',
    build: { outDir: folder, target: 'es2022', minify: !readable, sourcemap: readable, reportCompressedSize: false },
    preview: {
      host: '127.0.0.1',
      port: 0,
      headers: { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' },
    },
  };
  try {
    await build(config);
    const server = await preview(config);
    return { url: server.resolvedUrls!.local[0], folder, close: () => server.close().finally(removeFolder) };
  } catch (error) {
    await removeFolder();
    throw error;
  }
}
