// Joins the sources of a layout (a link, a preset, a file, the editor) to the results.
import { describeLayout } from '@vertexkit/core';
import { messageOf } from '../shared/dom.ts';
import { acceptFiles } from '../shared/file-drop.ts';
import { siteHeader } from '../shared/header.ts';
import { copyButton } from './copy.ts';
import { type Choice, listChoices, type Model, openChoice } from './data/models.ts';
import { byId, element, fill, option } from './dom.ts';
import { cancelSave, readAddress, saveNow, saveSoon } from './editor/address.ts';
import { checkDraft } from './editor/check.ts';
import { draftOf } from './editor/draft.ts';
import { createEditor } from './editor/editor.ts';
import { PRESETS } from './editor/presets.ts';
import { createResults } from './results/results.ts';

const presets = byId<HTMLSelectElement>('preset');
const primitives = byId<HTMLSelectElement>('primitive');
const showResults = createResults();
let choices: Choice[] = [];
let model: Model | undefined;
let fileReads = 0;

function showNotice(message?: string): void {
  const notice = fill(byId('notice'), message && element('p', {}, message));
  if (message) notice.scrollIntoView({ block: 'nearest' });
}

function update(): void {
  const { draft, faultyJson } = editor.entry;
  const { layout, problems } = checkDraft(draft);
  editor.showResult(layout, layout ? showResults(layout, draft, model) : problems);
  const stale = !layout || faultyJson !== undefined;
  byId('results').classList.toggle('stale', stale);
  fill(byId('stale-note'), stale && 'The layout has an error. The results follow as soon as it is fixed.');

  const rows = (each: typeof draft) => JSON.stringify([each.bindings, each.constants]);
  const preset = PRESETS.find(({ description }) => rows(draftOf(description)) === rows(draft));
  presets.value = preset?.name ?? '';
  fill(byId('preset-about'), preset?.about);
  // With nothing chosen, choosing the same primitive again brings its layout back.
  const shown = model?.mesh.layout.key === layout?.key ? model?.primitive : undefined;
  primitives.selectedIndex = choices.findIndex(({ primitive }) => primitive === shown) + 1;
  showNotice();
  saveSoon(editor.entry);
}

function showChoice(choice: Choice): void {
  try {
    model = openChoice(choice);
  } catch (error) {
    return showNotice(`Cannot read "${choice.fileName}": ${messageOf(error)}`);
  }
  editor.replace({ draft: draftOf(describeLayout(model.mesh.layout)) });
}

async function openFiles(files: File[]): Promise<void> {
  const read = ++fileReads;
  try {
    // The parser is most of the page's weight, so it loads with the first file.
    const { readGltfFiles } = await import('../shared/gltf-files.ts');
    const found = listChoices(await readGltfFiles(files));
    if (read !== fileReads) return;
    choices = found;
    fill(primitives, element('option', { disabled: true }, 'Choose…'));
    for (const [index, { label }] of choices.entries()) primitives.append(option(`${index}`, label));
    byId('primitive-field').hidden = false;
    showChoice(choices[0]);
  } catch (error) {
    if (read === fileReads) showNotice(messageOf(error));
  }
}

async function openAddress(open: typeof editor.replace, otherwise?: () => void): Promise<void> {
  cancelSave();
  let problem: string | undefined;
  const entry = await readAddress().catch((error) => void (problem = messageOf(error)));
  if (entry) open(entry);
  else otherwise?.();
  // The address stays as it was given until the next edit, even if it did not open.
  cancelSave();
  showNotice(problem);
}

const editor = createEditor(update);
const share = copyButton(
  'Copy link',
  () => saveNow(editor.entry),
  () => showNotice('This page may not use the clipboard. Copy the link from the address bar.'),
);
document.body.prepend(siteHeader('../', 'Inspector'));
byId('undo').before(
  acceptFiles('Open glTF…', (files) => void openFiles(files)),
  share,
);
presets.append(...PRESETS.map(({ name }) => option(name)));
presets.addEventListener('change', () => {
  editor.replace({ draft: draftOf(PRESETS[presets.selectedIndex - 1].description) });
});
primitives.addEventListener('change', () => showChoice(choices[+primitives.value]));
addEventListener('hashchange', () => void openAddress(editor.replace));
await openAddress(editor.start, () => editor.start({ draft: draftOf(PRESETS[0].description) }));
