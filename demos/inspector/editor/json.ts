// The JSON view of a draft.
import { defineLayout, describeLayout, type LayoutDescription, parseLayout } from '@vertexkit/core';
import { type Draft, describeDraft } from './draft.ts';

export const MAX_JSON_LENGTH = 100_000;

/** The description, with each attribute on one line. */
export const writeJson = (draft: Draft): string =>
  JSON.stringify(describeDraft(draft), null, 2).replace(/\{\n +"format": "[^{}]*\n +\}/g, (attribute) =>
    attribute.replace(/\n +/g, ' '),
  );

/** `JSON.parse` keeps the last of two equal keys, which would drop a pasted attribute without a word. */
function checkKeys(json: string): void {
  const open: Set<string>[] = [];
  for (const [token, key, colon] of json.matchAll(/("(?:[^"\\]|\\.)*")(\s*:)?|[{}]/g)) {
    if (token === '{') open.push(new Set());
    else if (token === '}') open.pop();
    else if (colon && open.at(-1)!.has(key)) throw new Error(`${key.slice(0, 66)} appears twice; rename one.`);
    else if (colon) open.at(-1)!.add(key);
  }
}

/** Reads what `defineLayout` takes, or a layout stored with `JSON.stringify`. Throws what is wrong with it. */
export function readJson(text: string): LayoutDescription {
  if (text.length > MAX_JSON_LENGTH) throw new Error(`This is longer than ${MAX_JSON_LENGTH} characters.`);
  let value: unknown;
  try {
    value = JSON.parse(text.trim());
  } catch (error) {
    throw new Error(`This is not JSON: ${(error as Error).message}`, { cause: error });
  }
  checkKeys(text);
  if (Object.hasOwn(Object(value) as object, 'version')) return describeLayout(parseLayout(value));
  defineLayout(value as LayoutDescription);
  return value as LayoutDescription;
}
