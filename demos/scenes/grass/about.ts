import type { About } from '../../shared/scene.ts';

export default {
  title: 'Grass, with divisors',
  sentence:
    'One draw of up to a million blades. Ten blades share a tuft and 250 share a patch, though WebGPU has no divisors.',
  tags: ['divisor: 10', 'divisor: 250', 'instanceIndex'],
  order: 20,
  thumbnail: 'time=0&blades=25000',
} satisfies About;
