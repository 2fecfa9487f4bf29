import { expect, test } from 'vitest';
import { createIsland } from './island.ts';

test.for([1000, 2500, 5000, 10_000, 25_000, 100_000])('an island of %i has exactly so many instances', (count) => {
  const { spots, plazas } = createIsland(count);
  expect([...spots.values()].flat().length + plazas.length).toBe(count);
  for (const [name, ofShape] of spots) expect(ofShape.length, name).toBeGreaterThan(0);
});
