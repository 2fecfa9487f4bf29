import type { Backend } from '@vertexkit/core';
import { element } from '../shared/dom.ts';
import { BACKEND_TITLES } from '../shared/format.ts';
import { Orbit, type OrbitOptions } from '../shared/orbit.ts';
import type { Controls, CreateScene, Scene, Stage } from '../shared/scene.ts';
import { download } from './download.ts';
import type { FigureTable } from './figures.ts';
import { listenToOrbit } from './orbit-input.ts';

/** What the views of a page share. */
export interface Page {
  readonly title: string;
  readonly controls: Controls;
  readonly orbits: Orbit[];
  readonly reports: FigureTable;
  readonly counters: FigureTable;
  readonly requestFrame: () => void;
}

/** One canvas with a scene on it. */
export class View implements Stage {
  readonly canvas: HTMLCanvasElement;
  readonly controls: Controls;
  readonly element: HTMLElement;
  private readonly badge = element('span', { className: 'badge', hidden: true });
  private readonly captions = element('figcaption');
  private readonly progress = element('progress', { ariaLabel: 'Loading' });
  private readonly loading = element('div', { className: 'loading' }, 'Loading', this.progress);
  private scene: Scene | undefined;
  private size = { width: 1, height: 1 };
  private cpuTime = 0;
  private frames = 0;

  constructor(
    private readonly page: Page,
    private readonly column: number,
    readonly backends: readonly Backend[],
  ) {
    this.canvas = element('canvas', { role: 'img', ariaLabel: page.title });
    this.controls = page.controls;
    this.element = element('figure', { className: 'view' }, this.canvas, this.badge, this.captions, this.loading);
    new ResizeObserver(([{ contentRect }]) => {
      this.size = contentRect;
      page.requestFrame();
    }).observe(this.canvas);
  }

  async open(createScene: CreateScene): Promise<Scene> {
    this.scene = await createScene(this);
    this.badge.textContent = BACKEND_TITLES[this.scene.device.backend];
    this.badge.hidden = false;
    this.loading.hidden = true;
    return this.scene;
  }

  orbit(options: OrbitOptions): Orbit {
    const { orbits, requestFrame } = this.page;
    listenToOrbit(this.canvas, (move) => {
      orbits.forEach(move);
      requestFrame();
    });
    return (orbits[this.column] = new Orbit(options));
  }

  download(urls: readonly string[]): Promise<Uint8Array[]> {
    return download(urls, (share) => (this.progress.value = share));
  }

  report(label: string, value: string): void {
    this.page.reports.set(this.column, label, value);
  }

  caption(...texts: string[]): void {
    this.captions.replaceChildren(...texts.map((text) => element('span', {}, text)));
  }

  draw(time: number): void {
    const { canvas, size } = this;
    const scene = this.scene!;
    const density = Math.min(
      devicePixelRatio,
      scene.device.capabilities.maxTextureSize / Math.max(size.width, size.height),
    );
    const width = Math.max(Math.round(size.width * density), 1);
    const height = Math.max(Math.round(size.height * density), 1);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const start = performance.now();
    scene.draw(time);
    this.cpuTime += performance.now() - start;
    this.frames++;
  }

  /** Shows the last frame's counters, and means over the frames of the last `seconds`, which is unknown when paused. */
  showCounters(seconds: number | undefined): void {
    const { counters } = this.page;
    counters.set(
      this.column,
      'Frames a second',
      seconds ? (this.frames / seconds).toFixed(this.frames < 5 ? 1 : 0) : '–',
    );
    counters.set(this.column, 'Main thread', `${(this.cpuTime / this.frames).toFixed(2)} ms`);
    counters.setCounters(this.column, this.scene!.device.counters);
    this.cpuTime = this.frames = 0;
  }
}
