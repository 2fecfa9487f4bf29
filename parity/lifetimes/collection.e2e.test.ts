import { expect, onTestFinished, test } from 'vitest';
import { openModule } from '../support/page.ts';

test('both renderers let go of a scene that was dropped, and a native handle outlasts its buffer', async () => {
  const module = await openModule(new URL('./collection-page.ts', import.meta.url));
  onTestFinished(() => module.close());
  await module.call('start');
  const before = await module.call('held');
  await module.call('drawAndDrop');
  async function heldAfterCollection() {
    await module.page.requestGC();
    return module.call('held');
  }
  await expect.poll(heldAfterCollection, { timeout: 30_000 }).toEqual(before);
  expect([await module.call('readHandle'), module.errors]).toEqual([7, []]);
});

test('a target does not keep the buffers that a list once read in it', async () => {
  const module = await openModule(new URL('./collection-page.ts', import.meta.url));
  onTestFinished(() => module.close());
  await module.call('start');
  for (let frame = 0; frame < 5; frame++) await module.call('readNewStream');
  async function copiedBytes() {
    await module.page.requestGC();
    return (await module.call('held')).map((counters) => counters[2]);
  }
  // The last stream has three numbers.
  await expect.poll(copiedBytes, { timeout: 30_000 }).toEqual([12, 12]);
  expect(module.errors).toEqual([]);
});
