// What the backends and the adapters to other engines build on. It is no public API: the packages are released together.
export {
  checkFlag,
  checkInteger,
  checkNumbers,
  checkObject,
  checkType,
  entriesOf,
  MAX_INT,
  roundUp,
} from './checks.ts';
export { fail, inPass } from './errors.ts';
export { glTypeOf, isNormalized } from './layout/formats.ts';
export { checkShaderInputs, type ReflectedInput } from './plan/check-shader.ts';
export { checkCapabilities, compilePlan, type Draft } from './plan/compile.ts';
export type { FetchTraits } from './plan/rules.ts';
export type { CheckedInputs } from './plan/types.ts';

export {
  type BufferState,
  type ByteRanges,
  type DeviceState,
  type Driver,
  type Native,
  type NativeHolder,
  type Natives,
  type Staging,
  Tally,
  type Traits,
} from './resource/driver.ts';
export { DirtyRanges } from './buffers/dirty-ranges.ts';
export { indexBytes } from './arrays/bound-buffers.ts';
export type { BufferAt, FeedState } from './arrays/feed.ts';
export {
  type BatchState,
  batchIndexOf,
  bindsAlike,
  CHUNK_BITS,
  type Commands,
  chunkCountOf,
  DIRECT,
  EMPTY,
  INDEXED,
  INDEXED_INDIRECT,
  INDIRECT,
  isVisible,
  type ListState,
  MESH,
  REWRITTEN,
  type RowsState,
} from './draw/commands.ts';
export {
  compareScissors,
  compareStates,
  DEFAULT_STATE,
  type DynamicState,
  PASS_REFERENCE,
} from './draw/dynamic-state.ts';
export { checkRectangle, Rectangle } from './draw/rectangle.ts';
export { type BufferAdoption, GuestImpl, type GuestList, type GuestNatives } from './device/guest.ts';
export type { HostPipelineState, PipelineAdoption } from './device/host-pipeline.ts';

export type { FrameCapabilities } from './renderer/capabilities.ts';
export {
  type BackendImpl,
  type ClearState,
  type ImageTools,
  MOST_TIMED_PASSES,
  type OpenOptions,
  type PassState,
  type RendererDriver,
} from './renderer/driver.ts';
export { findNative, mapPoolBuffers } from './renderer/find-native.ts';
export { narrowTexels } from './renderer/narrow-texels.ts';
export {
  BLEND_FACTORS,
  BLEND_OPERATIONS,
  type ColorState,
  COMPARES,
  colorStateAt,
  type RasterState,
  STENCIL_OPERATIONS,
  type StencilState,
} from './renderer/raster-state.ts';
export { nearestOf, type SamplerState } from './renderer/sampler.ts';
export type {
  AttachmentState,
  BindingsState,
  BoundTexture,
  DeclaredTexture,
  ProgramState,
  RenderBatch,
  RendererNatives,
  RenderList,
  RenderPipelineState,
  TargetLayout,
  TargetState,
  TextureState,
} from './renderer/states.ts';
export type { Pixels, Write } from './renderer/texture-data.ts';
export { bytesOfImage, obstacleTo } from './renderer/texture-formats.ts';
export { ASTC_BLOCKS } from './renderer/texture-table.ts';
export { coversLayer, extentAt, type Region, type Size } from './renderer/texture-shape.ts';

export type { KernelBackendImpl, KernelState, NativeKernel, Part } from './extras/kernel/backend.ts';

export type { Load, Struct } from './shader/load-code.ts';
export { checkConstants } from './shader/constants.ts';
export { flatVertexOf } from './shader/flat.ts';
export { withoutComments } from './shader/syntax.ts';
export { splitCode } from './shader/split-code.ts';
export { besidePlan, functionsBeside } from './shader/reads.ts';
export type { ReadsState } from './buffers/read-parts.ts';
export { checkShaderText, type Painted, PainterImpl, type PaintState } from './device/painter.ts';
export { checkGuest, ReadSetImpl } from './device/read-set.ts';

// What the adapters to other engines plan and convert with.
export { checkAttached, checkBytes, checkOneOf, fieldOf } from './checks.ts';
export { bindingOf, checkLayout, elementCapacity, spanOf } from './layout/define.ts';
export { checkFormat, columnFormat, plainFormat, variantOf, vectorFormat } from './layout/formats.ts';
export { checkShaderName } from './layout/names.ts';
export { type BoundAttribute, fillConstant } from './plan/inputs.ts';
export { convertersOf } from './plan/repack.ts';
export { bindingObstacle, canFetch, fetchObstacle, type NativeRules } from './plan/rules.ts';
export { checkTopology, TOPOLOGIES } from './arrays/topologies.ts';
