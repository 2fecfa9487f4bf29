// A square field of towers, of which a moving camera sees 64 by 16, one to a pixel.
import type { Workload } from '../types.ts';

const [WIDTH, HEIGHT] = [64, 16];

export interface Field extends Workload {
  readonly width: number;
  readonly height: number;
  /** A centre of three floats and a colour of four bytes for each. */
  readonly towers: Uint8Array;
  /** The camera that draws, and the one that is culled for. */
  readonly camera: Float32Array<ArrayBuffer>;
  readonly cullingCamera: Float32Array;
}

const colourAt = (x: number, z: number) => [x & 255, z & 255, (x >> 8) * 16 + (z >> 8) + 1, 255];

/** 10,000 towers, times `scale`. */
export function createField(scale: number): Field {
  const side = Math.round(100 * Math.sqrt(scale));
  const towers = new Uint8Array(side * side * 16);
  const floats = new Float32Array(towers.buffer);
  for (let i = 0; i < side * side; i++) {
    const [x, z] = [i % side, Math.floor(i / side)];
    floats.set([x, 0, z], i * 4);
    towers.set(colourAt(x, z), i * 16 + 12);
  }
  // It looks straight down, with z running down the picture.
  const camera = new Float32Array([2 / WIDTH, 0, 0, 0, 0, 0, -0.125, 0, 0, -2 / HEIGHT, 0, 0, 0, 0, 0.5, 1]);
  let [left, top] = [0, 0];
  return {
    width: WIDTH,
    height: HEIGHT,
    towers,
    camera,
    cullingCamera: camera,
    advance() {
      left = (left + 7) % (side - WIDTH);
      top = (top + 13) % (side - HEIGHT);
      camera[12] = ((0.5 - left) * 2) / WIDTH - 1;
      camera[13] = 1 - ((0.5 - top) * 2) / HEIGHT;
    },
    expectedPixels: () =>
      Uint8Array.from(
        Array.from({ length: WIDTH * HEIGHT }, (_, i) =>
          colourAt(left + (i % WIDTH), top + Math.floor(i / WIDTH)),
        ).flat(),
      ),
  };
}

/** Culls for a camera that never moves. */
export const withStaleCamera = (field: Field): Field => ({ ...field, cullingCamera: field.camera.slice() });
