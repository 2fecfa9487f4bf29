// What luma.gl's two backends share.
import {
  type Bindings,
  Buffer,
  type BufferLayout,
  type Device,
  type Framebuffer,
  type RenderPass,
  type ShaderLayout,
  Texture,
} from '@luma.gl/core';
import type { Contender, FrameKind } from '../types.ts';
import { type Draws, UNIFORM_BYTES, UNIFORM_STRIDE } from '../workloads/draws.ts';
import { type Grid, INSTANCE_BYTES, INSTANCE_FLOATS, type MeshData } from '../workloads/grid.ts';
import { rewrite, type Uploads } from '../workloads/uploads.ts';
import { ATTRIBUTES, INSTANCE_ATTRIBUTES, MESH_ATTRIBUTES } from './shaders.ts';

export interface LumaHost extends Omit<Contender, 'frame'> {
  readonly device: Device;
  begin(kind: FrameKind): RenderPass;
  submit(pass: RenderPass): void;
}

export const SHADER_ATTRIBUTES: ShaderLayout['attributes'] = ATTRIBUTES.map(({ name, location, size, instanced }) => ({
  name,
  location,
  type: (['f32', 'vec2<f32>', 'vec3<f32>', 'vec4<f32>'] as const)[size - 1],
  stepMode: instanced ? 'instance' : 'vertex',
}));

export const bufferLayout = (firstInstance = 0): BufferLayout[] =>
  [MESH_ATTRIBUTES, INSTANCE_ATTRIBUTES].map((attributes) => {
    const { instanced, stride } = attributes[0];
    const start = instanced ? firstInstance * stride : 0;
    return {
      name: instanced ? 'instances' : 'mesh',
      stepMode: instanced ? 'instance' : 'vertex',
      byteStride: stride,
      attributes: attributes.map(({ name, format, offset }) => ({
        attribute: name,
        format,
        byteOffset: start + offset,
      })),
    };
  });

export function createFramebuffer(device: Device, { width, height }: Grid): Framebuffer {
  const usage = Texture.RENDER | Texture.COPY_SRC;
  const texture = device.createTexture({ width, height, format: 'rgba8unorm', usage });
  return device.createFramebuffer({ width, height, colorAttachments: [texture] });
}

export function passBeginner(device: Device, usable: Framebuffer, unusable: Framebuffer): LumaHost['begin'] {
  return (kind) =>
    device.beginRenderPass({
      framebuffer: kind === 'dry' ? unusable : usable,
      clearColor: [0, 0, 0, 0],
      clearDepth: false,
      clearStencil: false,
    });
}

export const createVertexBuffer = (device: Device, data: Float32Array): Buffer =>
  device.createBuffer({ data, usage: Buffer.VERTEX | Buffer.COPY_DST });

export const uploadMesh = (device: Device, { vertices, indices }: MeshData) => ({
  vertices: createVertexBuffer(device, vertices),
  indices: device.createBuffer({ data: indices, usage: Buffer.INDEX | Buffer.COPY_DST }),
});

export function createMaterials(device: Device, { texels, uniforms }: Draws, uniformName: string): Bindings[] {
  if (!texels.length) return [];
  const buffer = device.createBuffer({ data: uniforms, usage: Buffer.UNIFORM | Buffer.COPY_DST });
  return texels.map((data, material) => ({
    [uniformName]: { buffer, offset: material * UNIFORM_STRIDE, size: UNIFORM_BYTES },
    albedo: device.createTexture({ data, width: 1, height: 1, format: 'rgba8unorm' }),
  }));
}

/** Returns a function that rewrites this frame's instances, with one `write` for each run. */
export function instanceWriter(work: Uploads, floats: Float32Array, buffer: Buffer): () => void {
  const upload = (first: number, count: number) =>
    buffer.write(floats.subarray(first * INSTANCE_FLOATS, (first + count) * INSTANCE_FLOATS), first * INSTANCE_BYTES);
  return () => rewrite(work, floats, upload);
}
