// Some exporters give all the primitives of a mesh the same vertices, and each its own indices.
import { INDEX_ARRAYS } from '../../arrays/bound-buffers.ts';
import { spanOf } from '../../layout/define.ts';
import { countBelow } from '../../resource/sorted.ts';
import { copyPieces } from '../mesh/copy.ts';
import type { GltfGeometry } from './types.ts';

/** A copy of the indices, and the value that restarts a primitive, or -1. */
export function readIndices({ data, offset, size, format, restart }: NonNullable<GltfGeometry['indices']>) {
  const values = new INDEX_ARRAYS[format](new Uint8Array(data.subarray(offset, offset + size)).buffer);
  return { values, marker: restart ? 256 ** values.BYTES_PER_ELEMENT - 1 : -1 };
}

/** The vertices that the indices name, in rising order, unless that is all of them. */
export function usedVertices({ indices }: GltfGeometry, vertexCount: number): Uint32Array | undefined {
  if (!indices) return undefined;
  const { values, marker } = readIndices(indices);
  values.sort();
  let count = 0;
  for (const vertex of values) if (vertex !== marker && vertex !== values[count - 1]) values[count++] = vertex;
  return count < vertexCount ? new Uint32Array(values.subarray(0, count)) : undefined;
}

/** Changes vertex numbers into their places among `used`. */
export function renumber(indices: Uint32Array, used: Uint32Array): void {
  for (let at = 0; at < indices.length; at++) indices[at] = countBelow(used, indices[at]);
}

/** The bytes of each binding, for the vertices that are `used`, or for all. */
export function bytesOf({ layout, ranges }: GltfGeometry, used?: Uint32Array): Record<string, Uint8Array> {
  const entries = layout.bindings.map(({ name, stride, divisor, attributes }) => {
    const { data, offset, size } = ranges[name];
    if (!used || divisor) return [name, data.subarray(offset, offset + size)] as const;
    const bytes = new Uint8Array(used.length * stride);
    copyPieces({ bytes: data, offset, stride }, { bytes, offset: 0, stride }, spanOf(attributes), used.length, used);
    return [name, bytes] as const;
  });
  return Object.fromEntries(entries);
}
