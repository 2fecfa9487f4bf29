import { checkInteger } from '../checks.ts';
import { fail } from '../errors.ts';
import type { TargetLayout } from './states.ts';
import type { TextureFormatInfo } from './texture-table.ts';
import type { RenderOptions } from './types.ts';

type Color = ArrayLike<number> | false;

const BLACK = [0, 0, 0, 1];

const LARGEST_HALF = 65504;
/** The largest numbers of 11, 11 and 10 bits. */
const LARGEST_PACKED = [65024, 65024, 64512];

/** The APIs and their drivers differ in what they make of a number that an integer or a small float cannot hold. */
function holds({ kind, scalar, bits, channels }: TextureFormatInfo, channel: number, value: number): boolean {
  if (channel >= channels) return true;
  if (kind === 'float' && bits < 32) return Math.abs(value) <= (bits ? LARGEST_HALF : LARGEST_PACKED[channel]);
  if (scalar === 'f32') return true;
  // Chromium's WebGPU clears `rgb10a2uint` to no more than 255.
  const span = 2 ** (bits || (channel < 3 ? 8 : 2));
  const least = kind === 'sint' ? -span / 2 : 0;
  return Number.isInteger(value) && value >= least && value < least + span;
}

/** What each attachment of a pass starts with. Where there is nothing, it keeps what it has. */
export class Clears {
  /** Entries past the target's attachments mean nothing. */
  readonly colors: (number[] | undefined)[] = [];
  depth: number | undefined;
  stencil: number | undefined;
  /** Both APIs need colours that can be iterated, which not every `ArrayLike` can. */
  readonly #copies: number[][] = [];

  set({ colors, depth }: TargetLayout, options: RenderOptions): void {
    const { clear = BLACK, clearDepth = clear === false ? false : 1 } = options;
    const { clearStencil = clear === false || clearDepth === false ? false : 0 } = options;
    const isList = Array.isArray(clear) && typeof clear[0] !== 'number';
    if (isList && clear.length !== colors.length) {
      fail('invalid-argument', 'clear', `give one colour, or one for each of the ${colors.length} attachments.`);
    }
    for (let index = 0; index < colors.length; index++) {
      const color = (isList ? clear[index] : clear) as Color;
      this.colors[index] = color === false ? undefined : this.#checkColor(index, colors[index], color);
    }
    if (clearDepth !== false && !(typeof clearDepth === 'number' && clearDepth >= 0 && clearDepth <= 1)) {
      fail('invalid-argument', 'clearDepth', 'give false, or a number from 0 to 1.');
    }
    if (clearStencil !== false) checkInteger('clearStencil', clearStencil, 0, 255);
    this.depth = depth && clearDepth !== false ? clearDepth : undefined;
    this.stencil = depth?.stencil && clearStencil !== false ? clearStencil : undefined;
  }

  #checkColor(index: number, info: TextureFormatInfo, given: ArrayLike<number>): number[] {
    const copy = (this.#copies[index] ??= [...BLACK]);
    let fits = given?.length === 4;
    for (let at = 0; fits && at < 4; at++) {
      fits = Number.isFinite(given[at]) && holds(info, at, given[at]);
      if (fits) copy[at] = given[at];
    }
    return fits ? copy : fail('invalid-argument', 'clear', `give false, or four numbers that fit ${info.format}.`);
  }
}
