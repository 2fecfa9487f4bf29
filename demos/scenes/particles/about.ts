import type { About } from '../../shared/scene.ts';

export default {
  title: 'Particles',
  sentence:
    'Up to a million particles ride a strange attractor. A kernel moves them, and no vertex crosses from the CPU.',
  tags: ['createKernel', 'ping-pong', 'packed outputs'],
  order: 22,
  thumbnail: 'time=2&particles=100000',
} satisfies About;
