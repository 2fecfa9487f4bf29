import { checkObject, show } from '../checks.ts';
import { fail } from '../errors.ts';
import { bindingOf, defineLayout } from './define.ts';
import type { BindingDescription, BindingName, Layout, LayoutDescription } from './types.ts';

function byName<T extends { name: string }, R>(
  place: string,
  items: readonly T[],
  convert: (rest: Omit<T, 'name'>) => R,
) {
  if (!Array.isArray(items)) fail('invalid-argument', place, `got ${show(items)}; give an array.`);
  const entries = new Map<string, R>();
  for (const item of items as readonly T[]) {
    const { name, ...rest } = checkObject(place, item);
    if (typeof name !== 'string') fail('invalid-name', place, `got ${show(name)} as a name; give a string.`);
    if (entries.has(name)) fail('duplicate-name', place, `${show(name)} appears twice; rename one.`);
    entries.set(name, convert(rest));
  }
  return Object.fromEntries(entries);
}

/** The description that gives this layout, with everything spelled out. */
export function describeLayout(layout: Pick<Layout, 'bindings' | 'constants'>): LayoutDescription {
  return {
    bindings: byName('bindings', layout.bindings, (binding) => ({
      ...binding,
      attributes: byName('attributes', binding.attributes, (attribute) => attribute),
    })),
    constants: byName('constants', layout.constants, (constant) => constant),
  };
}

/** Opens a stored layout: the text from `JSON.stringify(layout)`, or its parsed value. It is checked like a new one. */
export function parseLayout(json: unknown): Layout {
  let stored = json as Layout;
  try {
    // trim() also drops the byte order mark that some editors save.
    if (typeof json === 'string') stored = JSON.parse(json.trim()) as Layout;
  } catch (error) {
    fail('invalid-argument', 'layout', `is not JSON: ${(error as Error).message}`);
  }
  if (checkObject('layout', stored).version !== 1) {
    fail('unsupported-version', 'version', `got ${show(stored.version)}, but this release reads version 1.`);
  }
  return defineLayout(describeLayout(checkObject('layout', stored, 'version bindings constants')));
}

/** The same layout with another stride, step mode, divisor or offset alignment in one binding. */
export function deriveLayout<D extends LayoutDescription>(
  layout: Layout<D>,
  binding: BindingName<D>,
  changes: Omit<BindingDescription, 'attributes'>,
): Layout<D> {
  bindingOf(layout, binding);
  checkObject('changes', changes, 'stepMode divisor stride offsetAlignment');
  const { bindings, constants } = describeLayout(layout);
  const given = Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined));
  const stepping = 'stepMode' in given || 'divisor' in given ? { stepMode: undefined, divisor: undefined } : {};
  const changed = { ...bindings[binding], ...stepping, ...given };
  return defineLayout({ bindings: { ...bindings, [binding]: changed }, constants } as D);
}
