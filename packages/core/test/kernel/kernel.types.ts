// Checked by the compiler, never run.
import { type Buffer, type Device, defineLayout, defineUniforms } from '../../src/index.ts';
import { createIndirectBuffer, createKernel, type KernelBackend } from '../../src/kernel/index.ts';

declare const device: Device;
declare const backends: KernelBackend[];
declare const buffer: Buffer;

const layout = defineLayout({ bindings: { drops: { attributes: { position: 'float32x3' } } } });
const kernel = await createKernel(device, backends, {
  reads: { drop: [layout, 'drops'] },
  writes: [layout, 'drops'],
  uniforms: defineUniforms({ step: 'f32' }),
});

kernel.run(1, { reads: { drop: buffer }, writes: { buffer, offset: 4 }, uniforms: { step: 1 } });
// @ts-expect-error The kernel has no such input.
kernel.run(1, { reads: { drip: buffer }, writes: buffer });
// @ts-expect-error The block has no such member.
kernel.run(1, { reads: { drop: buffer }, writes: buffer, uniforms: { stop: 1 } });
// @ts-expect-error A draw needs a count.
createIndirectBuffer(device).set({ instanceCount: 1 });
