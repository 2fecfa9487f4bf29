// Reads any element of a binding from a buffer, for code that is not fed by the API's vertex fetch.
import { times } from '../checks.ts';
import { formatInfo, shaderType, type ShaderType } from '../layout/formats.ts';
import type { Binding } from '../layout/types.ts';
import { decodeComponents } from './decode-code.ts';
import { construct, LANES } from './syntax.ts';

export interface Struct {
  readonly name: string;
  readonly members: readonly { readonly name: string; readonly type: ShaderType }[];
}

/** A struct, and the statements and constructor arguments that load element `index` of it. */
export interface Load extends Struct {
  readonly statements: string;
  readonly values: string;
}

/**
 * The backend supplies `vk_loadN(byte)`, which reads 16 bytes of input N. The expression `length` counts the
 * elements. An index past them reads the last, or zeros if there is none.
 */
export function loadCode(struct: string, { stride, attributes }: Binding, input: number, length: string): Load {
  const loadOffsets = new Set<number>();
  function wordAt(byte: number): string {
    // Words that are 4 bytes apart come from one load, wherever the attributes start.
    const lane = Math.floor(byte / 4) % 4;
    const loadOffset = byte - lane * 4;
    loadOffsets.add(loadOffset);
    return `words${loadOffset}.${LANES[lane]}`;
  }

  const members = attributes.flatMap(({ name, format, offset }) => {
    const info = formatInfo(format);
    const member = (memberName: string, low: boolean) => {
      const columns = times(info.columns, (column) => {
        const word = (index: number) => wordAt(offset + column * info.columnBytes + index * 4);
        return construct({ ...info, columns: 1 }, decodeComponents(info, word, low));
      });
      return { name: memberName, type: shaderType(info), value: construct(info, columns) };
    };
    return info.split ? [member(name, false), member(`${name}Low`, true)] : [member(name, false)];
  });
  const loads = [...loadOffsets].map((at) => `  let words${at}: vec4u = vk_load${input}(start + ${at}u) * present;\n`);
  return {
    name: struct,
    members,
    statements: `  let present: u32 = vk_min(${length}, 1u);
  let start: u32 = vk_min(index, ${length} - present) * ${stride}u;\n${loads.join('')}`,
    values: members.map(({ value }) => value).join(',\n    '),
  };
}
