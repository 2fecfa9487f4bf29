import { withoutComments } from '@vertexkit/core/backend';
import type { WebGL2Plan } from './compile.ts';
import { firstInstanceCode, TABLE_DECLARATION } from './glsl.ts';

/** The generated code of a vertex shader, after which `gl_VertexID` and `gl_InstanceID` include the draw's bases. */
export function vertexPrelude({ shader, multiDraw }: WebGL2Plan, plainInputs: boolean, source: string): string {
  let code = plainInputs ? '' : shader;
  // A program that reads the bases needs a uniform call for each draw, so only one that asks for them pays.
  if (!/\bgl_(Vertex|Instance)ID\b/.test(withoutComments(source))) return code;
  if (plainInputs && multiDraw) code += TABLE_DECLARATION;
  if (!code.includes('vk_bases;')) code += 'uniform ivec2 vk_bases;\n';
  if (source.includes('gl_VertexID')) {
    code += 'int vk_vertexId() { return gl_VertexID + vk_bases.x; }\n#define gl_VertexID vk_vertexId()\n';
  }
  // With a table, `vk_bases.y` is a row. Reading the table is what tells the encoder so.
  if (source.includes('gl_InstanceID')) {
    code += `int vk_instanceId() { ${firstInstanceCode(multiDraw)} return int(vk_first) + gl_InstanceID; }
#define gl_InstanceID vk_instanceId()\n`;
  }
  return code;
}
