import type { Device } from '@vertexkit/core';
import { getNative as nativeContext } from '@vertexkit/webgl2';
import { getNative as nativeDevice } from '@vertexkit/webgpu';

function adapterName(device: Device): string {
  if (device.backend === 'webgpu') {
    const { isFallbackAdapter, architecture, description } = nativeDevice(device).adapterInfo;
    return isFallbackAdapter ? 'software' : `${architecture} ${description}`;
  }
  const gl = nativeContext(device);
  const name = gl.getParameter(gl.RENDERER) as string;
  // Firefox gives the true name above, and warns of the extension.
  const unmasked = name === 'WebKit WebGL' && gl.getExtension('WEBGL_debug_renderer_info');
  return unmasked ? (gl.getParameter(unmasked.UNMASKED_RENDERER_WEBGL) as string) : name;
}

/** Whether the CPU draws, so that a scene should start small. */
export const isSoftware = (device: Device): boolean =>
  /swiftshader|llvmpipe|software|basic render/i.test(adapterName(device));
