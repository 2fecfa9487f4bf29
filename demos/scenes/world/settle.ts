import { type Island, type Spot, STATUES } from './island.ts';
import type { ShapeName } from './scenery.ts';
import type { Visitor } from './visitor.ts';

/** The instances of one model, which lie together in the instance buffer from `first`. */
export interface Batch {
  readonly model: ShapeName | Visitor;
  readonly first: number;
  readonly spots: readonly Spot[];
}

/** Copies of dropped models may add this many vertices for each tile. */
const VERTICES_PER_TILE = 240;

/** Gives each visitor a plaza and a share of the houses' spots, and the plazas that remain to statues. */
export function settle(island: Island, visitors: readonly Visitor[]): Batch[] {
  const spotsOf = new Map<Batch['model'], readonly Spot[]>(island.spots);
  island.plazas.forEach((plaza, index) => {
    const model = visitors[index] ?? STATUES[index % STATUES.length];
    spotsOf.set(model, [...(spotsOf.get(model) ?? []), plaza]);
  });

  const houses = [...island.spots.get('house')!];
  const share = houses.length / (visitors.length + 1);
  const budget = (island.spots.get('tile')!.length * VERTICES_PER_TILE) / visitors.length;
  for (const visitor of visitors) {
    const taken = houses.splice(0, Math.min(share, budget / visitor.weight));
    spotsOf.set(visitor, [...spotsOf.get(visitor)!, ...taken.map((spot) => ({ ...spot, scale: [1.5, 1.5] }))]);
  }
  spotsOf.set('house', houses);

  let end = 0;
  return [...spotsOf].map(([model, spots]) => ({ model, spots, first: (end += spots.length) - spots.length }));
}
