// Keeps what the user has entered in the address bar, so that it can be shared and outlives a reload.
import type { Entry } from './editor.ts';
import { readLink, writeLink } from './link.ts';

/** Browsers refuse to change the address many times a second. */
const PAUSE_MS = 300;

let waiting: ReturnType<typeof setTimeout> | undefined;
let saves = 0;

/** Resolves with the link. Faulty JSON is no part of it, and goes into the history entry's state. */
export async function saveNow({ draft, faultyJson }: Entry): Promise<string> {
  cancelSave();
  const number = saves;
  const link = new URL(await writeLink(draft), location.href).href;
  if (number === saves) history.replaceState({ faultyJson }, '', link);
  return link;
}

export function saveSoon(entry: Entry): void {
  cancelSave();
  waiting = setTimeout(() => void saveNow(entry), PAUSE_MS);
}

export function cancelSave(): void {
  clearTimeout(waiting);
  saves++;
}

/** What the address holds, if anything. Rejects with a message for the user. */
export async function readAddress(): Promise<Entry | undefined> {
  if (!location.hash) return undefined;
  const { faultyJson } = (history.state ?? {}) as Partial<Entry>;
  return { draft: await readLink(location.hash), faultyJson };
}
