import { hash } from '../../shared/procedural.ts';

/** The attractor's own time that passes in one step. */
export const STEP = 0.007;

/** The velocity of the Aizawa attractor, with y as its axis. The kernel has the same function. */
function flow([x, y, z]: readonly number[]): number[] {
  const rise = 0.6 + 0.95 * y - (y * y * y) / 3 - (x * x + z * z) * (1 + 0.25 * y) + 0.1 * y * x * x * x;
  return [(y - 0.7) * x - 3.5 * z, rise, 3.5 * x + (y - 0.7) * z];
}

/** One step by the midpoint rule. */
export function advance(position: readonly number[], step: number): { position: number[]; velocity: number[] } {
  const along = (velocity: number[], time: number) => position.map((value, i) => value + velocity[i] * time);
  const velocity = flow(along(flow(position), step / 2));
  return { position: along(velocity, step), velocity };
}

/** Positions in a thin sleeve around one long orbit, which the flow slowly tears apart. */
export function seed(count: number): Float32Array {
  const orbit = [[0.1, 0, 0]];
  while (orbit.length <= 8000) orbit.push(advance(orbit.at(-1)!, 0.015).position);
  return new Float32Array(count * 3).map((_, at) => {
    const [particle, axis] = [Math.floor(at / 3), at % 3];
    const place = 500 + hash(particle) * 7500;
    const [from, to] = [orbit[Math.floor(place)][axis], orbit[Math.ceil(place)][axis]];
    return from + (to - from) * (place % 1) + (hash(particle, axis, 1) - 0.5) * 0.07 * hash(particle, 3, 1);
  });
}

/** More particles are smaller and fainter, so that the picture keeps its brightness. */
export const lookOf = (count: number) => ({ radius: 0.07 * (1000 / count) ** 0.33, glow: (1000 / count) ** 0.27 });
