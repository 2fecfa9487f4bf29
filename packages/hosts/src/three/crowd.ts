import { VertexKitError } from '@vertexkit/core';
import { fail } from '@vertexkit/core/backend';
import {
  Box3,
  type Camera,
  type Frustum,
  type FrustumArray,
  type Intersection,
  Matrix4,
  Mesh,
  Object3D,
  type Raycaster,
  type SkinnedMesh,
  Sphere,
} from 'three';
import { createCrowdCore } from '../crowd/core.ts';
import { Refusals } from '../crowd/refusals.ts';
import type { CrowdHost, CrowdMembers, CrowdView } from '../crowd/types.ts';
import { ThreeBatch } from './crowd-batch.ts';
import { checkBlending } from './crowd-blending.ts';
import { CameraHook, FrustumHook } from './crowd-hooks.ts';

/** An object of a three.js scene that draws many instances. Its shadow flags, layers and `dispose` work as a mesh's do. */
export interface Crowd extends Object3D {
  readonly members: CrowdMembers<Mesh, Matrix4>;
}

const HOST: CrowdHost<Mesh, Matrix4> = {
  name: 'three.js',
  elementsOf: (matrix) => matrix.elements,
  boxOf(mesh, place) {
    if (!mesh?.isMesh) fail('invalid-argument', place, 'give a Mesh of three.js.');
    const { geometry } = mesh;
    if ((mesh as SkinnedMesh).isSkinnedMesh || Object.keys(geometry.morphAttributes).length > 0) {
      fail('unsupported', place, 'a crowd of three.js has no skins or morph targets; give a Mesh in one pose.');
    }
    if ('isInstancedMesh' in mesh || 'isInstancedBufferGeometry' in geometry) {
      fail('unsupported', place, 'it has instances of its own in three.js; give a Mesh without any.');
    }
    checkBlending(mesh.material, place);
    if (!geometry.boundingBox) geometry.computeBoundingBox();
    const { min, max } = geometry.boundingBox!;
    return [...min.toArray(), ...max.toArray()];
  },
};

function isInBundle(object: Object3D): boolean {
  for (let above = object.parent; above; above = above.parent) if ('isBundleGroup' in above) return true;
  return false;
}

/**
 * Each pass of a `render` has its own batches. WebGLRenderer uploads an attribute only once in a frame, and both
 * renderers collect the camera's objects before they draw the shadows.
 */
class ThreeCrowd extends Object3D implements Crowd {
  private readonly core = createCrowdCore(HOST);
  readonly members = this.core.members;
  private readonly box = new Box3();
  private readonly batches = new Object3D();
  private readonly views = this.core.createViews((mesh, capacity) => this.createBatch(mesh, capacity));
  private readonly frustumHook = new FrustumHook(
    (frustum) => this.startPass(frustum),
    () => this.measure(),
  );
  private readonly refusals = new Refusals();
  private readonly planes = new Float64Array(24);
  private readonly eye = new Float64Array(3);
  /** Without one, no pass draws the crowd. */
  private camera: Camera | undefined = undefined;
  /** How many passes have started since the camera's `render` did. */
  private passes = 0;
  private cameraSeesCrowd = false;

  constructor() {
    super();
    this.name = 'Crowd';
    this.add(new CameraHook((camera) => this.startRender(camera)), this.frustumHook, this.batches);
  }

  /** A hit has the member's id as its `instanceId`. It is found on the nearest level of detail. */
  override raycast(raycaster: Raycaster, intersects: Intersection[]): false {
    const sphere = new Sphere();
    const matrix = new Matrix4();
    const member = new Mesh();
    const ray = raycaster.ray.clone().applyMatrix4(matrix.copy(this.matrixWorld).invert());
    this.core.forEach((id, { levels }, values) => {
      sphere.center.fromArray(values);
      sphere.radius = values[3];
      if (!ray.intersectsSphere(sphere)) return;
      this.core.readMatrix(id, matrix.elements);
      member.geometry = levels[0].mesh.geometry;
      member.material = levels[0].mesh.material;
      member.matrixWorld.multiplyMatrices(this.matrixWorld, matrix);
      const hits: Intersection[] = [];
      member.raycast(raycaster, hits);
      for (const hit of hits) intersects.push({ ...hit, object: this, instanceId: id });
    });
    // This keeps the raycaster from the batches, which hold some members several times.
    return false;
  }

  override copy(): never {
    return fail('unsupported', 'crowd', 'three.js cannot clone a crowd; make another with createCrowd.');
  }

  override dispose(): void {
    this.views.dispose();
    super.dispose();
  }

  private createBatch(mesh: Mesh, capacity: number): ThreeBatch {
    const batch = new ThreeBatch(this, mesh, capacity);
    batch.boundingBox = this.box;
    this.batches.add(batch);
    return batch;
  }

  private measure(): Box3 {
    const { box } = this;
    const values = this.core.box();
    box.min.fromArray(values);
    box.max.fromArray(values, 3);
    return this.members.count > 0 ? box : box.makeEmpty();
  }

  private startRender(camera: Camera): void {
    const { frustumHook, eye } = this;
    this.camera = isInBundle(this) ? this.refuseBundle() : camera;
    this.passes = 0;
    this.cameraSeesCrowd = this.layers.test(camera.layers);
    this.views.nextFrame();
    this.views.hide();
    for (let axis = 0; axis < 3; axis++) eye[axis] = camera.matrixWorld.elements[12 + axis];
    // Programs often set these on all that `traverse` finds.
    frustumHook.frustumCulled = this.batches.visible = true;
    frustumHook.visible = this.camera !== undefined;
    frustumHook.castShadow = this.castShadow;
    frustumHook.receiveShadow = this.receiveShadow;
    frustumHook.layers.mask = this.layers.mask;
  }

  private refuseBundle(): undefined {
    const problem = 'three.js never culls in a BundleGroup; put it outside.';
    this.refusals.report(new VertexKitError('unsupported', 'crowd', problem));
  }

  private startPass(frustum: Frustum | FrustumArray): void {
    const { camera, views } = this;
    if (!camera) return;
    const pass = this.passes++;
    const isCamera = pass === 0 && this.cameraSeesCrowd;
    views.hide();
    // WebGPURenderer collects a shadow's objects before it asks which cast one. In a VSM, receivers do too.
    if (!isCamera && !this.castShadow && !this.receiveShadow) return;
    const view = views.get(camera, pass);
    view.begin(this.matrixWorld.elements);
    if ('planes' in frustum) this.include(view, frustum);
    else for (let i = 0; frustum.getFrustum(i); i++) this.include(view, frustum.getFrustum(i)!);
    view.end(isCamera);
  }

  private include(view: CrowdView<ThreeBatch>, frustum: Frustum): void {
    const { planes } = this;
    for (let i = 0; i < 6; i++) {
      const { normal, constant } = frustum.planes[i];
      normal.toArray(planes, 4 * i);
      planes[4 * i + 3] = constant;
    }
    view.include(planes, this.eye);
  }
}

/** Makes an empty crowd, for a scene of `WebGLRenderer` or `WebGPURenderer`. */
export function createCrowd(): Crowd {
  if (!('intersectsFrustum' in Object3D.prototype)) {
    fail('unsupported-version', 'three.js', 'this version lets no object cull itself; use 0.188 or later.');
  }
  return new ThreeCrowd();
}
