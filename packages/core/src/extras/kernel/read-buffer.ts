import { reportLoss } from '../../buffers/buffer-range.ts';
import type { BufferSource } from '../../buffers/types.ts';
import { checkDevice, type DeviceImpl } from '../../device/device.ts';
import type { Device } from '../../device/types.ts';
import { fail } from '../../errors.ts';
import { type CheckedPart, checkPart, type KernelBackendImpl, listedBackend, loadBackend } from './backend.ts';
import type { KernelBackends } from './types.ts';

/** Nothing can be copied until the backend is there, so a write in the meantime would give the wrong bytes. */
async function loadUnchanged(
  device: DeviceImpl,
  backends: KernelBackends,
  { buffer, offset, size }: CheckedPart,
): Promise<KernelBackendImpl> {
  let changed = false;
  const watcher = {
    onWrite: (_: unknown, start: number, end: number) => (changed ||= start < offset + size && end > offset),
  };
  buffer.watchers.add(watcher);
  const backend = await loadBackend(device, backends).finally(() => buffer.watchers.delete(watcher));
  if (!changed) return backend;
  return fail('wrong-usage', buffer.label, 'was written while its backend was loading. Wait for the first read.');
}

/** Copies the bytes that a buffer, or part of one, has on the GPU at the time of the call. It never stalls. */
export async function readBuffer(
  device: Device,
  backends: KernelBackends,
  source: BufferSource,
): Promise<Uint8Array<ArrayBuffer>> {
  const owner = checkDevice(device);
  const listed = listedBackend(owner, backends) ?? (owner.loadedKernels as KernelBackendImpl | undefined);
  const part = checkPart(owner, 'source', source);
  const backend = listed ?? (await loadUnchanged(owner, backends, part));
  // The buffer may have gone or shrunk while the backend was loading.
  if (!listed) checkPart(checkDevice(device), 'source', part);
  owner.flush();
  reportLoss(part);
  const bytes = owner.lost ? undefined : part.size ? await backend.read(owner.driver, part) : new Uint8Array(0);
  if (bytes) return bytes;
  return fail(owner.destroyed ? 'destroyed' : 'device-lost', part.buffer.label, 'cannot be read; its device is gone.');
}
