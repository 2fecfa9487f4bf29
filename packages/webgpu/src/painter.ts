import type { Painter, PainterPipelineOptions, UniformBlock, UniformMembers } from '@vertexkit/core';
import { checkGuest, checkShaderText, fail, type Painted, PainterImpl, type PaintState } from '@vertexkit/core/backend';
import type { WebGPUPlan } from './compile.ts';
import type { WebGPUDriver } from './driver.ts';
import { VERTEX_AND_FRAGMENT } from './flags.ts';
import type { BorrowedPipeline, Painting, WebGPUGuest } from './guest.ts';
import type { WebGPUNatives } from './natives.ts';
import { declareBlock, shaderErrorOf } from './wgsl.ts';

/** Makes pipelines for a guest's `encode`, which must then get the pass's `formats`. They read `block` as `frame`. */
export function createPainter<M extends UniformMembers>(guest: WebGPUGuest, block: UniformBlock<M>): Painter<M> {
  return new WebGPUPainter(checkGuest<WebGPUDriver>('webgpu', guest), block);
}

/** The host's formats are known only in its pass, so the shaders are tried with these. */
const TRIAL_FORMATS: GPURenderBundleEncoderDescriptor = {
  colorFormats: ['rgba8unorm'],
  depthStencilFormat: 'depth24plus',
};

function blendOf({ blend }: PaintState): GPUBlendState | undefined {
  if (blend === 'none') return undefined;
  const dstFactor = blend === 'additive' ? 'one' : 'one-minus-src-alpha';
  return { color: { srcFactor: blend === 'alpha' ? 'src-alpha' : 'one', dstFactor }, alpha: { dstFactor } };
}

function depthOf(state: PaintState, formats: GPURenderBundleEncoderDescriptor): GPUDepthStencilState | undefined {
  const format = formats.depthStencilFormat;
  if (!format || format === 'stencil8') return format && { format };
  return { format, depthCompare: state.depthCompare, depthWriteEnabled: state.depthWrite && !formats.depthReadOnly };
}

class WebGPUPainter extends PainterImpl<WebGPUNatives, WebGPUDriver> {
  readonly #gpu = this.device.driver.gpu;
  readonly #groupLayout = this.#gpu.createBindGroupLayout({
    entries: [{ binding: 0, visibility: VERTEX_AND_FRAGMENT, buffer: {} }],
  });
  readonly #groups = new WeakMap<GPUBuffer, GPUBindGroup>();

  protected async build(plan: WebGPUPlan, state: PaintState, { wgsl }: PainterPipelineOptions): Promise<Painted> {
    const gpu = this.#gpu;
    const { label, cullMode } = state;
    const source = checkShaderText('wgsl', wgsl);
    // A layout may have no gap, so the block's group also fills those below the one that pulls.
    const ownGroups = plan.bindGroup?.index === 0 ? [1] : [...Array(plan.bindGroup?.index ?? 1).keys()];
    const bindGroupLayouts: GPUBindGroupLayout[] = [];
    for (const index of ownGroups) bindGroupLayouts[index] = this.#groupLayout;
    if (plan.bindGroup) bindGroupLayouts[plan.bindGroup.index] = gpu.createBindGroupLayout(plan.bindGroup);
    const layout = gpu.createPipelineLayout({ label, bindGroupLayouts });
    const frame = `${declareBlock('vk_frame', this.block)}@group(${ownGroups[0]}) @binding(0) var<uniform> frame: vk_frame;\n`;

    // The error is ours to report, so the host must not hear of it.
    gpu.pushErrorScope('validation');
    // The user's code comes first, so that its line numbers hold.
    const module = gpu.createShaderModule({ label, code: `${source}\n${frame}${plan.shader}` });
    const compiled = gpu.popErrorScope();

    function describe(primitive: GPUPrimitiveState, formats: GPURenderBundleEncoderDescriptor) {
      const frontFace = (state.frontFace === 'cw') === (primitive.frontFace === 'cw') ? 'ccw' : 'cw';
      const targets = Array.from(
        formats.colorFormats,
        (format, index) => format && (index ? { format, writeMask: 0 } : { format, blend: blendOf(state) }),
      );
      return {
        label,
        layout,
        vertex: { module, buffers: plan.buffers },
        fragment: { module, targets },
        primitive: { ...primitive, cullMode, frontFace },
        depthStencil: depthOf(state, formats),
        multisample: { count: formats.sampleCount },
      } satisfies GPURenderPipelineDescriptor;
    }

    try {
      await Promise.all([compiled, gpu.createRenderPipelineAsync(describe({}, TRIAL_FORMATS))]);
    } catch (error) {
      if (!this.device.lost) throw await shaderErrorOf(module, label, source, (error as Error).message);
    }
    const borrowed: BorrowedPipeline = {
      variants: new Map(),
      given: (primitive, formats) =>
        formats
          ? gpu.createRenderPipeline(describe(primitive, formats))
          : fail('invalid-argument', 'formats', `"${label}" is a painter's pipeline; give the formats of the pass.`),
    };
    const painting: Painting = (encoder) => {
      const group = this.#groupOf(this.drawnCopy().allocation.handle);
      for (let at = 0; at < ownGroups.length; at++) encoder.setBindGroup(ownGroups[at], group);
    };
    return { borrowed, painting };
  }

  #groupOf(buffer: GPUBuffer): GPUBindGroup {
    let group = this.#groups.get(buffer);
    if (!group) {
      group = this.#gpu.createBindGroup({ layout: this.#groupLayout, entries: [{ binding: 0, resource: { buffer } }] });
      this.#groups.set(buffer, group);
    }
    return group;
  }
}
