import { COPY_DST, MAP_READ } from './flags.ts';

/**
 * Reads from the GPU. `fill` copies `size` bytes into a buffer, and `take` copies what is wanted out of its mapping.
 * It resolves to nothing if the device is lost meanwhile.
 */
export async function readBack(
  gpu: GPUDevice,
  label: string,
  size: number,
  fill: (encoder: GPUCommandEncoder, buffer: GPUBuffer) => void,
  take: (mapped: ArrayBuffer) => Uint8Array<ArrayBuffer>,
): Promise<Uint8Array<ArrayBuffer> | undefined> {
  const buffer = gpu.createBuffer({ label, size, usage: MAP_READ | COPY_DST });
  const encoder = gpu.createCommandEncoder();
  fill(encoder, buffer);
  gpu.queue.submit([encoder.finish()]);
  try {
    await buffer.mapAsync(MAP_READ);
    return take(buffer.getMappedRange());
  } catch {
    // Mapping fails only with the device.
    return undefined;
  } finally {
    buffer.destroy();
  }
}
