// Bundles small programs against the built packages, and fails if one is over its budget.
// Usage: pnpm size [--modules]
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { SourceMap, type SourceMapPayload } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { gzipSync } from 'node:zlib';
import { build, type Rolldown } from 'vite';
import { compile } from './compile.ts';
import { readmeExample } from './markdown.ts';
import { conclude, ROOT, toRootImports } from './workspace.ts';

const compiler = (backend: string) =>
  `export { defineLayout } from '@vertexkit/core'; export { compileLayout } from '@vertexkit/${backend}';`;

/** Budgets are in bytes, minified and gzipped. */
const PROGRAMS = [
  { name: 'defineLayout and the WebGPU compiler', budget: 8_000, code: compiler('webgpu') },
  { name: 'defineLayout and the WebGL2 compiler', budget: 8_000, code: compiler('webgl2') },
  { name: "The README's instanced scene, both backends", budget: 25_000, code: readmeExample() },
];

async function bundle(project: string, code: string): Promise<Rolldown.OutputChunk[]> {
  const input = join(project, 'program.ts');
  writeFileSync(input, toRootImports(code));
  const result = await build({
    root: project,
    configFile: false,
    logLevel: 'warn',
    build: {
      write: false,
      sourcemap: 'hidden',
      modulePreload: false,
      rolldownOptions: { input, preserveEntrySignatures: 'strict' },
    },
  });
  return (result as Rolldown.RolldownOutput).output.filter((file) => file.type === 'chunk');
}

/** Attributes each minified byte to a module, through the source map. */
function printModules(chunks: readonly Rolldown.OutputChunk[]): void {
  const sizes = new Map<string, number>();
  for (const { code, map } of chunks) {
    const lookup = new SourceMap(map as unknown as SourceMapPayload);
    for (const [line, text] of code.split('\n').entries()) {
      for (let column = 0; column < text.length; column++) {
        const entry = lookup.findEntry(line, column);
        const module = 'originalSource' in entry ? entry.originalSource.replace(/.*\/lib\/|(\.\.\/)+/, '') : 'bundler';
        sizes.set(module, (sizes.get(module) ?? 0) + Buffer.byteLength(text[column]));
      }
    }
  }
  for (const [module, bytes] of [...sizes].sort((a, b) => b[1] - a[1])) {
    console.log(`${String(bytes).padStart(10)} minified  ${module}`);
  }
}

const { values } = parseArgs({ options: { modules: { type: 'boolean' } } });
const project = mkdtempSync(join(tmpdir(), 'vertexkit-size-'));
try {
  const installed = join(project, 'node_modules', 'vertexkit');
  mkdirSync(installed, { recursive: true });
  writeFileSync(join(installed, 'package.json'), readFileSync(join(ROOT, 'package.json')));
  compile(join(installed, 'dist'));

  const problems: string[] = [];
  for (const { name, budget, code } of PROGRAMS) {
    const chunks = await bundle(project, code);
    const minified = chunks.reduce((sum, chunk) => sum + Buffer.byteLength(chunk.code), 0);
    const gzipped = chunks.reduce((sum, chunk) => sum + gzipSync(chunk.code, { level: 9 }).length, 0);
    console.log(`${name}: ${gzipped} of ${budget} bytes gzipped (${minified} minified)`);
    if (values.modules) printModules(chunks);
    if (gzipped > budget) problems.push(`${name}: ${gzipped - budget} bytes over. See \`pnpm size --modules\`.`);
  }
  conclude(problems, 'All are within their budgets.');
} finally {
  rmSync(project, { recursive: true, force: true });
}
