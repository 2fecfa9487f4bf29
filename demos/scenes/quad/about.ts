import type { About } from '../../shared/scene.ts';

export default {
  title: 'Textured quad',
  sentence: 'The smallest whole program: one buffer with position and texture coordinates interleaved, and one draw.',
  tags: ['defineLayout', 'createView', 'texture'],
  order: 100,
  thumbnail: 'time=1',
} satisfies About;
