// Operations that need no device.
import { createView, defineLayout } from '@vertexkit/core';
import { type GltfDocument, measureGltfSphere, packGltfMesh, readGltf } from '@vertexkit/core/gltf';
import { compileLayout } from '@vertexkit/webgpu';
import { toolsFor } from '../mesh-tools.ts';
import type { Operation } from './measure.ts';

const layout = defineLayout({ bindings: { mesh: { attributes: { position: 'float32x3', normal: 'snorm8x3' } } } });

/** A file of `count` triangles, each a mesh with a node and an accessor of its own. */
export function createGltf(count: number): GltfDocument {
  const each = <T>(make: (index: number) => T) => Array.from({ length: count }, (_, index) => make(index));
  const byteLength = count * 36;
  return {
    json: {
      asset: { version: '2.0' },
      buffers: [{ byteLength }],
      bufferViews: [{ buffer: 0, byteLength, byteStride: 12 }],
      accessors: each((index) => ({
        bufferView: 0,
        byteOffset: index * 36,
        componentType: 5126,
        type: 'VEC3',
        count: 3,
      })),
      meshes: each((index) => ({ primitives: [{ attributes: { POSITION: index } }] })),
      nodes: each((mesh) => ({ mesh })),
    },
    buffers: [new Uint8Array(byteLength)],
  };
}

/** A file of `count` primitives that share their vertices, and each draw 60 of them. */
function createSharingGltf(count: number): GltfDocument {
  const each = <T>(make: (index: number) => T) => Array.from({ length: count }, (_, index) => make(index));
  const indices = new Uint32Array(count * 60).map((_, at) => at);
  const { byteLength } = indices;
  return {
    json: {
      asset: { version: '2.0' },
      buffers: [{ byteLength }],
      bufferViews: [{ buffer: 0, byteLength }],
      accessors: [
        ...each((index) => ({
          bufferView: 0,
          byteOffset: index * 240,
          componentType: 5125,
          type: 'SCALAR',
          count: 60,
        })),
        { componentType: 5126, type: 'VEC3', count: indices.length },
      ],
      meshes: [{ primitives: each((index) => ({ attributes: { POSITION: count }, indices: index })) }],
    },
    buffers: [indices],
  };
}

const TOOL_COUNT = 5000;
const tools = new Map([TOOL_COUNT, TOOL_COUNT * 10].map((count) => [count, toolsFor(count)]));

export const DATA_OPERATIONS: readonly Operation[] = [
  {
    name: 'view: set and get',
    count: 10_000,
    prepare: (count) => () => {
      const view = createView(layout, 'mesh', count);
      const value = new Float32Array(3);
      for (let at = 0; at < count; at++) view.set('position', at, view.get('normal', at, value));
      return view;
    },
  },
  {
    name: 'view: setColumn and getColumn',
    count: 40_000,
    prepare: (count) => () => {
      const view = createView(layout, 'mesh', count);
      view.setColumn('normal', view.getColumn('position'));
      return view;
    },
  },
  {
    name: 'plan.repack',
    count: 40_000,
    prepare(count) {
      const plan = compileLayout(layout, { routes: ['repack'] });
      const mesh = new Uint8Array(count * 16);
      return () => plan.repack(0, { mesh });
    },
  },
  ...Object.keys(tools.get(TOOL_COUNT)!).map((name) => ({
    name,
    count: TOOL_COUNT,
    prepare: (count: number) => tools.get(count)![name],
  })),
  {
    name: 'glTF: read and select primitives',
    count: 20,
    prepare(count) {
      const file = createGltf(count);
      return () => readGltf(file).map((primitive) => primitive.select());
    },
  },
  {
    name: 'glTF: pack primitives that share vertices',
    count: 20,
    prepare(count) {
      const primitives = readGltf(createSharingGltf(count));
      const defaults = { normal: [0, 0, 1] };
      return () => [measureGltfSphere(primitives), primitives.map((one) => packGltfMesh(one, layout, { defaults }))];
    },
  },
];
