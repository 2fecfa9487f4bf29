import { element } from '../shared/dom.ts';
import { BACKEND_TITLES } from '../shared/format.ts';

export const readQuery = (name: string): string | undefined =>
  new URLSearchParams(location.search).get(name) ?? undefined;

function queryWith(name: string, value: string | undefined): string {
  const query = new URLSearchParams(location.search);
  if (value === undefined) query.delete(name);
  else query.set(name, value);
  return `?${query}`;
}

/** Keeps a setting in the URL, so that the page can be shared or reloaded as it is. */
export function writeQuery(name: string, value: string | undefined): void {
  history.replaceState(null, '', queryWith(name, value));
  dispatchEvent(new Event('querychange'));
}

/** Links to this page on each backend, and on both. They keep the other settings. */
export function backendSwitch(current: string | undefined): HTMLElement {
  const links = Object.entries({ ...BACKEND_TITLES, both: 'Side by side' }).map(([backend, title]) => {
    const link = element(
      'a',
      { href: queryWith('backend', backend), ariaCurrent: backend === current ? 'true' : null },
      title,
    );
    addEventListener('querychange', () => (link.href = queryWith('backend', backend)));
    return link;
  });
  return element('nav', { className: 'segments', ariaLabel: 'Backend' }, ...links);
}
