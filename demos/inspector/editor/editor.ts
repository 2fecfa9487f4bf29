// The two views of a draft, fields and JSON, with its compile options and its undo history.
import type { Layout, Route } from '@vertexkit/core';
import { messageOf } from '../../shared/dom.ts';
import { byId, element, fill } from '../dom.ts';
import type { Problem } from './check.ts';
import { type Draft, draftOf, ROUTES } from './draft.ts';
import { createFields } from './fields.ts';
import { formatOptions } from './format-names.ts';
import { readJson, writeJson } from './json.ts';

const UNDO_STEPS = 200;

/** All that the user has entered. */
export interface Entry {
  draft: Draft;
  /** Text in the JSON view that could not become a draft. */
  faultyJson?: string;
}

export function createEditor(onChange: () => void) {
  let entry: Entry = { draft: draftOf({ bindings: {} }) };
  const earlier: Entry[] = [];
  const later: Entry[] = [];
  const json = byId<HTMLTextAreaElement>('json');
  const undo = byId<HTMLButtonElement>('undo');
  const redo = byId<HTMLButtonElement>('redo');
  const pull = byId<HTMLInputElement>('pull-instances');
  const routes = ROUTES.map((value) => element('input', { type: 'checkbox', value, oninput: readOptions }));
  const fields = createFields(byId('fields'), byId('routes-problems'), { edited: fieldsEdited, removing: remember });
  /** The entry as of the last change, since fields edit the draft before they report. */
  let settled = structuredClone(entry);
  let typingJson = false;

  function remember(): void {
    if (JSON.stringify(earlier.at(-1)) !== JSON.stringify(settled)) earlier.push(settled);
    earlier.splice(0, earlier.length - UNDO_STEPS);
  }

  function changed(): void {
    settled = structuredClone(entry);
    undo.disabled = !earlier.length;
    redo.disabled = !later.length;
    onChange();
  }

  function showJsonProblem(message?: string): void {
    json.ariaInvalid = `${!!message}`;
    byId('json-tab').classList.toggle('faulty', !!message);
    fill(byId('json-problems'), message && element('p', {}, message));
  }

  function showJson(): void {
    typingJson = false;
    json.value = entry.faultyJson ?? writeJson(entry.draft);
    try {
      if (entry.faultyJson !== undefined) readJson(entry.faultyJson);
      showJsonProblem();
    } catch (error) {
      showJsonProblem(messageOf(error));
    }
  }

  function fieldsEdited(): void {
    if (entry.faultyJson !== undefined) remember();
    entry = { draft: entry.draft };
    showJson();
    changed();
  }

  function readOptions(): void {
    entry.draft.routes = routes.filter((box) => box.checked).map((box) => box.value as Route);
    entry.draft.instanceFetch = pull.checked ? 'pull' : 'attributes';
    changed();
  }

  function show(next: Entry): void {
    entry = structuredClone(next);
    fields.show(entry.draft);
    for (const box of routes) box.checked = entry.draft.routes.includes(box.value as Route);
    pull.checked = entry.draft.instanceFetch === 'pull';
    showJson();
    changed();
  }

  /** Unlike most histories, this one keeps what was undone after a new edit, so that no step loses anything. */
  function travel(from: Entry[], to: Entry[]): void {
    to.push(settled);
    show(from.pop()!);
  }

  json.addEventListener('input', () => {
    if (!typingJson) remember();
    typingJson = true;
    try {
      const { bindings, constants } = draftOf(readJson(json.value));
      entry = { draft: { ...entry.draft, bindings, constants } };
      fields.show(entry.draft);
      showJsonProblem();
    } catch (error) {
      entry.faultyJson = json.value;
      showJsonProblem(messageOf(error));
    }
    changed();
  });
  undo.addEventListener('click', () => travel(earlier, later));
  redo.addEventListener('click', () => travel(later, earlier));
  pull.addEventListener('input', readOptions);
  fill(byId('routes-allowed'), ...routes.map((box) => element('label', {}, box, box.value)));
  fill(byId('formats'), ...formatOptions());

  const views = ['fields', 'json'];
  const showView = (chosen: string) => {
    for (const view of views) {
      byId(`${view}-tab`).ariaPressed = `${view === chosen}`;
      byId(`${view}-view`).hidden = view !== chosen;
    }
  };
  for (const view of views) byId(`${view}-tab`).addEventListener('click', () => showView(view));

  return {
    get entry(): Readonly<Entry> {
      return entry;
    },
    start: (first: Entry): void => {
      showView(first.faultyJson === undefined ? 'fields' : 'json');
      show(first);
    },
    /** Undo brings back what this replaces. */
    replace: (next: Entry): void => {
      remember();
      show(next);
    },
    showResult(layout: Layout | undefined, problems: readonly Problem[]): void {
      fields.showComputed(layout);
      fields.showProblems(problems);
      byId('fields-tab').classList.toggle('faulty', problems.length > 0);
    },
  };
}
