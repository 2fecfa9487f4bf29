import type { VertexArray } from '@vertexkit/core';
import { MATERIAL_STRIDE, SIDE } from '../guest/engine.ts';
import { encode } from './encode.ts';
import {
  capacityOf,
  checkDraw,
  Faults,
  indexCapacityOf,
  MAX_INT,
  type ModelArray,
  type ModelDraw,
  type ModelList,
  type ModelPipeline,
  type Scissor,
} from './model.ts';
import { optionsFor, PLAN_KINDS, TOPOLOGIES, type Variant } from './variants.ts';
import type { Step, World } from './world.ts';

export function createList(world: World): void {
  const faults = new Faults();
  const order = world.pick(['kept', 'any'] as const);
  const capacity = world.number(world.below(4));
  faults.whole(capacity, 0, 2 ** 22);
  const make = () => world.rig.device.createDrawList({ order, capacity });
  const twin = () => ({ sorted: order === 'any', draws: [], tag: 0 });
  const list = world.create(world.lists, `createDrawList(${order}, ${capacity})`, faults, make, twin);
  list?.real.setResources(world.rig.materials[0]);
}

function pickPipeline(world: World, variant: Variant): ModelPipeline {
  const topology = world.oneIn(5) ? world.pick(TOPOLOGIES) : 'point-list';
  const plan = topology === 'point-list' && world.oneIn(2) ? world.pick(PLAN_KINDS) : 'own';
  const { rig, pipelines } = world;
  const make = () => rig.createPipeline(rig.device.compile(variant.layout, optionsFor(variant, plan)), topology);
  const twin = () => ({ variant, topology, plan, salt: 0 });
  return (
    world.some(
      pipelines.filter((other) => other.variant === variant && other.topology === topology && other.plan === plan),
    ) ?? world.create(pipelines, `pipeline(${variant.name}, ${plan}, ${topology})`, new Faults(), make, twin)!
  );
}

function setScissor(world: World, list: ModelList): void {
  const faults = new Faults();
  const side = () => (world.oneIn(20) ? world.pick([-1, 0.5, Number.NaN]) : world.below(SIDE * 1.5));
  const scissor: Scissor | undefined = world.oneIn(3)
    ? undefined
    : [world.below(40) - 20, world.below(40) - 20, side(), side()];
  faults.alive(list);
  for (const size of scissor?.slice(2) ?? []) faults.whole(size);
  const action = () => list.real.setScissor(scissor && world.rig.toOwnScissor(scissor));
  if (world.call(`${list.name}.setScissor(${scissor?.join()})`, faults, action)) list.scissor = scissor;
}

export function setPipeline(world: World, list: ModelList, variant: Variant): void {
  const pipeline = pickPipeline(world, variant);
  const faults = new Faults();
  faults.alive(list, pipeline);
  if (world.call(`${list.name}.setPipeline(${pipeline.name})`, faults, () => list.real.setPipeline(pipeline.real))) {
    list.pipeline = pipeline;
  }
}

function setResources(world: World, list: ModelList): void {
  const faults = new Faults();
  const tag = world.below(4);
  const offset = world.number((tag & 1) * MATERIAL_STRIDE);
  // A guest hands any whole offset to its host, which alone knows the last one.
  if (offset === MAX_INT) return;
  faults.alive(list);
  faults.whole(offset);
  const action = () => list.real.setResources(world.rig.materials[tag >> 1], offset);
  if (world.call(`${list.name}.setResources(${tag >> 1}, ${offset})`, faults, action)) list.tag = tag;
}

function setSortKey(world: World, list: ModelList): void {
  const faults = new Faults();
  const key = world.number(world.below(3));
  faults.alive(list);
  faults.need(list.sorted, 'wrong-usage');
  faults.need(Number.isFinite(key), 'invalid-argument');
  world.call(`${list.name}.setSortKey(${key})`, faults, () => list.real.setSortKey(key));
}

/** A count and a start that mostly fit in `capacity`, and often repeat or follow each other. */
function pickRange(world: World, capacity: number): [count: number, first: number] {
  const count = world.oneIn(12) ? 0 : 1 + world.below(4);
  const last = Math.max(capacity - count, 0);
  const first = world.oneIn(6) ? last + world.below(2) : world.below(Math.min(last, 5) + 1);
  return [world.number(count), world.number(first)];
}

function pickVertices(world: World, { mesh, indices, variant }: ModelArray, indexed: boolean) {
  const capacity = indexed ? indices && indexCapacityOf(indices) : mesh && capacityOf(mesh, variant.mesh);
  const [count, first] = pickRange(world, capacity ?? 0);
  return { count, first, baseVertex: indexed && world.oneIn(2) ? world.number(world.below(4) - 1) : 0 };
}

export function pickInstances(world: World, { instances, variant }: ModelArray) {
  const [instanceCount, firstInstance] = pickRange(world, capacityOf(instances, variant.instances));
  return { instanceCount, firstInstance };
}

function addDraw(world: World, list: ModelList, array: ModelArray, indexed: boolean): void {
  const mesh = array.mesh ? undefined : world.some(world.meshes.filter(({ pool }) => pool === array));
  if (!array.mesh && !mesh) return;
  const vertices = mesh ? { count: mesh.values.length, first: 0, baseVertex: 0 } : pickVertices(world, array, indexed);
  const { pipeline, tag, real } = list;
  const draw = {
    ...vertices,
    ...pickInstances(world, array),
    pipeline: pipeline!,
    array,
    mesh,
    indexed,
    tag,
    constant: array.constant,
    hidden: false,
    scissor: list.scissor,
  };
  const { count, instanceCount, first, baseVertex, firstInstance } = draw;
  const faults = new Faults();
  faults.alive(list, array, mesh);
  if (faults.need(pipeline, 'invalid-argument')) checkDraw(faults, draw);
  const from = array.real as VertexArray;
  const action = () => {
    if (mesh) real.drawMesh(mesh.real, instanceCount, firstInstance);
    else if (indexed) real.drawIndexed(from, count, instanceCount, first, baseVertex, firstInstance);
    else real.draw(from, count, instanceCount, first, firstInstance);
  };
  const numbers = [count, instanceCount, first, baseVertex, firstInstance].join();
  const text = `${list.name}[${list.draws.length}] = ${indexed ? 'drawIndexed' : 'draw'}(${(mesh ?? array).name}, ${numbers})`;
  if (world.call(text, faults, action)) list.draws.push(draw);
}

function addDraws(world: World, list: ModelList): void {
  const array = world.some(world.arrays);
  if (!array) return;
  if (list.pipeline?.variant === array.variant ? world.oneIn(4) : !world.oneIn(20))
    setPipeline(world, list, array.variant);
  const indexed = !!array.mesh && (array.indices ? !world.oneIn(3) : world.oneIn(15));
  // Now and then, enough for several bundles and for a table that is updated in part.
  for (let left = world.oneIn(60) ? 900 : 1 + world.below(5); left; left--) addDraw(world, list, array, indexed);
}

function changeDraw(world: World, list: ModelList): void {
  const faults = new Faults();
  const index = world.number(world.below(list.draws.length + 0.3));
  const { real, name, draws } = list;
  const old: ModelDraw | undefined = draws[index];
  faults.alive(list);
  if (faults.whole(index)) faults.need(old, 'out-of-range');
  const change = (method: string, values: Partial<ModelDraw>, action: () => void) => {
    const draw = { ...old!, ...values };
    const staysUnchecked = method === 'setVisible' && (draw.hidden || !old?.hidden);
    if (old && !staysUnchecked) checkDraw(faults, draw);
    const shown = values.mesh?.name ?? Object.values(values).map(String).join();
    if (world.call(`${name}.${method}(${index}, ${shown})`, faults, action)) draws[index] = draw;
  };
  const kind = old ? world.below(5) : 0;
  if (!old || kind < 2) {
    const hidden = !old?.hidden !== world.oneIn(6);
    change('setVisible', { hidden }, () => real.setVisible(index, !hidden));
  } else if (kind === 2) {
    const values = pickInstances(world, old.array);
    faults.need(!old.args, 'wrong-usage');
    change('setInstances', values, () => real.setInstances(index, values.instanceCount, values.firstInstance));
  } else if (!old.mesh !== world.oneIn(10)) {
    const values = pickVertices(world, old.array, old.indexed);
    faults.need(!old.mesh, 'wrong-usage');
    change('setRange', values, () => real.setRange(index, values.count, values.first, values.baseVertex));
  } else {
    const mesh = world.some(world.meshes);
    if (!mesh) return;
    faults.need(old.mesh && !old.args, 'wrong-usage');
    faults.need(mesh.pool === old.array, 'invalid-argument');
    change('setMesh', { mesh, count: mesh.values.length }, () => real.setMesh(index, mesh.real));
  }
}

function clear(world: World, list: ModelList): void {
  const faults = new Faults();
  faults.alive(list);
  if (!world.call(`${list.name}.clear()`, faults, () => list.real.clear())) return;
  Object.assign(list, { draws: [], pipeline: undefined, scissor: undefined, tag: 0 });
  list.real.setResources(world.rig.materials[0]);
}

/** Changes the map of pipelines that some passes have. */
function swap(world: World, list: ModelList): void {
  const from = world.pick(list.draws)?.pipeline;
  if (!from) return;
  const to = world.oneIn(5) ? null : pickPipeline(world, world.oneIn(15) ? world.pick(world.variants) : from.variant);
  world.swaps.set(from, to);
  world.trace.push(`swap ${from.name} for ${to?.name}`);
}

function meddle(world: World): void {
  const x = world.below(SIDE);
  world.call('foreign calls', new Faults(), () => world.rig.meddle(x) && world.expected && world.expected[x * 4 + 2]++);
}

export const onList = (step: (world: World, list: ModelList) => void) => (world: World) => {
  const list = world.some(world.lists);
  if (!list) return createList(world);
  step(world, list);
  if (!list.destroyed && list.real.length !== list.draws.length)
    throw new Error(`${list.name} has ${list.real.length} draws.`);
};

export const LIST_STEPS: readonly Step[] = [
  [0.3, createList],
  [12, onList(addDraws)],
  [10, onList(changeDraw)],
  [3, onList(setResources)],
  [1, onList(setSortKey)],
  [1.5, onList(setScissor)],
  [2, onList(swap)],
  [1.5, onList(clear)],
  [20, onList(encode)],
  [3, meddle],
  [0.2, (world) => world.destroy(world.some(world.lists))],
  [0.3, (world) => world.destroy(world.some(world.pipelines))],
];
