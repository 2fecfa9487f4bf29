import { GLB_BUFFER, type JSONDocument } from '@gltf-transform/core';
import { mat3 } from 'wgpu-matrix';

interface TextureTransform {
  readonly offset?: number[];
  readonly rotation?: number;
  readonly scale?: number[];
}

/** The base colour of a material: its uniforms, and the number of its image. */
export function readMaterial({ json }: JSONDocument, index: number | undefined) {
  const material = index === undefined ? undefined : json.materials?.[index];
  const { baseColorFactor = [1, 1, 1, 1], baseColorTexture: use } = material?.pbrMetallicRoughness ?? {};
  const {
    offset = [0, 0],
    rotation = 0,
    scale = [1, 1],
  } = (use?.extensions?.KHR_texture_transform ?? {}) as TextureTransform;
  const uvMatrix = mat3.scale(mat3.rotate(mat3.translation(offset), -rotation), scale);
  const cutoff =
    material?.alphaMode === 'MASK' ? (material.alphaCutoff ?? 0.5) : material?.alphaMode === 'BLEND' ? 0.05 : 0;
  const texture = use && !use.texCoord ? json.textures?.[use.index] : undefined;
  const webp = texture?.extensions?.EXT_texture_webp as { source: number } | undefined;
  return { uniforms: { color: baseColorFactor, uvMatrix, cutoff }, image: webp?.source ?? texture?.source };
}

function imageBytes({ json, resources }: JSONDocument, index: number): Uint8Array<ArrayBuffer> {
  const { uri, bufferView } = json.images![index];
  if (uri) return resources[uri];
  const { buffer, byteOffset = 0, byteLength } = json.bufferViews![bufferView!];
  return resources[json.buffers![buffer].uri ?? GLB_BUFFER].subarray(byteOffset, byteOffset + byteLength);
}

/** Gives nothing for an image that was not dropped with its model, or that the browser cannot decode. */
export async function decodeImage(document: JSONDocument, index: number): Promise<ImageBitmap | undefined> {
  try {
    const blob = new Blob([imageBytes(document, index)]);
    return await createImageBitmap(blob, { premultiplyAlpha: 'none', colorSpaceConversion: 'none' });
  } catch {
    return undefined;
  }
}
