export { type ErrorCode, VertexKitError } from './errors.ts';

export { defineLayout } from './layout/define.ts';
export { deriveLayout, describeLayout, extendLayout, parseLayout } from './layout/derive.ts';
export { type Format, type FormatInfo, type FormatKind, formatInfo, type ShaderType } from './layout/formats.ts';
export type {
  Attribute,
  AttributeDescription,
  AttributeName,
  Binding,
  BindingDescription,
  BindingName,
  Constant,
  ConstantName,
  Layout,
  LayoutDescription,
  StepMode,
} from './layout/types.ts';

export { createView } from './pack/view.ts';
export type { AttributeValue, Bytes, View } from './pack/view-types.ts';

export { defineUniforms, type UniformBlock, type UniformMembers, type UniformValues } from './shader/uniform-block.ts';

export { explain } from './plan/explain.ts';
export type {
  AttributeRoute,
  BackendName,
  Capabilities,
  CompileOptions,
  ConstantInput,
  Fetch,
  InputDescription,
  Inputs,
  Plan,
  PlanInput,
  Route,
  Slot,
} from './plan/types.ts';

export type { BufferKind, BufferUsage, Resource } from './resource/types.ts';

export type { InstanceBuffer, InstanceBufferOptions } from './buffers/instance-buffer.ts';
export type { Buffer, BufferOptions, BufferSource } from './buffers/types.ts';
export type { UniformBuffer, UniformBufferOptions } from './buffers/uniform-buffer.ts';

export type { IndexFormat, IndexSource, Topology, VertexArray, VertexArrayOptions } from './arrays/types.ts';

export type {
  DrawList,
  DrawListOptions,
  InstanceElements,
  Mesh,
  MeshOptions,
  MeshPool,
  MeshPoolOptions,
  PassOptions,
  Pipeline,
  PipelineMap,
  PoolBuffers,
  PoolCapacity,
  PoolStats,
} from './draw/types.ts';

export { createInstanceBuffer, createMeshPool, createUniformBuffer } from './device/create.ts';
export type { AdoptBufferOptions, AdoptPipelineOptions, Guest, HostPipeline } from './device/guest-types.ts';
export type { Painter, PainterPipelineOptions } from './device/painter-types.ts';
export type { ReadSetOptions } from './device/read-set.ts';
export type { Counters, Device, DeviceOptions } from './device/types.ts';

export { createCanvasTarget } from './renderer/canvas-target.ts';
export type { RendererCapabilities } from './renderer/capabilities.ts';
export { createRenderer } from './renderer/create-renderer.ts';
export type {
  Blend,
  BlendFactor,
  ColorWrite,
  Compare,
  StencilFace,
  StencilOperation,
  StencilOptions,
} from './renderer/raster-types.ts';
export { canUseTextureFormat, type TextureUse, textureFormatInfo, textureFormats } from './renderer/texture-formats.ts';
export type { DepthFormat, TextureFormat, TextureFormatInfo } from './renderer/texture-table.ts';
export type {
  Attachment,
  SamplingOptions,
  Target,
  TargetOptions,
  Texture,
  TextureData,
  TextureDimension,
  TextureImage,
  TextureOptions,
  TextureRegion,
  TextureType,
} from './renderer/texture-types.ts';
export { timeFrame } from './renderer/time-frame.ts';
export type {
  Backend,
  Canvas,
  CanvasTarget,
  LazyBackend,
  PassTime,
  PipelineOptions,
  Renderer,
  RendererOptions,
  RenderOptions,
  RenderPipeline,
  ResourceSet,
  ResourceSetOptions,
  Shaders,
} from './renderer/types.ts';
