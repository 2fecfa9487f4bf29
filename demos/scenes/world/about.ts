import { BUNNY, credit, LOGO, SUZANNE } from '../../shared/credits.ts';
import type { About } from '../../shared/scene.ts';

export default {
  title: 'Instanced world',
  sentence:
    'Up to 250,000 instances from one mesh pool, in a few draws or one each. Drop in any glTF, and it moves in.',
  tags: ['mesh pool', 'draw list', 'glTF'],
  order: 10,
  credit: credit(BUNNY, SUZANNE, LOGO),
  thumbnail: 'time=0&instances=10000',
} satisfies About;
