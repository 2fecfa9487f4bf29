import { checkInteger, MAX_INT } from '../checks.ts';
import { fail } from '../errors.ts';

/** Past any target's edge, and small enough not to be a boxed number. */
const FAR = 2 ** 30 - 1;

const clamp = (value: number, least: number, most: number) => Math.min(Math.max(value, least), most);

/** Checks an x, y, width and height, which may lie anywhere. */
export function checkRectangle(place: string, given: ArrayLike<number>): ArrayLike<number> {
  if (given?.length !== 4) fail('invalid-argument', place, 'give x, y, width and height.');
  for (let at = 0; at < 4; at++) checkInteger(place, given[at], at < 2 ? -MAX_INT : 0);
  return given;
}

/** Pixels of a target: at first, all of them. Its methods change it in place, so that a frame allocates none. */
export class Rectangle {
  x = 0;
  y = 0;
  width = FAR;
  height = FAR;

  /** Becomes the part of the given rectangle that lies inside `bounds`, which may be this one. */
  setClipped(x: number, y: number, width: number, height: number, bounds: Readonly<Rectangle>): this {
    const right = bounds.x + bounds.width;
    const bottom = bounds.y + bounds.height;
    this.x = clamp(x, bounds.x, right);
    this.y = clamp(y, bounds.y, bottom);
    this.width = clamp(x + width, this.x, right) - this.x;
    this.height = clamp(y + height, this.y, bottom) - this.y;
    return this;
  }

  copy({ x, y, width, height }: Readonly<Rectangle>): void {
    this.x = x;
    this.y = y;
    this.width = width;
    this.height = height;
  }

  /** `setClipped` for an x, y, width and height in an array. */
  setFrom(given: ArrayLike<number>, bounds: Readonly<Rectangle> = EVERYWHERE): this {
    return this.setClipped(given[0], given[1], given[2], given[3], bounds);
  }

  setOverlap({ x, y, width, height }: Readonly<Rectangle>, other: Readonly<Rectangle>): this {
    return this.setClipped(x, y, width, height, other);
  }
}

export const EVERYWHERE: Readonly<Rectangle> = /* @__PURE__ */ new Rectangle();
