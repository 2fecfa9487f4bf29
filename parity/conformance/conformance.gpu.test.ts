import { captureVertices } from '@vertexkit/core/debug';
import { describe, expect, onTestFinished, test } from 'vitest';
import { checkAllAtOnce } from './all-at-once.ts';
import { type Case, inputsOf, layoutOf, parseCases } from './case.ts';
import text from './cases.jsonl?raw';
import { openConfiguration } from './configurations.ts';
import { CONFIGURATION_NAMES } from './report.ts';
import { runCases } from './run.ts';
import { Scene } from './scene.ts';

test.for(CONFIGURATION_NAMES)("%s gives OpenGL's values in every case", { timeout: 600_000 }, async (name) => {
  const { failures, passed } = await runCases(name, text);
  expect(failures).toEqual([]);
  expect(passed).toBe(562);
});

describe.for(['WebGPU', 'WebGL2'] as const)('on %s the runner notices', (name) => {
  async function problemsAfter(pick: (testCase: Case) => boolean, spoil: (testCase: Case) => void) {
    const testCase = parseCases(text).find(pick)!;
    spoil(testCase);
    const { failures } = await runCases(name, JSON.stringify(testCase));
    return failures.flatMap(({ problems }) => problems);
  }
  const isFan = ({ draw }: Case) => draw.mode === 'TRIANGLE_FAN';

  test('a wrong value', async () => {
    const problems = await problemsAfter(
      ({ attributes }) => attributes[0].read === 'integer',
      ({ expected }) => expected[0][1][0]++,
    );
    expect(problems).toEqual([expect.stringMatching(/vertex 1: expected \[128, 0, 0, 1\], got \[127, 0, 0, 1\]/)]);
  });

  test('a wrong value among sixteen read at once', async () => {
    const { renderer } = await openConfiguration(name);
    onTestFinished(() => renderer.destroy());
    const testCase = parseCases(text).find(({ attributes, draw }) => attributes.length > 15 && draw.instanceCount < 2)!;
    const scene = new Scene(renderer, testCase, renderer.compile(layoutOf(testCase), { inputs: inputsOf(testCase) }));
    const records = await captureVertices(renderer, scene.vertexArray, { count: testCase.draw.count });
    expect(await checkAllAtOnce(scene, records)).toEqual([]);
    records[1].values.a15[2] += 0.001;
    expect(await checkAllAtOnce(scene, records)).toHaveLength(1);
  });

  test('a wrong winding', async () => {
    const problems = await problemsAfter(isFan, ({ expected }) => expected[0].reverse());
    expect(problems).toEqual([expect.stringContaining('cull mode back')]);
  });

  test('a triangle too many', async () => {
    const problems = await problemsAfter(isFan, ({ expected }) => expected[0].splice(0, 3));
    expect(problems).toContainEqual(expect.stringContaining('cull mode none'));
  });
});
