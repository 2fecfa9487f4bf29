// The table of what one run of the vertex shader received, beside the bytes that it came from.
import { type BackendName, type Format, formatInfo, type Plan } from '@vertexkit/core';
import { BACKEND_TITLES } from '../../shared/format.ts';
import { attributesOf, elementOf, type MeshData, viewOf } from '../data/mesh-data.ts';
import { element } from '../dom.ts';
import type { Palette } from './diagram.ts';
import { BACKENDS } from './plans.ts';
import { headRow, nameCell, titledCell } from './table.ts';
import { agrees, numberText } from './values.ts';

/** What a backend's shader received, or the reason that there is nothing. */
export type Received = { readonly plan: Plan; readonly values: Readonly<Record<string, number[]>> } | string;

interface Stored {
  readonly name: string;
  readonly format: Format;
  readonly values: readonly number[];
  readonly bytes?: Uint8Array;
}

function storedValues(mesh: MeshData, vertex: number, instance: number): Stored[] {
  const attributes = attributesOf(mesh.layout).map(({ name, format, offset, binding }) => {
    const view = viewOf(mesh, binding);
    const index = elementOf(binding, vertex, instance);
    const start = index * binding.stride + offset;
    const bytes = view.bytes.subarray(start, start + formatInfo(format).bytes);
    return { name, format, bytes, values: view.get(name, index) };
  });
  return [...attributes, ...mesh.layout.constants.map((each) => ({ ...each, values: mesh.constants[each.name] }))];
}

/** One line for each column. */
function valueLines(values: readonly number[], format: Format, prefix = '') {
  const info = formatInfo(format);
  return Array.from({ length: info.columns }, (_, column) => {
    const numbers = values.slice(column * info.components, (column + 1) * info.components);
    return element('div', { className: 'values' }, prefix + numbers.map((value) => numberText(value, info)).join(', '));
  });
}

function hexText(bytes: Uint8Array, format: Format): string {
  const { componentBytes } = formatInfo(format);
  const digits = Array.from(bytes, (byte, at) => (at % componentBytes ? '' : ' ') + byte.toString(16).padStart(2, '0'));
  return digits.join('').trim();
}

function receivedCell(title: string, received: Received, { name, format, values }: Stored) {
  if (typeof received === 'string') return titledCell(title, 'muted', 'not run');
  const info = formatInfo(format);
  const high = received.values[name];
  const low = info.split ? received.values[`${name}Low`] : undefined;
  const same = values.every((value, index) => agrees(value, high[index] + (low?.[index] ?? 0), info));
  const verdict = `${same ? '✓ as stored' : '≠ differs from what is stored'} · ${received.plan.routes[name].route}`;
  return titledCell(
    title,
    '',
    ...valueLines(high, format),
    ...(low ? valueLines(low, format, 'low: ') : []),
    element('small', { className: same ? 'same' : 'different' }, verdict),
  );
}

export function receivedTable(
  mesh: MeshData,
  [vertex, instance]: readonly number[],
  received: Record<BackendName, Received>,
  palette: Palette,
): HTMLElement {
  const rows = storedValues(mesh, vertex, instance).map((stored) => {
    const { name, format, values, bytes } = stored;
    const source = element('small', { className: 'hex' }, bytes ? hexText(bytes, format) : 'a constant');
    return element(
      'tr',
      {},
      nameCell(name, format, palette(name)),
      titledCell('Stored', '', ...valueLines(values, format), source),
      ...BACKENDS.map((backend) => receivedCell(BACKEND_TITLES[backend], received[backend], stored)),
    );
  });
  const head = headRow('Attribute', 'Stored', ...Object.values(BACKEND_TITLES));
  return element('table', {}, head, element('tbody', {}, ...rows));
}
