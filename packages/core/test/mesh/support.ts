import { expect } from 'vitest';
import { createView, type ErrorCode, type Layout } from '../../src/index.ts';

export const coded = (code: ErrorCode, place: string): unknown => expect.objectContaining({ code, place });

/** The value of one attribute at each of these indices. */
export function valuesAt(layout: Layout, vertices: Record<string, Uint8Array>, name: string, at: Iterable<number>) {
  const binding = layout.bindings.find(({ attributes }) => attributes.some((attribute) => attribute.name === name))!;
  const view = createView(layout, binding.name, vertices[binding.name]);
  return Array.from(at, (index) => view.get(name, index));
}

export const CUBE_POINTS = [0, 1, 2, 3, 4, 5, 6, 7].map((point) => [point & 1, (point >> 1) & 1, point >> 2]);

/** For each of a cube's 36 corners: its point, its face and its place in the face. */
export const CUBE_CORNERS = ['0264', '1573', '0451', '2376', '0132', '4675'].flatMap((points, face) =>
  [0, 1, 2, 0, 2, 3].map((place) => ({ point: +points[place], face, place })),
);
