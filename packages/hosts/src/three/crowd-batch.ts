import { InstancedBufferAttribute, InstancedMesh, type Mesh, type Object3D, Sphere } from 'three';
import type { CrowdBatch } from '../crowd/types.ts';
import { checkBlending } from './crowd-blending.ts';

/** Draws one mesh of a crowd in one view. */
export class ThreeBatch extends InstancedMesh implements CrowdBatch {
  readonly matrices: Float32Array;
  readonly tints: Float32Array;
  private readonly crowd: Object3D;
  private readonly source: Mesh;
  private readonly colors: InstancedBufferAttribute;
  /** Kept, because `addUpdateRange` makes an object at each call. */
  private readonly matrixRange = { start: 0, count: 0 };
  private readonly colorRange = { start: 0, count: 0 };

  constructor(crowd: Object3D, source: Mesh, capacity: number) {
    super(source.geometry, source.material, 0);
    this.crowd = crowd;
    this.source = source;
    this.matrices = new Float32Array(16 * capacity);
    this.tints = new Float32Array(3 * capacity);
    // Their usage stays static: WebGPURenderer uploads the whole of a dynamic attribute in every pass.
    this.instanceMatrix = new InstancedBufferAttribute(this.matrices, 16);
    this.instanceColor = this.colors = new InstancedBufferAttribute(this.tints, 3);
    // three.js sorts by this sphere's centre, and would measure every instance to find it.
    this.boundingSphere = new Sphere();
    this.matrixWorld = crowd.matrixWorld;
    this.matrixAutoUpdate = this.matrixWorldAutoUpdate = this.visible = false;
  }

  override intersectsFrustum(): boolean {
    return true;
  }

  upload(count: number): void {
    const { instanceMatrix, colors, matrixRange, colorRange } = this;
    matrixRange.count = 16 * count;
    colorRange.count = 3 * count;
    instanceMatrix.updateRanges[0] = matrixRange;
    colors.updateRanges[0] = colorRange;
    instanceMatrix.needsUpdate = colors.needsUpdate = true;
  }

  show(count: number): void {
    const { crowd, source } = this;
    if (count > 0) checkBlending(source.material, 'crowd');
    this.visible = count > 0;
    // A hidden batch keeps its count: the camera's batches are drawn after the shadow passes have hidden them.
    if (count === 0) return;
    this.count = count;
    this.material = source.material;
    this.customDepthMaterial = source.customDepthMaterial;
    this.customDistanceMaterial = source.customDistanceMaterial;
    this.castShadow = crowd.castShadow;
    this.receiveShadow = crowd.receiveShadow;
    this.renderOrder = crowd.renderOrder;
    this.layers.mask = crowd.layers.mask;
  }

  override dispose(): void {
    this.removeFromParent();
    super.dispose();
  }
}
