// Turns the sources into what is shipped: modules, declarations and source maps, and one small module for each entry.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import ts from 'typescript';
import { compilerOptions, ENTRIES, PUBLIC_ENTRIES, ROOT } from './workspace.ts';

const SOURCES = join(ROOT, 'packages');

// A new project's `lib` lacks Disposable. WebGPU's types are left to the user, as TypeScript 7 has its own.
const DECLARATION_HEADER = '/// <reference lib="esnext.disposable" />\n';

function write(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

function specifier(from: string, to: string): string {
  return relative(dirname(from), to)
    .replaceAll(sep, '/')
    .replace(/^(?!\.)/, './');
}

function rewriteImports(text: string, rewrite: (name: string) => string): string {
  const { importedFiles } = ts.preProcessFile(text);
  return importedFiles.reduceRight((result, { fileName, pos }) => {
    const start = result.indexOf(fileName, pos);
    return result.slice(0, start) + rewrite(fileName) + result.slice(start + fileName.length);
  }, text);
}

/** Where `exports` finds an entry in `dist`, without the extension. */
export function entryPath(dist: string, name: string): string {
  const subpath = name.replace(/^(@[^/]+\/)?[^/]+\/?/, '');
  return subpath ? join(dist, 'exports', subpath) : join(dist, 'index');
}

/** Compiles the package in `folder` into `dist`; without a folder, all of them as the root package. */
export function compile(dist: string, folder?: string): void {
  const entries = ENTRIES.filter((entry) => !folder || entry.folder === folder);
  const rootDir = folder ? join(SOURCES, folder, 'src') : SOURCES;
  const outDir = join(dist, 'lib');
  const outputOf = (source: string) => join(outDir, relative(rootDir, source)).replace(/\.ts$/, '.js');

  const program = ts.createProgram(
    entries.map(({ source }) => source),
    compilerOptions({
      rootDir,
      outDir,
      noEmit: false,
      // `pnpm typecheck` does that.
      noCheck: true,
      types: ['@webgpu/types'],
      declaration: true,
      sourceMap: true,
      inlineSources: true,
      newLine: ts.NewLineKind.LineFeed,
    }),
  );

  const writeModule = (path: string, text: string) => {
    if (path.endsWith('.map')) return write(path, text);
    const rewrite = (name: string) => {
      const entry = entries.find((candidate) => candidate.name === name);
      return entry ? specifier(path, outputOf(entry.source)) : name.replace(/^(\..*)\.ts$/, '$1.js');
    };
    write(path, rewriteImports(text, rewrite));
  };

  const missing = entries.filter(({ source }) => !program.getSourceFile(source));
  if (missing.length > 0) throw new Error(`No source for ${missing.map(({ name }) => name).join(', ')}.`);

  rmSync(dist, { recursive: true, force: true });
  for (const file of program.getSourceFiles()) {
    if (file.isDeclarationFile || !resolve(file.fileName).startsWith(rootDir + sep)) continue;
    const { diagnostics } = program.emit(file, writeModule);
    if (diagnostics.length > 0) throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost({})));
  }

  for (const entry of folder ? entries : PUBLIC_ENTRIES) {
    const path = entryPath(dist, folder ? entry.name : entry.rootName);
    const text = `export * from '${specifier(path, outputOf(entry.source))}';\n`;
    write(`${path}.js`, text);
    write(`${path}.d.ts`, DECLARATION_HEADER + text);
  }
}
