import { Orbit } from '../../shared/orbit.ts';
import { dot, normalize, Reference, triple } from '../../test/reference.ts';
import { HEIGHT, type Still, WIDTH } from '../../test/stills.ts';
import { AMBIENT, createPlanetGeometry, createRockGeometries, ORBIT, rockAt, SPACE, SUN } from './planet.ts';

const ROCKS = 300;
const TIME = 2;

/** A point is a position, a normal and a colour. */
const shade = (point: readonly number[]) =>
  triple(point, 2).map((level) => level * (AMBIENT + Math.max(dot(normalize(triple(point, 1)), SUN), 0)));

function pixels() {
  const { viewProjection } = new Orbit(ORBIT).at(TIME, WIDTH / HEIGHT);
  const reference = new Reference(SPACE);
  const { index, attributes } = createPlanetGeometry();
  const columns = [attributes.position, attributes.normal, attributes.color];
  reference.addMesh(
    viewProjection,
    index!.array,
    (vertex) => columns.flatMap(({ array }) => triple(array, vertex)),
    shade,
  );

  const shapes = createRockGeometries();
  for (let rock = 0; rock < ROCKS; rock++) {
    const { shape, orbit, tint } = rockAt(rock, ROCKS);
    const [radius, start, height, size] = orbit;
    const { position, normal } = shapes[shape].attributes;
    const angle = start + (0.3 * TIME) / radius ** 1.5;
    const turn = ([x, y, z]: number[]) => [
      x * Math.cos(angle) + z * Math.sin(angle),
      y,
      z * Math.cos(angle) - x * Math.sin(angle),
    ];
    const corner = (vertex: number) => {
      const [x, y, z] = triple(position.array, vertex).map((value) => value * size);
      return [...turn([x + radius, y + height, z]), ...turn(triple(normal.array, vertex)), ...triple(tint, 0)];
    };
    reference.addMesh(viewProjection, [...Array(position.count).keys()], corner, shade);
  }
  return reference.knownPixels();
}

export default [
  { name: 'rocks before and behind the planet', query: `time=${TIME}&rocks=${ROCKS}`, pixels },
] satisfies Still[];
