import { Buffer, VertexBuffer } from '@babylonjs/core/Buffers/buffer.js';
import { Geometry } from '@babylonjs/core/Meshes/geometry.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import type { IndicesArray, Nullable } from '@babylonjs/core/types.js';
import { fail } from '@vertexkit/core/backend';
import type { CrowdBatch } from '../crowd/types.ts';
import { checkBlending } from './crowd-checks.ts';

/** Draws one mesh of a crowd in one view, as thin instances. */
export class BabylonBatch extends Mesh implements CrowdBatch {
  readonly matrices: Float32Array;
  readonly tints: Float32Array;
  private readonly crowd: Mesh;
  private readonly original: Mesh;
  private readonly matrixBuffer: Buffer;
  private readonly tintBuffer: Buffer;
  /** What the original had when its geometry was last shared. */
  private sharedBuffers: VertexBuffer[] = [];

  constructor(crowd: Mesh, original: Mesh, capacity: number) {
    super(`${crowd.name}: ${original.name}`, crowd.getScene());
    this.crowd = crowd;
    this.original = original;
    this.matrices = new Float32Array(16 * capacity);
    this.tints = new Float32Array(3 * capacity);
    this.matrixBuffer = new Buffer(this.getEngine(), this.matrices, true, 16, false, true);
    this.tintBuffer = new Buffer(this.getEngine(), this.tints, true, 3, false, true);
    this.onDisposeObservable.add(() => {
      this.matrixBuffer.dispose();
      this.tintBuffer.dispose();
    });
    this.parent = crowd;
    this.forcedInstanceCount = 1;
    this.alwaysSelectAsActiveMesh = this.doNotSyncBoundingInfo = this.doNotSerialize = true;
    this.isPickable = this.isVisible = false;
  }

  /** A wireframe is made from these, and a geometry that was given a buffer has none. */
  override getIndices(copyWhenShared?: boolean, forceCopy?: boolean): Nullable<IndicesArray> {
    return this.original.getIndices(copyWhenShared, forceCopy);
  }

  upload(count: number): void {
    this.matrixBuffer.updateDirectly(this.matrices, 0, count);
    this.tintBuffer.updateDirectly(this.tints, 0, count);
  }

  show(count: number): void {
    const { crowd, original } = this;
    this.isVisible = false;
    // A count of 0 would draw the mesh once, without instancing.
    if (count === 0) return;
    if (!this.sharesGeometry()) this.shareGeometry();
    this.forcedInstanceCount = count;
    if (this.material !== original.material) {
      this.material = original.material;
      // Within a shadow pass, that setter leaves a cache entry that WebGPU cannot draw with.
      this.resetDrawCache();
    }
    this.sideOrientation = original.sideOrientation;
    this.overrideRenderingFillMode = original.overrideRenderingFillMode;
    this.useVertexColors = original.useVertexColors;
    this.hasVertexAlpha = original.hasVertexAlpha;
    this.receiveShadows = crowd.receiveShadows;
    this.layerMask = crowd.layerMask;
    this.renderingGroupId = crowd.renderingGroupId;
    this.visibility = crowd.visibility;
    this.applyFog = crowd.applyFog;
    this.computeWorldMatrix();
    checkBlending(this, 'crowd');
    this.isVisible = true;
  }

  private sharesGeometry(): boolean {
    const { original, sharedBuffers } = this;
    let same = sharedBuffers.length > 0 && original.geometry?.getIndexBuffer() === this.geometry?.getIndexBuffer();
    for (let i = 0; i < sharedBuffers.length; i++) same &&= !sharedBuffers[i].isDisposed;
    same &&= original.subMeshes.length === this.subMeshes.length;
    for (let i = 0; same && i < this.subMeshes.length; i++) {
      same = original.subMeshes[i].indexCount === this.subMeshes[i].indexCount;
    }
    return same;
  }

  /** Instance buffers belong to a geometry. So each batch has its own, over the original's buffers. */
  private shareGeometry(): void {
    const { original, matrixBuffer, tintBuffer } = this;
    const source = original.geometry;
    if (!source) fail('destroyed', 'crowd', `the mesh ${original.name} is disposed; dispose of the crowd first.`);
    this.sharedBuffers = Object.values(source.getVertexBuffers() ?? {});

    this.geometry?.dispose();
    const geometry = new Geometry(this.name, this.getScene());
    const vertices = source.getTotalVertices();
    for (const shared of this.sharedBuffers) {
      const { byteStride: stride, byteOffset: offset, type, normalized } = shared;
      const options = { stride, offset, size: shared.getSize(), type, normalized, useBytes: true };
      const buffer = new VertexBuffer(this.getEngine(), shared.getWrapperBuffer(), shared.getKind(), options);
      geometry.setVerticesBuffer(buffer, vertices);
    }
    // With the same matrices as those of the last frame, velocities have only the camera's and the crowd's motion.
    for (const name of ['world', 'previousWorld']) {
      for (let i = 0; i < 4; i++) geometry.setVerticesBuffer(matrixBuffer.createVertexBuffer(name + i, 4 * i, 4));
    }
    geometry.setVerticesBuffer(tintBuffer.createVertexBuffer(VertexBuffer.ColorInstanceKind, 0, 3));
    const indices = source.getIndexBuffer();
    if (indices) {
      indices.references++;
      geometry.setIndexBuffer(indices, vertices, source.getTotalIndices(), indices.is32Bits);
    }
    this.isUnIndexed = original.isUnIndexed;
    geometry.applyToMesh(this);

    this.releaseSubMeshes();
    for (const { materialIndex, verticesStart, verticesCount, indexStart, indexCount } of original.subMeshes) {
      SubMesh.AddToMesh(materialIndex, verticesStart, verticesCount, indexStart, indexCount, this);
    }
    this.setBoundingInfo(this.crowd.getBoundingInfo());
  }
}
