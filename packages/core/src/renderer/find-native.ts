import { BufferImpl } from '../buffers/buffer.ts';
import { DeviceImpl } from '../device/device.ts';
import type { MeshPoolImpl } from '../draw/mesh-pool.ts';
import type { PoolBuffers } from '../draw/types.ts';
import { fail } from '../errors.ts';
import type { BufferState, Driver } from '../resource/driver.ts';
import { alive, ResourceImpl } from '../resource/resource.ts';
import type { RendererNatives, TextureState } from './states.ts';
import { TargetImpl } from './target.ts';
import { TextureImpl } from './texture.ts';

/** Not by its class, which a program without pools would then have to bundle. */
const isPool = (given: unknown): given is MeshPoolImpl => given instanceof ResourceImpl && 'ownBuffers' in given;

/** What `getNative` was asked for: a buffer, a texture, a pool, or else the device. */
interface Found<N extends RendererNatives, D> {
  readonly driver: D;
  readonly buffer?: BufferState<N>;
  readonly texture?: TextureState<N>;
  readonly pool?: PoolBuffers<N['buffer']>;
}

/** The checks of `getNative`. The backend's name vouches for the types. */
export function findNative<N extends RendererNatives, D extends Driver>(
  backend: D['name'],
  given: unknown,
): Found<N, D> {
  const buffer = given instanceof BufferImpl ? given : undefined;
  const ofTarget = given instanceof TargetImpl ? alive(given).attachments[0].texture : undefined;
  const texture = given instanceof TextureImpl ? given : ofTarget;
  const pool = isPool(given) ? given : undefined;
  const resource = buffer ?? texture ?? pool;
  const device: unknown = resource ? alive(resource).device : given;
  if (!(device instanceof DeviceImpl)) {
    fail('invalid-argument', 'resource', 'give a device, buffer, pool, texture or target.');
  }
  const { driver, lost } = alive(device as DeviceImpl);
  if (driver.name !== backend) fail('foreign-resource', 'resource', `belongs to ${driver.name}.`);
  if (resource && lost) fail('device-lost', resource.label, 'has no native object while the device is lost.');
  if (texture && texture.samples > 1) fail('unsupported', texture.label, 'has 4 samples, and is no texture on WebGL2.');
  if (resource) device.flush();
  // The host may write through the handle.
  if (buffer?.usage === 'gpu') buffer.gpuOnly!.fill(0, buffer.size);
  if (given instanceof TargetImpl) {
    const { texture, layer, level } = given.attachments[0];
    texture.images.fill(layer, level, texture.images.writerOf(layer, level));
    texture.leaveToGpu();
  }
  return {
    driver: driver as D,
    buffer,
    texture,
    pool: pool && mapPoolBuffers(pool.ownBuffers, ({ allocation }) => allocation),
  };
}

export function mapPoolBuffers<From, To>(
  { vertices, indices }: PoolBuffers<From>,
  convert: (buffer: From) => To,
): PoolBuffers<To> {
  const converted = Object.entries(vertices).map(([name, buffer]) => [name, convert(buffer)] as const);
  return { vertices: Object.fromEntries(converted), indices: convert(indices) };
}
