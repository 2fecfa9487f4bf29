import { type Native, roundUp } from '@vertexkit/core/backend';
import { COPY_DST, UNIFORM } from './flags.ts';

/** The uniform buffer that tells generated code where to read. */
export function createOffsets(gpu: GPUDevice, label: string, words: Uint32Array<ArrayBuffer>): GPUBuffer {
  const buffer = gpu.createBuffer({ label, size: roundUp(words.byteLength, 16), usage: UNIFORM | COPY_DST });
  gpu.queue.writeBuffer(buffer, 0, words);
  return buffer;
}

/** The bind groups through which generated code reads one state of some buffers. */
export class PullGroups implements Native {
  readonly madeAt: number;
  readonly #gpu: GPUDevice;
  readonly #offsets: GPUBuffer;
  readonly #entries: GPUBindGroupEntry[];
  /** A group from a pipeline's automatic layout fits no other pipeline. */
  readonly #groups = new WeakMap<GPURenderPipeline, GPUBindGroup>();

  constructor(
    gpu: GPUDevice,
    label: string,
    data: readonly GPUBindingResource[],
    offsets: Uint32Array<ArrayBuffer>,
    madeAt: number,
  ) {
    this.madeAt = madeAt;
    this.#gpu = gpu;
    this.#offsets = createOffsets(gpu, label, offsets);
    this.#entries = [...data, { buffer: this.#offsets }].map((resource, binding) => ({ binding, resource }));
  }

  groupFor(pipeline: GPURenderPipeline, index: number): GPUBindGroup {
    let group = this.#groups.get(pipeline);
    if (!group) {
      const layout = pipeline.getBindGroupLayout(index);
      group = this.#gpu.createBindGroup({ label: this.#offsets.label, layout, entries: this.#entries });
      this.#groups.set(pipeline, group);
    }
    return group;
  }

  /** It also reaches the draws that have not been submitted. */
  rewrite(offsets: Uint32Array<ArrayBuffer>): void {
    this.#gpu.queue.writeBuffer(this.#offsets, 0, offsets);
  }

  free(): void {
    this.#offsets.destroy();
  }
}
