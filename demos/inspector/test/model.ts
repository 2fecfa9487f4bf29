// A small glTF whose bytes and values the tests know.
import { Document, NodeIO } from '@gltf-transform/core';

export interface TestFile {
  readonly name: string;
  readonly mimeType: string;
  readonly buffer: Buffer;
}

export const fileOf = (name: string, data: Uint8Array | string): TestFile => ({
  name,
  mimeType: 'application/octet-stream',
  buffer: Buffer.from(data),
});

/** An interleaved red square, a green triangle with no indices, and that triangle with 20 morph targets. */
function createDocument(meshName: string, customSemantic: string): Document {
  const document = new Document();
  const buffer = document.createBuffer().setURI('my shapes.bin');
  const accessor = (type: 'SCALAR' | 'VEC3' | 'VEC4', array: Float32Array | Uint8Array | Uint16Array) =>
    document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const colors = (count: number, color: number[]) =>
    accessor('VEC4', Uint8Array.from(Array(count).fill(color).flat())).setNormalized(true);
  const corners = () => accessor('VEC3', Float32Array.of(0, 0, 0, 2, 0, 0, 1, 2.5, 0));
  const square = document
    .createPrimitive()
    .setAttribute('POSITION', accessor('VEC3', Float32Array.of(-1.5, -1.5, 0, 1.5, -1.5, 0, 1.5, 1.5, 0, -1.5, 1.5, 0)))
    .setAttribute('COLOR_0', colors(4, [255, 0, 0, 51]))
    .setAttribute(customSemantic, accessor('SCALAR', Float32Array.of(10, 11, 12, 13)))
    .setIndices(accessor('SCALAR', Uint16Array.of(0, 1, 2, 0, 2, 3)));
  const triangle = document
    .createPrimitive()
    .setAttribute('POSITION', corners())
    .setAttribute('COLOR_0', colors(3, [0, 255, 0, 255]));
  const morphed = document.createPrimitive().setAttribute('POSITION', corners());
  for (let target = 0; target < 20; target++) {
    morphed.addTarget(document.createPrimitiveTarget().setAttribute('POSITION', corners()));
  }
  document.createMesh(meshName).addPrimitive(square).addPrimitive(triangle);
  document.createMesh('face').addPrimitive(morphed);
  return document;
}

export async function createGlb(name = 'shapes.glb', meshName = 'shapes', semantic = '_HEAT'): Promise<TestFile> {
  return fileOf(name, await new NodeIO().writeBinary(createDocument(meshName, semantic)));
}

/** The .gltf, then its .bin. */
export async function createGltf(): Promise<TestFile[]> {
  const { json, resources } = await new NodeIO().writeJSON(createDocument('shapes', '_HEAT'));
  const buffers = Object.entries(resources).map(([name, data]) => fileOf(name, data));
  return [fileOf('shapes.gltf', JSON.stringify(json, null, 2)), ...buffers];
}
