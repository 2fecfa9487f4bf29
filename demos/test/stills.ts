// What a scene's stills.ts exports: pictures of it that are known without vertexkit or a GPU.
import type { Page } from 'playwright';

/** The size of the canvas in the parity test. */
export const WIDTH = 480;
export const HEIGHT = 300;

/** Red, green and blue from 0 to 255. */
export type Rgb = readonly number[];

/** A pixel, counted from the top left, with the colour that it must have. */
export interface KnownPixel {
  readonly x: number;
  readonly y: number;
  readonly color: Rgb;
  /** How far each channel may be off: 2 by default. */
  readonly tolerance?: number;
}

/** One paused picture of a scene. */
export interface Still {
  readonly name: string;
  /** The page's query, which must give `time`. */
  readonly query: string;
  /** At least 20 pixels, in at least 3 colours. */
  pixels(): readonly KnownPixel[] | Promise<readonly KnownPixel[]>;
  /** Asserts anything else, on each backend. */
  check?(colorAt: (x: number, y: number) => Rgb, page: Page): void | Promise<void>;
}
