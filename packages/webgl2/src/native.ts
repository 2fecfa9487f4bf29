import type { Buffer, Device, Target, Texture } from '@vertexkit/core';
import { BufferImpl, findNative } from '@vertexkit/core/backend';
import { handleOf } from './buffer.ts';
import type { WebGL2Driver } from './driver.ts';
import { surfaceOf } from './renderer/surfaces.ts';

/** The WebGL2 object behind a resource, with all writes uploaded. It is another after a resize or a loss. */
export function getNative(device: Device): WebGL2RenderingContext;
export function getNative(buffer: Buffer): WebGLBuffer;
export function getNative(texture: Texture | Target): WebGLTexture;
export function getNative(given: unknown): WebGL2RenderingContext | WebGLBuffer | WebGLTexture {
  const [driver, resource] = findNative('webgl2', given);
  const { gl } = driver as WebGL2Driver;
  if (!resource) return gl;
  return resource instanceof BufferImpl ? handleOf(resource) : surfaceOf(gl, resource).texture;
}
