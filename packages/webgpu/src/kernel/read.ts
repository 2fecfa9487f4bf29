import { fail, type Part, roundUp } from '@vertexkit/core/backend';
import { handleOf } from '../buffer.ts';
import { COPY_DST, COPY_SRC, MAP_READ } from '../flags.ts';

export async function readPart(
  gpu: GPUDevice,
  { buffer, offset, size }: Part,
): Promise<Uint8Array<ArrayBuffer> | undefined> {
  const { label } = buffer;
  const source = handleOf(buffer);
  // The GPU copies whole words only.
  const start = offset & ~3;
  const end = roundUp(offset + size, 4);
  if (!(source.usage & COPY_SRC)) fail('unsupported', 'source', `"${label}" lacks COPY_SRC usage.`);
  if (end > source.size)
    fail('unsupported', 'source', `"${label}" has ${source.size} bytes; pad it to a multiple of 4.`);
  const mapped = gpu.createBuffer({ label, size: end - start, usage: MAP_READ | COPY_DST });
  const encoder = gpu.createCommandEncoder();
  encoder.copyBufferToBuffer(source, start, mapped, 0, end - start);
  gpu.queue.submit([encoder.finish()]);
  try {
    await mapped.mapAsync(MAP_READ);
    return new Uint8Array(mapped.getMappedRange(), offset - start, size).slice();
  } catch {
    return undefined;
  } finally {
    mapped.destroy();
  }
}
