import { element, swatch } from '../dom.ts';

export const headRow = (...titles: string[]) =>
  element('thead', {}, element('tr', {}, ...titles.map((title) => element('th', { scope: 'col' }, title))));

export const nameCell = (name: string, detail: string, colour: string) =>
  element('th', { scope: 'row' }, element('span', {}, swatch(colour), name), element('small', {}, detail));

/** A cell that repeats its column's title, for narrow windows, where rows become cards. */
export const titledCell = (title: string, className: string, ...children: (Node | string | false)[]) =>
  element('td', { className }, element('span', { className: 'cell-title' }, title), element('div', {}, ...children));
