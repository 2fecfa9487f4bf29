import { defineLayout, defineUniforms } from '@vertexkit/core';

/** The 24 bytes of an instance. Dropped models read them too. */
export const instances = {
  stepMode: 'instance',
  attributes: { place: 'float32x3', scale: 'float16x2', yaw: 'float32', tint: 'unorm8x3' },
} as const;

export const layout = defineLayout({
  bindings: {
    mesh: { attributes: { position: 'snorm16x3', normal: 'snorm8x3', color: 'unorm8x4' } },
    instances,
  },
});

export const cameraBlock = defineUniforms({ viewProjection: 'mat4x4f', eye: 'vec3f', visibility: 'f32', sky: 'vec3f' });
