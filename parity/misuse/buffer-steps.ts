import { Faults, type ModelBuffer, type Twin } from './model.ts';
import type { Step, World } from './world.ts';

/** Both backends' limit, when the device asks for no more. */
const MAX_SIZE = 2 ** 28;
/** From here on, WebGPU may lend mapped memory. */
const MANY_BYTES = 65536;

export const fresh = { streamOffset: 0, adopted: false, lentMany: false };
const sizeFor = (world: World) =>
  world.oneIn(20) ? 33_000 + world.below(99) : world.oneIn(15) ? world.below(5) : 40 + world.below(120);
const wordsOf = (size: number) => Math.ceil(size / 4) * 4;

function resize(buffer: ModelBuffer, size: number): void {
  buffer.bytes = Array.from({ length: size }, (_, at) => buffer.bytes[at] ?? 0);
  buffer.streamOffset = Math.min(buffer.streamOffset, size - (size % 4));
}

export const put = (buffer: ModelBuffer, bytes: Uint8Array, offset: number) =>
  bytes.forEach((byte, at) => (buffer.bytes[offset + at] = byte));

export function checkNotDrawn(faults: Faults, { drawn }: ModelBuffer, start: number, end: number): void {
  faults.need(start === end || !drawn.some(([from, to]) => start < to && end > from), 'write-in-pass');
}

export function createBuffer(world: World): void {
  const faults = new Faults();
  const kind = world.oneIn(4) ? 'index' : 'vertex';
  // What the GPU writes as indices is refused where one backend would rewrite it, so the two differ by design.
  const usage = world.pick(['static', 'dynamic', 'static', 'stream', kind === 'index' ? 'dynamic' : 'gpu'] as const);
  const length = sizeFor(world);
  const bytes = world.bytes(usage === 'gpu' && !world.oneIn(9) ? wordsOf(length) : length, kind);
  const data = world.wrap(bytes, faults);
  const size = world.number(bytes.length + world.below(3) * 4);
  const restore = world.oneIn(4) ? () => bytes.slice() : undefined;
  if (faults.whole(size, bytes.length, MAX_SIZE) && usage === 'gpu') faults.multiple(size, 4);
  if (usage === 'gpu') faults.multiple(bytes.length, 4);
  faults.need(!restore || usage !== 'stream', 'wrong-usage');
  const text = `createBuffer(${kind}, ${usage}, ${bytes.length} of ${size} bytes${restore ? ', restore' : ''})`;
  const make = () => world.rig.device.createBuffer({ data, size, kind, usage, restore });
  const buffer = world.create(
    world.buffers,
    text,
    faults,
    make,
    (): Omit<ModelBuffer, keyof Twin<unknown>> => ({ ...fresh, kind, usage, bytes: [...bytes], drawn: [] }),
  );
  if (!buffer) return;
  if (usage === 'stream') buffer.streamOffset = wordsOf(bytes.length);
  resize(buffer, buffer.streamOffset > size ? Math.max(buffer.streamOffset, size * 2) : size);
}

function adoptBuffer(world: World): void {
  const { adoptBuffer } = world.rig;
  if (!adoptBuffer || world.rig.device.lost) return;
  const bytes = world.bytes(16 * (3 + world.below(6)));
  world.create(
    world.buffers,
    `adoptBuffer(${bytes.length})`,
    new Faults(),
    () => adoptBuffer(bytes),
    () => ({
      ...fresh,
      adopted: true,
      kind: 'vertex' as const,
      usage: 'gpu' as const,
      bytes: [...bytes],
      drawn: [],
    }),
  );
}

function write(world: World, buffer: ModelBuffer): void {
  const faults = new Faults();
  const step = (buffer.usage === 'gpu' || buffer.kind === 'index') && !world.oneIn(9) ? 4 : 1;
  const bytes = world.bytes(world.below(24 / step) * step, buffer.kind);
  const data = world.wrap(bytes, faults);
  const offset = world.number(world.below((Math.max(buffer.bytes.length - bytes.length, 0) + 6) / step) * step);
  faults.alive(buffer);
  faults.need(buffer.usage !== 'stream', 'wrong-usage');
  if (buffer.usage === 'gpu') {
    for (const value of [offset, bytes.length]) faults.multiple(value, 4);
  }
  if (faults.whole(offset) && faults.need(offset + bytes.length <= buffer.bytes.length, 'out-of-range')) {
    checkNotDrawn(faults, buffer, offset, offset + bytes.length);
  }
  const { real, name } = buffer;
  const action = () => real.write(data, offset);
  if (world.call(`${name}.write(${bytes.length} bytes at ${offset})`, faults, action)) put(buffer, bytes, offset);
}

const nextSize = (world: World, { bytes }: ModelBuffer) =>
  world.oneIn(4) ? sizeFor(world) : bytes.length + world.below(40);

function changeSize(world: World, buffer: ModelBuffer, wanted = nextSize(world, buffer)): void {
  const faults = new Faults();
  const size = world.number(buffer.usage === 'gpu' && !world.oneIn(9) ? wordsOf(wanted) : wanted);
  faults.alive(buffer);
  faults.need(!buffer.adopted, 'wrong-usage');
  if (faults.whole(size, 0, MAX_SIZE) && buffer.usage === 'gpu') faults.multiple(size, 4);
  if (world.call(`${buffer.name}.resize(${size})`, faults, () => buffer.real.resize(size))) resize(buffer, size);
}

/** Leaves writes waiting all over a buffer, cuts most of them off, and writes what is left. */
function writeAndShrink(world: World, buffer: ModelBuffer): void {
  for (let writes = 0; writes < 4; writes++) write(world, buffer);
  changeSize(world, buffer, 24 + world.below(40));
  write(world, buffer);
}

function append(world: World, buffer: ModelBuffer): void {
  const faults = new Faults();
  const { real, name, streamOffset } = buffer;
  const reserves = world.oneIn(2);
  const bytes = world.bytes(reserves && world.oneIn(8) ? MANY_BYTES + world.below(9) : world.below(90), buffer.kind);
  const size = reserves ? world.number(bytes.length) : bytes.length;
  const data = reserves ? bytes : world.wrap(bytes, faults);
  const end = streamOffset + wordsOf(size);
  faults.alive(buffer);
  faults.need(buffer.usage === 'stream', 'wrong-usage');
  if (faults.whole(size, 0, MAX_SIZE - streamOffset)) checkNotDrawn(faults, buffer, streamOffset, end);
  const action = () => (reserves ? real.reserve(size).set(data) : real.append(data));
  if (!world.call(`${name}.${reserves ? 'reserve' : 'append'}(${size} bytes)`, faults, action)) return;
  if (end > buffer.bytes.length) resize(buffer, Math.max(end, buffer.bytes.length * 2));
  buffer.lentMany ||= size >= MANY_BYTES && buffer.kind === 'vertex';
  buffer.bytes.fill(0, streamOffset + size, end);
  put(buffer, bytes, streamOffset);
  buffer.streamOffset = end;
}

function rewind(world: World, buffer: ModelBuffer): void {
  const faults = new Faults();
  faults.alive(buffer);
  faults.need(buffer.usage === 'stream', 'wrong-usage');
  if (!world.call(`${buffer.name}.rewind()`, faults, () => buffer.real.rewind())) return;
  buffer.streamOffset = 0;
  if (buffer.lentMany) buffer.bytes.fill(Number.NaN);
}

/** Mostly gives a step the streams, or the other buffers, as it prefers. */
const onBuffer = (step: (world: World, buffer: ModelBuffer) => void, streams?: boolean) => (world: World) => {
  const any = streams === undefined || world.oneIn(12);
  const buffer = world.some(world.buffers.filter(({ usage }) => any || (usage === 'stream') === streams));
  if (!buffer) return;
  step(world, buffer);
  const { size, streamOffset } = buffer.real;
  if (size !== buffer.bytes.length || streamOffset !== buffer.streamOffset) {
    throw new Error(
      `${buffer.name} has size ${size} and offset ${streamOffset}, not ${buffer.bytes.length} and ${buffer.streamOffset}.`,
    );
  }
};

export const BUFFER_STEPS: readonly Step[] = [
  [2, createBuffer],
  [0.4, adoptBuffer],
  [12, onBuffer(write, false)],
  [3, onBuffer(changeSize)],
  [0.5, onBuffer(writeAndShrink, false)],
  [4, onBuffer(append, true)],
  [2, onBuffer(rewind, true)],
  [0.4, (world) => world.destroy(world.some(world.buffers))],
  [1, (world) => world.call('flush()', new Faults(), () => world.rig.device.flush())],
];
