// What is in the sky, apart from who draws it.
import {
  BufferAttribute,
  DodecahedronGeometry,
  IcosahedronGeometry,
  OctahedronGeometry,
  SphereGeometry,
  TetrahedronGeometry,
} from 'three';
import type { OrbitOptions } from '../../shared/orbit.ts';
import { hash, mixColors } from '../../shared/procedural.ts';

export const ORBIT: OrbitOptions = { target: [0, -0.15, 0], distance: 5.6, yaw: 0, pitch: 0.32, spin: 0.03 };
export const SPACE = [0.03, 0.04, 0.08] as const;
/** The direction of the sun, of length 1. */
export const SUN = [0.6, 0.48, 0.64] as const;
export const AMBIENT = 0.25;

export function createPlanetGeometry(): SphereGeometry {
  const geometry = new SphereGeometry(1, 64, 64);
  const { position } = geometry.attributes;
  const colors = new Float32Array(position.count * 3);
  for (let vertex = 0; vertex < position.count; vertex++) {
    const height = position.getY(vertex);
    const band = 0.5 + 0.3 * Math.sin(height * 9) + 0.2 * Math.sin(height * 23 + 1);
    colors.set(mixColors([0.16, 0.38, 0.62], [0.56, 0.78, 0.8], band), vertex * 3);
  }
  return geometry.setAttribute('color', new BufferAttribute(colors, 3));
}

export const createRockGeometries = () =>
  [TetrahedronGeometry, OctahedronGeometry, DodecahedronGeometry, IcosahedronGeometry].map((Shape) => new Shape());

/** One of `count` rocks. Its orbit is a radius, a starting angle, a height and its own size. */
export function rockAt(index: number, count: number): { shape: number; orbit: number[]; tint: number[] } {
  const across = hash(index, 1);
  const radius = 1.4 + across * 1.1 + (across > 0.6 ? 0.18 : 0);
  const size = (0.5 + 1.6 * hash(index, 2) ** 5) / Math.sqrt(count);
  return {
    shape: Math.floor(hash(index, 3) * 4),
    orbit: [radius, hash(index, 4) * 2 * Math.PI, (hash(index, 5) - 0.5) * 0.07, size],
    tint: [...mixColors([0.8, 0.42, 0.26], [0.8, 0.74, 0.58], (across + hash(index, 6)) / 2), 1],
  };
}
