import { expect } from 'vitest';
import { Orbit } from '../../shared/orbit.ts';
import { mixColors, smoothstep } from '../../shared/procedural.ts';
import { readFigure } from '../../test/page.ts';
import { Reference } from '../../test/reference.ts';
import { HEIGHT, type Still, WIDTH } from '../../test/stills.ts';
import { marginsFor } from './brute-force.ts';
import { CORNERS, DUSK, INDICES, lookoutAt, SIGHT, towerAt } from './city.ts';

const COUNT = 900;
const TIME = 1;
const ASPECT = WIDTH / 2 / HEIGHT;

const lookout = lookoutAt(TIME, ASPECT);
const marginOf = marginsFor(lookout);
const towers = Array.from({ length: COUNT }, (_, i) => towerAt(i, COUNT));
const isKept = ({ center }: (typeof towers)[number]) => marginOf(center) >= 0;

/** One half of the picture. The left is drawn without the cullers' test, which must make no difference. */
function half(side: number, viewProjection: Float32Array, sight: number) {
  const squeezed = viewProjection.map((value, at) =>
    at % 4 ? value : value / 2 + (side - 0.5) * viewProjection[at + 3],
  );
  const depthOf = (point: readonly number[]) =>
    [0, 1, 2].reduce((sum, i) => sum + viewProjection[i * 4 + 3] * point[i], viewProjection[15]);
  const reference = new Reference(DUSK);
  for (const tower of towers) {
    const [x, y, z] = tower.center;
    // Triangles behind the eye are slow to rule out, and the lookout is too high to see a tower this near.
    if (depthOf([x, y * 2, z]) < 1) continue;
    const isGhost = side && !isKept(tower);
    const [width, height] = isGhost ? [0.8, y / 2] : [1, y * 2];
    const color = isGhost ? [0.13, 0.15, 0.25].map((channel) => channel + 0.06 * y) : tower.color.slice(0, 3);
    const corner = (vertex: number) => {
      const [across, up, along, shade] = CORNERS[vertex];
      return [x + across * width, up * height, z + along * width, shade];
    };
    reference.addMesh(squeezed, INDICES, corner, (point) => {
      return mixColors(
        color.map((channel) => channel * point[3]),
        DUSK,
        smoothstep(0.5, 1, depthOf(point) / sight),
      );
    });
  }
  return reference.knownPixels().filter(({ x }) => Math.floor((x * 2) / WIDTH) === side);
}

const orbit = new Orbit({ target: [0, 0, 0], distance: Math.sqrt(COUNT) * 1.75, yaw: 0.3, pitch: 0.95 });

export default [
  {
    name: 'a small city',
    query: `time=${TIME}&towers=${COUNT}`,
    pixels: () => [...half(0, lookout, SIGHT), ...half(1, orbit.at(TIME, ASPECT).viewProjection, Infinity)],
    check: (_, page) =>
      expect
        .poll(() => readFigure(page, 'Towers kept'), { timeout: 30_000 })
        .toBe(String(towers.filter(isKept).length)),
  },
] satisfies Still[];
