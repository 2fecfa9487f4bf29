// `pnpm bench`. docs/performance.md explains the scenes and the method.
import { readdirSync, writeFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { type Heat, measure, type Row } from './harness/measure.ts';
import { profileTables, resultsTable, summaryTable, targetsTable } from './harness/report.ts';
import { type Runs, readRun, toJson } from './harness/results.ts';
import { serveSite } from './harness/site.ts';
import { BACKENDS } from './lineup.ts';
import type { Entry, Scene } from './types.ts';

const MESH_TOOLS = 'mesh-tools';
const SCALING = 'scaling';

const USAGE = `Usage: pnpm bench [options]
  --scene NAMES      Only these scenes, separated by commas. "${MESH_TOOLS}" times the mesh tools in Node,
                     and "${SCALING}" times each operation at one and ten times the size.
  --backend NAMES    Only webgpu or webgl2.
  --contender NAMES  Only these contenders, such as raw,vertexkit.
  --targets          Only the contenders that a target names, with fewer frames rasterised.
  --rounds N         Rounds of five frames for each contender: 10 by default.
  --profile          Also lists the functions in which vertexkit's frames spend time and allocate.
  --json FILE        Also writes the figures of each row.
  --median FILES     Runs nothing, and prints the medians over these results of --json, separated by commas.`;

function refuse(problem: string): never {
  console.error(`${problem}\n\n${USAGE}`);
  process.exit(2);
}

function parseOptions() {
  const names = { type: 'string', multiple: true } as const;
  const options = {
    scene: names,
    backend: names,
    contender: names,
    targets: { type: 'boolean', default: false },
    rounds: { type: 'string', default: '10' },
    profile: { type: 'boolean', default: false },
    json: { type: 'string' },
    median: names,
    help: { type: 'boolean', default: false },
  } as const;
  try {
    return parseArgs({ options, args: process.argv.slice(2).filter((arg) => arg !== '--') }).values;
  } catch (error) {
    return refuse((error as Error).message);
  }
}

/** The known names that were asked for, or all of them. */
function choose(option: string, given: string[] | undefined, known: readonly string[]): readonly string[] {
  const names = given?.flatMap((list) => list.split(',')) ?? known;
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) refuse(`--${option} has no "${unknown}". Choose from ${known.join(', ')}.`);
  return known.filter((name) => names.includes(name));
}

async function loadScenes(): Promise<Map<string, Scene>> {
  const scenes = new Map<string, Scene>();
  for (const file of readdirSync(new URL('scenes', import.meta.url)).sort()) {
    scenes.set(basename(file, '.ts'), ((await import(`./scenes/${file}`)) as { scene: Scene }).scene);
  }
  return scenes;
}

/** A heat that fails is reported and gives no rows. The others still run. */
async function runHeats(heats: readonly Heat[], readable: boolean, jsonFile: string | undefined): Promise<Row[]> {
  const site = await serveSite({ readable });
  const rows: Row[] = [];
  try {
    for (const heat of heats) {
      const start = Date.now();
      const title = `${heat.sceneName} on ${heat.entries[0].backend}`;
      try {
        rows.push(...(await measure(site.url, heat)));
        // A run that is stopped keeps the scenes that it finished.
        if (jsonFile) writeFileSync(jsonFile, toJson(rows));
        console.error(`${title}: pixel checks passed, ${Math.round((Date.now() - start) / 1000)} s`);
      } catch (error) {
        console.error(`${title}:`, error);
        process.exitCode = 1;
      }
    }
    for (const row of rows) if (row.profile) console.log(`\n${profileTables(row, site)}`);
  } finally {
    await site.close();
  }
  return rows;
}

const isInTarget = ({ targets }: Scene, { name, backend }: Entry) =>
  targets.some((target) => target.backend === backend && [target.contender, target.against].includes(name));

function printTables(runs: Runs, scenes: Map<string, Scene>): void {
  const targets = [...scenes].flatMap(([scene, { targets }]) => targets.map((target) => ({ scene, ...target })));
  console.log(`\n${resultsTable(runs)}\n${summaryTable(runs)}\n${targetsTable(runs, targets)}`);
}

// Package managers run scripts in the repository's root, and say in INIT_CWD where the user was.
const fromUser = (file: string) => resolve(process.env.INIT_CWD ?? '.', file);

const options = parseOptions();
if (options.help) {
  console.log(USAGE);
  process.exit();
}
const rounds = Number(options.rounds);
if (!Number.isInteger(rounds) || rounds < 1) refuse(`--rounds is "${options.rounds}". Give a whole number from 1.`);
const jsonFile = options.json === undefined ? undefined : fromUser(options.json);

const scenes = await loadScenes();
if (options.median) {
  try {
    printTables(
      options.median
        .flatMap((list) => list.split(','))
        .map(fromUser)
        .map(readRun),
      scenes,
    );
  } catch (error) {
    refuse(`--median: ${(error as Error).message}`);
  }
  process.exit();
}
const sceneNames = choose('scene', options.scene, [...scenes.keys(), MESH_TOOLS, SCALING]);
const backends = choose('backend', options.backend, BACKENDS);
const allContenders = new Set([...scenes.values()].flatMap(({ entries }) => entries.map(({ name }) => name)));
const contenders = choose('contender', options.contender, [...allContenders]);
const heats = [...scenes]
  .filter(([sceneName]) => sceneNames.includes(sceneName))
  .flatMap(([sceneName, scene]) =>
    backends.map((backend) => ({
      sceneName,
      scene,
      entries: scene.entries
        .filter((entry) => entry.backend === backend && contenders.includes(entry.name))
        .filter((entry) => !options.targets || isInTarget(scene, entry)),
      rounds,
      brief: options.targets,
      profiled: options.profile ? /^vertexkit(?!-\d+x)/ : undefined,
    })),
  )
  .filter(({ entries }) => entries.length > 0);
const runsInNode = (scene: string) =>
  options.scene ? sceneNames.includes(scene) : !options.backend && !options.contender && !options.targets;
if (!heats.length && ![MESH_TOOLS, SCALING].some(runsInNode)) {
  refuse('None of those scenes has such a contender on that backend.');
}

try {
  // Finds out now, and not after minutes of measuring, that the file cannot be written.
  if (jsonFile) writeFileSync(jsonFile, '', { flag: 'a' });
} catch (error) {
  refuse(`--json: ${(error as Error).message}`);
}

const rows = heats.length ? await runHeats(heats, options.profile, jsonFile) : [];
if (rows.length) printTables([rows], scenes);
if (jsonFile) writeFileSync(jsonFile, toJson(rows));
if (runsInNode(MESH_TOOLS)) (await import('./mesh-tools.ts')).benchMeshTools();
if (runsInNode(SCALING)) (await import('./scaling/run.ts')).benchScaling();
