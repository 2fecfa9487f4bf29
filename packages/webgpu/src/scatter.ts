import type { BufferImpl } from '@vertexkit/core/backend';
import { COPY_DST, STORAGE } from './flags.ts';

// Word 0 is the number of ranges. Each has its target and where its words start; the next one's start ends it.
const SHADER = `@group(0) @binding(0) var<storage> p: array<u32>;
@group(0) @binding(1) var<storage, read_write> b: array<u32>;
@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= p[0]) { return; }
  let r = id.x * 2 + 1;
  for (var i = p[r]; i < p[r + 2]; i++) { b[p[r + 1] + i - p[r]] = p[i]; }
}`;

/** Uploads many small ranges of a buffer as one packed block, which a compute pass puts in place. */
export class Scatter {
  readonly #device: GPUDevice;
  readonly #pipeline: GPUComputePipeline;
  #words = new Int32Array(0);
  #packed: GPUBuffer | undefined;
  #groups = new WeakMap<GPUBuffer, GPUBindGroup>();
  readonly #sources = new WeakMap<Uint8Array, Int32Array>();

  constructor(device: GPUDevice) {
    this.#device = device;
    const module = device.createShaderModule({ code: SHADER });
    this.#pipeline = device.createComputePipeline({ layout: 'auto', compute: { module } });
  }

  /** Takes the first `length` numbers of the buffer's dirty bounds, which hold `size` bytes. */
  upload(
    { bytes, dirty: { bounds }, device: { tally } }: BufferImpl,
    target: GPUBuffer,
    length: number,
    size: number,
  ): void {
    const device = this.#device;
    const total = length + 2 + size / 4;
    if (total > this.#words.length) {
      this.free();
      this.#words = new Int32Array(total * 2);
      this.#packed = device.createBuffer({ size: total * 8, usage: STORAGE | COPY_DST });
      this.#groups = new WeakMap();
    }
    if (!this.#sources.has(bytes)) this.#sources.set(bytes, new Int32Array(bytes.buffer));
    pack(this.#words, this.#sources.get(bytes)!, bounds, length);
    device.queue.writeBuffer(this.#packed!, 0, this.#words, 0, total);

    if (!this.#groups.has(target)) {
      const entries = [this.#packed!, target].map((buffer, binding) => ({ binding, resource: { buffer } }));
      this.#groups.set(target, device.createBindGroup({ layout: this.#pipeline.getBindGroupLayout(0), entries }));
    }
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    pass.setPipeline(this.#pipeline);
    pass.setBindGroup(0, this.#groups.get(target)!);
    pass.dispatchWorkgroups(Math.ceil(length / 128));
    pass.end();
    device.queue.submit([encoder.finish()]);
    tally.apiCalls += 2;
    tally.bytesUploaded += total * 4;
  }

  free(): void {
    this.#packed?.destroy();
  }
}

function pack(words: Int32Array, source: Int32Array, bounds: Int32Array, length: number): void {
  let to = length + 2;
  words[0] = length / 2;
  for (let at = 0; at < length; at += 2) {
    words[at + 1] = to;
    words[at + 2] = bounds[at] >> 2;
    to = copyWords(source, bounds[at] >> 2, bounds[at + 1] >> 2, words, to);
  }
  words[length + 1] = to;
}

/** Apart, so that it is optimised at once and stays so: unoptimised code allocates for each large word. */
function copyWords(source: Int32Array, from: number, end: number, target: Int32Array, to: number): number {
  for (; from + 4 <= end; from += 4, to += 4) {
    target[to] = source[from];
    target[to + 1] = source[from + 1];
    target[to + 2] = source[from + 2];
    target[to + 3] = source[from + 3];
  }
  while (from < end) target[to++] = source[from++];
  return to;
}
