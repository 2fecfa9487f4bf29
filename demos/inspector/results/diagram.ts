// The byte diagram of a binding.
import type { Attribute, Binding } from '@vertexkit/core';
import { counted, element, swatch } from '../dom.ts';
import { type Bar, type ByteMap, mapBytes, type Row, type Span, spanOf, totalOf } from './byte-map.ts';

const ELEMENTS_SHOWN = 3;

/** The inline style that colours an attribute. */
export type Palette = (name: string) => string;

const rangeText = ({ start, end }: Span) => (end - start > 1 ? `${start}–${end - 1}` : `${start}`);
const describe = (attribute: Attribute) =>
  `${attribute.name}: ${attribute.format}, bytes ${rangeText(spanOf(attribute))}`;
const columns = (span: Span, row: Row) => `grid-column: ${span.start - row.start + 1} / ${span.end - row.start + 1}`;

function position(span: Span, within: Span): string {
  const percent = (bytes: number) => `${(100 * bytes) / (within.end - within.start)}%`;
  return `left: ${percent(span.start - within.start)}; width: ${percent(span.end - span.start)}`;
}

function barElement(bar: Bar, row: Row, lane: number, palette: Palette) {
  const { attribute } = bar;
  const whole = spanOf(attribute);
  const cuts = `${bar.start > whole.start ? ' cut-start' : ''}${bar.end < whole.end ? ' cut-end' : ''}`;
  const style = `${palette(attribute.name)}; ${columns(bar, row)}; grid-row: ${lane + 2}`;
  return element(
    'div',
    { className: `bar${cuts}`, style, title: describe(attribute) },
    element('span', { className: 'bar-name' }, attribute.name),
    ...bar.components.map((part) =>
      element('span', { className: 'component', style: position(part, bar) }, part.label),
    ),
  );
}

function rowElement(row: Row, { readers, bytesPerRow }: ByteMap, { stride }: Binding, palette: Palette) {
  if (row.end - row.start > bytesPerRow) {
    const padding = totalOf(row.padding);
    const what = padding === row.end - row.start ? 'of padding' : 'that this element does not read';
    return element('div', { className: 'gap' }, `${rangeText(row)} · ${counted(row.end - row.start, 'byte')} ${what}`);
  }
  const lanes = [...new Set(row.bars.map((bar) => bar.lane))].sort((a, b) => a - b);
  const allLanes = `grid-row: 2 / span ${lanes.length || 1}`;
  const ruler = Array.from({ length: row.end - row.start }, (_, index) => {
    const byte = row.start + index;
    const marks = [byte % 4 === 0 && 'word', readers[byte] > 1 && 'shared', stride && byte >= stride && 'beyond'];
    const className = ['tick', ...marks.filter(Boolean)].join(' ');
    return element('span', { className, style: `grid-column: ${index + 1}` }, `${byte}`);
  });
  const padding = row.padding.map((span) => {
    const properties = { className: 'padding', style: `${columns(span, row)}; ${allLanes}` };
    return element('div', { ...properties, title: `padding, bytes ${rangeText(span)}` });
  });
  const strideStyle = `grid-column: ${stride - row.start}; grid-row: 1 / span ${(lanes.length || 1) + 1}`;
  return element(
    'div',
    { className: 'byte-row' },
    ...ruler,
    ...padding,
    ...row.bars.map((bar) => barElement(bar, row, lanes.indexOf(bar.lane), palette)),
    stride > row.start && stride <= row.end && element('div', { className: 'stride-mark', style: strideStyle }),
  );
}

/** The first elements of the buffer to scale, with who reads each. */
function bufferStrip({ stride, divisor }: Binding, { length, rows }: ByteMap, palette: Palette) {
  const size = stride || length;
  const reader = (index: number) => {
    if (!stride) return `every ${divisor ? 'instance' : 'vertex'} reads this one element`;
    if (divisor > 1) return `instances ${rangeText({ start: index * divisor, end: (index + 1) * divisor })}`;
    return `${divisor ? 'instance' : 'vertex'} ${index}`;
  };
  const lanes = new Map(rows.flatMap((row) => row.bars.map((bar) => [bar.attribute, bar.lane])));
  const cells = Array.from({ length: stride ? ELEMENTS_SHOWN : 1 }, (_, index) => {
    const pieces = [...lanes].map(([attribute, lane]) =>
      element('span', {
        className: lane ? 'lower' : '',
        style: `${palette(attribute.name)}; ${position(spanOf(attribute), { start: 0, end: size })}`,
      }),
    );
    const start = stride ? ` @\u00a0${index * stride}` : '';
    return element(
      'div',
      {},
      element('div', { className: 'pieces' }, ...pieces),
      element('div', { className: 'reader' }, reader(index) + start),
    );
  });
  return element('div', { className: 'strip' }, ...cells);
}

function facts({ stride, divisor }: Binding, map: ByteMap): string[] {
  const padding = totalOf(map.padding);
  const past = stride && map.length - stride;
  return [
    divisor > 1 ? `per ${divisor} instances` : `per ${divisor ? 'instance' : 'vertex'}`,
    padding ? `${counted(padding, 'byte')} of padding` : 'no padding',
    ...(map.overlaps.length ? [`${counted(totalOf(map.overlaps), 'byte')} shared`] : []),
    ...(past ? [`reads ${counted(past, 'byte')} past the stride`] : []),
  ];
}

export function bindingDiagram(binding: Binding, palette: Palette): HTMLElement {
  const map = mapBytes(binding);
  const legend = binding.attributes.map((attribute) => {
    const detail = element('small', {}, ` ${attribute.format} · ${rangeText(spanOf(attribute))}`);
    return element('li', {}, swatch(palette(attribute.name)), attribute.name, detail);
  });
  // The caption and the legend say in words all that the drawing shows.
  const drawing = element(
    'div',
    { ariaHidden: 'true', style: `--bytes: ${map.bytesPerRow}` },
    ...map.rows.map((row) => rowElement(row, map, binding, palette)),
    bufferStrip(binding, map, palette),
  );
  return element(
    'figure',
    { className: 'diagram', ariaLabel: `Bytes of ${binding.name}` },
    element(
      'figcaption',
      {},
      element('h3', {}, binding.name),
      element('span', { className: 'stride' }, `stride ${binding.stride}`),
      element('span', { className: 'facts' }, facts(binding, map).join(' · ')),
    ),
    drawing,
    element('ul', { className: 'legend' }, ...legend),
  );
}
