// The step that draws a list in a pass, with that pass's pipelines, resources and label.
import type { VertexKitError } from '@vertexkit/core';
import { checkDraw, checkFilled, Faults, type ModelDraw, type ModelList, runDraw } from './model.ts';
import { PASS_RESOURCES, type PassResources, type RigPass } from './rigs.ts';
import type { World } from './world.ts';

const LABELS = ['shadows', '', 'a "view": ✓\n', 7 as never];

function pickPass(world: World): RigPass {
  // A guest's host binds the pass's resources, so a guest takes none.
  const usual = world.rig.adoptBuffer ? 'none' : world.pick([0, 2] as const);
  const resources = world.oneIn(8) ? world.pick(PASS_RESOURCES) : usual;
  return { resources, label: world.oneIn(3) ? world.pick(LABELS) : undefined };
}

function checkResources(world: World, faults: Faults, resources: PassResources, visible: readonly ModelDraw[]): void {
  if (world.rig.adoptBuffer) return void faults.need(resources === 'none', 'invalid-argument');
  faults.need(resources !== 'no set', 'invalid-argument');
  faults.need(resources !== 'destroyed', 'destroyed');
  if (visible.every(({ tag }) => tag >= 2)) return;
  faults.need(resources !== 'none', 'missing-binding');
  faults.need(resources !== 'of another block', 'type-mismatch');
}

/** A refusal must name the pass. One that does not becomes an error without a code, which the model never expects. */
function encodeNamed(world: World, list: ModelList, pass: RigPass): void {
  try {
    world.rig.encode(list.real, pass);
  } catch (error) {
    const { place } = error as Partial<VertexKitError>;
    if (typeof pass.label !== 'string' || place?.startsWith(`${pass.label}: `)) throw error;
    throw new Error(`The label is missing from ${String(error)}`, { cause: error });
  }
}

function hideFaultyDraws(world: World, list: ModelList, asDrawn: (draw: ModelDraw) => ModelDraw): void {
  list.draws = list.draws.map((draw, index) => {
    const own = new Faults();
    checkDraw(own, asDrawn(draw));
    checkFilled(own, asDrawn(draw));
    if (draw.hidden || !own.codes.size) return draw;
    world.call(`${list.name}.setVisible(${index}, hidden)`, new Faults(), () => list.real.setVisible(index, false));
    return { ...draw, hidden: true };
  });
}

/** Encodes a list. If that is refused, it mostly hides the draws at fault and tries again, as a user would. */
export function encode(world: World, list: ModelList, swaps = world.oneIn(3) ? world.swaps : undefined): void {
  const faults = new Faults();
  const { resources, label } = pickPass(world);
  const asDrawn = (draw: ModelDraw): ModelDraw => {
    const pipeline = swaps?.get(draw.pipeline);
    return { ...draw, pipeline: pipeline ?? draw.pipeline, hidden: draw.hidden || pipeline === null };
  };
  const pipelines = swaps && new Map([...swaps].map(([from, to]) => [from.real, to && to.real]));
  const visible = list.draws.map(asDrawn).filter(({ hidden }) => !hidden);
  if (faults.alive(list)) for (const draw of visible) checkDraw(faults, draw);
  for (const draw of visible) checkFilled(faults, draw);
  checkResources(world, faults, resources, visible);
  faults.need(typeof (label ?? '') === 'string', 'invalid-argument');
  const text = `encode(${list.name}${swaps ? ', swapped' : ''}, resources ${resources}, ${JSON.stringify(label)})`;
  if (world.call(text, faults, () => encodeNamed(world, list, { pipelines, resources, label }))) {
    // Draws without a set of their own read the pass's material.
    const tagged = visible.map((draw) => (resources === 2 ? { ...draw, tag: draw.tag | 2 } : draw));
    for (const pixel of tagged.flatMap(runDraw)) {
      if (Number.isNaN(pixel)) world.expected = undefined;
      if (world.expected) world.expected[pixel * 4]++;
    }
    if (!world.rig.adoptBuffer) for (const buffer of world.buffers) buffer.drawn = [];
  } else if (!list.destroyed && !world.oneIn(4)) {
    hideFaultyDraws(world, list, asDrawn);
    encode(world, list, swaps);
  }
}
