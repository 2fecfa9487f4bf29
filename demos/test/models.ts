import { NodeIO } from '@gltf-transform/core';
import { KHRMeshQuantization } from '@gltf-transform/extensions';
import { clearNodeTransform, dequantize } from '@gltf-transform/functions';
import type { Model, ModelName } from '../shared/models.ts';
import { modelPath } from '../tools/models.ts';

/** Reads a prepared model with glTF Transform alone, so that a fault in vertexkit's reader cannot cancel out. */
export async function referenceModel(name: ModelName): Promise<Model> {
  const document = await new NodeIO().registerExtensions([KHRMeshQuantization]).read(modelPath(name));
  await document.transform(dequantize());
  const [primitive] = clearNodeTransform(document.getRoot().listNodes()[0]).getMesh()!.listPrimitives();
  return {
    positions: Float64Array.from(primitive.getAttribute('POSITION')!.getArray()!),
    normals: Float64Array.from(primitive.getAttribute('NORMAL')!.getArray()!),
    indices: Uint16Array.from(primitive.getIndices()!.getArray()!),
  };
}
