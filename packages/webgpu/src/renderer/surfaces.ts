import { type Native, roundUp, type Surface, type TargetImpl, type TextureImpl } from '@vertexkit/core/backend';
import type { BundleFormat } from '../encode-list.ts';
import { RENDER_ATTACHMENT, TEXTURE_BINDING, TEXTURE_COPY_DST, TEXTURE_COPY_SRC } from '../flags.ts';
import { readBack } from '../read-back.ts';

const DEPTH_FORMAT = 'depth24plus';

/** The textures of a texture or target. Each is made when it is first needed. */
export class NativeSurface implements Native {
  declare readonly format: BundleFormat;
  readonly #gpu: GPUDevice;
  readonly #surface: Surface;
  readonly #colorFormat: GPUTextureFormat;
  readonly #made: GPUTexture[] = [];
  #color: GPUTexture | undefined;
  #view: GPUTextureView | undefined;
  #multisampled: GPUTextureView | undefined;
  #depth: GPUTextureView | undefined;

  constructor(gpu: GPUDevice, surface: Surface, colorFormat: GPUTextureFormat) {
    const { depth, samples } = surface.options;
    const descriptor = {
      colorFormats: [colorFormat],
      depthStencilFormat: depth ? DEPTH_FORMAT : undefined,
      sampleCount: samples,
    } as const;
    this.format = { key: JSON.stringify(descriptor), descriptor };
    this.#gpu = gpu;
    this.#surface = surface;
    this.#colorFormat = colorFormat;
  }

  get color(): GPUTexture {
    return (this.#color ??= this.#make(this.#colorFormat, 1, TEXTURE_BINDING | TEXTURE_COPY_SRC | TEXTURE_COPY_DST));
  }

  get view(): GPUTextureView {
    return (this.#view ??= this.color.createView());
  }

  get multisampled(): GPUTextureView | undefined {
    return this.#surface.options.samples > 1
      ? (this.#multisampled ??= this.#make(this.#colorFormat, 4).createView())
      : undefined;
  }

  get depth(): GPUTextureView | undefined {
    const { depth, samples } = this.#surface.options;
    return depth ? (this.#depth ??= this.#make(DEPTH_FORMAT, samples).createView()) : undefined;
  }

  free(): void {
    for (const texture of this.#made) texture.destroy();
  }

  #make(format: GPUTextureFormat, sampleCount: number, usage = 0): GPUTexture {
    const { label, width, height, levels } = this.#surface;
    const size = [width, height];
    this.#made.push(
      this.#gpu.createTexture({
        label,
        size,
        format,
        sampleCount,
        mipLevelCount: levels,
        usage: usage | RENDER_ATTACHMENT,
      }),
    );
    return this.#made.at(-1)!;
  }
}

export const surfaceOf = (gpu: GPUDevice, surface: Surface, format = surface.options.format): NativeSurface =>
  (surface.native ??= new NativeSurface(gpu, surface, format as GPUTextureFormat)) as NativeSurface;

const HALVE = `struct V { @builtin(position) p: vec4f, @location(0) uv: vec2f }
@group(0) @binding(0) var t: texture_2d<f32>;
@group(0) @binding(1) var s: sampler;
@vertex fn v(@builtin(vertex_index) i: u32) -> V {
  let uv = vec2f(f32(i & 1) * 2, f32(i & 2));
  return V(vec4f(uv.x * 2 - 1, 1 - uv.y * 2, 0, 1), uv);
}
@fragment fn f(v: V) -> @location(0) vec4f { return textureSample(t, s, v.uv); }`;

/** Uploads a texture and draws each mipmap from the one before. `halvers` caches that pipeline by format. */
export function writeTexture(gpu: GPUDevice, source: TextureImpl, halvers: Record<string, GPURenderPipeline>): void {
  const { data, width, height, levels } = source;
  const texture = surfaceOf(gpu, source).color;
  const { format } = texture;
  if (data instanceof Uint8Array)
    gpu.queue.writeTexture({ texture }, data, { bytesPerRow: width * 4 }, [width, height]);
  else gpu.queue.copyExternalImageToTexture({ source: data as ImageBitmap }, { texture }, [width, height]);
  if (levels < 2) return;
  if (!halvers[format]) {
    const module = gpu.createShaderModule({ code: HALVE });
    halvers[format] = gpu.createRenderPipeline({
      layout: 'auto',
      vertex: { module },
      fragment: { module, targets: [{ format }] },
    });
  }
  const encoder = gpu.createCommandEncoder();
  const viewOf = (baseMipLevel: number) => texture.createView({ baseMipLevel, mipLevelCount: 1 });
  for (let level = 1; level < levels; level++) {
    const entries = [viewOf(level - 1), gpu.createSampler({ minFilter: 'linear' })].map((resource, binding) => ({
      binding,
      resource,
    }));
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view: viewOf(level), loadOp: 'clear', storeOp: 'store' }],
    });
    pass.setPipeline(halvers[format]);
    pass.setBindGroup(0, gpu.createBindGroup({ layout: halvers[format].getBindGroupLayout(0), entries }));
    pass.draw(3);
    pass.end();
  }
  gpu.queue.submit([encoder.finish()]);
}

export async function readTarget(gpu: GPUDevice, target: TargetImpl): Promise<Uint8Array<ArrayBuffer> | undefined> {
  const { label, width, height } = target;
  const rowBytes = width * (target.isInteger ? 16 : 4);
  const bytesPerRow = roundUp(rowBytes, 256);
  const fill = (encoder: GPUCommandEncoder, buffer: GPUBuffer) =>
    encoder.copyTextureToBuffer({ texture: surfaceOf(gpu, target).color }, { buffer, bytesPerRow }, [width, height]);
  return readBack(gpu, label, bytesPerRow * height, fill, (padded) => {
    const pixels = new Uint8Array(rowBytes * height);
    for (let row = 0; row < height; row++)
      pixels.set(new Uint8Array(padded, row * bytesPerRow, rowBytes), row * rowBytes);
    return pixels;
  });
}
