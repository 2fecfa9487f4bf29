import { Orbit } from '../../shared/orbit.ts';
import { Reference } from '../../test/reference.ts';
import { HEIGHT, type Still, WIDTH } from '../../test/stills.ts';

function pixels(time: number) {
  const orbit = new Orbit({ target: [0, 0, 0], distance: 4, yaw: 0, pitch: 0.2, spin: 0.4 });
  const reference = new Reference([0.07, 0.09, 0.14]);
  const corner = (vertex: number) => [vertex & 1 ? 1 : -1, vertex & 2 ? 1 : -1, 0];
  reference.addMesh(orbit.at(time, WIDTH / HEIGHT).viewProjection, [0, 1, 2, 2, 1, 3], corner, ([x, y]) => {
    const [column, row] = [Math.floor((1 + x) * 4), Math.floor((1 - y) * 4)];
    return [80 + 24 * column, 232 - 20 * row, 200].map((level) => (level / 255) * ((column + row) % 2 ? 0.75 : 1));
  });
  return reference.knownPixels(1);
}

export default [{ name: 'in perspective', query: 'time=1.5', pixels: () => pixels(1.5) }] satisfies Still[];
