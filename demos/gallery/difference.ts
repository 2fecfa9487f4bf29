import { element, setText } from '../shared/dom.ts';
import { formatCount } from '../shared/format.ts';

/** Rounding alone moves a channel by this much. */
const ROUNDING = 2;

/** Shows where two canvases differ: orange on a faint copy of the first. */
export class DifferenceView {
  private readonly canvas = element('canvas', { role: 'img', ariaLabel: 'The difference between the backends' });
  private readonly summary = element('span');
  private readonly context = this.canvas.getContext('2d', { willReadFrequently: true })!;
  readonly element = element(
    'figure',
    { className: 'view difference' },
    this.canvas,
    element('span', { className: 'badge' }, 'Difference'),
    element('figcaption', {}, this.summary),
  );

  /** Call it in the task that drew them: a canvas may be cleared once it has been shown. */
  update(first: HTMLCanvasElement, second: HTMLCanvasElement): void {
    this.canvas.width = first.width;
    this.canvas.height = first.height;
    const other = this.read(second).data;
    const image = this.read(first);
    const { data } = image;
    let differing = 0;
    for (let i = 0; i < data.length; i += 4) {
      const gap = Math.max(
        Math.abs(data[i] - other[i]),
        Math.abs(data[i + 1] - other[i + 1]),
        Math.abs(data[i + 2] - other[i + 2]),
      );
      const faint = 8 + (data[i] + data[i + 1] + data[i + 2]) / 24;
      const mark = gap > ROUNDING ? Math.min(100 + gap * 4, 255) : 0;
      if (mark) differing++;
      data[i] = mark || faint;
      data[i + 1] = mark * 0.6 || faint + 3;
      data[i + 2] = mark * 0.2 || faint + 9;
    }
    this.context.putImageData(image, 0, 0);
    const total = formatCount(data.length / 4);
    setText(this.summary, `${formatCount(differing)} of ${total} pixels differ by more than ${ROUNDING} in 255`);
  }

  private read(source: HTMLCanvasElement): ImageData {
    const { width, height } = this.canvas;
    this.context.clearRect(0, 0, width, height);
    this.context.drawImage(source, 0, 0, width, height);
    return this.context.getImageData(0, 0, width, height);
  }
}
