import { checkFlag, checkInteger, checkObject, checkOneOf, entriesOf, show } from '../checks.ts';
import { fail } from '../errors.ts';
import { checkShaderName } from '../layout/names.ts';
import type { Capabilities, Plan } from '../plan/types.ts';
import { checkConstants } from '../shader/constants.ts';
import { flatVertexOf } from '../shader/flat.ts';
import { checkReads, MAX_READS, PLAN_STRUCTS } from '../shader/reads.ts';
import { withoutComments } from '../shader/syntax.ts';
import { checkBlock, type UniformBlock } from '../shader/uniform-block.ts';
import { declareTexture } from './bind-texture.ts';
import type { RendererDriver } from './driver.ts';
import { glslOutputs, wgslOutputs } from './outputs.ts';
import type { Declared, ShaderSources } from './states.ts';
import { checkTextureFormat } from './texture-formats.ts';
import type { PipelineOptions, Shaders } from './types.ts';

/** It leaves room for what pulling needs. */
const MAX_BLOCKS = 8;
/** The 16 textures that every stage can have, less one for the table of a multi-draw. */
const MAX_SAMPLED = 15;

/** What a pipeline keeps when it is given other shaders. */
export type ShaderOptions = Pick<PipelineOptions, 'constants' | 'targetFormat'>;

/** Resources are declared at the top level of a shader, where these would hide what the generated code uses. */
const TAKEN =
  /^(Vertex(Input)?|fetchVertex|[fiu]32|vec[234][fiu]|mat[234]x[234]f|array(Length)?|sampler(_comparison)?|texture(_(depth_)?(2d(_array)?|cube|3d)|Load|Sample)?|texelFetch|storage|read|min|max|bitcast|\w+BitsTo\w+)$/;

export function checkPlainInputs(plan: Plan, { plainInputs = false }: PipelineOptions): boolean {
  const hidden = plan.inputs.find(({ locations }) => !locations.length);
  if (checkFlag('plainInputs', plainInputs) && hidden) {
    fail('no-route', 'plainInputs', `"${hidden.name}" needs fetchVertex. Compile with routes native and repack.`);
  }
  return plainInputs;
}

function checkUniform(name: string, given: unknown, dynamic: boolean): Declared {
  if (TAKEN.test(checkShaderName('resources', name))) {
    fail('invalid-name', 'resources', `"${name}" is reserved in shaders; rename it.`);
  }
  if (typeof given === 'string') {
    const problem = `got ${show(given)}; give a texture's type in WGSL, such as texture_cube<f32>.`;
    return declareTexture(name, given) ?? fail('invalid-argument', `resources.${name}`, problem);
  }
  return { kind: 'block', name, block: checkBlock(`resources.${name}`, given as UniformBlock), dynamic };
}

const namesOf = (declared: readonly Declared[], kind: Declared['kind']): string[] =>
  declared.flatMap((one) => (one.kind === kind ? one.name : []));

/** The reads come last, so that backends can number the blocks and textures without them. */
export function checkDeclared({ resources = {}, dynamic }: PipelineOptions): Declared[] {
  const entries = entriesOf(checkObject('resources', resources));
  const uniforms = entries.flatMap(([name, given]) =>
    Array.isArray(given) ? [] : checkUniform(name, given, name === dynamic),
  );
  const blocks = namesOf(uniforms, 'block');
  const textures = namesOf(uniforms, 'texture');
  const samplers = textures.map((name) => `${name}Sampler`);
  samplers.forEach((sampler, index) => {
    if (!entries.some(([name]) => name === sampler)) return;
    fail('duplicate-name', 'resources', `"${sampler}" is the sampler of "${textures[index]}"; rename one.`);
  });
  checkInteger('uniform blocks', blocks.length, 0, MAX_BLOCKS);
  checkInteger('textures', textures.length, 0, MAX_SAMPLED);
  if (dynamic !== undefined) checkOneOf('dynamic', dynamic, blocks, 'unknown-name');
  const arrays = entries.filter(([, given]) => Array.isArray(given));
  const reads = checkReads('resources', arrays, [...PLAN_STRUCTS, ...blocks, ...textures, ...samplers]);
  return [...uniforms, ...reads.map(([name, binding]): Declared => ({ kind: 'read', name, binding }))];
}

/** A buffer that is read takes a storage buffer or a texture, as a pulled binding does. */
export function checkReadLimits(capabilities: Capabilities, { pulled }: Plan, declared: readonly Declared[]): void {
  const reads = namesOf(declared, 'read').length;
  if (!reads) return;
  const buffers = reads + pulled.length;
  checkInteger('buffers read and bindings pulled', buffers, 0, Math.min(capabilities.maxPulledBindings, MAX_READS));
  checkInteger('textures and buffers read', reads + namesOf(declared, 'texture').length, 0, MAX_SAMPLED);
}

/** Picks the sources in the device's language, or else those that it can translate. */
export function checkSources(
  { name, traits, translates }: RendererDriver,
  shaders: Shaders,
  { constants: overrides, targetFormat }: ShaderOptions,
): ShaderSources {
  const { wgsl, glsl } = shaders;
  if (glsl) checkObject('glsl', glsl, ['vertex', 'fragment']);
  const constants = checkConstants(overrides, !!glsl);
  const language = translates && !glsl ? 'wgsl' : traits.language;
  const { vertex, fragment } = language === 'wgsl' ? { vertex: wgsl, fragment: wgsl } : (glsl ?? {});
  if (typeof vertex === 'string' && typeof fragment === 'string') {
    const code = withoutComments(fragment);
    const found = language === 'wgsl' ? wgslOutputs(code) : glslOutputs(code);
    const scalar = targetFormat ? checkTextureFormat('targetFormat', targetFormat).scalar : 'f32';
    const outputs = found && !targetFormat ? found : [{ scalar, components: 4 }, ...(found?.slice(1) ?? [])];
    const writesDepth = language === 'wgsl' && /\(\s*frag_depth\b/.test(code);
    const flatVertex = flatVertexOf(code, wgsl);
    return { language, vertex, fragment, flatVertex, outputs, hidesOutputs: !found, writesDepth, constants };
  }
  const wayOut = language === 'glsl' && !glsl && wgsl ? ' To give only WGSL, use the backend webgl2Wgsl.' : '';
  return fail('invalid-argument', language, `${name} needs its source as text.${wayOut}`);
}
