// Indirect draws of pooled meshes. Their arguments are ordinary buffers, which other steps write, resize and destroy.
import { checkNotDrawn, fresh, put } from './buffer-steps.ts';
import { onList, pickInstances, setPipeline } from './list-steps.ts';
import { ARGUMENT_BYTES, checkDraw, Faults, type ModelBuffer, type ModelList, type ModelMesh } from './model.ts';
import type { Step, World } from './world.ts';

const DRAWS_PER_BUFFER = 8;
/** A draw with arguments has no numbers of its own. */
const NO_NUMBERS = { count: 0, instanceCount: 0, first: 0, baseVertex: 0, firstInstance: 0 };

function pickBuffer(world: World): ModelBuffer | undefined {
  const { device } = world.rig;
  if (!device.capabilities.indirect || world.oneIn(20)) return world.some(world.buffers);
  const options = { kind: 'indirect', usage: 'dynamic' } as const;
  const size = DRAWS_PER_BUFFER * ARGUMENT_BYTES;
  const make = () => device.createBuffer({ ...options, size });
  const twin = () => ({ ...fresh, ...options, bytes: Array<number>(size).fill(0), drawn: [] });
  return (
    world.some(world.buffers.filter(({ kind }) => kind === 'indirect')) ??
    world.create(world.buffers, `createBuffer(indirect, ${size} bytes)`, new Faults(), make, twin)
  );
}

/** Writes arguments that mostly fit the mesh. */
function writeArguments(world: World, mesh: ModelMesh, buffer: ModelBuffer, offset: number): void {
  if (buffer.kind !== 'indirect') return;
  const faults = new Faults();
  const first = world.below(mesh.values.length / 2);
  const count = world.oneIn(10)
    ? mesh.values.length + 1
    : Math.ceil((mesh.values.length - first) / (1 + world.below(2)));
  const { instanceCount, firstInstance } = pickInstances(world, mesh.pool);
  const words = Int32Array.of(count, instanceCount, first, +world.oneIn(15), world.oneIn(5) ? firstInstance : 0);
  faults.alive(buffer);
  if (faults.need(offset + ARGUMENT_BYTES <= buffer.bytes.length, 'out-of-range')) {
    checkNotDrawn(faults, buffer, offset, offset + ARGUMENT_BYTES);
  }
  const text = `${buffer.name}.write([${words.join()}] at ${offset})`;
  if (world.call(text, faults, () => buffer.real.write(words, offset)))
    put(buffer, new Uint8Array(words.buffer), offset);
}

function addDraw(world: World, list: ModelList): void {
  const mesh = world.some(world.meshes);
  const buffer = pickBuffer(world);
  if (!mesh || !buffer) return;
  const array = mesh.pool;
  if (list.pipeline?.variant !== array.variant || world.oneIn(4)) setPipeline(world, list, array.variant);
  const written = world.below(DRAWS_PER_BUFFER) * ARGUMENT_BYTES;
  writeArguments(world, mesh, buffer, written);
  const offset = world.number(written + (world.oneIn(10) ? world.pick([2, 4, 4000]) : 0));
  const { device, dropsIndexOffset } = world.rig;
  const args = { buffer, offset, dropsIndexOffset, takesFirstInstance: device.capabilities.indirectFirstInstance };
  const { pipeline, tag, scissor } = list;
  const state = { pipeline: pipeline!, tag, scissor, constant: array.constant, hidden: false };
  const draw = { ...NO_NUMBERS, ...state, array, mesh, args, indexed: false };
  const faults = new Faults();
  faults.alive(list, mesh, buffer);
  if (faults.need(device.capabilities.indirect, 'unsupported')) {
    faults.need(buffer.kind === 'indirect', 'wrong-usage');
    if (faults.need(pipeline, 'invalid-argument')) checkDraw(faults, draw);
  }
  const text = `${list.name}[${list.draws.length}] = drawIndexedIndirect(${mesh.name}, ${buffer.name}, ${offset})`;
  if (world.call(text, faults, () => list.real.drawIndexedIndirect(mesh.real, buffer.real, offset)))
    list.draws.push(draw);
}

/** A kept draw must follow its arguments, and be checked again. */
function changeArguments(world: World, list: ModelList): void {
  const draw = world.pick(list.draws.filter(({ args }) => args));
  if (draw) writeArguments(world, draw.mesh!, draw.args!.buffer, draw.args!.offset);
}

export const INDIRECT_STEPS: readonly Step[] = [
  [20, onList(addDraw)],
  [5, onList(changeArguments)],
];
