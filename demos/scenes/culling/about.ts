import type { About } from '../../shared/scene.ts';

export default {
  title: 'Culling',
  sentence:
    "The engine's own compute pass culls up to a million towers and writes the draw. Without indirect draws, a CPU loop does.",
  tags: ['drawIndexedIndirect', 'getNative', 'readBuffer'],
  order: 24,
  thumbnail: 'time=1&towers=10000',
} satisfies About;
