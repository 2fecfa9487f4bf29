import { expect } from 'vitest';
import { Orbit } from '../../shared/orbit.ts';
import { mixColors } from '../../shared/procedural.ts';
import { readFigure } from '../../test/page.ts';
import { Reference } from '../../test/reference.ts';
import { HEIGHT, type Still, WIDTH } from '../../test/stills.ts';
import { BLADE, patchAt, radiusOf, tuftAt } from './meadow.ts';

const SOIL = [0.03, 0.08, 0.09];
const BLADES = 2500;
const TIME = 1;

const stored = (value: number, levels: number) => Math.round(value * levels) / levels;

function cornersOf(instance: number): number[][] {
  const { origin, color } = patchAt(Math.floor(instance / 250));
  const { offset, height, twist } = tuftAt(Math.floor(instance / 10));
  const blade = instance % 10;
  const angle = blade * 2.4 + stored(twist, 255) * 6.28;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const [x, z] = origin.map((value, i) => value + stored(offset[i], 127));
  const gust = 0.5 + 0.5 * Math.sin(TIME * 1.6 - x * 0.7 - z * 0.4);
  return BLADE.map(([across, along]) => {
    const rise = along * stored(height, 255) * (1 - blade * 0.04);
    const bend = rise * along * 0.6;
    const away = 0.03 + (0.15 + blade * 0.07) * bend;
    return [
      x + cos * away - sin * across * 0.022 + 0.7 * gust * bend,
      rise,
      z + sin * away + cos * across * 0.022 + 0.3 * gust * bend,
      ...mixColors(SOIL, color, along * (0.4 + rise * 0.6 + gust * 0.25)),
    ];
  });
}

function pixels() {
  const orbit = new Orbit({ target: [0, 0, 0], distance: 2 + radiusOf(BLADES) * 1.1, yaw: 0, pitch: 0.55, spin: 0.05 });
  const { viewProjection } = orbit.at(TIME, WIDTH / HEIGHT);
  const reference = new Reference(SOIL);
  for (let instance = 0; instance < BLADES; instance++) {
    const corners = cornersOf(instance);
    for (let i = 0; i + 2 < corners.length; i++)
      reference.add(viewProjection, corners.slice(i, i + 3), (point) => point.slice(3));
  }
  return reference.knownPixels();
}

export default [
  {
    name: 'ten patches',
    query: `time=${TIME}&blades=${BLADES}`,
    pixels,
    check: async (_, page) => expect(await readFigure(page, 'Vertex data copied')).toBe('0 B'),
  },
] satisfies Still[];
