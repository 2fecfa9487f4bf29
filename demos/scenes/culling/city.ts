import { mat4 } from 'wgpu-matrix';
import { hash, mixColors, noise, smoothstep } from '../../shared/procedural.ts';

export const DUSK = [0.05, 0.06, 0.13];
/** How far the lookout sees. */
export const SIGHT = 32;

const RING = [
  [-1, -1],
  [-1, 1],
  [1, 1],
  [1, -1],
];
const roof = RING.map(([x, z]) => [x * 0.42, 1, z * 0.42, 1]);
const walls = [0.72, 0.5, 0.36, 0.56].flatMap((shade, side) => {
  const [[x0, , z0], [x1, , z1]] = [roof[side], roof[(side + 1) % 4]];
  return [
    [x0, 0, z0, shade * 0.25],
    [x1, 0, z1, shade * 0.25],
    [x1, 1, z1, shade],
    [x0, 1, z0, shade],
  ];
});

/** A tower of height 1: each corner is a position and a shade. */
export const CORNERS = [...roof, ...walls];
export const INDICES = [0, 4, 8, 12, 16].flatMap((first) => [0, 1, 2, 0, 2, 3].map((index) => first + index));

/** Tower `index` of a square city of `count`, around the origin. */
export function towerAt(index: number, count: number) {
  const side = Math.ceil(Math.sqrt(count));
  const [x, z] = [(index % side) - (side >> 1), Math.floor(index / side) - (side >> 1)];
  const rise = smoothstep(0.15, 0.95, noise(x / 7, z / 7, 3)) * 0.75 + hash(x, z) ** 4 * 0.25;
  const low = mixColors([0.15, 0.75, 0.8], [0.55, 0.45, 1], smoothstep(0, 0.35, rise));
  const high = mixColors([1, 0.42, 0.6], [1, 0.85, 0.45], smoothstep(0.55, 0.9, rise));
  return { center: [x, 0.15 + rise * 1.9, z], color: [...mixColors(low, high, smoothstep(0.3, 0.6, rise)), 1] };
}

/** The camera that is culled for. It turns on the spot, above the roofs. */
export function lookoutAt(time: number, aspect: number): Float32Array {
  const angle = 3.6 + time * 0.25;
  const view = mat4.lookAt([0, 8, 0], [Math.sin(angle) * 13, 0, Math.cos(angle) * 13], [0, 1, 0]);
  return mat4.multiply(mat4.perspective(1, aspect, 0.5, SIGHT), view);
}
