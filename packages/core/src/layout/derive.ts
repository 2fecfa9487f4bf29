import { checkObject, entriesOf, show } from '../checks.ts';
import { fail } from '../errors.ts';
import { bindingOf, checkLayout, defineLayout } from './define.ts';
import { checkIdentifier } from './names.ts';
import type { Spelt } from './spelling.ts';
import type { BindingDescription, BindingName, Layout, LayoutDescription } from './types.ts';

/** Turns an array of named items into an object. No field may be absent, since a default would hide the damage. */
function byName<T extends { name: string }>(place: string, items: readonly T[], fields: string[]) {
  if (!Array.isArray(items)) fail('invalid-argument', place, `got ${show(items)}; give an array.`);
  const entries = new Map<string, Omit<T, 'name'>>();
  for (const [index, item] of (items as readonly T[]).entries()) {
    const copy: object = Object.fromEntries(entriesOf(checkObject(`${place}[${index}]`, item)));
    const { name, ...rest } = copy as T;
    checkIdentifier(`${place}[${index}].name`, name);
    if (entries.has(name)) fail('duplicate-name', place, `${show(name)} appears twice; rename one.`);
    const absent = fields.find((field) => item[field as keyof T] === undefined);
    if (absent) fail('invalid-argument', `${place}.${name}.${absent}`, 'is missing; give it.');
    entries.set(name, rest);
  }
  return Object.fromEntries(entries);
}

/** The description that gives this layout, with everything spelled out. */
export function describeLayout(layout: Pick<Layout, 'bindings' | 'constants'>): LayoutDescription {
  const bindings = byName('bindings', checkObject('layout', layout).bindings, [
    'stepMode',
    'divisor',
    'stride',
    'offsetAlignment',
  ]);
  return {
    bindings: Object.fromEntries(
      Object.entries(bindings).map(([name, binding]) => [
        name,
        { ...binding, attributes: byName(`bindings.${name}.attributes`, binding.attributes, ['offset', 'location']) },
      ]),
    ),
    constants: byName('constants', layout.constants, ['location']),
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
  if (checkObject('layout', stored).version === undefined) {
    fail('invalid-argument', 'version', 'is missing. Give JSON.stringify(layout), or a description to defineLayout.');
  }
  if (stored.version !== 1) {
    fail('unsupported-version', 'version', `got ${show(stored.version)}, but this release reads version 1.`);
  }
  return defineLayout(describeLayout(checkObject('layout', stored, ['version', 'bindings', 'constants'])));
}

/** The same layout with another stride, step mode, divisor or offset alignment in one binding. */
export function deriveLayout<D extends LayoutDescription>(
  layout: Layout<D>,
  binding: BindingName<D>,
  changes: Omit<BindingDescription, 'attributes'>,
): Layout<D> {
  const { stepMode } = bindingOf(layout, binding);
  checkObject('changes', changes, ['stepMode', 'divisor', 'stride', 'offsetAlignment']);
  const { bindings, constants } = describeLayout(layout);
  const given = Object.fromEntries(entriesOf(changes).filter(([, value]) => value !== undefined));
  // Each of the two follows a change in the other.
  const restep = 'divisor' in given || (given.stepMode ?? stepMode) !== stepMode;
  const stepping = restep ? { stepMode: undefined, divisor: undefined } : {};
  const changed = { ...bindings[binding], ...stepping, ...given };
  return defineLayout<D>({ bindings: { ...bindings, [binding]: changed }, constants } as D);
}

/** The same layout with more bindings and constants. They take the free locations, and nothing else moves. */
export function extendLayout<D extends LayoutDescription, const More extends LayoutDescription>(
  layout: Layout<D>,
  more: Spelt<More>,
): Layout<D & More> {
  const existing = describeLayout(checkLayout(layout));
  checkObject('more', more, ['bindings', 'constants']);
  return defineLayout({
    bindings: joined('bindings', existing.bindings, more.bindings),
    constants: joined('constants', existing.constants ?? {}, more.constants ?? {}),
  }) as Layout as Layout<D & More>;
}

function joined<T>(place: string, existing: Readonly<Record<string, T>>, more: typeof existing): Record<string, T> {
  const added = entriesOf(checkObject(place, more));
  for (const [name] of added) {
    if (Object.hasOwn(existing, name))
      fail('duplicate-name', `${place}.${name}`, 'the layout has it already; rename it.');
  }
  return Object.fromEntries([...Object.entries(existing), ...added]);
}
