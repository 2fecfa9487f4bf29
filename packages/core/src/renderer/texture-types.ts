import type { Bytes } from '../pack/view-types.ts';
import type { Resource } from '../resource/types.ts';
import type { Compare } from './raster-types.ts';
import type { DepthFormat, TextureFormat } from './texture-table.ts';

/**
 * `ImageData`, an `ImageBitmap`, a canvas, an `<img>`, a `<video>` or a `VideoFrame`. A texture takes a copy of it, in
 * sRGB and with straight alpha.
 */
export type TextureImage =
  | { readonly width: number; readonly height: number }
  | { readonly displayWidth: number; readonly displayHeight: number };

/** Tightly packed bytes, an image, or an array with either of those for each layer. */
export type TextureData = Bytes | TextureImage | readonly (Bytes | TextureImage)[];

/** The shape of a texture. A cube's layers are +x, -x, +y, -y, +z and -z. */
export type TextureDimension = '2d' | '2d-array' | 'cube' | '3d';

type Shape = '2d' | '2d_array' | 'cube';

/** How a pipeline declares a texture: WGSL's type, or `texture` for `texture_2d<f32>`. */
export type TextureType = 'texture' | `texture_${Shape | '3d'}<${'f32' | 'u32' | 'i32'}>` | `texture_depth_${Shape}`;

/** How texels, or levels, are mixed. */
export type Filter = 'linear' | 'nearest';

/** What lies past a texture's edge. */
export type Wrap = 'clamp-to-edge' | 'repeat' | 'mirror-repeat';

/** How a texture is sampled. */
export interface SamplingOptions {
  /** Sets the next three. It is `linear` by default, but `nearest` for integers and 32-bit floats. */
  readonly filter?: Filter;
  readonly magFilter?: Filter;
  readonly minFilter?: Filter;
  readonly mipmapFilter?: Filter;
  /** One for all directions, or one each for u, v and w. `clamp-to-edge` by default. */
  readonly wrap?: Wrap | readonly [u: Wrap, v: Wrap, w?: Wrap];
  /** How a `texture_depth` type compares a value with the texture's: `less-equal` by default. */
  readonly compare?: Compare;
  /** From 1, the default, to 16. More than 1 needs linear filters. */
  readonly maxAnisotropy?: number;
}

/** What `createTexture` takes. The first row is the top one, at v = 0. */
export interface TextureOptions extends SamplingOptions {
  /** Level 0; bytes may also hold all levels, one after another. Without it, colours are 0 and depths are 1. */
  readonly data?: TextureData;
  /** The size of an image in `data` by default. */
  readonly width?: number;
  readonly height?: number;
  /** The layers of an array, or the depth of a 3D texture: by default, as many as `data` holds. Bytes with a `mipLevelCount` need it. */
  readonly layers?: number;
  /** `2d` by default. */
  readonly dimension?: TextureDimension;
  /** `rgba8unorm` by default. */
  readonly format?: TextureFormat;
  /** Generates all levels from level 0, whenever that has been written or drawn into. */
  readonly mipmaps?: boolean;
  /** How many levels it has: 1 by default, or all with `mipmaps`. Without `mipmaps`, you fill them. */
  readonly mipLevelCount?: number;
  /** `static` by default. A `stream`, such as a video, keeps no CPU copy, and needs refilling after a loss. */
  readonly usage?: 'static' | 'stream';
  /** Gives the first contents again when they are needed, so that no CPU copy is kept until a write. */
  readonly restore?: () => TextureData;
  readonly label?: string;
}

/** Texels from the top left. Without a size, it reaches to the edge. */
export interface PixelRegion {
  readonly x?: number;
  readonly y?: number;
  readonly width?: number;
  readonly height?: number;
}

/** A part of one image of a texture. */
export interface TextureRegion extends PixelRegion {
  /** A layer, a cube's face or a 3D texture's slice: 0 by default. */
  readonly layer?: number;
  /** 0 by default. */
  readonly level?: number;
}

/** Images of one format and size, with a sampler. */
export interface Texture extends Resource {
  readonly width: number;
  readonly height: number;
  readonly layers: number;
  readonly mipLevelCount: number;
  readonly dimension: TextureDimension;
  readonly format: TextureFormat;
  /**
   * Writes a region, in as many layers as `data` holds. If the region has a position but no size, an image has its
   * own size there.
   */
  write(data: TextureData, region?: TextureRegion): void;
  /** The format's own bytes as they are now, top row first, with no padding. It must be a renderable colour format. */
  read(region?: TextureRegion): Promise<Uint8Array<ArrayBuffer>>;
}

/** One image of a texture, to draw into. */
export interface Attachment {
  readonly texture: Texture;
  readonly layer?: number;
  readonly level?: number;
}

/** The buffers that are drawn into beside the colour of a canvas. */
export interface AttachmentOptions {
  /** The format of the depth buffer, or whether there is one. The default, `true`, is `depth24plus`. */
  readonly depth?: boolean | DepthFormat;
  /** 4 turns on MSAA. */
  readonly samples?: 1 | 4;
}

/** What `createTarget` takes. The sampling options and `mipmaps` are for the textures that it makes. */
export interface TargetOptions extends SamplingOptions {
  /** The size of the given textures by default. */
  readonly width?: number;
  readonly height?: number;
  /** The format of its one colour texture: `rgba8unorm` by default. */
  readonly format?: TextureFormat;
  /** In place of `format`, any number of colour attachments: each a format to make a texture of, or an existing one. */
  readonly colors?: readonly (TextureFormat | Texture | Attachment)[];
  /** The same for the depth and stencil. The default, `true`, is `depth24plus`. */
  readonly depth?: boolean | DepthFormat | Texture | Attachment;
  /** 4 turns on MSAA. Each pass then resolves the colours into their textures. */
  readonly samples?: 1 | 4;
  readonly mipmaps?: boolean;
  readonly label?: string;
}

/**
 * What a pass draws into. In a resource set it stands for its first colour, or else its depth. Destroying it destroys
 * the textures that it made.
 */
export interface Target extends Resource {
  readonly width: number;
  readonly height: number;
  /** The texture of each colour attachment. */
  readonly textures: readonly Texture[];
  readonly depthTexture: Texture | undefined;
  /** Gives all its textures another size, and empties them. Resource sets, lists and other targets follow. */
  resize(width: number, height: number): void;
  /** The first colour attachment's own bytes as they are now, top row first, with no padding. */
  read(region?: PixelRegion): Promise<Uint8Array<ArrayBuffer>>;
}
