import { credit, SUZANNE } from '../../shared/credits.ts';
import type { About } from '../../shared/scene.ts';

export default {
  title: 'Floats and quantized',
  sentence: 'One model and one shader, with vertices of 24 bytes on the left and of 12, 8 or 6 on the right.',
  tags: ['snorm16x3', 'snorm10-10-10-2', 'stride: 6'],
  order: 30,
  credit: credit(SUZANNE),
} satisfies About;
