// Uniform buffers. WGSL can lay them out in ways that std140 cannot, so a shader's own are read word by word.
import { roundUp } from '@vertexkit/core/backend';
import type { Output } from './output.ts';
import { invalid } from './refusal.ts';
import { isNumeric, isScalarOrVector, partCount, partType, type Struct, type Type, U32 } from './types.ts';
import type { Bound, Value } from './values.ts';

interface MemoryLayout {
  readonly align: number;
  readonly size: number;
  /** Of each member of a struct. Other composites have a stride. */
  readonly offsets?: readonly number[];
  readonly stride: number;
}

function layOut(type: Type): MemoryLayout {
  if (isNumeric(type) && type.scalar === 'bool') invalid('a uniform cannot hold bool. Use u32.');
  if (isScalarOrVector(type)) return { align: type.rows === 3 ? 16 : type.rows * 4, size: type.rows * 4, stride: 4 };
  if (type.kind !== 'struct') {
    const { align, size } = layOut(partType(type, 0));
    const stride = roundUp(size, align);
    return { align, size: stride * partCount(type), stride };
  }
  let end = 0;
  let align = 1;
  const offsets = type.members.map((member) => {
    const placing = { ...layOut(member.type), ...member.attributes?.numbers };
    const offset = roundUp(end, placing.align);
    end = offset + placing.size;
    align = Math.max(align, placing.align);
    return offset;
  });
  return { align, size: roundUp(end, align), offsets, stride: 0 };
}

/** A uniform buffer that the shader declares itself. */
export function declareUniform(out: Output, bound: Bound, whole: Type): Pick<Value, 'code' | 'part'> {
  const layouts = new Map<string, MemoryLayout>();
  const layoutOf = (type: Type) => layouts.get(type.name) ?? layouts.set(type.name, layOut(type)).get(type.name)!;
  const size = roundUp(layoutOf(whole).size, 16);
  const block = out.name(bound.name);
  const words = out.name('words');
  const declaration = `\n#line 1 0\nlayout(std140) uniform ${block} { uvec4 ${words}[${size / 16}]; };`;
  out.define(words, declaration, { uniform: { of: bound, block: { name: block, size } } });
  const texel = `${words}[a >> 4]`;

  function offsetOf(type: Type, start: string, index: number | string): string {
    const { offsets, stride } = layoutOf(type);
    return `${start} + ${typeof index === 'string' ? `${index} * ${stride}` : (offsets?.[index] ?? index * stride)}u`;
  }

  function loader(type: Type): string {
    if (isScalarOrVector(type)) {
      const pair = `((a & 8u) == 0u ? ${texel}.xy : ${texel}.zw)`;
      const bits = [`${texel}[(a >> 2) & 3u]`, pair, `${texel}.xyz`, texel][type.rows - 1];
      return `return ${type.scalar === 'f32' ? 'uintBitsToFloat' : out.type(type)}(${bits});`;
    }
    if (type.kind === 'array') {
      const inner = type.element.kind === 'array' ? '.items' : '';
      const element = load(type.element, offsetOf(type, 'a', 'i'));
      return `${out.type(type)} r; for (uint i = 0u; i < ${type.count}u; i++) r[i]${inner} = ${element}; return r;`;
    }
    const parts = Array.from({ length: partCount(type) }, (_, at) => load(partType(type, at), offsetOf(type, 'a', at)));
    return `return ${out.construct(type, parts)};`;
  }

  function load(type: Type, offset: string): string {
    const name = out.once(`${block} ${type.name}`, 'load', (name) => {
      return `${out.type(type)} ${name}(${out.type(U32)} a) { ${loader(type)} }`;
    });
    return `${name}(${offset})`;
  }

  const placeAt = (type: Type, offset: string): Pick<Value, 'code' | 'part'> => ({
    code: load(type, offset),
    part: (index) => placeAt(partType(type, typeof index === 'number' ? index : 0), offsetOf(type, offset, index)),
  });
  return placeAt(whole, '0u');
}

/** A block that generated code declares. In GLSL it is no value, so the whole of it is a struct made of its members. */
export function externalUniform(out: Output, name: string, type: Struct): Pick<Value, 'code' | 'part'> {
  const members = type.members.map((member) => `${name}.${member.name}`);
  return { code: out.construct(type, members), part: (index) => ({ code: members[index as number] }) };
}
