import '../shared/style.css';
import './source-page.css';
import { element } from '../shared/dom.ts';
import { siteHeader } from '../shared/header.ts';
import { highlight } from '../shared/highlight.ts';
import { currentScene } from './catalog.ts';

const sources = import.meta.glob<string>(['../scenes/*/*.ts', '!**/{about,stills,*.test}.ts'], {
  query: '?raw',
  import: 'default',
});

const { id, title, sentence } = currentScene();
const folder = `../scenes/${id}/`;
const others = Object.keys(sources)
  .filter((path) => path.startsWith(folder))
  .map((path) => path.slice(folder.length));
const names = [...new Set(['scene.ts', ...others])];
const texts = await Promise.all(names.map((name) => sources[folder + name]()));

const listings = names.map((name, index) =>
  element(
    'section',
    { id: name },
    element('h2', {}, `demos/scenes/${id}/${name}`),
    element('pre', { tabIndex: 0 }, highlight(texts[index], 'typescript')),
  ),
);
const links = names.map((name) => element('a', { href: `#${name}` }, name));

document.title = `${title}: source · vertexkit`;
document.body.append(
  siteHeader('../../'),
  element(
    'main',
    {},
    element('h1', {}, title),
    element('p', { className: 'muted' }, sentence),
    element(
      'nav',
      { ariaLabel: 'Files' },
      element('a', { href: './', className: 'button primary' }, 'Run it'),
      ...links,
    ),
    ...listings,
  ),
);
