// Buffers that a user's shader or kernel reads by index.
import { fail } from '../errors.ts';
import { bindingOf } from '../layout/define.ts';
import { checkIdentifier, checkShaderName } from '../layout/names.ts';
import type { Binding, BindingName, Layout, LayoutDescription } from '../layout/types.ts';
import { DECODE_FUNCTIONS } from './decode-code.ts';
import { type Load, loadCode } from './load-code.ts';
import { splitFunctions } from './split-code.ts';
import { functionsCalledBy } from './syntax.ts';

/** The elements of one binding of a layout. */
export type Elements<D extends LayoutDescription = LayoutDescription> = readonly [
  layout: Layout<D>,
  binding: BindingName<D>,
];

/** A read's name, and what its elements are. */
export type Read = readonly [name: string, binding: Binding];

/** The generated code reads `vk_offsets` as four vectors: each read's byte offset, then each one's length. */
export const MAX_READS = 8;
export const LENGTH_WORDS = MAX_READS;
export const OFFSETS_WORDS = MAX_READS * 2;

/** How both shading languages read one of those words. */
export const offsetsWord = (word: number): string => `vk_offsets[${Math.floor(word / 4)}][${word % 4}]`;

const structName = (read: string): string => read[0].toUpperCase() + read.slice(1);

export function checkElements(place: string, given: unknown): Binding {
  if (!Array.isArray(given) || given.length !== 2) fail('invalid-argument', place, 'give [layout, binding name].');
  const binding = bindingOf(given[0] as Layout, given[1] as string);
  for (const { name } of binding.attributes) checkShaderName(place, name);
  return binding;
}

/** `taken` has the other names that the shader is given. */
export function checkReads(
  place: string,
  entries: readonly (readonly [name: string, given: unknown])[],
  taken: readonly string[],
): Read[] {
  const declared = new Set(taken);
  return entries.map(([name, given]) => {
    const struct = checkShaderName(place, structName(checkIdentifier(place, name)));
    for (const global of [struct, checkShaderName(place, `load${struct}`)]) {
      if (declared.has(global)) fail('duplicate-name', `${place}.${name}`, `there is a ${global} already; rename it.`);
      declared.add(global);
    }
    return [name, checkElements(`${place}.${name}`, given)];
  });
}

export const loadsOf = (reads: readonly Read[]): Load[] =>
  reads.map(([name, binding], input) => loadCode(structName(name), binding, input, offsetsWord(LENGTH_WORDS + input)));

/** The code whose helper functions the loads need. */
export const bodiesOf = (loads: readonly Load[]): string =>
  loads.map(({ statements, values }) => statements + values).join('\n');

/** The structs that a plan's shader declares. */
export const PLAN_STRUCTS = ['Vertex', 'VertexInput'];

/** The generated parts of the reads of a vertex or fragment shader. */
export interface ReadsCode {
  readonly loads: readonly Load[];
  readonly functions: string;
  /** `subtractSplit` and its forms, where an element has a split double. A plan may declare them too. */
  readonly splitFunctions: string;
}

export function readsCode(reads: readonly Read[]): ReadsCode {
  const loads = loadsOf(reads);
  return {
    loads,
    functions: functionsCalledBy(bodiesOf(loads), DECODE_FUNCTIONS),
    splitFunctions: splitFunctions(loads.flatMap(({ members }) => members)),
  };
}

/** Gives generated names another prefix, so that the code can stand beside any plan's. No user's name has either. */
export const besidePlan = (code: string): string => code.replace(/\bvk_/g, 'vk_read_');

/** The helper functions for a stage that also has `planShader`. */
export const functionsBeside = (code: ReadsCode, planShader: string): string =>
  planShader.includes('vk_barrier') ? code.functions : code.functions + code.splitFunctions;
