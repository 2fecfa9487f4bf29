import '../shared/style.css';
import './scene-page.css';
import type { Backend } from '@vertexkit/core';
import { webgl2 } from '@vertexkit/webgl2';
import { webgpu } from '@vertexkit/webgpu';
import { element } from '../shared/dom.ts';
import { BACKEND_TITLES } from '../shared/format.ts';
import { siteHeader } from '../shared/header.ts';
import type { CreateScene } from '../shared/scene.ts';
import { currentScene } from './catalog.ts';
import { Clock } from './clock.ts';
import { ControlPanel } from './controls.ts';
import { DifferenceView } from './difference.ts';
import { describeFailure } from './failure.ts';
import { FigureTable } from './figures.ts';
import { ORBIT_HELP } from './orbit-input.ts';
import { backendSwitch, readQuery } from './query.ts';
import { type Page, View } from './view.ts';

const SECONDS_BETWEEN_COUNTERS = 0.5;
const modules = import.meta.glob<CreateScene>('../scenes/*/scene.ts', { import: 'default' });
/** For each value of `?backend=`, the backends that each view tries. */
const VIEWS = new Map<string | undefined, Backend[][]>([
  [undefined, [[webgpu, webgl2]]],
  ['webgpu', [[webgpu]]],
  ['webgl2', [[webgl2]]],
  ['both', [[webgpu], [webgl2]]],
]);

const about = currentScene();
const backend = readQuery('backend');
const columns = backend === 'both' ? Object.values(BACKEND_TITLES) : [''];
const clock = new Clock();
const controls = new ControlPanel(clock.requestFrame);
const page: Page = {
  title: about.title,
  controls,
  orbits: [],
  reports: new FigureTable('Scene', columns),
  counters: new FigureTable('Last frame', columns),
  requestFrame: clock.requestFrame,
};
const views = (VIEWS.get(backend) ?? []).map((backends, column) => new View(page, column, backends));
const difference = views.length > 1 ? new DifferenceView() : undefined;
const stage = element('div', { className: 'stage' }, ...views.map((view) => view.element), difference?.element ?? '');
const switcher = backendSwitch(backend);
const help = element('p', { className: 'small', hidden: true }, ORBIT_HELP);
const panel = element(
  'aside',
  {},
  element('div', {}, element('h1', {}, about.title), element('p', { className: 'muted' }, about.sentence)),
  switcher,
  element(
    'div',
    { className: 'actions' },
    clock.button,
    element('a', { href: 'source.html', className: 'button' }, 'Source'),
  ),
  controls.element,
  page.reports.element,
  page.counters.element,
  help,
  about.credit ? element('p', { className: 'small' }, about.credit) : '',
);

function fail(error: unknown): void {
  if (document.body.dataset.state === 'failed') return;
  clock.stop();
  stage.replaceChildren(describeFailure(error));
  document.body.dataset.state = 'failed';
}

let countedAt = 0;
function draw(time: number): void {
  for (const view of views) view.draw(time);
  difference?.update(views[0].canvas, views[1].canvas);
  const now = performance.now() / 1000;
  if (clock.playing && now - countedAt < SECONDS_BETWEEN_COUNTERS) return;
  for (const view of views) view.showCounters(clock.playing && countedAt ? now - countedAt : undefined);
  countedAt = clock.playing ? now : 0;
}

/** Moving to a screen of another density resizes nothing, but needs a new picture. */
function followDensity(): void {
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', followDensity, { once: true });
  clock.requestFrame();
}

async function open(): Promise<void> {
  if (!views.length) throw new Error(`"${backend}" is no backend. Use ?backend=webgpu, webgl2 or both.`);
  const createScene = await modules[`../scenes/${about.id}/scene.ts`]();
  const [{ device }] = await Promise.all(views.map((view) => view.open(createScene)));
  if (document.body.dataset.state === 'failed') return;
  if (!backend) switcher.replaceWith(backendSwitch(device.backend));
  help.hidden = !page.orbits.length;
  followDensity();
  clock.start(draw);
}

document.title = `${about.title} · vertexkit`;
document.body.dataset.state = 'loading';
// `?bare` leaves the picture alone on the page, for thumbnails and tests.
document.body.classList.toggle('bare', readQuery('bare') !== undefined);
document.body.append(siteHeader('../../'), element('main', {}, stage, panel));
// A renderer reports a shader's errors as unhandled rejections.
addEventListener('unhandledrejection', (event) => fail(event.reason));
addEventListener('error', (event) => fail(event.error ?? event.message));
open().catch(fail);
