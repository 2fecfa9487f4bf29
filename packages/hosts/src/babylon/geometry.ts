import { Buffer, VertexBuffer } from '@babylonjs/core/Buffers/buffer.js';
import { Material } from '@babylonjs/core/Materials/material.js';
import { Vector2 } from '@babylonjs/core/Maths/math.vector.js';
import { Geometry } from '@babylonjs/core/Meshes/geometry.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Layout, LayoutDescription, Topology } from '@vertexkit/core';
import { checkLayout, fail, glTypeOf, isNormalized } from '@vertexkit/core/backend';
import { prepareGeometry } from '../geometry/prepare.ts';
import { onDevice } from '../geometry/probe-snorm.ts';
import type { GeometryOptions, HostBuffer, HostGeometry, HostIndices, PreparedGeometry } from '../geometry/types.ts';
import { limitsOf } from './limits.ts';

/** A layout's data as a `Geometry`. */
export type BabylonGeometry<D extends LayoutDescription = LayoutDescription> = HostGeometry<
  D,
  Geometry,
  Material,
  Mesh
>;

/** Triangle lists are left to the material, so that its `wireframe` works. */
const DRAW_MODES = {
  'point-list': 'PointListDrawMode',
  'line-list': 'LineListDrawMode',
  'line-strip': 'LineStripDrawMode',
  'line-loop': 'LineLoopDrawMode',
  'triangle-list': undefined,
  'triangle-strip': 'TriangleStripDrawMode',
  'triangle-fan': 'TriangleFanDrawMode',
} as const satisfies Record<Topology, keyof typeof Material | undefined>;

function addBuffer(
  geometry: Geometry,
  vertexCount: number,
  { bytes, stride, divisor, attributes }: HostBuffer,
): Buffer {
  const engine = geometry.getEngine();
  const instanced = divisor > 0;
  const buffer = new Buffer(engine, bytes, true, stride, false, instanced, true, divisor);
  for (const { name, format, info, offset, role } of attributes) {
    // Babylon.js reads these two in threes on the CPU.
    const size = role === 'position' || role === 'normal' ? Math.min(info.components, 3) : info.components;
    const type = { size, type: glTypeOf(format), normalized: isNormalized(info) };
    const place = { offset, stride, useBytes: true, instanced, divisor };
    const view = new VertexBuffer(engine, buffer, name, { ...type, ...place, takeBufferOwnership: true });
    geometry.setVerticesBuffer(view, vertexCount);
  }
  return buffer;
}

function uploadIndices(geometry: Geometry, indices: Uint16Array | Uint32Array, start: number, end: number): void {
  const engine = geometry.getEngine();
  const buffer = geometry.getIndexBuffer();
  // The first mesh makes it.
  if (!buffer) return;
  const size = indices.BYTES_PER_ELEMENT;
  if (engine.isWebGPU) engine.updateDynamicIndexBuffer(buffer, indices.subarray(start / size, end / size), start);
  // On WebGL2, Babylon.js ignores an offset and replaces the whole buffer.
  else engine.updateDynamicIndexBuffer(buffer, indices);
}

function createMesh(geometry: Geometry, prepared: Omit<PreparedGeometry, 'connect'>, material: Material): Mesh {
  const scene = geometry.getScene();
  const mesh = new Mesh(geometry.id, scene);
  mesh.isUnIndexed = !prepared.indices;
  geometry.applyToMesh(mesh);
  // Babylon.js makes no submesh for a geometry without positions, and would draw the room that restarts leave.
  mesh.releaseSubMeshes();
  SubMesh.AddToMesh(0, 0, prepared.vertexCount, 0, prepared.drawCount, mesh);
  const mode = DRAW_MODES[prepared.topology];
  mesh.overrideRenderingFillMode = mode ? Material[mode] : null;
  mesh.forcedInstanceCount = prepared.instanceCount ?? 0;
  mesh.alwaysSelectAsActiveMesh = !prepared.cullable;
  // Front faces are OpenGL's and glTF's, which is the opposite of what Babylon.js's own shapes have.
  mesh.sideOrientation = scene.useRightHandedSystem
    ? Material.CounterClockWiseSideOrientation
    : Material.ClockWiseSideOrientation;
  mesh.material = material;
  return mesh;
}

/** Gives a function that has Babylon.js measure the geometry again. That reads every vertex, so it waits for a frame. */
function createMeasurer(geometry: Geometry): () => void {
  let waiting = false;
  return () => {
    if (waiting) return;
    waiting = true;
    geometry.getScene().onBeforeActiveMeshesEvaluationObservable.addOnce(() => {
      waiting = false;
      // Setting the bias is the public way to renew the bounds of all meshes, and the points that picking keeps.
      if (!geometry.isDisposed()) geometry.boundingBias = geometry.boundingBias ?? Vector2.Zero();
      for (const mesh of geometry.meshes) mesh.computeWorldMatrix(true);
    });
  };
}

/** Turns any layout's data into a `Geometry` that gives OpenGL's values on the backend of the scene's engine. */
export function createGeometry<D extends LayoutDescription>(
  scene: Scene,
  layout: Layout<D>,
  options: GeometryOptions<D>,
): BabylonGeometry<D> {
  if (typeof scene?.pushGeometry !== 'function') fail('invalid-argument', 'scene', 'give a Babylon.js scene.');
  const engine = scene.getEngine();
  const backend = engine.isWebGPU ? 'webgpu' : 'webgl2';
  const limits = onDevice(limitsOf(backend, checkLayout(layout)), () =>
    engine.getRenderingCanvas()?.getContext(backend),
  );
  const prepared = prepareGeometry(limits, layout, options);
  const { vertexCount } = prepared;
  // The limits rule out 8 bits.
  const indices = prepared.indices as Exclude<HostIndices, Uint8Array> | undefined;

  const geometry = new Geometry(Geometry.RandomId(), scene, undefined, true, null, vertexCount);
  const buffers = prepared.buffers.map((buffer) => addBuffer(geometry, vertexCount, buffer));
  if (indices) geometry.setIndices(indices, vertexCount, true);
  scene.pushGeometry(geometry);

  const live = prepared.connect({
    isDisposed: () => geometry.isDisposed(),
    bufferChanged(index, start, end) {
      // The buffer's own `updateDirectly` would forget the bytes, which picking and a lost context need.
      const changed = prepared.buffers[index].bytes.subarray(start, end);
      engine.updateDynamicVertexBuffer(buffers[index].getBuffer()!, changed, start);
    },
    indicesChanged: (start, end) => uploadIndices(geometry, indices!, start, end),
    drawCountChanged(drawCount) {
      for (const mesh of geometry.meshes) mesh.subMeshes[0].indexCount = drawCount;
    },
    positionsChanged: createMeasurer(geometry),
  });
  return { ...live, geometry, createObject: (material) => createMesh(geometry, prepared, material) };
}
