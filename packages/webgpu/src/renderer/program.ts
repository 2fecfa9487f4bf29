import type { BufferImpl, Native, Program, ResourceSetImpl, Surface } from '@vertexkit/core/backend';
import { handleOf, ignore } from '../buffer.ts';
import type { WebGPUPlan } from '../compile.ts';
import type { BundleFormat } from '../encode-list.ts';
import { VERTEX_AND_FRAGMENT } from '../flags.ts';
import { primitiveOf } from '../primitive.ts';
import { declareBlock, shaderErrorOf } from '../wgsl.ts';
import { surfaceOf } from './surfaces.ts';

/** Pulling takes the group after the resources. */
export const PULL_GROUP = 1;

/** The declarations of a program's resources, and their layout. */
function declare({ declared }: Program): [string, GPUBindGroupLayoutEntry[]] {
  const entries: GPUBindGroupLayoutEntry[] = [];
  const bind = (entry: Partial<GPUBindGroupLayoutEntry>) =>
    `@group(0) @binding(${entries.push({ ...entry, binding: entries.length, visibility: VERTEX_AND_FRAGMENT }) - 1}) var`;
  const code = declared.map(({ name, block, dynamic }, index) => {
    if (!block)
      return `${bind({ texture: {} })} ${name}: texture_2d<f32>;\n${bind({ sampler: {} })} ${name}Sampler: sampler;\n`;
    return `${declareBlock(`vk_block${index}`, block)}${bind({ buffer: { hasDynamicOffset: dynamic } })}<uniform> ${name}: vk_block${index};\n`;
  });
  return [code.join(''), entries];
}

/** A program's module, and a pipeline for each kind of target and strip that it has drawn. */
export class NativeProgram implements Native {
  declare readonly groupLayout: GPUBindGroupLayout;
  /** Set until the errors of all that was made are known. */
  pending: Promise<void> | undefined;
  /** Whether a draw's uniform offset applies. */
  declare readonly isDynamic: boolean;
  readonly free = ignore;
  readonly #gpu: GPUDevice;
  readonly #program: Program;
  readonly #variants: Record<string, Partial<Record<GPUIndexFormat | 'none', GPURenderPipeline>>> = {};
  #module!: GPUShaderModule;
  #layout!: GPUPipelineLayout;

  constructor(gpu: GPUDevice, program: Program) {
    const { label, state, sources } = program;
    const { shader, bindGroup } = state.plan as WebGPUPlan;
    const [declarations, entries] = declare(program);
    this.#gpu = gpu;
    this.#program = program;
    this.isDynamic = program.declared.some(({ dynamic }) => dynamic);
    this.groupLayout = gpu.createBindGroupLayout({ label, entries });
    const bindGroupLayouts = bindGroup ? [this.groupLayout, gpu.createBindGroupLayout(bindGroup)] : [this.groupLayout];
    this.#watch(() => {
      // The user's code comes first, so that its line numbers hold.
      const code = `${sources[0]}\n${declarations}${state.plainInputs ? '' : shader}`;
      this.#module = gpu.createShaderModule({ label, code });
      this.#layout = gpu.createPipelineLayout({ label, bindGroupLayouts });
    });
  }

  variant(format: BundleFormat, strip: GPUIndexFormat | undefined): GPURenderPipeline {
    const variants = (this.#variants[format.key] ??= {});
    const name = strip ?? 'none';
    if (!variants[name]) this.#make(format, strip);
    return variants[name]!;
  }

  async prepare(format: BundleFormat): Promise<void> {
    const strips = this.#program.state.topology.endsWith('strip') ? (['uint16', 'uint32'] as const) : [];
    const variants = (this.#variants[format.key] ??= {});
    await this.pending;
    if (this.#program.error) return;
    try {
      for (const strip of [undefined, ...strips]) {
        variants[strip ?? 'none'] ??= await this.#gpu.createRenderPipelineAsync(this.#describe(format, strip));
      }
    } catch (error) {
      await this.#fail(error as Error);
    }
  }

  #make(format: BundleFormat, strip: GPUIndexFormat | undefined): void {
    this.#watch(() => {
      this.#variants[format.key][strip ?? 'none'] = this.#gpu.createRenderPipeline(this.#describe(format, strip));
    });
  }

  #watch(create: () => void): void {
    this.#gpu.pushErrorScope('validation');
    create();
    const pending = Promise.all([this.#gpu.popErrorScope().catch(ignore), this.pending]).then(async ([error]) => {
      if (error) await this.#fail(error);
      if (this.pending === pending) this.pending = undefined;
    });
    this.pending = pending;
  }

  async #fail({ message }: { message: string }): Promise<void> {
    const program = this.#program;
    program.fail(await shaderErrorOf(this.#module, program.label, program.sources[0], message));
  }

  #describe({ descriptor }: BundleFormat, strip: GPUIndexFormat | undefined): GPURenderPipelineDescriptor {
    const { label, state } = this.#program;
    const { plan, topology, cullMode, frontFace, depthCompare, depthWrite, colorWrite, blend } = state;
    const { colorFormats, depthStencilFormat, sampleCount } = descriptor;
    const module = this.#module;
    const alpha: GPUBlendComponent = {
      operation: 'add',
      srcFactor: 'one',
      dstFactor: blend === 'additive' ? 'one' : 'one-minus-src-alpha',
    };
    const color: GPUBlendComponent = { ...alpha, srcFactor: blend === 'alpha' ? 'src-alpha' : 'one' };
    return {
      label,
      layout: this.#layout,
      vertex: { module, buffers: (plan as WebGPUPlan).buffers },
      fragment: {
        module,
        targets: [
          {
            format: [...colorFormats][0]!,
            writeMask: colorWrite ? 0xf : 0,
            blend: blend === 'none' ? undefined : { color, alpha },
          },
        ],
      },
      primitive: { ...primitiveOf(topology, strip), cullMode, frontFace },
      depthStencil: depthStencilFormat && { format: depthStencilFormat, depthCompare, depthWriteEnabled: depthWrite },
      multisample: { count: sampleCount },
    };
  }
}

export const programOf = (gpu: GPUDevice, program: Program): NativeProgram =>
  (program.native ??= new NativeProgram(gpu, program)) as NativeProgram;

interface NativeSet extends Native {
  readonly madeAt: number;
  /** By the signature of the programs that it serves. */
  readonly groups: Map<string, GPUBindGroup>;
}

export function bindGroupOf(gpu: GPUDevice, set: ResourceSetImpl, program: Program): GPUBindGroup {
  let native = set.native as NativeSet | undefined;
  if (native?.madeAt !== set.changedAt) native = { madeAt: set.changedAt, groups: new Map(), free: ignore };
  set.native = native;
  let group = native.groups.get(program.signature);
  if (!group) native.groups.set(program.signature, (group = createGroup(gpu, set, program)));
  return group;
}

function createGroup(gpu: GPUDevice, set: ResourceSetImpl, program: Program): GPUBindGroup {
  const resources = program.declared.flatMap<GPUBindingResource>(({ name, block }) => {
    const resource = set.owned.get(name);
    if (block) return { buffer: handleOf(resource as BufferImpl), size: block.size };
    const { filter, wrap } = (resource as Surface).options;
    const sampler = gpu.createSampler({
      minFilter: filter,
      magFilter: filter,
      mipmapFilter: filter,
      addressModeU: wrap,
      addressModeV: wrap,
    });
    return [surfaceOf(gpu, resource as Surface).view, sampler];
  });
  const entries = resources.map((resource, binding) => ({ binding, resource }));
  return gpu.createBindGroup({ label: set.label, layout: programOf(gpu, program).groupLayout, entries });
}
