// What Babylon.js would draw wrongly of a crowd.
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { VertexKitError } from '@vertexkit/core';
import { refuseBlending } from '../crowd/blending.ts';

/** `ALPHA_ADD`, `ALPHA_MULTIPLY` and `ALPHA_ONEONE`. Importing `Constants` would bundle all of that class. */
const ORDER_FREE_MODES: readonly number[] = [1, 4, 6];

/** Refuses a mesh whose picture depends on the order of the members. */
export function checkBlending(mesh: Mesh, place: string): void {
  if (mesh.getScene().useOrderIndependentTransparency) return;
  for (let i = 0; i < mesh.subMeshes.length; i++) {
    const material = mesh.subMeshes[i].getMaterial();
    if (!material?.needAlphaBlendingForMesh(mesh)) continue;
    if (material.forceDepthWrite || !ORDER_FREE_MODES.includes(material.alphaMode)) refuseBlending(place);
  }
}

function modeOf(scene: Scene, isFrozen: boolean): string | undefined {
  if (scene.frameGraph) return 'a frame graph';
  if (scene.getEngine().snapshotRendering) return 'snapshot rendering';
  if (scene.renderingManager.maintainStateBetweenFrames)
    return 'maintainStateBetweenFrames, which the aggressive performance priority sets';
  return isFrozen ? 'freezeActiveMeshes' : undefined;
}

/** The error for a mode in which the scene does not collect its meshes anew for each camera. */
export function refusalOf(scene: Scene, isFrozen: boolean): VertexKitError | undefined {
  const mode = modeOf(scene, isFrozen);
  if (!mode) return undefined;
  const problem = `Babylon.js cannot draw its changing meshes with ${mode}; turn that off.`;
  return new VertexKitError('unsupported', 'crowd', problem);
}
