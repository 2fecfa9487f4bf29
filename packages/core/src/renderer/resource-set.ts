import type { BufferRange } from '../buffers/buffer-range.ts';
import { BufferImpl } from '../buffers/buffer.ts';
import { checkReadSource, measureRead, PartsRead } from '../buffers/read-parts.ts';
import type { BufferSource } from '../buffers/types.ts';
import { UNIFORM_ALIGNMENT, UniformBufferImpl } from '../buffers/uniform-buffer.ts';
import { checkMultiple, checkObject, checkOneOf, entriesOf } from '../checks.ts';
import { fail } from '../errors.ts';
import { alive, checkResource, ResourceImpl } from '../resource/resource.ts';
import { checkLevelsAgree, TextureEntry } from './bind-texture.ts';
import type { RendererCore } from './driver.ts';
import type { Program } from './program.ts';
import type { BindingsState, Bound, Declared } from './states.ts';
import { TargetImpl } from './target.ts';
import { TextureImpl } from './texture.ts';
import type { ResourceEntries } from './types.ts';

type Entry = UniformBufferImpl | TextureEntry | BufferRange;

const KIND_NAMES = { block: 'a uniform block', texture: 'a texture', read: 'a buffer of elements' };

/** A pipeline. Errors take its label, since its program may be shared with others. */
interface Reader {
  readonly label: string;
  readonly program: Program;
}

const resourceOf = (entry: Entry): ResourceImpl => (entry instanceof TextureEntry ? entry.resource : entry.buffer);

const isTexture = (given: unknown) => given instanceof TextureImpl || given instanceof TargetImpl;

function checkEntry(device: RendererCore, place: string, given: unknown, sampling: unknown): Entry {
  if (given instanceof UniformBufferImpl) {
    checkResource(device, place, given.buffer, BufferImpl);
    return given;
  }
  const isSource = given instanceof BufferImpl || (!ArrayBuffer.isView(given) && 'buffer' in Object(given));
  if (isSource) return checkReadSource(device, place, given as BufferSource);
  return new TextureEntry(device, place, given, sampling);
}

/** Checks that an entry fits what a pipeline declares. */
function bind(declared: Declared, entry: Entry, pipeline: string): Bound {
  const place = `entries.${declared.name}`;
  alive(resourceOf(entry));
  if (entry instanceof TextureEntry) {
    if (declared.kind === 'texture') return entry.bind(place, declared, pipeline);
  } else if (entry instanceof UniformBufferImpl) {
    if (declared.kind === 'block') {
      const { block, dynamic } = declared;
      if (entry.block.key !== block.key) fail('type-mismatch', place, `"${pipeline}" declares another block.`);
      if (entry.buffer.size < block.size) fail('out-of-range', place, 'is smaller than its block.');
      return { kind: 'block', buffer: entry.buffer, size: block.size, dynamic };
    }
  } else if (declared.kind === 'read') return { kind: 'read', part: measureRead(place, declared.binding, entry) };
  return fail('type-mismatch', place, `"${pipeline}" declares ${KIND_NAMES[declared.kind]}.`);
}

/** Checks a draw's offset against the dynamic block, unless that is still to come from the pass. */
export function checkUniformOffset(
  { dynamicIndex }: Program,
  entries: readonly (Bound | undefined)[],
  offset: number,
): void {
  checkMultiple('uniformOffset', offset, UNIFORM_ALIGNMENT);
  let room = 0;
  if (dynamicIndex !== undefined) {
    const block = entries[dynamicIndex];
    if (block?.kind !== 'block') return;
    room = block.buffer.size - block.size;
  }
  if (offset <= room) return;
  const last = room - (room % UNIFORM_ALIGNMENT);
  const limit = last ? `the last is ${last}` : 'give a `dynamic` block with more copies';
  fail('out-of-range', 'uniformOffset', `got ${offset}; ${limit}.`);
}

/** Completes what a draw's set has for a program with what the pass's set has. */
export function combine(
  label: string,
  reader: Reader,
  first: readonly (Bound | undefined)[],
  pass?: ResourceSetImpl,
): BindingsState {
  const entries = reader.program.declared.map(
    (declared, index) =>
      first[index] ??
      pass?.bound(declared, reader.label) ??
      fail(
        'missing-binding',
        `entries.${declared.name}`,
        `"${reader.label}" reads it; add it to the draw's or the pass's resource set.`,
      ),
  );
  const parts = entries.flatMap((entry) => (entry.kind === 'read' ? entry.part : []));
  checkLevelsAgree(reader.label, entries);
  const unfilterable = entries.reduce(
    (bits, entry, index) => (entry.kind === 'texture' && entry.isUnfilterable ? bits | (1 << index) : bits),
    0,
  );
  return { label, entries, unfilterable, reads: parts.length ? new PartsRead(parts) : undefined, native: undefined };
}

/** What one set has for the programs of one signature. */
interface Match {
  readonly entries: readonly (Bound | undefined)[];
  /** There are bindings here if no entry is missing. */
  readonly alone: BindingsState | undefined;
  /** Otherwise they are made for each `token` of a pass's set. */
  readonly withPass: WeakMap<object, BindingsState>;
}

export class ResourceSetImpl extends ResourceImpl {
  readonly #entries: ReadonlyMap<string, Entry>;
  /** Replaced at each change, so that what was made for an earlier state of the set is not found again. */
  token: object = {};
  readonly #matches = new Map<string, Match>();

  static create(device: RendererCore, given: ResourceEntries, label = 'resource set'): ResourceSetImpl {
    const named = new Map<string, unknown>(entriesOf(checkObject('entries', given)));
    const isSampler = (name: string) =>
      name.endsWith('Sampler') && isTexture(named.get(name.slice(0, -'Sampler'.length)));
    const entries = new Map<string, Entry>();
    for (const [name, entry] of named) {
      if (!isSampler(name))
        entries.set(name, checkEntry(device, `entries.${name}`, entry, named.get(`${name}Sampler`)));
    }
    return new ResourceSetImpl(device, entries, label);
  }

  constructor(device: RendererCore, entries: ReadonlyMap<string, Entry>, label: string) {
    super(device, label);
    this.#entries = entries;
    this.use([...entries.values()].map(resourceOf));
  }

  override onChange(): void {
    this.dropNative();
  }

  override dropNative(): void {
    this.#matches.clear();
    this.token = {};
  }

  /** Refuses a name that the program does not declare, and an entry of another type. */
  checkNames(reader: Reader): void {
    const names = reader.program.declared.map(({ name }) => name);
    for (const name of this.#entries.keys()) checkOneOf('entries', name, names, 'unknown-name');
    this.matchFor(reader);
  }

  bound(declared: Declared, pipeline: string): Bound | undefined {
    const entry = this.#entries.get(declared.name);
    return entry && bind(declared, entry, pipeline);
  }

  matchFor(reader: Reader): Match {
    return this.#matches.get(reader.program.signature) ?? this.#match(reader);
  }

  /** It refuses unless the two sets have all that the program reads. */
  bindingsFor(reader: Reader, pass: ResourceSetImpl | undefined): BindingsState {
    const { entries, alone, withPass } = this.matchFor(reader);
    const known = alone ?? (pass && withPass.get(pass.token));
    if (known) return known;
    const bindings = combine(this.label, reader, entries, pass);
    withPass.set(pass!.token, bindings);
    return bindings;
  }

  #match(reader: Reader): Match {
    const entries = reader.program.declared.map((declared) => this.bound(declared, reader.label));
    const alone = entries.includes(undefined) ? undefined : combine(this.label, reader, entries);
    const match = { entries, alone, withPass: new WeakMap() };
    this.#matches.set(reader.program.signature, match);
    return match;
  }
}
