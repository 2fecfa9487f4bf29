import type { CapturedVertex } from '@vertexkit/core/debug';
import { attributeName, type Case, type CaseAttribute, type Read, vertexNumbers } from './case.ts';

export function isClose(read: Read, expected: number, actual: number): boolean {
  const size = Math.abs(expected);
  const tolerance = { integer: 0, normalized: 2 ** -21, float: 2 ** -21 * size, double: 2 ** -44 * size }[read];
  return Math.abs(expected - actual) <= tolerance;
}

function received(attribute: CaseAttribute, { values }: CapturedVertex): number[] {
  const name = attributeName(attribute);
  if (attribute.read !== 'double') return values[name];
  return values[name].slice(0, Number(attribute.size)).map((high, index) => high + values[`${name}Low`][index]);
}

/** How a captured vertex differs from one row of the case: a line for each attribute that does. */
function differences({ attributes, expected }: Case, row: number, record: CapturedVertex): string[] {
  return attributes.flatMap((attribute, index) => {
    const [wanted, actual] = [expected[index][row], received(attribute, record)];
    const close = (value: number, component: number) => isClose(attribute.read, wanted[component], value);
    if (wanted.length === actual.length && actual.every(close)) return [];
    const place = `location ${attribute.location}, instance ${record.instance}, vertex ${record.vertex}`;
    return `${place}: expected [${wanted.join(', ')}], got [${actual.join(', ')}]`;
  });
}

/** Every way in which what the vertex shader received departs from the case. */
export function compareValues(testCase: Case, records: readonly CapturedVertex[]): string[] {
  const { attributes, expected, draw } = testCase;
  const vertices = vertexNumbers(testCase);
  const rows = draw.mode === 'POINTS' ? vertices.length * draw.instanceCount : expected[0]?.length;
  if (!attributes.length || expected.length !== attributes.length || expected.some(({ length }) => length !== rows)) {
    return [`the case needs attributes, and ${rows} expected rows for each`];
  }
  const distinct = [...new Set(vertices)].sort((a, b) => a - b);
  const instances = Array.from({ length: draw.instanceCount }, (_, index) => draw.baseInstance + index);
  const wantedKeys = instances.flatMap((instance) => distinct.map((vertex) => `${instance}:${vertex}`)).join(' ');
  const byKey = new Map(records.map((record) => [`${record.instance}:${record.vertex}`, record]));
  const keys = [...byKey.keys()].join(' ');
  if (keys !== wantedKeys) return [`instance and vertex numbers: expected ${wantedKeys}, got ${keys}`];

  return expected[0].flatMap((_, row) => {
    const instance = instances[Math.floor((row * draw.instanceCount) / rows)];
    const differencesAt = (vertex: number) => differences(testCase, row, byKey.get(`${instance}:${vertex}`)!);
    if (draw.mode === 'POINTS') return differencesAt(vertices[row % vertices.length]);
    // Rows are corners here. Each must be some vertex; images check which.
    if (distinct.some((vertex) => !differencesAt(vertex).length)) return [];
    return `corner ${row}: no vertex received ${JSON.stringify(expected.map((column) => column[row]))}`;
  });
}
