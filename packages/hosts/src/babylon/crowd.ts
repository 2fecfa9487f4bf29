import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import type { RenderTargetTexture } from '@babylonjs/core/Materials/Textures/renderTargetTexture.js';
import { type Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { fail } from '@vertexkit/core/backend';
import { createCrowdCore } from '../crowd/core.ts';
import { Refusals } from '../crowd/refusals.ts';
import type { CrowdHost, CrowdMembers, CrowdView } from '../crowd/types.ts';
import { BabylonBatch } from './crowd-batch.ts';
import { checkBlending, refusalOf } from './crowd-checks.ts';
import { listBatchesIn, type TargetCrowd } from './crowd-targets.ts';

/** A mesh that draws many instances. Give it to a shadow generator, and dispose of it, as any other. */
export interface Crowd extends Mesh {
  readonly members: CrowdMembers<Mesh, Matrix>;
}

/** More faces or layers than a render target has. */
const MAX_FACES = 4096;
const NO_BATCHES: readonly BabylonBatch[] = [];

const HOST: CrowdHost<Mesh, Matrix> = {
  name: 'Babylon.js',
  elementsOf: (matrix) => matrix.m,
  boxOf(mesh, place) {
    if (!(mesh instanceof Mesh) || !mesh.geometry?.extend) {
      fail('invalid-argument', place, 'give a Mesh of Babylon.js that has vertices.');
    }
    if (mesh.skeleton || mesh.morphTargetManager || mesh.hasThinInstances) {
      const problem = 'a crowd of Babylon.js has no skins, morph targets or thin instances; give one mesh in one pose.';
      fail('unsupported', place, problem);
    }
    // A batch does not take over the visibility, by which the mesh may be hidden.
    if (mesh.visibility === 1) checkBlending(mesh, place);
    const { minimum, maximum } = mesh.geometry.extend;
    return [...minimum.asArray(), ...maximum.asArray()];
  },
};

/** Each camera, and each face of each render target, has its own batches, since WebGPU draws them all after the writes. */
class BabylonCrowd extends Mesh implements Crowd, TargetCrowd {
  private readonly core = createCrowdCore(HOST);
  readonly members = this.core.members;
  private readonly views = this.core.createViews((mesh, capacity) => new BabylonBatch(this, mesh, capacity));
  private readonly refusals = new Refusals();
  private readonly planes = new Float64Array(24);
  private readonly eye = [0, 0, 0];
  private readonly least = new Vector3();
  private readonly greatest = new Vector3();
  /** How many cameras have started in this frame. Each draws the shadow maps again. */
  private camerasSoFar = 0;
  /** Whether the last camera has yet to collect its meshes. A frozen scene never does, and says so in no public way. */
  private awaitsCollection = false;

  constructor(scene: Scene) {
    super('Crowd', scene);
    const observers = [
      scene.onAfterRenderObservable.add(() => this.endFrame()),
      scene.onBeforeCameraRenderObservable.add((camera) => this.startCamera(camera)),
      scene.onBeforeActiveMeshesEvaluationObservable.add(() => (this.awaitsCollection = false)),
      scene.onBeforeRenderTargetsRenderObservable.add(() => this.prepareTargets()),
      this.getEngine().onContextRestoredObservable.add(() => this.views.dispose()),
    ];
    const readiness = { isReady: () => this.areBatchesReady() };
    scene.addIsReadyCheck(readiness);
    this.onDisposeObservable.add(() => {
      for (const observer of observers) observer.remove();
      scene.removeIsReadyCheck(readiness);
      this.views.dispose();
    });
  }

  override clone(): never {
    return fail('unsupported', 'crowd', 'Babylon.js cannot clone a crowd; make another with createCrowd.');
  }

  batchesFor(target: RenderTargetTexture, face: number): readonly BabylonBatch[] {
    if (!this.isShown()) return NO_BATCHES;
    const view = this.views.get(target, this.camerasSoFar * MAX_FACES + face);
    this.cull(view, target.cameraForLOD ?? this.getScene().activeCamera, false);
    return view.batches;
  }

  private isShown(): boolean {
    return this.isEnabled() && this.isVisible;
  }

  private endFrame(): void {
    const isFrozen = this.awaitsCollection;
    this.awaitsCollection = false;
    this.camerasSoFar = 0;
    this.views.nextFrame();
    const refusal = this.isShown() && refusalOf(this.getScene(), isFrozen);
    if (refusal) this.refusals.report(refusal);
  }

  private startCamera(camera: Camera): void {
    this.cullForCamera(camera, this.camerasSoFar++);
    this.awaitsCollection = true;
  }

  private cullForCamera(camera: Camera, number: number): readonly BabylonBatch[] {
    this.views.hide();
    if (!this.isShown() || (this.layerMask & camera.layerMask) === 0) return NO_BATCHES;
    const view = this.views.get(camera, number);
    this.cull(view, camera, true);
    return view.batches;
  }

  /** Has each target that lists this crowd draw its batches, and calls back for it. */
  private prepareTargets(visit?: (target: RenderTargetTexture) => void): void {
    const { textures } = this.getScene();
    let isListed = false;
    for (let i = 0; i < textures.length; i++) {
      const target = textures[i] as RenderTargetTexture;
      if (!target.renderList?.includes(this)) continue;
      if (!isListed) this.updateBox();
      isListed = true;
      listBatchesIn(target);
      visit?.(target);
    }
  }

  /** A directional light fits its shadow map to the boxes of its casters. */
  private updateBox(): void {
    const box = this.core.box();
    const world = this.computeWorldMatrix();
    this.getBoundingInfo().reConstruct(
      this.least.set(box[0], box[1], box[2]),
      this.greatest.set(box[3], box[4], box[5]),
      world,
    );
  }

  /** Makes the batches of the next frame, so that `scene.whenReadyAsync` waits for their shaders. */
  private areBatchesReady(): boolean {
    const scene = this.getScene();
    if (!scene.activeCamera) return true;
    let isReady = true;
    scene.updateTransformMatrix();
    for (const batch of this.cullForCamera(scene.activeCamera, 0)) isReady = batch.isReady(true) && isReady;
    this.camerasSoFar++;
    this.prepareTargets((target) => (isReady = target.isReadyForRendering() && isReady));
    this.camerasSoFar--;
    return isReady;
  }

  private cull(view: CrowdView<BabylonBatch>, camera: Camera | null, isCamera: boolean): void {
    const { planes } = this;
    const { m } = this.getScene().getTransformMatrix();
    const farSign = this.getEngine().useReverseDepthBuffer ? 1 : -1;
    // The four sides and the far plane. Cascaded shadows also draw the casters that are before the near one.
    for (let plane = 0; plane < 5; plane++) {
      const sign = plane === 4 ? farSign : plane & 1 ? -1 : 1;
      for (let i = 0; i < 4; i++) planes[4 * plane + i] = m[4 * i + 3] + sign * m[4 * i + (plane >> 1)];
    }
    camera?.globalPosition.toArray(this.eye);
    view.begin(this.computeWorldMatrix().m);
    view.include(planes, this.eye);
    view.end(isCamera);
  }
}

/** Makes an empty crowd in a scene. */
export function createCrowd(scene: Scene): Crowd {
  if (typeof scene?.addMesh !== 'function') fail('invalid-argument', 'scene', 'give a Scene of Babylon.js.');
  return new BabylonCrowd(scene);
}
