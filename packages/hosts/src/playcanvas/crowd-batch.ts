import { fail } from '@vertexkit/core/backend';
import {
  type AppBase,
  type BoundingBox,
  BUFFER_DYNAMIC,
  type Entity,
  type Layer,
  MeshInstance,
  VertexBuffer,
  VertexFormat,
} from 'playcanvas';
import type { CrowdBatch } from '../crowd/types.ts';
import { checkBlending, prepareMaterial } from './crowd-material.ts';

/** The crowd, as its batches see it. */
export interface BatchOwner extends Entity {
  readonly application: AppBase;
  readonly receiveShadows: boolean;
  readonly layers: readonly number[];
  /** The box around all members, in the world. */
  measure(): BoundingBox;
}

/** Draws one mesh of a crowd, either for one camera or into all shadow maps. */
export class PlayCanvasBatch extends MeshInstance implements CrowdBatch {
  readonly matrices: Float32Array;
  private readonly crowd: BatchOwner;
  private readonly source: MeshInstance;
  private readonly buffer: VertexBuffer;
  private readonly inLayers: (Layer | null)[] = [];

  constructor(crowd: BatchOwner, source: MeshInstance, capacity: number, castShadows: boolean) {
    if (!source.mesh) fail('destroyed', 'crowd', 'a MeshInstance of its models is destroyed; destroy the crowd first.');
    const device = crowd.application.graphicsDevice;
    prepareMaterial(device, source.material!, 'crowd');
    super(source.mesh, source.material!, crowd);
    this.crowd = crowd;
    this.source = source;
    this.castShadows = castShadows;
    const format = VertexFormat.getDefaultInstancingFormat(device);
    this.buffer = new VertexBuffer(device, format, capacity, { usage: BUFFER_DYNAMIC });
    this.matrices = new Float32Array(this.buffer.lock() as ArrayBuffer);
    this.setInstancing(this.buffer);
    this.visible = false;
  }

  /** A directional light fits the depth of its shadow map to this box. */
  override get aabb(): BoundingBox {
    return this.crowd.measure();
  }

  upload(count: number): void {
    this.buffer.unlock(0, 64 * count);
  }

  show(count: number): void {
    const { crowd } = this;
    const { material } = this.source;
    if (material && count > 0) checkBlending(material, 'crowd');
    this.visible = count > 0;
    // A hidden batch keeps its count: PlayCanvas culls for all cameras before it draws for any.
    if (count === 0) return;
    this.instancingCount = count;
    this.receiveShadows = crowd.receiveShadows;
    if (material && material !== this.material) {
      prepareMaterial(crowd.application.graphicsDevice, material, 'crowd');
      this.material = material;
    }
    if (!this.isInLayers()) this.joinLayers();
  }

  dispose(): void {
    this.leaveLayers();
    this.destroy();
    this.buffer.destroy();
  }

  private isInLayers(): boolean {
    const { application, layers } = this.crowd;
    let same = layers.length === this.inLayers.length;
    for (let i = 0; i < layers.length; i++)
      same &&= application.scene.layers.getLayerById(layers[i]) === this.inLayers[i];
    return same;
  }

  private joinLayers(): void {
    const { application, layers } = this.crowd;
    this.leaveLayers();
    for (const id of layers) {
      const layer = application.scene.layers.getLayerById(id);
      if (this.castShadows) layer?.addShadowCasters([this]);
      else layer?.addMeshInstances([this], true);
      this.inLayers.push(layer);
    }
  }

  private leaveLayers(): void {
    for (const layer of this.inLayers.splice(0)) layer?.removeMeshInstances([this]);
  }
}
