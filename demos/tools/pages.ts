import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { normalizePath, type Plugin } from 'vite';

/** The folder of the demos. */
export const ROOT = fileURLToPath(new URL('..', import.meta.url));

function foldersWith(parent: string, file: string): string[] {
  return readdirSync(parent).filter((name) => name !== 'dist' && existsSync(join(parent, name, file)));
}

/** The folders under scenes/ that hold a scene. */
export const sceneIds = (): string[] => foldersWith(join(ROOT, 'scenes'), 'about.ts');

const page = (script: string) => `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <title>vertexkit</title>
    <link rel="icon" href="/shared/icon.svg" />
    <script type="module" src="/gallery/${script}.ts"></script>
  </head>
  <body><noscript>This page needs JavaScript.</noscript></body>
</html>`;

/** The pages that have no file, by the path that they would have. */
function generatedPages(): Map<string, string> {
  const scripts = [['index.html', 'index-page']];
  for (const id of sceneIds()) {
    scripts.push([`scenes/${id}/index.html`, 'scene-page'], [`scenes/${id}/source.html`, 'source-page']);
  }
  return new Map(scripts.map(([path, script]) => [normalizePath(join(ROOT, path)), page(script)]));
}

/** Gives the gallery and each scene their pages, and builds every other folder that has an index.html. */
export function pages(): Plugin {
  return {
    name: 'pages',
    enforce: 'pre',
    config() {
      const written = foldersWith(ROOT, 'index.html').map((name) => join(ROOT, name, 'index.html'));
      return { build: { rolldownOptions: { input: [...generatedPages().keys(), ...written] } } };
    },
    resolveId: (id) => (id.endsWith('.html') && generatedPages().has(id) ? id : undefined),
    load: (id) => (id.endsWith('.html') ? generatedPages().get(id) : undefined),
    configureServer(server) {
      server.middlewares.use((request, response, next) => {
        const path = request.url!.split('?')[0].replace(/\/$/, '/index.html');
        const html = path.endsWith('.html') && generatedPages().get(normalizePath(join(ROOT, path)));
        if (!html) return next();
        response.setHeader('content-type', 'text/html');
        server.transformIndexHtml(path, html).then((result) => response.end(result), next);
      });
    },
  };
}
