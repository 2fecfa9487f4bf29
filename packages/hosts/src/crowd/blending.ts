import { fail } from '@vertexkit/core/backend';

/** An engine draws a batch as one object, so it cannot interleave the members of several meshes by depth. */
export function refuseBlending(place: string): never {
  const way = 'use alpha testing, or blend additively without writing depth.';
  return fail('unsupported', place, `a material blends in an order that matters, but a crowd does not sort; ${way}`);
}
