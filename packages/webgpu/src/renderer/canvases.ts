import type { Canvas } from '@vertexkit/core';
import { RENDER_ATTACHMENT, TEXTURE_COPY_DST } from '../flags.ts';
import { canvasFormat } from './textures.ts';

/** A renderer's own canvas, or one of `createCanvasTarget`. On WebGL2, they have different kinds of context. */
type Role = 'own' | 'other';

interface Claim {
  readonly context: GPUCanvasContext;
  readonly role: Role;
  /** The last to configure it, since several renderers may take turns. */
  user?: Canvases;
}

const claims = new WeakMap<Canvas, Claim>();

/** A canvas is asked once, since Firefox refuses a second request to one that was handed to a worker. */
export function claimCanvas(canvas: Canvas, role: Role): boolean {
  const context = !claims.has(canvas) && (canvas as OffscreenCanvas).getContext('webgpu');
  if (context) claims.set(canvas, { context, role });
  return claims.get(canvas)?.role === role;
}

/** The canvases that one device presents to, each of which has been claimed. */
export class Canvases {
  readonly #configuration: GPUCanvasConfiguration;

  constructor(device: GPUDevice, alphaMode: GPUCanvasAlphaMode | undefined) {
    this.#configuration = { device, format: canvasFormat(), usage: RENDER_ATTACHMENT | TEXTURE_COPY_DST, alphaMode };
  }

  /** The canvas must have pixels. */
  configure(canvas: Canvas): GPUCanvasContext {
    const claim = claims.get(canvas)!;
    claim.context.configure(this.#configuration);
    claim.user = this;
    return claim.context;
  }

  textureOf(canvas: Canvas): GPUTexture {
    const { context, user } = claims.get(canvas)!;
    try {
      return (user === this ? context : this.configure(canvas)).getCurrentTexture();
    } catch {
      // Firefox drops the configuration in `transferToImageBitmap`.
      return this.configure(canvas).getCurrentTexture();
    }
  }

  release(canvas: Canvas): void {
    const claim = claims.get(canvas)!;
    if (claim.user !== this) return;
    claim.user = undefined;
    // The page may have taken the canvas over.
    if (claim.context.getConfiguration()?.device === this.#configuration.device) claim.context.unconfigure();
  }
}
