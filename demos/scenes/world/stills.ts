import { expect } from 'vitest';
import { Orbit } from '../../shared/orbit.ts';
import { mixColors, smoothstep } from '../../shared/procedural.ts';
import { referenceModel } from '../../test/models.ts';
import { readFigure } from '../../test/page.ts';
import { dot, normalize, Reference, subtract, triple } from '../../test/reference.ts';
import { HEIGHT, type KnownPixel, type Still, WIDTH } from '../../test/stills.ts';
import { createIsland, type Spot, STATUES } from './island.ts';
import { createShapes, MODELS, type Shape } from './scenery.ts';

const SKY = [0.72, 0.86, 0.95];

export const turn = ([x, y, z]: number[], yaw: number) => [
  Math.cos(yaw) * x + Math.sin(yaw) * z,
  y,
  Math.cos(yaw) * z - Math.sin(yaw) * x,
];

export function lightOn(normal: number[]): number[] {
  const sun = Math.max(dot(normal, [-0.48, 0.64, 0.6]), 0);
  return [0.42 + 0.64 * sun, 0.47 + 0.57 * sun, 0.56 + 0.42 * sun].map((level) => level + 0.16 * normal[1]);
}

/** The camera at time 0, and the haze on a point that is a place and a colour. */
export function viewOf(radius: number) {
  const distance = 8 + radius * 1.4;
  const { eye, viewProjection } = new Orbit({ target: [0, 0, 0], distance, yaw: 0.3, pitch: 0.46 }).at(
    0,
    WIDTH / HEIGHT,
  );
  const shade = (point: readonly number[]) =>
    mixColors(point.slice(3), SKY, smoothstep(0.1, 1, Math.hypot(...subtract(point, eye)) / (distance * 6)));
  return { viewProjection, shade };
}

/** A vertex's place in the world, then its lit colour. */
function cornerOf({ positions, normals, colors }: Shape, { place, scale, yaw, tint }: Spot, vertex: number): number[] {
  const factors = [scale[0], scale[1], scale[0]];
  const offset = turn(
    triple(positions, vertex).map((value, i) => value * factors[i]),
    yaw,
  );
  const normal = normalize(
    turn(
      triple(normals, vertex).map((value, i) => value / factors[i]),
      yaw,
    ),
  );
  const applied = mixColors([1, 1, 1], tint, colors[vertex * 4 + 3]);
  return [
    ...offset.map((value, i) => value + place[i]),
    ...lightOn(normal).map((level, i) => level * applied[i] * colors[vertex * 4 + i]),
  ];
}

async function worldPixels(count: number): Promise<KnownPixel[]> {
  const shapes = createShapes(await Promise.all(MODELS.map(referenceModel)));
  const { radius, spots, plazas } = createIsland(count);
  const { viewProjection, shade } = viewOf(radius);
  const reference = new Reference(SKY);
  function add(shape: Shape, spot: Spot) {
    const corners = Array.from({ length: shape.positions.length / 3 }, (_, vertex) => cornerOf(shape, spot, vertex));
    reference.addMesh(viewProjection, shape.indices, (vertex) => corners[vertex], shade);
  }
  for (const [name, ofShape] of spots) for (const spot of ofShape) add(shapes[name], spot);
  plazas.forEach((spot, index) => add(shapes[STATUES[index % 3]], spot));
  return reference.knownPixels();
}

export default [
  {
    name: '10,000 instances',
    query: 'time=0&instances=10000',
    pixels: () => worldPixels(10_000),
    async check(_, page) {
      expect(await readFigure(page, 'Instances')).toBe('10,000');
      expect(await readFigure(page, 'Draws')).toBe('10');
    },
  },
  {
    name: 'a draw for each instance',
    query: 'time=0&instances=1000&separately=true',
    pixels: () => worldPixels(1000),
    check: async (_, page) => expect(await readFigure(page, 'Draws')).toBe('1,000'),
  },
] satisfies Still[];
