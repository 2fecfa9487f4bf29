import type { Counters } from '@vertexkit/core';
import { element, setText } from '../shared/dom.ts';
import { formatBytes, formatCount } from '../shared/format.ts';

/** A table of labelled figures, with a column for each view. */
export class FigureTable {
  readonly element = element('table', { className: 'figures', hidden: true });
  private readonly body = this.element.createTBody();
  private readonly rows = new Map<string, HTMLTableRowElement>();

  constructor(
    title: string,
    private readonly columns: readonly string[],
  ) {
    const headings = [title, ...columns].map((text) => element('th', { scope: 'col' }, text));
    this.element.createTHead().append(element('tr', {}, ...headings));
  }

  set(column: number, label: string, value: string): void {
    let row = this.rows.get(label);
    if (!row) {
      row = element('tr', {}, element('th', { scope: 'row' }, label), ...this.columns.map(() => element('td')));
      this.rows.set(label, row);
      this.body.append(row);
      this.element.hidden = false;
    }
    setText(row.cells[column + 1], value);
  }

  setCounters(column: number, counters: Counters): void {
    this.set(column, 'Draws', formatCount(counters.draws));
    this.set(column, 'API calls', formatCount(counters.apiCalls));
    this.set(column, 'Uploaded', formatBytes(counters.bytesUploaded));
    this.set(column, 'Vertex data copied', formatBytes(counters.bytesCopied));
    this.set(column, 'Indices rewritten', formatCount(counters.indicesRewritten));
    this.set(column, 'Live resources', formatCount(counters.liveResources));
  }
}
