import type { About } from '../../shared/scene.ts';

export default {
  title: 'Inside three.js',
  sentence:
    'three.js owns the device and draws the planet. vertexkit, as its guest, draws each rock of the ring into the same depth buffer.',
  tags: ['attach', 'three.js', 'mesh pool'],
  order: 60,
} satisfies About;
