import { vec4 } from 'wgpu-matrix';
import { Orbit } from '../../shared/orbit.ts';
import { HEIGHT, type KnownPixel, type Still, WIDTH } from '../../test/stills.ts';
import { advance, lookOf, STEP, seed } from './flow.ts';

const NIGHT = [0.02, 0.02, 0.06];
const COUNT = 1000;
const STEPS = 100;
/** The scene takes one step as it starts. */
const TIME = (STEPS - 1) / 60;
/** Corners snap to a grid of this many pixels or finer. */
const SNAP = 1 / 16;

/** Each particle on the screen, in pixels with y up. */
function spots() {
  const orbit = new Orbit({ target: [0, 0.55, 0], distance: 4.4, yaw: 0, pitch: 0.4, spin: 0.05 });
  const { viewProjection } = orbit.at(TIME, WIDTH / HEIGHT);
  const { radius, glow } = lookOf(COUNT);
  const positions = seed(COUNT);
  return Array.from({ length: COUNT }, (_, i) => {
    let { position, velocity } = advance([...positions.subarray(i * 3, i * 3 + 3)], STEP);
    for (let step = 1; step < STEPS; step++) ({ position, velocity } = advance(position, STEP));
    const speed = Math.hypot(...velocity);
    const heat = Math.min(speed / 5, 1);
    const [x, y, , w] = vec4.transformMat4([...position, 1], viewProjection);
    const heading = vec4.transformMat4([...velocity, 0], viewProjection);
    return {
      center: [((x / w + 1) * WIDTH) / 2, ((y / w + 1) * HEIGHT) / 2],
      size: ((radius / w) * HEIGHT) / 2,
      streak: [(heading[0] * WIDTH) / HEIGHT, heading[1]].map((value) => (value * 0.6) / speed),
      color: [1 - 0.85 * heat * heat, 0.62 - 1.5 * heat * (1 - heat), 0.15 + 0.85 * heat].map((value) => value * glow),
    };
  });
}

function pixels(): KnownPixel[] {
  const all = spots();
  const known = [];
  for (let y = 0; y < HEIGHT; y += 3) {
    for (let x = 0; x < WIDTH; x += 3) {
      let color = NIGHT;
      let tolerance = 1;
      for (const { center, size, streak, color: tint } of all) {
        const [across, up] = [(x + 0.5 - center[0]) / size, (HEIGHT - y - 0.5 - center[1]) / size];
        const back = (across * streak[0] + up * streak[1]) / (1 + streak[0] ** 2 + streak[1] ** 2);
        const away = Math.hypot(across - streak[0] * back, up - streak[1] * back);
        const light = (distance: number) => Math.max(1 - Math.max(distance, 0) ** 2, 0) ** 2;
        const blur = light(away - SNAP / size) - light(away + SNAP / size);
        if (!blur) continue;
        color = color.map((channel, i) => channel + tint[i] * light(away));
        // Each spot's colour and each sum are rounded to a level.
        tolerance += 1 + (blur / 2) * 255;
      }
      known.push({ x, y, color: color.map((channel) => Math.min(channel, 1) * 255), tolerance });
    }
  }
  return known;
}

export default [{ name: 'after 100 steps', query: `time=${TIME}&particles=${COUNT}`, pixels }] satisfies Still[];
