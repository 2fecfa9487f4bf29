import { defineLayout } from '@vertexkit/core';
import { expect, test } from 'vitest';
import { checkDraft } from '../editor/check.ts';
import { draftOf } from '../editor/draft.ts';
import { readJson, writeJson } from '../editor/json.ts';
import { PRESETS } from '../editor/presets.ts';

const create = () =>
  draftOf({
    bindings: {
      a: { attributes: { position: 'float32x3', normal: 'snorm8x3' } },
      b: { attributes: { uv: 'float32x2' } },
    },
    constants: { tint: 'float32x4' },
  });

test.each(PRESETS)('$name is the same layout as fields, as JSON and as stored', ({ description }) => {
  const layout = defineLayout(description);
  const draft = draftOf(description);
  expect(checkDraft(draft).layout?.key).toBe(layout.key);
  for (const text of [writeJson(draft), `\ufeff${JSON.stringify(layout)}\r\n`]) {
    expect(checkDraft(draftOf(readJson(text))).layout?.key).toBe(layout.key);
  }
});

test.each([
  ['binding', 'name', 'my mesh', 'invalid-name'],
  ['binding', 'name', 'a', 'duplicate-name'],
  ['binding', 'stride', '4096', 'limit-exceeded'],
  ['binding', 'stride', '1,5', 'got "1,5"'],
  ['attribute', 'name', '', 'invalid-name'],
  ['attribute', 'name', 'uv.format', 'invalid-name'],
  ['attribute', 'name', '__proto__', 'invalid-name'],
  ['attribute', 'name', 'position', 'duplicate-name'],
  ['attribute', 'format', 'vec3', 'unknown-format'],
  ['attribute', 'offset', '-1', 'got -1'],
  ['attribute', 'location', '16', 'limit-exceeded'],
  ['constant', 'format', 'unorm8x4', 'a constant needs'],
  ['constant', 'name', 'uv', 'duplicate-name'],
] as const)('a %s with %s "%s" is blamed on that field', (kind, field, value, words) => {
  const draft = create();
  const owner = {
    binding: draft.bindings[1],
    attribute: draft.bindings[1].attributes[0],
    constant: draft.constants[0],
  }[kind];
  Object.assign(owner, { [field]: value });
  expect(checkDraft(draft)).toEqual({ problems: [{ owner, field, message: expect.stringContaining(words) }] });
});

test('a fault between two rows is blamed on the later one', () => {
  const draft = create();
  const [position, normal] = draft.bindings[0].attributes;
  position.location = normal.location = '2';
  expect(checkDraft(draft).problems).toMatchObject([{ owner: normal, field: 'location' }]);
});

test('JSON with a key twice is refused, though the same key may be in two objects', () => {
  const text = (second: string) => `{"bindings": {"a": {"attributes": {"a": "float32", "${second}": "uint8"}}}}`;
  expect(() => readJson(text('a'))).toThrow('"a" appears twice');
  expect(readJson(text('b')).bindings.a.attributes).toEqual({ a: 'float32', b: 'uint8' });
});
