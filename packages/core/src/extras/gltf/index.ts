export type { GltfJson } from './json.ts';
export { packGltfMesh } from './mesh.ts';
export { packGltfMorphs } from './morphs.ts';
export { createGltfAccessorReader } from './numbers.ts';
export { readGltf } from './read.ts';
export { measureGltfSphere } from './sphere.ts';
export type {
  GltfAttribute,
  GltfDocument,
  GltfGeometry,
  GltfMesh,
  GltfOptions,
  GltfPrimitive,
  GltfRange,
  GltfUpload,
  GltfUploader,
} from './types.ts';
export { createGltfUploader } from './upload.ts';
