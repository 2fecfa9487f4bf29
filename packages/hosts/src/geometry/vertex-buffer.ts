// The bytes of the host's vertex buffers, kept in step with the caller's.
import { type Format, formatInfo } from '@vertexkit/core';
import { convertersOf, fail, MAX_INT, roundUp, spanOf } from '@vertexkit/core/backend';
import type { Group } from './arrange.ts';
import type { Column } from './columns.ts';
import { offer } from './obstacles.ts';
import type { StoredData } from './sources.ts';
import type { HostAttribute, HostBuffer } from './types.ts';

/** WebGPU's default limit, which the renderer also keeps on both APIs. */
export const MAX_COPY_BYTES = 2 ** 28;

/** From the first to just past the last. */
export type Range = readonly [start: number, end: number];

/** The range of whole words around these bytes, within `size`. */
export const wordsAround = (start: number, end: number, size: number): Range => [
  start - (start % 4),
  Math.min(roundUp(end, 4), size),
];

const viewOf = ({ buffer, byteOffset, length }: Uint8Array) => new DataView(buffer, byteOffset, length);

/** Where a converted column goes. Each source element fills `repeat` elements there. */
interface Target {
  readonly bytes: Uint8Array;
  readonly format: Format;
  readonly offset: number;
  readonly stride: number;
  readonly repeat: number;
}

/** Gives a function that fills the target's elements from `first` to `end`, starting with source element `element`. */
export function createConverter({ source, format, offset, low }: Column, to: Target) {
  const { name, stride } = source.binding;
  const [fromInfo, toInfo] = [formatInfo(format), formatInfo(to.format)];
  const fill = toInfo.componentBytes === 4 && toInfo.components > fromInfo.components ? [0, 0, 0, 1] : undefined;
  const converters = convertersOf(
    { binding: name, stride, from: { format, offset }, to, low, fill },
    to.stride * to.repeat,
  );
  const [input, output] = [viewOf(source.bytes), viewOf(to.bytes)];
  return (element: number, first: number, end: number): void => {
    const from = (source.base + element) * stride + offset;
    for (let at = first; at < Math.min(first + to.repeat, end); at++) {
      for (const convert of converters) convert(input, from, output, at * to.stride + to.offset, end * to.stride);
    }
  };
}

/** A host's buffer, with the means to follow a write. */
export interface FollowingBuffer extends HostBuffer {
  /** Follows a write to these elements of a source, counted from its base. Gives the bytes that changed, if any. */
  follow(source: StoredData, first: number, end: number): Range | undefined;
}

function shareBytes({ placements, stride }: Group, count: number): Pick<FollowingBuffer, 'bytes' | 'follow'> {
  const { source } = placements[0].column;
  const span = spanOf(placements);
  const start = source.base * stride;
  const bytes = source.bytes.subarray(start, start + (count - 1) * stride + Math.max(stride, span));
  return {
    bytes,
    follow: (written, first, end) =>
      written === source && first < count
        ? wordsAround(first * stride, (end - 1) * stride + span, bytes.length)
        : undefined,
  };
}

function convertBytes(group: Group, count: number): Pick<FollowingBuffer, 'bytes' | 'follow'> {
  const { stride, divisor, placements } = group;
  const bytes = new Uint8Array(count * stride);
  const columns = placements.map(({ column, format, offset }) => {
    const { source } = column;
    const repeat = divisor && source.binding.stride ? source.binding.divisor / divisor : 1;
    const convert = createConverter(column, { bytes, format, offset, stride, repeat });
    convert(0, 0, count);
    return { source, repeat, convert };
  });
  function follow(written: StoredData, first: number, end: number): Range | undefined {
    const changed = columns.filter(({ source }) => source === written);
    if (!changed.length) return undefined;
    const [{ repeat }] = changed;
    const start = first * repeat;
    const stop = written.binding.stride ? Math.min(end * repeat, count) : count;
    if (start >= stop) return undefined;
    for (const { convert } of changed) convert(first, start, stop);
    return [start * stride, stop * stride];
  }
  return { bytes, follow };
}

/** `drawn` is the number of vertices or of instances, by the group's step mode. */
export function createBuffer(host: string, group: Group, drawn: number): FollowingBuffer {
  const { shared, stride, divisor, placements } = group;
  const count = Math.ceil(drawn / Math.max(divisor, 1));
  if (!shared && count * stride > MAX_COPY_BYTES) {
    const problem = `its copy for ${host} would take ${count * stride} bytes, but a buffer holds ${MAX_COPY_BYTES}.`;
    fail(
      'limit-exceeded',
      placements[0].column.name,
      `${problem} Give a lower ${divisor ? 'instance' : 'vertex'}Count.`,
    );
  }
  const attributes: HostAttribute[] = placements
    .map(({ column, format, offset }) => ({ ...offer(column, format), name: column.hostName, offset }))
    .sort((a, b) => a.offset - b.offset);
  const contents = (shared ? shareBytes : convertBytes)(group, count);
  return { ...contents, stride, count, divisor: Math.min(divisor, MAX_INT), attributes };
}
