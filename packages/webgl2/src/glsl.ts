import type { UniformBlock } from '@vertexkit/core';
import type { Draft } from '@vertexkit/core/backend';

/** Data textures are 2^11 texels wide, which every WebGL2 device allows. */
export const TEXTURE_WIDTH = 2048;

const SCALARS: Record<string, string> = { f: 'float', u: 'uint', i: 'int' };

/** Rewrites the subset of WGSL that core generates. */
export const toGlsl = (code: string): string =>
  code
    .replaceAll('bitcast<f32>', 'uintBitsToFloat')
    .replaceAll('bitcast<u32>', 'floatBitsToUint')
    .replace(/fn (\w+\(.*\)) -> (\w+)/g, '$2 $1')
    .replace(/(?:let |var )?(\w+): (\w+)/g, '$2 $1')
    .replace(/\b([fui])32\b/g, (_, base: string) => SCALARS[base])
    .replace(/\b(vec.|mat.x.)f\b/g, '$1')
    .replace(/\b(vec.)([ui])\b/g, '$2$1')
    .replaceAll('vk.', 'vk_');

/** Reads 16 bytes at any offset of a data texture; aligned ones take one fetch. */
export const LOAD_FUNCTION = `uvec4 vk_load(highp usampler2D t, uint at) {
  uint i = at >> 4;
  uvec4 a = texelFetch(t, ivec2(i & 2047u, i >> 11), 0);
  if ((at & 15u) == 0u) return a;
  i++;
  uvec4 b = texelFetch(t, ivec2(i & 2047u, i >> 11), 0);
  if ((at & 8u) != 0u) { a = uvec4(a.zw, b.xy); b.xy = b.zw; }
  if ((at & 4u) != 0u) { a = uvec4(a.yzw, b.x); b.x = b.y; }
  uint s = (at & 3u) * 8u;
  return s == 0u ? a : (a >> s) | (uvec4(a.yzw, b.x) << (32u - s));
}
`;

export function generateGlsl({ locations, members, pulled, functions, body }: Draft, multiDraw: boolean): string {
  const usesInstance = body.includes('vk.instance');
  const usesVertex = body.includes('vk.vertex');
  const when = (condition: unknown, code: string) => (condition ? code : '');
  const first = multiDraw
    ? 'int vk_draw = vk_bases.y + gl_DrawID;\n  uint vk_first = uint(texelFetch(vk_draws, ivec2(vk_draw & 2047, vk_draw >> 11), 0).x);'
    : 'uint vk_first = uint(vk_bases.y);';
  return [
    when(multiDraw, '#extension GL_ANGLE_multi_draw : require\nuniform highp isampler2D vk_draws;\n'),
    ...locations.map(({ location, type }) => `layout(location = ${location}) in ${toGlsl(type)} vk_in${location};\n`),
    when(usesInstance || usesVertex, 'uniform ivec2 vk_bases;\n'),
    `struct Vertex {\n${members.map(({ name, type }) => `  ${toGlsl(type)} ${name};\n`).join('')}};\n`,
    when(pulled.length, `uniform uint vk_offsets[${pulled.length}];\n${LOAD_FUNCTION}`),
    ...pulled.map(
      (_, index) => `uniform highp usampler2D vk_data${index};
uvec4 vk_load${index}(uint at) { return vk_load(vk_data${index}, vk_offsets[${index}] + at); }\n`,
    ),
    toGlsl(functions),
    'Vertex fetchVertex() {\n',
    when(usesVertex, '  uint vk_vertex = uint(gl_VertexID + vk_bases.x);\n'),
    when(usesInstance, `  ${first}\n  uint vk_instance = vk_first + uint(gl_InstanceID);\n`),
    toGlsl(body),
    '}\n',
  ].join('');
}

/** The declaration of a uniform block that the shader reads as `name`. */
export function declareBlock(blockName: string, name: string, { members }: UniformBlock): string {
  const fields = members.map(({ name, type, length }) => `${toGlsl(type)} ${name}${length ? `[${length}]` : ''}; `);
  return `layout(std140) uniform ${blockName} { ${fields.join('')}} ${name};\n`;
}
