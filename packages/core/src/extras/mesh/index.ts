export { convertVertices } from './convert.ts';
export { narrowIndices } from './indices.ts';
export type {
  Conversion,
  ConvertOptions,
  Fit,
  IndexOptions,
  IndexedAttribute,
  IndexedMesh,
  NarrowIndices,
  PackedVertices,
  VertexData,
  WeldOptions,
} from './types.ts';
export { unifyIndices } from './unify.ts';
export { weldVertices } from './weld.ts';
