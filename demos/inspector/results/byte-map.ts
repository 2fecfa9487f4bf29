// Where the bytes of one element go, row by row.
import { type Attribute, type Binding, formatInfo } from '@vertexkit/core';

/** Bytes from `start` up to `end`. Packed components have fractions. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** The part of an attribute that lies in one row. Attributes that overlap are in different lanes. */
export interface Bar extends Span {
  readonly attribute: Attribute;
  readonly lane: number;
  readonly components: readonly (Span & { readonly label: string })[];
}

/** A row of bytes, or, with no bars, any number of rows that hold only padding. */
export interface Row extends Span {
  readonly bars: readonly Bar[];
  readonly padding: readonly Span[];
}

export interface ByteMap {
  readonly rows: readonly Row[];
  readonly bytesPerRow: number;
  /** The stride, or the end of the last attribute if that is further. */
  readonly length: number;
  /** How many attributes read each byte. */
  readonly readers: Uint8Array;
  /** Bytes that nothing reads, in this element or from the one before. */
  readonly padding: readonly Span[];
  readonly overlaps: readonly Span[];
}

export const spanOf = ({ offset, format }: Attribute): Span => ({
  start: offset,
  end: offset + formatInfo(format).bytes,
});

export const totalOf = (spans: readonly Span[]): number => spans.reduce((sum, { start, end }) => sum + end - start, 0);

function clip<T extends Span>(spans: readonly T[], to: Span): T[] {
  return spans
    .map((span) => ({ ...span, start: Math.max(span.start, to.start), end: Math.min(span.end, to.end) }))
    .filter(({ start, end }) => start < end);
}

function runs(length: number, test: (byte: number) => boolean): Span[] {
  const found: { start: number; end: number }[] = [];
  for (let byte = 0; byte < length; byte++) {
    if (!test(byte)) continue;
    if (found.at(-1)?.end === byte) found.at(-1)!.end++;
    else found.push({ start: byte, end: byte + 1 });
  }
  return found;
}

function componentsOf({ name, format, offset }: Attribute) {
  const { columns, columnBytes, fields, bgra } = formatInfo(format);
  const letters = bgra || /colou?r|tint/i.test(name) ? 'rgba' : 'xyzw';
  return Array.from({ length: columns }, (_, column) =>
    fields.map(({ bitOffset, bits }, index) => {
      const start = offset + column * columnBytes + bitOffset / 8;
      return { start, end: start + bits / 8, label: `${columns > 1 ? `[${column}].` : ''}${letters[index]}` };
    }),
  ).flat();
}

export function mapBytes({ stride, attributes }: Binding): ByteMap {
  const laneEnds: number[] = [];
  const bars = attributes
    .toSorted((a, b) => a.offset - b.offset)
    .map((attribute) => {
      const span = spanOf(attribute);
      const free = laneEnds.findIndex((end) => end <= span.start);
      const lane = free < 0 ? laneEnds.length : free;
      laneEnds[lane] = span.end;
      return { ...span, attribute, lane, components: componentsOf(attribute) };
    });

  const length = Math.max(stride, ...laneEnds);
  const readers = new Uint8Array(length);
  // An attribute that passes the stride reads bytes of a later element, which are then no padding.
  const used = new Uint8Array(stride || length);
  for (const { start, end } of bars) {
    for (let byte = start; byte < end; byte++) {
      readers[byte]++;
      used[byte % used.length] = 1;
    }
  }
  const padding = runs(used.length, (byte) => !used[byte]);

  // A typical vertex stays in one row; longer elements break where a mat4x4f's columns do.
  const bytesPerRow = length > 24 ? 16 : Math.max(length, 16);
  const rows: Row[] = [];
  for (let start = 0; start < length; start += bytesPerRow) {
    const span = { start, end: Math.min(start + bytesPerRow, length) };
    const inRow = clip(bars, span).map((bar) => ({ ...bar, components: clip(bar.components, span) }));
    if (!inRow.length && rows.at(-1)?.bars.length === 0) span.start = rows.pop()!.start;
    rows.push({ ...span, bars: inRow, padding: clip(padding, span) });
  }
  return { rows, bytesPerRow, length, readers, padding, overlaps: runs(length, (byte) => readers[byte] > 1) };
}
