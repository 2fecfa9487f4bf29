import type { Device, DrawList } from '@vertexkit/core';
import { type Culler, TOWER_BYTES } from './culler.ts';
import { ROOF_RADIUS, writePlanes } from './frustum.ts';

/** Culls in a loop and uploads the survivors, for a device without indirect draws. */
export function createCpuCuller(device: Device, towers: Uint8Array, indexCount: number): Culler {
  const survivors = device.createBuffer({ size: towers.length, usage: 'dynamic', label: 'survivors' });
  const floats = new Float32Array(towers.buffer, towers.byteOffset, towers.length / 4);
  const words = new Uint32Array(towers.buffer, towers.byteOffset, towers.length / 4);
  const kept = new Uint32Array(words.length);
  const planes = new Float32Array(24);
  const draws: { list: DrawList; draw: number }[] = [];
  let count = 0;

  function isInside(at: number): boolean {
    const y = floats[at + 1];
    const radius = Math.sqrt(ROOF_RADIUS ** 2 + y * y);
    for (let i = 0; i < planes.length; i += 4) {
      const distance = planes[i] * floats[at] + planes[i + 1] * y + planes[i + 2] * floats[at + 2] + planes[i + 3];
      if (distance < -radius) return false;
    }
    return true;
  }

  return {
    survivors,
    addDraw(list, vertexArray) {
      draws.push({ list, draw: list.drawIndexed(vertexArray, indexCount, count) });
    },
    cull(viewProjection) {
      writePlanes(viewProjection, planes);
      let end = 0;
      for (let at = 0; at < words.length; at += 4) {
        if (isInside(at)) for (let i = 0; i < 4; i++) kept[end++] = words[at + i];
      }
      count = (end * 4) / TOWER_BYTES;
      survivors.write(kept.subarray(0, end));
      for (const { list, draw } of draws) list.setInstances(draw, count);
    },
    count: () => Promise.resolve(count),
    destroy: () => survivors.destroy(),
  };
}
