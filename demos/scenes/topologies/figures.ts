import { mixColors } from '../../shared/procedural.ts';

export interface Point {
  readonly position: readonly number[];
  readonly color: readonly number[];
}

const MINT = [0.43, 0.91, 0.78];
const BLUE = [0.36, 0.5, 1];
const ORANGE = [1, 0.76, 0.42];
const ROSE = [0.92, 0.3, 0.5];
const VIOLET = [0.72, 0.55, 1];

const times = <Item>(length: number, make: (index: number) => Item) =>
  Array.from({ length }, (_, index) => make(index));

/** A point `away` from the middle, at an angle in whole turns. */
function polar(turns: number, away: number, color: readonly number[]): Point {
  return { position: [Math.sin(turns * 2 * Math.PI) * away, Math.cos(turns * 2 * Math.PI) * away], color };
}

const ribbons = times(6, (ribbon) =>
  times(40, (vertex) => {
    const along = (vertex >> 1) / 19;
    const width = 0.1 * Math.sin(Math.PI * along);
    return polar(ribbon / 6 + along * 0.42 + (vertex & 1) * width, 0.12 + 0.88 * along, mixColors(BLUE, MINT, along));
  }),
);

const petals = times(18, (petal) => {
  const [turns, length, tip] = petal < 9 ? [petal / 9, 1, ROSE] : [(petal + 0.5) / 9, 0.62, ORANGE];
  const rim = times(13, (vertex) => {
    const across = vertex / 6 - 1;
    return polar(turns + across * 0.048, length * (0.6 + 0.4 * Math.sqrt(1 - across ** 2)), tip);
  });
  return [polar(turns, 0.1, mixColors(tip, [0.25, 0.1, 0.35], 0.7)), ...rim];
});

const stars = times(12, (star) =>
  times(10, (vertex) =>
    polar(vertex / 10 + star * 0.005, (1 - star / 13) * (vertex & 1 ? 0.62 : 1), mixColors(VIOLET, MINT, star / 11)),
  ),
);

/** Each figure is several pieces, with fewer than 255 points in all. */
export const FIGURES = [
  { title: '6 strips', topology: 'triangle-strip', pieces: ribbons },
  { title: '18 fans', topology: 'triangle-fan', pieces: petals },
  { title: '12 loops', topology: 'line-loop', pieces: stars },
] as const;
