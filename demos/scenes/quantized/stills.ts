import { expect } from 'vitest';
import { intoHalf, Orbit } from '../../shared/orbit.ts';
import { referenceModel } from '../../test/models.ts';
import { readFigure } from '../../test/page.ts';
import { dot, normalize, Reference, triple } from '../../test/reference.ts';
import { HEIGHT, type Still, WIDTH } from '../../test/stills.ts';

const COLORS = [
  [0.49, 0.68, 1],
  [0.43, 0.88, 0.76],
];

/** What a signed normalized integer of so many bits gives back. */
function snorm(value: number, bits: number): number {
  const largest = 2 ** (bits - 1) - 1;
  return Math.round(value * largest) / largest;
}

async function pixels(positionBits: number, normalBits: number) {
  const { positions, normals, indices } = await referenceModel('suzi-floats');
  const { eye, viewProjection } = new Orbit({ target: [0, 0, 0], distance: 3.2, yaw: 0.12, pitch: 0.15 }).at(
    0,
    WIDTH / 2 / HEIGHT,
  );
  const light = normalize([eye[0], eye[1] + 2, eye[2]]);
  const reference = new Reference([0.07, 0.09, 0.14]);
  COLORS.forEach((color, side) => {
    function corner(vertex: number) {
      const [x, y, z] = triple(positions, vertex);
      const exact = [x * 1.4, (y - 0.5) * 1.4, z * 1.4, ...triple(normals, vertex)];
      return side ? exact.map((value, i) => snorm(value, i < 3 ? positionBits : normalBits)) : exact;
    }
    reference.addMesh(intoHalf(side, viewProjection), indices, corner, (point) => {
      const facing = Math.max(dot(normalize(point.slice(3)), light), 0);
      return color.map((channel) => channel * (0.22 + 0.68 * facing) + 0.22 * facing ** 16);
    });
  });
  return reference.knownPixels();
}

// The model has 7,503 vertices, which take 24 bytes each as floats.
const CASES = [
  { positionBits: 16, normalBits: 8, saved: '90.0 kB' },
  { positionBits: 10, normalBits: 10, saved: '120.0 kB' },
  { positionBits: 8, normalBits: 8, saved: '135.1 kB' },
];

export default CASES.map(
  ({ positionBits, normalBits, saved }): Still => ({
    name: `${positionBits} bits`,
    query: `time=0&positions=bits${positionBits}`,
    pixels: () => pixels(positionBits, normalBits),
    check: async (_, page) => expect(await readFigure(page, 'Saved')).toBe(saved),
  }),
);
