// Turns a draft into a layout, or into problems that each point at a field.
import { defineLayout, type Layout, type LayoutDescription, VertexKitError } from '@vertexkit/core';
import { type Draft, describeAttribute, describeDraft, describeStepping, rowsOf } from './draft.ts';

export interface Problem {
  /** The draft itself, or one of its bindings, attributes or constants. */
  readonly owner: object;
  readonly field: string;
  readonly message: string;
}

const define = (description: unknown) => defineLayout(description as LayoutDescription);

/** An error's message without its place, for showing beside that place. */
export const problemText = (error: VertexKitError): string => error.message.slice(error.place.length + 2);

export function attempt<T>(run: () => T): T | VertexKitError {
  try {
    return run();
  } catch (error) {
    if (error instanceof VertexKitError) return error;
    throw error;
  }
}

/** Finds the field that an error's place names. */
export function locate(draft: Draft, error: VertexKitError): Problem {
  const places: [string, object][] = draft.constants.map((row) => [`constants.${row.name.trim()}`, row]);
  for (const binding of draft.bindings) {
    const place = `bindings.${binding.name.trim()}`;
    for (const row of binding.attributes) places.push([`${place}.attributes.${row.name.trim()}`, row]);
    places.push([place, binding]);
  }
  const found = places.find(([place]) => `${error.place}.`.startsWith(`${place}.`));
  if (!found) return { owner: draft, field: 'routes', message: problemText(error) };
  return { owner: found[1], field: error.place.slice(found[0].length + 1) || 'name', message: problemText(error) };
}

function duplicates(owners: { name: string }[]): Problem[] {
  const names = owners.map(({ name }) => name.trim());
  return owners
    .filter((_, index) => names[index] && names.indexOf(names[index]) < index)
    .map((owner) => ({
      owner,
      field: 'name',
      message: `"${owner.name.trim()}" is taken; rename it. [duplicate-name]`,
    }));
}

/** `defineLayout` stops at the first fault, so each row is tried alone to show all faults at once. */
function rowProblems(draft: Draft): Problem[] {
  const problems: Problem[] = [];
  function tryAlone(owner: object, place: string, description: unknown) {
    const error = attempt(() => define(description));
    if (!(error instanceof VertexKitError)) return;
    problems.push({ owner, field: error.place.slice(place.length + 1) || 'name', message: problemText(error) });
  }
  for (const binding of draft.bindings) {
    const name = binding.name.trim();
    const attributes = binding.attributes.length ? { any: 'float32' } : {};
    tryAlone(binding, `bindings.${name}`, { bindings: { [name]: { ...describeStepping(binding), attributes } } });
    for (const row of binding.attributes) {
      const alone = { stride: 0, attributes: { [row.name.trim()]: describeAttribute(row) } };
      tryAlone(row, `bindings.alone.attributes.${row.name.trim()}`, { bindings: { alone } });
    }
  }
  for (const row of draft.constants) {
    const name = row.name.trim();
    tryAlone(row, `constants.${name}`, { bindings: {}, constants: { [name]: describeAttribute(row) } });
  }
  return problems;
}

export function checkDraft(draft: Draft): { layout?: Layout; problems: Problem[] } {
  const problems = [...rowProblems(draft), ...duplicates(draft.bindings), ...duplicates(rowsOf(draft))];
  if (problems.length) return { problems };
  const layout = attempt(() => define(describeDraft(draft)));
  return layout instanceof VertexKitError ? { problems: [locate(draft, layout)] } : { layout, problems };
}
