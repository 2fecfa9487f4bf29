import { checkFlag, checkInteger, checkObject, checkOneOf, checkType } from '../checks.ts';
import { fail, VertexKitError } from '../errors.ts';
import { alive, type Flushable, ResourceImpl } from '../resource/resource.ts';
import { checkFeature } from './capabilities.ts';
import type { RendererCore } from './driver.ts';
import { checkSampler, SAMPLING_KEYS, type SamplerState } from './sampler.ts';
import type { TextureState } from './states.ts';
import { bytesOf, TextureCopy } from './texture-copy.ts';
import {
  countLayers,
  firstWritesOf,
  isUploadable,
  partsOf,
  sizeOfImage,
  type Write,
  writesOf,
} from './texture-data.ts';
import { bytesOfImage, checkTextureFormat, checkUse } from './texture-formats.ts';
import type { TextureFormat, TextureFormatInfo } from './texture-table.ts';
import { TextureImages } from './texture-images.ts';
import {
  checkExtent,
  checkRegion,
  checkSize,
  coversLayer,
  fullLevelCount,
  REGION_KEYS,
  type Size,
} from './texture-shape.ts';
import type { Texture, TextureData, TextureDimension, TextureOptions, TextureRegion } from './texture-types.ts';

const KEYS = [
  'data',
  'width',
  'height',
  'layers',
  'dimension',
  'format',
  'mipmaps',
  'mipLevelCount',
  'usage',
  'restore',
];

/** What only a target asks of the textures that it makes. */
export interface TextureRole {
  readonly samples?: number;
  readonly forCanvas?: boolean;
}

type Description = Omit<TextureState, 'native' | 'mipLevelCount' | keyof TextureRole> &
  Pick<TextureOptions, 'usage' | 'restore' | 'mipLevelCount'> & { readonly mipmaps: boolean };

function describe({ capabilities }: RendererCore, options: TextureOptions, data: TextureData | undefined): Description {
  const { format = 'rgba8unorm', dimension = '2d', mipmaps = false, usage = 'static', label = 'texture' } = options;
  const { mipLevelCount, restore } = options;
  const info = checkTextureFormat('format', format);
  checkUse('format', capabilities, info, 'sample');
  checkOneOf('dimension', dimension, ['2d', '2d-array', 'cube', '3d']);
  if (dimension === '3d' && (info.compression || info.kind === 'depth')) {
    fail('unsupported', 'dimension', `a 3D texture cannot be ${format}.`);
  }
  const isBc4Or5 = info.compression === 'bc' && info.channels < 3;
  if (dimension === '2d-array' && isBc4Or5) checkFeature('dimension', capabilities, 'bc4And5Arrays');
  const image = data && sizeOfImage(partsOf(data)[0]);
  const size = { width: options.width ?? image?.width, height: options.height ?? image?.height };
  const { width, height } = checkSize(capabilities, { info, dimension }, size);
  function layersOfData(): number {
    if (!data || dimension === '2d') return 1;
    if (!mipmaps && (mipLevelCount ?? 1) > 1 && !image && !Array.isArray(data)) {
      fail('invalid-argument', 'layers', 'cannot be told from bytes that may hold several levels; give their number.');
    }
    return countLayers(data, bytesOfImage(info, width, height));
  }
  const { layers = dimension === 'cube' ? 6 : layersOfData() } = options;
  const shape = { info, dimension, width, height, layers };
  checkExtent(capabilities, shape);
  if (mipLevelCount !== undefined) checkInteger('mipLevelCount', mipLevelCount, 1, fullLevelCount(dimension, shape));
  if (checkFlag('mipmaps', mipmaps)) {
    if (info.scalar !== 'f32' || info.kind === 'depth') fail('unsupported', 'mipmaps', `${format} cannot be averaged.`);
    checkUse('mipmaps', capabilities, info, 'render');
  }
  checkOneOf('usage', usage, ['static', 'stream']);
  const sampler = checkSampler(capabilities, info, options);
  return { ...shape, mipLevelCount, mipmaps, usage, restore, sampler, label };
}

export class TextureImpl extends ResourceImpl<RendererCore> implements Texture, TextureState, Flushable {
  width: number;
  height: number;
  readonly layers: number;
  readonly dimension: TextureDimension;
  readonly info: TextureFormatInfo;
  readonly sampler: SamplerState;
  readonly samples: number;
  readonly forCanvas: boolean;
  /** Whether its levels are generated. */
  readonly mipmaps: boolean;
  queued = false;
  readonly images = new TextureImages();
  /** Whether it holds something that neither the copy nor `restore` can give back. */
  #isGpuOnly = false;
  /** As many levels as it may have. A resized texture may have room for fewer. */
  readonly #mostLevels: number;
  readonly #isStream: boolean;
  readonly #copy: TextureCopy = new TextureCopy(this, this.record);
  /** Set for as long as it gives what the texture holds, in place of the copy. */
  #restore: (() => TextureData) | undefined;
  /** The layers whose levels must be generated. */
  #firstStale = Infinity;
  #lastStale = -1;

  static create(device: RendererCore, options: TextureOptions, role: TextureRole = {}): TextureImpl {
    checkObject('options', options, [...KEYS, ...SAMPLING_KEYS, 'label']);
    const restore = checkType('restore', options.restore, 'function');
    const { data = restore?.() } = options;
    const texture = new TextureImpl(device, describe(device, options, data), role);
    try {
      if (data !== undefined) texture.#take(firstWritesOf(texture, data, texture.mipmaps), !restore);
    } catch (error) {
      texture.destroy();
      throw error;
    }
    if (texture.#isStream && data && !restore) texture.leaveToGpu();
    return texture;
  }

  constructor(device: RendererCore, description: Description, { samples = 1, forCanvas = false }: TextureRole) {
    super(device, description.label);
    this.width = description.width;
    this.height = description.height;
    this.layers = description.layers;
    this.dimension = description.dimension;
    this.info = description.info;
    this.sampler = description.sampler;
    this.mipmaps = description.mipmaps;
    this.samples = samples;
    this.forCanvas = forCanvas;
    this.#mostLevels = description.mipLevelCount ?? (description.mipmaps ? 32 : 1);
    this.#isStream = description.usage === 'stream';
    this.#restore = description.restore;
  }

  get format(): TextureFormat {
    return this.info.format;
  }

  get mipLevelCount(): number {
    return Math.min(this.#mostLevels, fullLevelCount(this.dimension, this));
  }

  write(data: TextureData, region: TextureRegion = {}): void {
    const writes = writesOf(alive(this), data, checkObject('region', region, REGION_KEYS));
    const [{ region: first }] = writes;
    this.checkFillable(first.level);
    this.#checkNotCanvas();
    const replacesAll =
      writes.length === this.layers && coversLayer(this, first) && (this.mipmaps || this.mipLevelCount === 1);
    if (this.#restore && !replacesAll && !this.#isStream) this.#takeOverFromRestore();
    // The news of a loss may come after this write, which it must not undo.
    if (this.device.lost) this.#lose();
    this.#take(writes, replacesAll || !this.#isGpuOnly);
    this.#restore = undefined;
    if (replacesAll) this.#isGpuOnly = false;
    if (this.#isStream) this.leaveToGpu();
  }

  async read(region: TextureRegion = {}): Promise<Uint8Array<ArrayBuffer>> {
    const { device, label, info } = alive(this);
    const checked = checkRegion(this, checkObject('region', region, REGION_KEYS));
    if (info.kind === 'depth') fail('unsupported', label, 'depths cannot be read back. Copy them with a shader.');
    checkUse(label, device.capabilities, info, 'render');
    this.#checkNotCanvas();
    const isGenerated = this.mipmaps && checked.level > 0;
    // A generated level of a 3D texture has something of several layers.
    this.reportLoss(
      isGenerated && this.dimension === '3d' ? undefined : checked.layer,
      isGenerated ? 0 : checked.level,
    );
    if (this.queued) device.flush();
    const pixels = !device.lost && (await device.driver.read(this, checked));
    if (pixels) return pixels;
    alive(device);
    return fail('device-lost', label, 'lost its pixels with the device; draw it again.');
  }

  checkFillable(level: number): void {
    if (level && this.mipmaps) {
      fail('wrong-usage', 'level', `"${this.label}" generates its levels. Give it mipLevelCount in place of mipmaps.`);
    }
  }

  /** The size must have been checked. */
  resize({ width, height }: Size): void {
    if (width === this.width && height === this.height) return;
    this.width = width;
    this.height = height;
    this.release();
    this.#isGpuOnly = false;
    this.images.clear();
    this.device.retire(this.native);
    this.native = undefined;
    this.change();
  }

  /** Says that a pass, or a host with the native handle, writes to it. */
  leaveToGpu(): void {
    this.release();
    this.#isGpuOnly = true;
    if (this.device.lost) this.#lose();
  }

  /** Has the levels of a layer generated before they are next used. */
  markStale(layer: number): void {
    if (!this.mipmaps) return;
    this.#firstStale = Math.min(this.#firstStale, layer);
    this.#lastStale = Math.max(this.#lastStale, layer);
    this.device.queue(this);
  }

  flush(): void {
    if (!this.destroyed && this.mipLevelCount > 1) {
      this.device.driver.generateLevels(this, this.#firstStale, this.#lastStale);
    }
    this.#firstStale = this.layers;
    this.#lastStale = -1;
  }

  /** Comes before its pixels are sampled, loaded or read. A loss is reported once, however often its zeros are read. */
  reportLoss(layer: number | undefined, level: number | undefined): boolean {
    if (!this.images.isLost(layer, level) || this.device.lost) return false;
    this.images.forgetLoss();
    const problem = 'lost its pixels with the device, and was read before it was filled again. Fill it in onRestored.';
    this.device.report(new VertexKitError('device-lost', this.label, problem));
    return true;
  }

  override dropNative(): void {
    super.dropNative();
    this.#lose();
  }

  override recover(): void {
    const { capabilities, lost } = this.device;
    // Passes look at the lists that sample it again.
    if (this.images.isLost()) this.change();
    // The new device may be a lesser one.
    checkUse('format', capabilities, this.info, 'sample');
    checkExtent(capabilities, this);
    if (lost) return;
    if (this.#restore) this.#take(this.#restored(), false);
    else for (const write of this.#copy.writes) this.#upload(write);
  }

  protected override release(): void {
    this.#restore = undefined;
    this.#copy.clear();
  }

  /** From then on it is empty, so a copy of the later writes is all that it holds. */
  #lose(): void {
    if (this.#isGpuOnly) this.images.loseAll();
    this.#isGpuOnly = false;
  }

  #checkNotCanvas(): void {
    if (this.forCanvas) fail('wrong-usage', this.label, 'stands for a canvas, and can only be drawn into.');
  }

  #restored(): Write[] {
    return firstWritesOf(this, this.#restore!(), this.mipmaps);
  }

  #takeOverFromRestore(): void {
    const { images } = this.device.driver;
    for (const { region, pixels } of this.#restored()) {
      this.#copy.add(images, { region, pixels: pixels instanceof Uint8Array ? pixels : images.copy(pixels, region) });
    }
    this.#restore = undefined;
  }

  #take(writes: readonly Write[], wantsCopy: boolean): void {
    const { driver, lost } = this.device;
    const { images } = driver;
    const keeps = wantsCopy && !this.#isStream;
    // WebGPU takes no image for a 3D texture, and only RGBA can be checked for premultiplied colours on WebGL2.
    const takesImages = this.info.channels === 4 && this.dimension !== '3d';
    try {
      for (const { region, pixels: given } of writes) {
        const pixels = takesImages ? given : bytesOf(images, this, given, region);
        const isImage = !(pixels instanceof Uint8Array);
        const copy = isImage && (keeps || !isUploadable(pixels)) ? images.copy(pixels, region) : pixels;
        // A copy has rounded translucent colours, so it is uploaded only where it must be.
        const isRefused = !lost && !this.#upload({ region, pixels: isImage && isUploadable(pixels) ? pixels : copy });
        const wholeLayer = keeps && this.#copy.add(images, { region, pixels: copy });
        if (isRefused) {
          if (!wholeLayer)
            fail('unsupported', 'region', `this device writes only whole levels of a ${this.format} stream.`);
          this.#upload(wholeLayer);
        }
        this.images.write(this, region);
      }
    } catch (error) {
      if (error instanceof VertexKitError) throw error;
      // It may be tainted by another origin.
      fail('invalid-argument', 'data', `cannot be read: ${(error as Error).message}`);
    }
  }

  #upload(write: Write): boolean {
    this.markStale(write.region.layer);
    return this.device.driver.writeTexture(this, write);
  }
}
