// What Babylon.js would draw wrongly of a crowd.
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { fail } from '@vertexkit/core/backend';
import { refuseBlending } from '../crowd/blending.ts';

/** `ALPHA_ADD`, `ALPHA_MULTIPLY` and `ALPHA_ONEONE`. Importing `Constants` would bundle all of that class. */
const ORDER_FREE_MODES: readonly number[] = [1, 4, 6];

/** Refuses a mesh whose picture depends on the order of the members. */
export function checkBlending(mesh: Mesh, place: string): void {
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

/** Refuses the modes in which a scene does not collect its meshes anew for each camera. */
export function checkScene(scene: Scene, isFrozen: boolean): void {
  const mode = modeOf(scene, isFrozen);
  if (mode) fail('unsupported', 'crowd', `Babylon.js cannot draw its changing meshes with ${mode}; turn that off.`);
}
