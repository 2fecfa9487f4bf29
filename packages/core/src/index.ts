export type { DrawList, DrawListOptions, Mesh } from './draw/types.ts';
export { type ErrorCode, VertexKitError } from './errors.ts';
export { defineLayout } from './layout/define.ts';
export { deriveLayout, describeLayout, parseLayout } from './layout/derive.ts';
export { type Format, type FormatInfo, type FormatKind, formatInfo, type ShaderType } from './layout/formats.ts';
export type * from './layout/types.ts';
export type * from './plan/types.ts';
export type * from './renderer/types.ts';
export type * from './resources/types.ts';
