import type { LayoutDescription } from '@vertexkit/core';

export interface Preset {
  readonly name: string;
  readonly about: string;
  readonly description: LayoutDescription;
}

export const PRESETS: readonly Preset[] = [
  {
    name: 'Instanced mesh',
    about: 'WebGPU has no 3-byte format for the normal, and on both APIs a matrix takes four locations.',
    description: {
      bindings: {
        mesh: { attributes: { position: 'float32x3', normal: 'snorm8x3', uv: 'unorm16x2' } },
        instances: { stepMode: 'instance', attributes: { model: 'mat4x4f', tint: 'unorm8x4' } },
      },
    },
  },
  {
    name: 'Packed C struct',
    about: 'A point with no padding: 15 bytes, so three vertices in four start off a 4-byte boundary.',
    description: {
      bindings: { points: { stride: 15, attributes: { position: 'float32x3', color: 'unorm8x3' } } },
    },
  },
  {
    name: 'Quantized glTF',
    about: 'Integers that the shader reads as floats. OpenGL converts them; WebGPU has no such formats.',
    description: {
      bindings: {
        positions: { attributes: { position: 'sscaled16x3' } },
        shading: { attributes: { normal: 'snorm8x3', tangent: 'snorm8x4', uv: 'uscaled16x2' } },
      },
    },
  },
  {
    name: 'Console-style packing',
    about: 'Half floats, a 10-10-10-2 normal, a BGRA colour and an 11-11-10 float, in 20 bytes.',
    description: {
      bindings: {
        mesh: {
          attributes: {
            position: 'float16x3',
            normal: 'snorm10-10-10-2',
            color: 'unorm8x4-bgra',
            emission: 'ufloat11-11-10',
          },
        },
      },
    },
  },
  {
    name: 'Shared by three instances',
    about: 'One tint for every three instances. WebGL2 has divisors; WebGPU does not.',
    description: {
      bindings: {
        mesh: { attributes: { position: 'float32x3', normal: 'float32x3' } },
        instances: { stepMode: 'instance', attributes: { translation: 'float32x3' } },
        teams: { divisor: 3, attributes: { tint: 'unorm8x4' } },
      },
    },
  },
  {
    name: 'Overlapping attributes',
    about: 'The same four bytes read as a colour and as one integer, and a height read out of the position.',
    description: {
      bindings: {
        mesh: {
          attributes: {
            position: 'float32x3',
            color: 'unorm8x4',
            height: { format: 'float32', offset: 4 },
            pickId: { format: 'uint32', offset: 12 },
          },
        },
      },
    },
  },
  {
    name: 'Reading the next vertex',
    about: 'Line renderers read a neighbour by an offset past the stride, which WebGPU refuses in one buffer slot.',
    description: {
      bindings: { line: { stride: 12, attributes: { position: 'float32x3', following: 'float32x3' } } },
    },
  },
  {
    name: 'Stride 0 and a constant',
    about: 'Two ways to give all vertices one value. To WebGL2, a stride of 0 would mean tightly packed.',
    description: {
      bindings: {
        mesh: { attributes: { position: 'float32x3', normal: 'snorm16x3' } },
        material: { stride: 0, attributes: { color: 'unorm8x4' } },
      },
      constants: { roughness: 'float32' },
    },
  },
  {
    name: 'Fields of a large record',
    about: "Two fields of 2,048-byte simulation records. WebGL2's strides end at 255.",
    description: {
      bindings: {
        mesh: { attributes: { position: 'float32x3', normal: 'snorm8x4' } },
        bodies: {
          stepMode: 'instance',
          stride: 2048,
          attributes: { translation: { format: 'float32x3', offset: 16 }, tint: { format: 'unorm8x4', offset: 1024 } },
        },
      },
    },
  },
  {
    name: 'Double precision',
    about: 'Neither API fetches doubles. Split, each arrives as a high and a low float.',
    description: { bindings: { survey: { attributes: { position: 'float64x3-split', normal: 'snorm16x3' } } } },
  },
];
