import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const entries = ['core', 'webgpu', 'webgl2'].flatMap((name) => {
  const manifest = readFileSync(new URL(`../../packages/${name}/package.json`, import.meta.url), 'utf8');
  const paths = Object.keys((JSON.parse(manifest) as { exports: object }).exports);
  return paths.filter((path) => !path.endsWith('.json')).map((path) => `@vertexkit/${name}${path.slice(1)}`);
});

test('every entry point imports in plain Node, adds no global, and says that there is no backend', () => {
  const script = `
    const before = Reflect.ownKeys(globalThis);
    const modules = await Promise.all(${JSON.stringify(entries)}.map((entry) => import(entry)));
    const { createRenderer, webgpu, webgl2 } = Object.assign({}, ...modules);
    const { code } = await createRenderer({ getContext: () => null }, [webgpu, webgl2]).catch((error) => error);
    const added = Reflect.ownKeys(globalThis).filter((key) => !before.includes(key)).map(String);
    console.log(JSON.stringify({ document: typeof document, added, code }));`;
  const output = execFileSync(process.execPath, ['--import', 'tsx', '--input-type=module', '--eval', script], {
    cwd: import.meta.dirname,
    encoding: 'utf8',
  });
  expect(entries).toContain('@vertexkit/webgpu/reflect');
  expect(JSON.parse(output)).toEqual({ document: 'undefined', added: [], code: 'no-backend' });
});
