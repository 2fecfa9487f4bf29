// The primitives of the files that the user gave, and the one that is chosen.
import { formatInfo } from '@vertexkit/core';
import type { GltfPrimitive } from '@vertexkit/core/gltf';
import type { GltfFile } from '../../shared/gltf-files.ts';
import { counted } from '../dom.ts';
import type { MeshData } from './mesh-data.ts';

const LOCATIONS = 16;

export interface Choice {
  readonly fileName: string;
  readonly label: string;
  readonly primitive: GltfPrimitive;
}

export interface Model extends Choice {
  readonly mesh: MeshData;
  /** Attributes for which a layout has no room. */
  readonly leftOut: readonly string[];
}

export function listChoices(files: readonly GltfFile[]): Choice[] {
  return files.flatMap(({ name: fileName, document, primitives }) =>
    primitives.map((primitive) => {
      const { name, primitives: siblings } = document.json.meshes![primitive.mesh];
      const parts = [
        files.length > 1 && fileName,
        typeof name === 'string' && name ? name.slice(0, 80) : `mesh ${primitive.mesh}`,
        siblings.length > 1 && `primitive ${primitive.index}`,
        counted(primitive.vertexCount, 'vertex', 'vertices'),
        primitive.instanceCount > 1 && counted(primitive.instanceCount, 'instance'),
      ];
      return { fileName, primitive, label: parts.filter(Boolean).join(' · ') };
    }),
  );
}

/** Takes as many attributes as a layout holds. Morph targets are the first to be left out. */
export function openChoice(choice: Choice): Model {
  const { attributes, topology, count, vertexCount, instanceCount } = choice.primitive;
  const kept: string[] = [];
  const leftOut: string[] = [];
  let free = LOCATIONS;
  for (const { name, format } of attributes.toSorted((a, b) => (a.target ?? -1) - (b.target ?? -1))) {
    const { locations } = formatInfo(format);
    (locations <= free ? kept : leftOut).push(name);
    if (locations <= free) free -= locations;
  }
  const mesh = { ...choice.primitive.select(kept), constants: {}, topology, count, vertexCount, instanceCount };
  return { ...choice, mesh, leftOut };
}
