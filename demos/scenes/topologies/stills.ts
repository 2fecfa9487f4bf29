import { expect } from 'vitest';
import { mat4d } from 'wgpu-matrix';
import { Reference } from '../../test/reference.ts';
import { HEIGHT, type Still, WIDTH } from '../../test/stills.ts';
import { FIGURES, type Point } from './figures.ts';

const RADIUS = WIDTH * 0.15;
const MIDDLE: Point = { position: [0, 0], color: [1, 1, 1] };
const FROM_PIXELS = mat4d.scale(mat4d.translation([-1, 1, 0]), [2 / WIDTH, -2 / HEIGHT, 1]);

/** The pieces of a figure as OpenGL assembles them. A corner is a pixel position, a depth and a colour. */
function piecesOf(figure: number, restart: boolean): number[][][] {
  const { pieces } = FIGURES[figure];
  const joined = restart ? pieces : [pieces.flatMap((piece, i) => (i ? [MIDDLE, ...piece] : piece))];
  const centre = ((figure + 0.5) * WIDTH) / 3;
  return joined.map((piece) =>
    piece.map(({ position: [x, y], color }) => [centre + x * RADIUS, HEIGHT / 2 - y * RADIUS, 0, ...color]),
  );
}

const segmentsOf = (restart: boolean) =>
  piecesOf(2, restart).flatMap((loop) => loop.map((from, i) => [from, loop[(i + 1) % loop.length]]));

function pixels(restart: boolean) {
  const reference = new Reference([0.07, 0.09, 0.14]);
  // The scene has no depth buffer, so each triangle lies in front of those before it.
  let depth = 1;
  function add(...corners: number[][]) {
    depth -= 1e-4;
    reference.add(
      FROM_PIXELS,
      corners.map((corner) => corner.with(2, depth)),
      (point) => point.slice(3),
    );
  }
  for (const strip of piecesOf(0, restart))
    for (let i = 2; i < strip.length; i++) add(strip[i - 2], strip[i - 1], strip[i]);
  for (const fan of piecesOf(1, restart)) for (let i = 2; i < fan.length; i++) add(fan[0], fan[i - 1], fan[i]);
  // The APIs leave a line's exact pixels open, so a band around each is unknown; `check` finds the lines.
  for (const [from, to] of segmentsOf(restart)) {
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
    const [x, y] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
    const beside = (end: number[], along: number, across: number) => [
      end[0] + x * along - y * across,
      end[1] + y * along + x * across,
      0,
      NaN,
      NaN,
      NaN,
    ];
    add(beside(from, -1, -1), beside(from, -1, 1), beside(to, 1, 1));
    add(beside(from, -1, -1), beside(to, 1, -1), beside(to, 1, 1));
  }
  return reference.knownPixels();
}

export default [true, false].map(
  (restart): Still => ({
    name: restart ? 'with restart' : 'without restart',
    query: `time=0&restart=${restart}`,
    pixels: () => pixels(restart),
    check(colorAt) {
      const unlit = segmentsOf(restart).filter(([from, to]) => {
        const [x, y] = [0, 1].map((axis) => Math.round((from[axis] + to[axis]) / 2));
        return (
          Math.max(
            ...[colorAt(x - 1, y - 1), colorAt(x, y - 1), colorAt(x - 1, y), colorAt(x, y)].map(([, , blue]) => blue),
          ) < 100
        );
      });
      expect(unlit, 'segments, the closing ones included, whose middle is not drawn').toEqual([]);
    },
  }),
);
