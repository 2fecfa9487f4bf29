import { checkInteger, checkObject, checkOneOf, roundUp } from '../checks.ts';
import { fail } from '../errors.ts';
import { alive, checkResource, ResourceImpl } from '../resource/resource.ts';
import type { RendererCapabilities } from './capabilities.ts';
import type { RendererCore } from './driver.ts';
import { SAMPLING_KEYS } from './sampler.ts';
import type { AttachmentState, TargetLayout, TargetState } from './states.ts';
import { TextureImpl } from './texture.ts';
import { checkTextureFormat, checkUse } from './texture-formats.ts';
import type { TextureFormat, TextureFormatInfo } from './texture-table.ts';
import { checkExtent, checkIndex, checkRegion, type Size, sideAt } from './texture-shape.ts';
import type { Attachment, PixelRegion, Target, TargetOptions, Texture } from './texture-types.ts';
import type { Canvas } from './types.ts';

const KEYS = ['width', 'height', 'format', 'colors', 'depth', 'samples', 'mipmaps', 'label'];

export interface Attached extends AttachmentState {
  readonly texture: TextureImpl;
}

export function layoutOf(
  colors: readonly TextureFormatInfo[],
  depth: TextureFormatInfo | undefined,
  samples: number,
  forCanvas: boolean,
): TargetLayout {
  const key = [...colors.map(({ format }) => format), depth?.format, samples, forCanvas].join();
  return { key, colors, depth, samples, forCanvas };
}

const sizeOf = ({ texture, level }: Attached): Size => ({
  width: sideAt(texture.width, level),
  height: sideAt(texture.height, level),
});

/** A target often has the size of a canvas, which is 0 while that is hidden. */
const sideFor = <Side extends number | undefined>(given: Side) => (given === 0 ? 1 : given);

function checkAttachment(device: RendererCore, place: string, given: Texture | Attachment): Attached {
  const named =
    given instanceof ResourceImpl ? { texture: given } : checkObject(place, given, ['texture', 'layer', 'level']);
  const { layer, level } = named as Attachment;
  const texture = checkResource(device, place, (named as Attachment).texture, TextureImpl);
  const region = checkRegion(texture, { layer, level });
  texture.checkFillable(region.level);
  if (texture.forCanvas) fail('wrong-usage', place, 'belongs to a canvas.');
  return { texture, layer: region.layer, level: region.level };
}

/** What WebGPU counts for one sample of these attachments. */
const colorBytesOf = (colors: readonly TextureFormatInfo[]): number =>
  colors.reduce((sum, { kind, channels, bits, blockBytes }) => {
    const cost = !bits || (kind === 'unorm' && channels === 4) ? 8 : blockBytes;
    return roundUp(sum, bits / 8 || 4) + cost;
  }, 0);

function checkLayout(capabilities: RendererCapabilities, { colors, depth, samples }: TargetLayout): void {
  for (const info of colors) {
    if (info.kind === 'depth') fail('type-mismatch', 'colors', `${info.format} is no colour; give it as depth.`);
    checkUse(samples > 1 ? 'samples' : 'format', capabilities, info, samples > 1 ? 'multisample' : 'render');
  }
  if (depth && depth.kind !== 'depth') fail('type-mismatch', 'depth', `${depth.format} is no depth format.`);
  checkInteger('bytes of colors', colorBytesOf(colors), 0, capabilities.maxColorBytes);
}

/** Checks what the given textures must agree in. */
function checkTogether(colors: readonly Attached[], depth: Attached | undefined, samples: number): void {
  if (depth && depth.texture.samples !== samples) {
    const problem = `has ${depth.texture.samples} samples, not ${samples}. Share the depthTexture of a target with as many.`;
    fail('type-mismatch', 'depth', problem);
  }
  colors.forEach(({ texture, layer, level }, index) => {
    const isSame = (other: Attached) => other.texture === texture && other.layer === layer && other.level === level;
    if (colors.findIndex(isSame) < index) fail('wrong-usage', `colors[${index}]`, 'is attached twice.');
    if (samples > 1 && texture.dimension === '3d')
      fail('unsupported', 'samples', 'cannot be resolved into a 3D texture.');
  });
}

export class TargetImpl extends ResourceImpl<RendererCore> implements Target, TargetState {
  readonly colors: readonly Attached[];
  readonly depth: Attached | undefined;
  /** The colours, and then the depth. */
  readonly attachments: readonly Attached[];
  readonly textures: readonly TextureImpl[];
  readonly layout: TargetLayout;
  readonly canvas: Canvas | undefined;
  /** Replaced at each change, so that what was checked for an earlier state of the target is checked again. */
  token: object = {};
  /** These follow its textures, through `onChange`. */
  width = 0;
  height = 0;
  #checkedToken: object | undefined;
  readonly #made: readonly TextureImpl[];

  static create(device: RendererCore, options: TargetOptions, canvas?: Canvas): TargetImpl {
    const made: TextureImpl[] = [];
    try {
      return TargetImpl.#assemble(device, options, canvas, made);
    } catch (error) {
      for (const texture of made) texture.destroy();
      throw error;
    }
  }

  static #assemble(device: RendererCore, options: TargetOptions, canvas: Canvas | undefined, made: TextureImpl[]) {
    checkObject('options', options, [...KEYS, ...SAMPLING_KEYS]);
    const { format, colors = [format ?? 'rgba8unorm'], depth = true, samples = 1, label = 'target' } = options;
    const { filter, magFilter, minFilter, mipmapFilter, wrap, compare, maxAnisotropy, mipmaps } = options;
    if (!Array.isArray(colors) || (format && options.colors)) {
      fail('invalid-argument', 'colors', 'give an array, and then no format.');
    }
    checkInteger('colors', colors.length, depth ? 0 : 1, device.capabilities.maxColorAttachments);
    checkOneOf('samples', samples, [1, 4]);
    const check = (place: string, given: string | Texture | Attachment) =>
      typeof given === 'string' ? checkTextureFormat(place, given).format : checkAttachment(device, place, given);
    const wanted = Array.from(colors as NonNullable<TargetOptions['colors']>, (given, index) =>
      check(options.colors ? `colors[${index}]` : 'format', given),
    );
    if (depth !== false) wanted.push(check('depth', depth === true ? 'depth24plus' : depth));
    const borrowed = wanted.filter((one) => typeof one !== 'string');
    const size = borrowed.length ? sizeOf(borrowed[0]) : undefined;
    const { width = size?.width, height = size?.height } = options;
    const extent = { width: sideFor(width), height: sideFor(height) };
    for (const attached of borrowed) checkFits(attached, extent);

    const makesColor = wanted.slice(0, colors.length).some((one) => typeof one === 'string');
    const makesDepth = typeof wanted[colors.length] === 'string';
    function make(format: TextureFormat, isDepth: boolean): Attached {
      checkUse('format', device.capabilities, checkTextureFormat('format', format), 'render');
      const shared = { ...extent, format, filter, magFilter, minFilter, mipmapFilter, wrap, label };
      // An option for the kind of texture that is not made goes to the other, which refuses it.
      const ofColor = !isDepth || !makesColor ? { mipmaps, maxAnisotropy } : {};
      const ofDepth = isDepth || !makesDepth ? { compare } : {};
      const role = { samples: isDepth ? samples : 1, forCanvas: !!canvas };
      const texture = TextureImpl.create(device, { ...shared, ...ofColor, ...ofDepth }, role);
      made.push(texture);
      return { texture, layer: 0, level: 0 };
    }
    const attachments = wanted.map((one, index) =>
      typeof one === 'string' ? make(one, index === colors.length) : one,
    );
    const unused = [...SAMPLING_KEYS, 'mipmaps'].find((key) => options[key as keyof TargetOptions] !== undefined);
    if (unused && !made.length) fail('wrong-usage', unused, 'applies to no texture here. Give it to createTexture.');

    const ofColors = attachments.slice(0, colors.length);
    const ofDepth = attachments.at(colors.length);
    const infos = ofColors.map(({ texture }) => texture.info);
    const layout = layoutOf(infos, ofDepth?.texture.info, samples, !!canvas);
    checkLayout(device.capabilities, layout);
    checkTogether(ofColors, ofDepth, samples);
    return new TargetImpl(device, label, attachments, layout, made, canvas);
  }

  constructor(
    device: RendererCore,
    label: string,
    attachments: readonly Attached[],
    layout: TargetLayout,
    made: readonly TextureImpl[],
    canvas: Canvas | undefined,
  ) {
    super(device, label);
    this.attachments = attachments;
    this.colors = attachments.slice(0, layout.colors.length);
    this.depth = attachments.at(layout.colors.length);
    this.textures = Object.freeze(this.colors.map(({ texture }) => texture));
    this.layout = layout;
    this.canvas = canvas;
    this.#made = made;
    this.#measure();
    this.use(attachments.map(({ texture }) => texture));
  }

  get depthTexture(): TextureImpl | undefined {
    return this.depth?.texture;
  }

  resize(width: number, height: number): void {
    const extent = { width: sideFor(width), height: sideFor(height) };
    for (const { texture, level } of alive(this).attachments) {
      if (level) fail('wrong-usage', this.label, `has level ${level} of a texture. Resize a target of level 0.`);
      const { info, dimension, layers } = alive(texture);
      checkExtent(this.device.capabilities, { info, dimension, layers, ...extent });
    }
    for (const { texture } of this.attachments) texture.resize(extent);
  }

  async read(region: PixelRegion = {}): Promise<Uint8Array<ArrayBuffer>> {
    const { x, y, width, height } = checkObject('region', region, ['x', 'y', 'width', 'height']);
    const { texture, layer, level } = alive(this).attachments[0];
    return texture.read({ x, y, width, height, layer, level });
  }

  /** Its textures may have been destroyed, or resized through other targets. */
  checkWhole(): void {
    if (this.#checkedToken === this.token) return;
    for (const attached of this.attachments) {
      checkIndex('level', attached.level, alive(attached.texture).mipLevelCount);
      checkFits(attached, this);
    }
    checkLayout(this.device.capabilities, this.layout);
    this.#checkedToken = this.token;
  }

  override onChange(): void {
    this.#measure();
    this.device.retire(this.native);
    this.dropNative();
  }

  override dropNative(): void {
    super.dropNative();
    this.token = {};
  }

  protected override release(): void {
    for (const texture of this.#made) texture.destroy();
  }

  #measure(): void {
    ({ width: this.width, height: this.height } = sizeOf(this.attachments[0]));
  }
}

function checkFits(attached: Attached, { width, height }: Partial<Size>): void {
  const size = sizeOf(attached);
  if (size.width === width && size.height === height) return;
  const problem = `is ${size.width} by ${size.height}, but its target is ${width} by ${height}. Give them one size.`;
  fail('out-of-range', attached.texture.label, problem);
}
