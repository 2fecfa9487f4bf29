// The sizes of a texture and of its parts.
import { checkInteger, checkMultiple, MAX_INT } from '../checks.ts';
import { fail } from '../errors.ts';
import type { FrameCapabilities, RendererCapabilities } from './capabilities.ts';
import { bytesOfImage } from './texture-formats.ts';
import type { TextureFormatInfo } from './texture-table.ts';
import type { TextureDimension, TextureRegion } from './texture-types.ts';

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Extent extends Size {
  readonly layers: number;
}

export interface TextureShape extends Extent {
  readonly dimension: TextureDimension;
  readonly info: TextureFormatInfo;
  readonly mipLevelCount: number;
}

/** A rectangle of one layer and level. */
export type Region = Required<TextureRegion>;

export const REGION_KEYS = ['x', 'y', 'width', 'height', 'layer', 'level'];

export const sideAt = (side: number, level: number): number => Math.max(side >> level, 1);

export const extentAt = ({ width, height, layers, dimension }: TextureShape, level: number): Extent => ({
  width: sideAt(width, level),
  height: sideAt(height, level),
  layers: dimension === '3d' ? sideAt(layers, level) : layers,
});

export const fullLevelCount = (dimension: TextureDimension, { width, height, layers }: Extent): number =>
  32 - Math.clz32(width | height | (dimension === '3d' ? layers : 1));

const layerRange = (capabilities: FrameCapabilities): Record<TextureDimension, [least: number, most: number]> => ({
  '2d': [1, 1],
  '2d-array': [1, capabilities.maxTextureLayers],
  cube: [6, 6],
  '3d': [1, capabilities.maxTextureSize3d],
});

export function checkSize(
  capabilities: RendererCapabilities,
  { info, dimension }: Pick<TextureShape, 'info' | 'dimension'>,
  { width, height }: Partial<Size>,
): Size {
  const { maxTextureSize, maxTextureSize3d, maxCubeSize } = capabilities;
  const most = dimension === '3d' ? maxTextureSize3d : dimension === 'cube' ? maxCubeSize : maxTextureSize;
  const size = {
    width: checkMultiple('width', checkInteger('width', width, 1, most), info.blockWidth),
    height: checkMultiple('height', checkInteger('height', height, 1, most), info.blockHeight),
  };
  if (dimension === 'cube' && width !== height) fail('invalid-argument', 'height', "a cube's faces must be square.");
  return size;
}

export function checkExtent(capabilities: RendererCapabilities, shape: Omit<TextureShape, 'mipLevelCount'>): void {
  const { width, height } = checkSize(capabilities, shape, shape);
  const layers = checkInteger('layers', shape.layers, ...layerRange(capabilities)[shape.dimension]);
  checkInteger('bytes of a texture', bytesOfImage(shape.info, width, height) * layers, 0, MAX_INT + 1);
}

/** Checks that something which starts at `start` ends inside `size`, and gives its length: by default, all the rest. */
function checkSpan(names: [string, string], size: number, block: number, start = 0, given?: number): number {
  checkMultiple(names[0], start, block);
  const length = given === undefined ? size - start : checkInteger(names[1], given, 1);
  if (start >= size || start + length > size) {
    fail('out-of-range', names[given === undefined ? 0 : 1], `reaches past the ${size} texels of this level.`);
  }
  // A small level may end inside a block.
  return start + length < size ? checkMultiple(names[1], length, block) : length;
}

export function checkIndex(place: string, index: number, count: number): number {
  if (checkInteger(place, index) >= count) fail('out-of-range', place, `got ${index}; the last is ${count - 1}.`);
  return index;
}

export function checkRegion(shape: TextureShape, given: TextureRegion): Region {
  const { x = 0, y = 0, layer = 0, level = 0 } = given;
  const { width, height, layers } = extentAt(shape, checkIndex('level', level, shape.mipLevelCount));
  return {
    x,
    y,
    width: checkSpan(['x', 'width'], width, shape.info.blockWidth, x, given.width),
    height: checkSpan(['y', 'height'], height, shape.info.blockHeight, y, given.height),
    layer: checkIndex('layer', layer, layers),
    level,
  };
}

export const coversLayer = ({ width, height }: TextureShape, region: Region): boolean =>
  region.width === sideAt(width, region.level) && region.height === sideAt(height, region.level);
