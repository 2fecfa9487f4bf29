// PlayCanvas has no colour for each instance, so a crowd adds one to a material's shader chunks.
import { fail } from '@vertexkit/core/backend';
import {
  BLEND_ADDITIVE,
  BLEND_ADDITIVEALPHA,
  BLEND_MULTIPLICATIVE,
  type GraphicsDevice,
  type Material,
  SEMANTIC_ATTR11,
  SEMANTIC_ATTR12,
  SEMANTIC_ATTR14,
  SEMANTIC_ATTR15,
  SHADERLANGUAGE_GLSL,
  SHADERLANGUAGE_WGSL,
  ShaderChunks,
  StandardMaterial,
} from 'playcanvas';
import { refuseBlending } from '../crowd/blending.ts';

/** Those of PlayCanvas's default instancing format. */
const COLUMNS = [SEMANTIC_ATTR11, SEMANTIC_ATTR12, SEMANTIC_ATTR14, SEMANTIC_ATTR15];

// A crowd's matrices end in the row (r, g, b, 0), and any other instance's in (0, 0, 0, 1). The tint is rgb + w, so
// the material's other users stay white. The normal is redone by cofactors, as PlayCanvas's own ignores uneven scales.
const GLSL = {
  instancing: `
attribute vec4 instance_line1;
attribute vec4 instance_line2;
attribute vec4 instance_line3;
attribute vec4 instance_line4;
mat4 getModelMatrix() {
  return matrix_model * mat4(instance_line1.xyz, 0, instance_line2.xyz, 0, instance_line3.xyz, 0, instance_line4.xyz, 1);
}
`,
  varying: 'varying vec3 vCrowdTint;',
  vertexEnd: `
vCrowdTint = vec3(instance_line1.w, instance_line2.w, instance_line3.w) + instance_line4.w;
#ifdef NORMALS
mat3 crowdAxes = mat3(dModelMatrix);
mat3 crowdCofactors = mat3(cross(crowdAxes[1], crowdAxes[2]), cross(crowdAxes[2], crowdAxes[0]), cross(crowdAxes[0], crowdAxes[1]));
vNormalW = normalize(crowdCofactors * getLocalNormal(vertex_normal) / determinant(crowdAxes));
#endif`,
  albedo: 'void getAlbedo()',
};

const WGSL = {
  instancing: `
attribute instance_line1: vec4f;
attribute instance_line2: vec4f;
attribute instance_line3: vec4f;
attribute instance_line4: vec4f;
fn getModelMatrix() -> mat4x4f {
  return uniform.matrix_model * mat4x4f(
    vec4f(instance_line1.xyz, 0), vec4f(instance_line2.xyz, 0), vec4f(instance_line3.xyz, 0), vec4f(instance_line4.xyz, 1));
}
`,
  varying: 'varying vCrowdTint: vec3f;',
  vertexEnd: `
output.vCrowdTint = vec3f(instance_line1.w, instance_line2.w, instance_line3.w) + instance_line4.w;
#ifdef NORMALS
let crowdAxes = mat3x3f(dModelMatrix[0].xyz, dModelMatrix[1].xyz, dModelMatrix[2].xyz);
let crowdCofactors = mat3x3f(cross(crowdAxes[1], crowdAxes[2]), cross(crowdAxes[2], crowdAxes[0]), cross(crowdAxes[0], crowdAxes[1]));
output.vNormalW = normalize(crowdCofactors * getLocalNormal(vertex_normal) / determinant(crowdAxes));
#endif`,
  albedo: 'fn getAlbedo()',
};

const ifTinted = (code: string) => `\n#if defined(INSTANCING) && defined(FORWARD_PASS)\n${code}\n#endif\n`;

function addChunks(device: GraphicsDevice, material: Material, language: string, code: typeof GLSL): void {
  const chunks = material.getShaderChunks(language);
  const present = (name: string) => chunks.get(name) ?? ShaderChunks.get(device, language).get(name) ?? '';
  const append = (name: string, text: string) => chunks.set(name, present(name) + ifTinted(text));
  chunks.set('transformInstancingVS', code.instancing);
  append('litUserDeclarationVS', code.varying);
  append('litUserDeclarationPS', code.varying);
  append('litUserMainEndVS', code.vertexEnd);
  const untinted = present('diffusePS').replace(/\bgetAlbedo\b/, 'getUntintedAlbedo');
  chunks.set(
    'diffusePS',
    `${untinted}\n${code.albedo} {\ngetUntintedAlbedo();${ifTinted('dAlbedo *= vCrowdTint;')}}\n`,
  );
}

const ORDER_FREE_BLENDS: readonly number[] = [BLEND_ADDITIVE, BLEND_ADDITIVEALPHA, BLEND_MULTIPLICATIVE];

/** Refuses a material whose picture depends on the order of the members. */
export function checkBlending(material: Material, place: string): void {
  if (material.transparent && (material.depthWrite || !ORDER_FREE_BLENDS.includes(material.blendType)))
    refuseBlending(place);
}

/** Lets a material draw a crowd's instances. All else that it draws keeps its colour. */
export function prepareMaterial(device: GraphicsDevice, material: Material, place: string): void {
  if (!(material instanceof StandardMaterial)) {
    fail('unsupported', place, 'a crowd of PlayCanvas tints through its shader chunks; give it a StandardMaterial.');
  }
  checkBlending(material, place);
  const glsl = material.getShaderChunks(SHADERLANGUAGE_GLSL);
  const wgsl = material.getShaderChunks(SHADERLANGUAGE_WGSL);
  if (glsl.get('transformInstancingVS') === GLSL.instancing) return;
  if (glsl.has('transformInstancingVS') || wgsl.has('transformInstancingVS')) {
    fail('unsupported', place, 'a crowd of PlayCanvas sets transformInstancingVS itself; give a material without one.');
  }
  // With any WGSL chunk, PlayCanvas would stop translating the chunks of a material that has only GLSL.
  if (glsl.size === 0 || wgsl.size > 0) addChunks(device, material, SHADERLANGUAGE_WGSL, WGSL);
  addChunks(device, material, SHADERLANGUAGE_GLSL, GLSL);
  COLUMNS.forEach((semantic, index) => material.setAttribute(`instance_line${index + 1}`, semantic));
  material.shaderChunksVersion ||= '2.24';
  material.update();
}
