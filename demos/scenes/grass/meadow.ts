import { hash, mixColors, noise } from '../../shared/procedural.ts';

export const BLADES_PER_TUFT = 10;
export const BLADES_PER_PATCH = 250;

/** A blade as a strip: across from -1 to 1, and along from 0 to 1. */
export const BLADE = [
  [-1, 0],
  [1, 0],
  [-0.9, 0.45],
  [0.9, 0.45],
  [-0.55, 0.8],
  [0.55, 0.8],
  [0, 1],
];

const FLOWERS = [
  [0.78, 0.58, 1],
  [1, 0.8, 0.34],
  [1, 0.55, 0.6],
];

/** Points in a sunflower's spiral, one to a square unit, so that any number of them fills a disc. */
function sunflower(index: number): number[] {
  const [angle, away] = [index * 2.399963, Math.sqrt((index + 0.5) / Math.PI)];
  return [Math.cos(angle) * away, Math.sin(angle) * away];
}

/** The radius of a meadow of so many blades. */
export const radiusOf = (blades: number): number => Math.sqrt(blades / BLADES_PER_PATCH / Math.PI);

export function patchAt(index: number) {
  const [x, z] = sunflower(index);
  const green = mixColors([0.36, 0.82, 0.5], [0.78, 0.92, 0.4], noise(x / 2, z / 2, 1));
  return { origin: [x, z], color: FLOWERS[Math.floor(hash(index, 1) * 14)] ?? green };
}

export function tuftAt(index: number) {
  const offset = sunflower(index % (BLADES_PER_PATCH / BLADES_PER_TUFT)).map((value) => value / 4.6);
  return { offset, height: 0.4 + 0.5 * hash(index, 2) - 0.35 * Math.hypot(...offset), twist: hash(index, 3) };
}
