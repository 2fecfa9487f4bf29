import type { FrameCapabilities } from '@vertexkit/core/backend';
import { provokingVertexOf } from '../provoking-vertex.ts';

type GL = WebGL2RenderingContext;

export interface ClipControl {
  readonly LOWER_LEFT_EXT: number;
  readonly NEGATIVE_ONE_TO_ONE_EXT: number;
  readonly ZERO_TO_ONE_EXT: number;
  clipControlEXT(origin: number, depth: number): void;
}

const BC = [
  'WEBGL_compressed_texture_s3tc',
  'WEBGL_compressed_texture_s3tc_srgb',
  'EXT_texture_compression_rgtc',
  'EXT_texture_compression_bptc',
];
const COMPRESSED_RED_RGTC1 = 0x8dbb;
const MAX_ANISOTROPY = 0x84ff;

/** Has flat varyings taken from a primitive's first vertex, and returns whether the context can do that. */
export function useFirstVertex(gl: GL): boolean {
  const extension = provokingVertexOf(gl);
  extension?.provokingVertexWEBGL(extension.FIRST_VERTEX_CONVENTION_WEBGL);
  return !!extension;
}

/** Their extension promises only 2D textures, and Firefox keeps to that. */
function makesBc4Arrays(gl: GL): boolean {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D_ARRAY, texture);
  gl.texStorage3D(gl.TEXTURE_2D_ARRAY, 1, COMPRESSED_RED_RGTC1, 4, 4, 1);
  const isMade = !!gl.getTexParameter(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_IMMUTABLE_FORMAT);
  if (!isMade) gl.getError();
  gl.deleteTexture(texture);
  return isMade;
}

/** Asking for an extension also turns it on. */
export function detectFrameCapabilities(gl: GL): FrameCapabilities {
  const has = (name: string) => !!gl.getExtension(name);
  const limit = (name: number) => gl.getParameter(name) as number;
  const hasFourSamples = (format: number) =>
    !!(gl.getInternalformatParameter(gl.RENDERBUFFER, format, gl.SAMPLES) as Int32Array | null)?.some(
      (count) => count >= 4,
    );
  const textureCompressionBc = BC.every(has);
  const floats = has('EXT_color_buffer_float');
  const halves = floats || has('EXT_color_buffer_half_float');
  const maxColorAttachments = Math.min(limit(gl.MAX_COLOR_ATTACHMENTS), limit(gl.MAX_DRAW_BUFFERS), 8);
  return {
    textureCompressionBc,
    bc4And5Arrays: textureCompressionBc && makesBc4Arrays(gl),
    textureCompressionEtc2: has('WEBGL_compressed_texture_etc'),
    textureCompressionAstc: has('WEBGL_compressed_texture_astc'),
    float16Renderable: halves,
    float32Renderable: floats,
    rg11b10Renderable: floats,
    floatMultisample: halves && hasFourSamples(gl.RGBA16F),
    float32Filterable: has('OES_texture_float_linear'),
    float32Blendable: has('EXT_float_blend'),
    depth32Stencil8: true,
    independentBlend: has('OES_draw_buffers_indexed'),
    preciseReversedDepth: has('EXT_clip_control'),
    gpuTiming: has('EXT_disjoint_timer_query_webgl2'),
    maxAnisotropy: has('EXT_texture_filter_anisotropic') ? Math.min(Math.floor(limit(MAX_ANISOTROPY)), 16) : 1,
    maxTextureLayers: limit(gl.MAX_ARRAY_TEXTURE_LAYERS),
    maxTextureSize3d: limit(gl.MAX_3D_TEXTURE_SIZE),
    maxCubeSize: limit(gl.MAX_CUBE_MAP_TEXTURE_SIZE),
    maxColorAttachments,
    // WebGL2 states no limit, so this is room for the widest format in each.
    maxColorBytes: maxColorAttachments * 16,
  };
}
