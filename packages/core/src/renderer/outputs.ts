// Neither API tells what a fragment shader writes, and each fails in its own way on a target that does not suit it.
// So core reads the outputs from the text. Where macros or aliases hide them, the APIs' own errors remain.
import { type ErrorCode, fail } from '../errors.ts';
import type { FrameCapabilities } from './capabilities.ts';
import { colorStateAt } from './raster-state.ts';
import type { Output, Outputs, ProgramState, TargetLayout } from './states.ts';
import { obstacleTo } from './texture-formats.ts';
import type { TextureFormatInfo } from './texture-table.ts';

const MOST_OUTPUTS = 16;

const scalarOf = (letter: string): Output['scalar'] => (letter === 'u' ? 'u32' : letter === 'i' ? 'i32' : 'f32');

/** `code` has no comments. It gives nothing if it cannot tell. */
export function wgslOutputs(code: string): Outputs | undefined {
  const header = /@fragment\b([^{]*)/.exec(code)?.[1];
  // The end of a nested comment is left over.
  if (header === undefined || code.includes('*/')) return undefined;
  const result = header.split('->')[1]?.trim() ?? '';
  const members = /^[^@]/.test(result)
    ? code
        .split(/\bstruct\s/)
        .find((text) => text.split('{')[0].trim() === result)
        ?.split(/[{}]/)[1]
    : result;
  if (members === undefined) return undefined;
  const outputs: Output[] = [];
  for (const member of members.split('@location').slice(1)) {
    const [, location, components = 1, letter] =
      /^\s*\(\s*(\d+)[iu]?\s*\)(?:[^:]*:)?\s*(?:vec([234])\s*<?\s*)?([fiu])(?:32)?\b/.exec(member) ?? [];
    if (!(Number(location) < MOST_OUTPUTS)) return undefined;
    outputs[Number(location)] = { scalar: scalarOf(letter), components: Number(components) };
  }
  return outputs;
}

/** Whether the preprocessor has a say in any `out`: one is in a macro, or between an `#if` and its `#endif`. */
function hasPreprocessedOutput(code: string): boolean {
  let depth = 0;
  return code
    .replace(/\\\r?\n/g, '')
    .split('\n')
    .some((line) => {
      const directive = /^\s*#\s*(if|endif|define)/.exec(line)?.[1];
      if (directive === 'if') depth++;
      else if (directive === 'endif') depth--;
      return directive === 'define' ? /\b(out|layout|location)\b/.test(line) : depth > 0 && /\bout\b/.test(line);
    });
}

/** GLSL lets an output have fewer components than its attachment, so each counts as having all. */
export function glslOutputs(code: string): Outputs | undefined {
  if (hasPreprocessedOutput(code) || /\bout\b[^;()[]*\[/.test(code)) return undefined;
  const outputs: Output[] = [];
  // An `out` that meets a bracket before a semicolon is a function's parameter.
  for (const [, location = 0, declared] of code.matchAll(/(?:=\s*(\w+)\s*\)\s*)?\bout\s([^;()]*);/g)) {
    const type = /^\s*(?:\w+p\s+)?([iu]?vec[234]|float|u?int)\s+\w+\s*$/.exec(declared)?.[1];
    if (!type || !(Number(location) < MOST_OUTPUTS)) return undefined;
    outputs[Number(location)] = { scalar: scalarOf(type[0]), components: 4 };
  }
  return outputs;
}

type Misfit = [code: ErrorCode, problem: string];

function colorMisfit(
  capabilities: FrameCapabilities,
  { state, sources: { outputs, hidesOutputs } }: ProgramState,
  info: TextureFormatInfo,
  location: number,
): Misfit | undefined {
  const { blend, writeMask } = colorStateAt(state, location);
  const output = outputs[location];
  const obstacle = blend && obstacleTo(capabilities, info, 'blend');
  if (!output && writeMask && !hidesOutputs)
    return ['type-mismatch', `it has no output ${location}. Add one, or give colorWrite: false.`];
  if (output) {
    const blendsByAlpha = blend && `${blend.color.srcFactor} ${blend.color.dstFactor}`.includes('src-alpha');
    const components = blendsByAlpha ? 4 : info.channels;
    if (output.scalar !== info.scalar || output.components < components) {
      return ['type-mismatch', `for ${info.format}, output ${location} needs ${components} of ${info.scalar}.`];
    }
  }
  return obstacle ? ['unsupported', obstacle] : undefined;
}

/** Why a program cannot draw into such a target, if it cannot. */
export function misfitOf(
  capabilities: FrameCapabilities,
  program: ProgramState,
  layout: TargetLayout,
): Misfit | undefined {
  const { stencil, alphaToCoverage } = program.state;
  const { colors, depth, samples } = layout;
  if (stencil && !depth?.stencil && (stencil.front.compare !== 'always' || stencil.back.compare !== 'always')) {
    return ['type-mismatch', 'it tests the stencil. Give the target the depth format depth24plus-stencil8.'];
  }
  if (program.sources.writesDepth && !depth) return ['type-mismatch', 'it writes frag_depth, and there is no depth.'];
  if (alphaToCoverage && samples > 1 && colors[0]?.channels !== 4) {
    return ['type-mismatch', 'alphaToCoverage needs a first attachment with alpha.'];
  }
  return colors.map((info, location) => colorMisfit(capabilities, program, info, location)).find(Boolean);
}

/** `pipeline` and `target` are labels. */
export function checkSuits(
  capabilities: FrameCapabilities,
  program: ProgramState,
  layout: TargetLayout,
  pipeline: string,
  target: string,
): void {
  const misfit = misfitOf(capabilities, program, layout);
  if (misfit) fail(misfit[0], pipeline, `cannot draw into "${target}": ${misfit[1]}`);
}
