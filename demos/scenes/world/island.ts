import { hash, mixColors, noise } from '../../shared/procedural.ts';
import type { ShapeName } from './scenery.ts';
import { createTerrain, SEA, type Tile } from './terrain.ts';

/** One instance. */
export interface Spot {
  readonly place: readonly number[];
  /** Across, and up. */
  readonly scale: readonly number[];
  readonly yaw: number;
  readonly tint: readonly number[];
}

export interface Island {
  readonly radius: number;
  /** The spots of each shape. Statues are not among them. */
  readonly spots: ReadonlyMap<ShapeName, readonly Spot[]>;
  /** The spots for statues and dropped models, the middle one first. */
  readonly plazas: readonly Spot[];
}

export const STATUES = ['bunny', 'suzanne', 'logo'] as const;

const STATUE_TINTS = [
  [1, 0.97, 0.92],
  [1, 0.74, 0.3],
  [0.62, 0.56, 0.95],
];
/** The range of each prop's height, and of its tint. */
const PROPS = {
  house: { heights: [0.8, 1], from: [0.9, 0.36, 0.26], to: [0.95, 0.56, 0.3] },
  pine: { heights: [0.9, 1.7], from: [0.13, 0.44, 0.34], to: [0.26, 0.58, 0.34] },
  tree: { heights: [0.7, 1.1], from: [0.45, 0.74, 0.26], to: [1, 0.68, 0.24] },
  rock: { heights: [0.15, 0.35], from: [0.55, 0.55, 0.57], to: [0.76, 0.74, 0.7] },
  rabbit: { heights: [0.35, 0.55], from: [1, 1, 1], to: [0.95, 0.8, 0.68] },
};

/** What would stand on a tile, and how likely it is to. */
function propOf({ x, z, ground }: Tile, luck: number): [keyof typeof PROPS, number] {
  const forest = noise(x / 5, z / 5, 4);
  if (ground === 'sand') return [luck < 0.6 ? 'rabbit' : 'rock', 0.15];
  if (ground === 'stone') return [luck < 0.4 ? 'pine' : 'rock', 0.15];
  if (forest > 0.5) return [luck < (forest - 0.4) * 3 ? 'pine' : 'tree', forest];
  return luck < 0.3 && forest < 0.28 ? ['house', 1] : ['rabbit', 0.35];
}

/** Three places on each tile of open land, the likeliest first. */
function candidates(tiles: readonly Tile[]) {
  return tiles
    .flatMap((tile, index) => {
      if (tile.ground === 'water' || tile.ground === 'paving') return [];
      const [name, likelihood] = propOf(tile, hash(index, 1));
      return (name === 'house' ? [0] : [0, 1, 2]).map((slot) => {
        const seed = index * 3 + slot;
        return { tile, name, seed, rank: hash(seed, 2) / likelihood };
      });
    })
    .sort((a, b) => a.rank - b.rank);
}

const tileSpot = ({ x, y, z, color }: Tile): Spot => ({
  place: [x, 0, z],
  scale: [0.578, y || 1],
  yaw: 0,
  tint: color,
});

/** An island of `count` instances, the sea and the plazas included. The same count gives the same island. */
export function createIsland(count: number): Island {
  const { radius, tiles, plazas } = createTerrain(Math.round(count * 0.68));
  const spots = new Map<ShapeName, Spot[]>(Object.keys(PROPS).map((name) => [name as ShapeName, []]));
  for (const { tile, name, seed } of candidates(tiles).slice(0, count - tiles.length - plazas.length - 1)) {
    const { heights, from, to } = PROPS[name];
    const height = heights[0] + (heights[1] - heights[0]) * hash(seed, 3);
    const [angle, away] = [(seed % 3) * 2.094, name === 'house' ? 0 : 0.27];
    const place = [tile.x + Math.sin(angle) * away, tile.y, tile.z + Math.cos(angle) * away];
    const tint = mixColors(from, to, hash(seed, 4) ** 2);
    spots.get(name)!.push({ place, scale: [height, height], yaw: hash(seed, 5) * 6.28, tint });
  }
  const land = tiles.filter(({ ground }) => ground !== 'water');
  const shallows = tiles.filter(({ ground }) => ground === 'water');
  const sea = { place: [0, -1 / 64, 0], scale: [Math.round(radius) * 32, 1], yaw: 0, tint: SEA };
  spots.set('tile', land.map(tileSpot)).set('water', [...shallows.map(tileSpot), sea]);
  return {
    radius,
    spots,
    plazas: plazas.map(({ x, y, z, size }, i) => ({
      place: [x, y, z],
      scale: [size, size],
      yaw: 0.25,
      tint: STATUE_TINTS[i % 3],
    })),
  };
}
