// What the user typed. Fields are text, so that a draft can hold mistakes; an empty field is left to the library.
import type { AttributeDescription, LayoutDescription, Route, StepMode } from '@vertexkit/core';

export const ROUTES: readonly Route[] = ['native', 'decode', 'pull', 'repack'];

/** Twice what a layout can hold, so that the library is the one to say what is too much. */
export const MAX_ROWS = 32;
export const MAX_FIELD_LENGTH = 200;

export interface ConstantDraft {
  name: string;
  format: string;
  location: string;
}

export interface AttributeDraft extends ConstantDraft {
  offset: string;
}

export interface BindingDraft {
  name: string;
  stepMode: StepMode;
  /** Kept, but not used, while the binding steps by vertex. */
  divisor: string;
  stride: string;
  offsetAlignment: string;
  attributes: AttributeDraft[];
}

/** The compile options that the inspector offers. */
export interface Options {
  routes: Route[];
  instanceFetch: 'attributes' | 'pull';
}

export interface Draft extends Options {
  bindings: BindingDraft[];
  constants: ConstantDraft[];
}

export const rowsOf = ({ bindings, constants }: Draft): ConstantDraft[] => [
  ...bindings.flatMap((binding) => binding.attributes),
  ...constants,
];

const text = (value: number | undefined) => String(value ?? '');

function attributeDraft([name, given]: [string, AttributeDescription | AttributeDescription['format']]) {
  const { format, offset, location }: AttributeDescription = typeof given === 'string' ? { format: given } : given;
  return { name, format, offset: text(offset), location: text(location) };
}

export function draftOf({ bindings, constants }: LayoutDescription): Draft {
  return {
    bindings: Object.entries(bindings).map(([name, binding]) => ({
      name,
      stepMode: binding.stepMode ?? (binding.divisor ? 'instance' : 'vertex'),
      divisor: text(binding.divisor || undefined),
      stride: text(binding.stride),
      offsetAlignment: text(binding.offsetAlignment === 4 ? undefined : binding.offsetAlignment),
      attributes: Object.entries(binding.attributes).map(attributeDraft),
    })),
    constants: Object.entries(constants ?? {})
      .map(attributeDraft)
      .map(({ name, format, location }) => ({ name, format, location })),
    routes: [...ROUTES],
    instanceFetch: 'attributes',
  };
}

/** The fields that are filled in. Text that is no number is passed on, for the library to refuse in its own words. */
function numbers(fields: Record<string, string>): Record<string, number | string> {
  const filled = Object.entries(fields).filter(([, typed]) => typed.trim());
  return Object.fromEntries(filled.map(([name, typed]) => [name, Number.isFinite(+typed) ? +typed : typed]));
}

export function describeAttribute({ format, location, offset = '' }: ConstantDraft & { offset?: string }) {
  const placed = numbers({ offset, location });
  return Object.keys(placed).length ? { format: format.trim(), ...placed } : format.trim();
}

export function describeStepping({ stepMode, divisor, stride, offsetAlignment }: BindingDraft) {
  const stepping = stepMode === 'instance' && { stepMode, ...numbers({ divisor }) };
  return { ...stepping, ...numbers({ stride, offsetAlignment }) };
}

const byName = <T extends { name: string }>(items: T[], describe: (item: T) => unknown) =>
  Object.fromEntries(items.map((item) => [item.name.trim(), describe(item)]));

/** What to give `defineLayout`, unchecked. Of two rows with one name, only the last is in it. */
export function describeDraft({ bindings, constants }: Draft): unknown {
  return {
    bindings: byName(bindings, (binding) => ({
      ...describeStepping(binding),
      attributes: byName(binding.attributes, describeAttribute),
    })),
    ...(constants.length > 0 && { constants: byName(constants, describeAttribute) }),
  };
}
