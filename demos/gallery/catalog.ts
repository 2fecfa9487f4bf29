import type { About } from '../shared/scene.ts';

export interface Entry extends About {
  /** The name of its folder. */
  readonly id: string;
}

const abouts = import.meta.glob<About>('../scenes/*/about.ts', { eager: true, import: 'default' });

export const SCENES: readonly Entry[] = Object.entries(abouts)
  .map(([path, about]) => ({ id: path.split('/')[2], ...about }))
  .sort((a, b) => a.order - b.order);

/** The scene whose folder this page is in. */
export function currentScene(): Entry {
  const id = location.pathname.split('/').at(-2);
  return SCENES.find((scene) => scene.id === id)!;
}
