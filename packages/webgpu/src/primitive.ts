import type { Topology } from '@vertexkit/core';

/** Fans and loops arrive as lists. */
export const primitiveOf = (topology: Topology, stripIndexFormat: GPUIndexFormat | undefined): GPUPrimitiveState => ({
  topology: topology.replace(/fan|loop/, 'list') as GPUPrimitiveTopology,
  stripIndexFormat,
});
