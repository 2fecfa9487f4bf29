import { reportLoss } from '../../buffers/buffer-range.ts';
import { createInnerBuffer } from '../../buffers/buffer.ts';
import { lengthOf } from '../../buffers/read-parts.ts';
import type { BufferSource } from '../../buffers/types.ts';
import { UniformBufferImpl } from '../../buffers/uniform-buffer.ts';
import { checkInteger, checkMultiple, checkObject, checkType, fieldOf } from '../../checks.ts';
import { checkDevice, type DeviceImpl } from '../../device/device.ts';
import type { Device } from '../../device/types.ts';
import { fail } from '../../errors.ts';
import { spanOf } from '../../layout/define.ts';
import type { Binding, LayoutDescription } from '../../layout/types.ts';
import { alive, ResourceImpl } from '../../resource/resource.ts';
import { checkConstants } from '../../shader/constants.ts';
import { LENGTH_WORDS, type Read } from '../../shader/reads.ts';
import { checkBlock, type UniformBlock, type UniformMembers } from '../../shader/uniform-block.ts';
import {
  type CheckedPart,
  checkPart,
  type KernelBackendImpl,
  type KernelState,
  listedBackend,
  loadBackend,
  type NativeKernel,
} from './backend.ts';
import { checkInputs, checkWrites } from './check-elements.ts';
import { COUNT_WORD, generateCode, type KernelCode, OUTPUT_WORD } from './code.ts';
import type { Kernel, KernelBackends, KernelOptions, KernelRun } from './types.ts';

/** Firefox refuses a WebGL2 draw of 30 million vertices. */
const MAX_COUNT = 1 << 24;

/** Compiles a kernel for a renderer or a guest. It rejects with a shader's errors. */
export async function createKernel<
  Reads extends Record<string, LayoutDescription> = Record<never, never>,
  M extends UniformMembers = Record<never, never>,
  Written extends LayoutDescription = LayoutDescription,
>(
  device: Device,
  backends: KernelBackends,
  options: KernelOptions<Reads, M, Written>,
): Promise<Kernel<keyof Reads & string, M>> {
  const owner = checkDevice(device);
  const listed = listedBackend(owner, backends);
  const keys = ['reads', 'writes', 'uniforms', 'wgsl', 'glsl', 'constants', 'label'];
  const {
    reads = {},
    writes,
    uniforms,
    wgsl,
    glsl,
    constants,
    label = 'kernel',
  } = checkObject('options', options, keys);
  const sources = { wgsl: checkType('wgsl', wgsl, 'string'), glsl: checkType('glsl', glsl, 'string') };
  const checked = {
    reads: checkInputs(reads),
    writes: checkWrites(writes),
    block: uniforms === undefined ? uniforms : checkBlock('uniforms', uniforms),
    constants: checkConstants(constants, glsl !== undefined),
  };
  const backend = listed ?? (await loadBackend(owner, backends));
  const { driver } = checkDevice(device);
  const language = glsl === undefined && backend.takesWgsl(driver) ? 'wgsl' : driver.traits.language;
  const wayOut = language === 'glsl' && wgsl ? ' To give only WGSL, use the backend webgl2Wgsl.' : '';
  const source =
    sources[language] ?? fail('invalid-argument', language, `${owner.backend} needs its source as text.${wayOut}`);
  const kernel = new KernelImpl(owner, label, { ...checked, backend, language, source });
  try {
    if (!owner.lost) await kernel.compiled.check();
  } catch (error) {
    kernel.destroy();
    throw error;
  }
  return alive(kernel) as Kernel<keyof Reads & string, M>;
}

interface Checked extends Pick<KernelState, 'language' | 'source' | 'constants'> {
  readonly backend: KernelBackendImpl;
  readonly reads: readonly Read[];
  readonly writes: Binding;
  readonly block: UniformBlock | undefined;
}

export class KernelImpl extends ResourceImpl<DeviceImpl> implements Kernel, KernelState {
  declare native: NativeKernel | undefined;
  readonly language: KernelState['language'];
  readonly source: string;
  readonly constants: KernelState['constants'];
  readonly code: KernelCode;
  readonly uniforms: UniformBufferImpl | undefined;
  readonly words = new Uint32Array(COUNT_WORD + 1);
  readonly #backend: KernelBackendImpl;
  readonly #reads: readonly (Binding & { readonly span: number })[];
  readonly #names: readonly string[];
  readonly #stride: number;

  constructor(
    device: DeviceImpl,
    label: string,
    { backend, language, source, constants, reads, writes, block }: Checked,
  ) {
    super(device, label);
    this.language = language;
    this.source = source;
    this.constants = constants;
    this.code = generateCode(reads, writes);
    this.#backend = backend;
    this.#reads = reads.map(([name, binding]) => ({ ...binding, name, span: spanOf(binding.attributes) }));
    this.#names = reads.map(([name]) => name);
    this.#stride = writes.stride;
    if (!block) return;
    const buffer = createInnerBuffer(this, 'uniform', 'dynamic');
    buffer.resize(block.size);
    this.uniforms = new UniformBufferImpl(buffer, block, block.size);
    this.use([buffer]);
  }

  get compiled(): NativeKernel {
    return (this.native ??= this.#backend.compile(this.device.driver, this));
  }

  run(count: number, buffers: KernelRun): void {
    const { device, words, label } = alive(this);
    checkInteger('count', count, 0, MAX_COUNT);
    const { reads = {}, writes, uniforms } = checkObject('buffers', buffers, ['reads', 'writes', 'uniforms']);
    checkObject('reads', reads, this.#names);
    const output = this.#checkOutput(writes, count * this.#stride);
    const inputs = this.#reads.map(({ name, stride, span, offsetAlignment }, input) => {
      const place = `reads.${name}`;
      const part = checkUsable(device, place, fieldOf(reads, name), true);
      const { buffer, offset, size } = part;
      if (buffer === output.buffer)
        fail('wrong-usage', place, `"${buffer.label}" is also written. Use a ping-pong pair.`);
      if (count && size < span) fail('out-of-range', place, `has ${size} bytes, but one element takes ${span}.`);
      words[input] = checkMultiple(`${place}.offset`, offset, offsetAlignment);
      words[LENGTH_WORDS + input] = lengthOf(part, stride, span);
      return part;
    });
    if (uniforms !== undefined)
      (this.uniforms ?? fail('unknown-name', 'uniforms', `"${label}" has none.`)).set(uniforms);
    if (!count) return;
    const end = output.offset + output.size;
    output.buffer.nonzeroWords?.forget(output.offset, output.size);
    if (device.lost) return output.buffer.gpuOnly!.miss(output.offset, end);
    output.buffer.gpuOnly!.fill(output.offset, end);
    for (let input = 0; input < inputs.length; input++) reportLoss(inputs[input]);
    words[OUTPUT_WORD] = output.offset;
    words[COUNT_WORD] = count;
    device.flush();
    this.compiled.run(count, inputs, output);
    output.buffer.watchers.notify(output.buffer, output.offset, end);
    device.writeEpoch++;
  }

  #checkOutput(given: BufferSource, size: number): CheckedPart {
    const { device } = this;
    const { buffer, offset, size: room } = checkUsable(device, 'writes', given, this.#backend.bindsOutputAsPulled);
    const { label, usage } = buffer;
    if (usage !== 'gpu') fail('wrong-usage', 'writes', `"${label}" has usage ${usage}; it needs gpu.`);
    checkMultiple('writes.offset', offset, 4);
    if (size > room)
      fail('out-of-range', 'writes', `the run writes ${size} bytes, but "${label}" has room for ${room}.`);
    if (device.passOpen) device.checkNotDrawn(buffer, offset, offset + size);
    return { buffer, offset, size };
  }
}

/** `pulled` says that the buffer is bound as the pull route binds one. */
function checkUsable(device: DeviceImpl, place: string, given: BufferSource | undefined, pulled: boolean): CheckedPart {
  const part = checkPart(device, place, given);
  const { kind, label, adopted, paddedSize } = part.buffer;
  if (kind !== 'vertex' && kind !== 'indirect') {
    fail('wrong-usage', place, `"${label}" has kind ${kind}; it needs vertex or indirect.`);
  }
  const obstacle = pulled && (adopted?.kernel ?? adopted?.pull);
  if (obstacle) fail('unsupported', place, `"${label}" ${obstacle}`);
  if (pulled) checkInteger(`size of ${place}`, paddedSize, 0, device.capabilities.maxPulledSize);
  return part;
}
