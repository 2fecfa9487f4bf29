// Runs cases on the GPU, inside a browser.
import { captureVertices } from '@vertexkit/core/debug';
import { checkAllAtOnce } from './all-at-once.ts';
import { type Case, inputsOf, layoutOf, parseCases } from './case.ts';
import { compareValues } from './compare.ts';
import { CONFIGURATIONS, openConfiguration } from './configurations.ts';
import { createImageCheck } from './images.ts';
import type { ConfigurationName, Report } from './report.ts';
import { Scene } from './scene.ts';

/** Read-backs wait on the browser, so many cases run together. */
const CASES_IN_FLIGHT = 48;

/** With more inputs than this, there may be no room for the vertex and instance numbers. */
const INPUTS_IN_ONE_PASS = 14;

/** Runs the cases of a JSON Lines text in one configuration. */
export async function runCases(name: ConfigurationName, text: string): Promise<Report> {
  const { options, copiesNothing } = CONFIGURATIONS[name];
  const deviceErrors: string[] = [];
  const { renderer, label } = await openConfiguration(name, { onError: (error) => deviceErrors.push(error.message) });
  const report: Report = { label, passed: 0, failures: [], routes: { native: 0, decode: 0, pull: 0, repack: 0 } };
  const checkImages = createImageCheck(renderer);

  async function problemsOf(testCase: Case): Promise<string[]> {
    const plan = renderer.compile(layoutOf(testCase), { ...options, inputs: inputsOf(testCase) });
    for (const { route } of Object.values(plan.routes)) report.routes[route]++;
    const scene = new Scene(renderer, testCase, plan);
    try {
      const { mode, baseInstance, ...draw } = testCase.draw;
      const capture = captureVertices(renderer, scene.vertexArray, { ...draw, firstInstance: baseInstance });
      const { bytesCopied } = renderer.counters;
      const records = await capture;
      const problems = compareValues(testCase, records);
      if (copiesNothing && bytesCopied) problems.push(`${bytesCopied} bytes of vertex data were copied`);
      if (mode !== 'POINTS') problems.push(...(await checkImages(scene)));
      if (plan.inputs.length > INPUTS_IN_ONE_PASS) problems.push(...(await checkAllAtOnce(scene, records)));
      return problems;
    } finally {
      scene.destroy();
    }
  }

  const cases = parseCases(text);
  const outcomes: string[][] = [];
  const queue = cases.entries();
  async function work() {
    for (const [index, testCase] of queue)
      outcomes[index] = await problemsOf(testCase).catch((error) => [String(error)]);
  }
  await Promise.all(Array.from({ length: CASES_IN_FLIGHT }, work));
  renderer.destroy();

  outcomes.forEach((problems, index) => {
    if (problems.length) report.failures.push({ name: cases[index].name, problems });
    else report.passed++;
  });
  if (deviceErrors.length) report.failures.push({ name: 'errors from the device', problems: deviceErrors });
  return report;
}
