// What an engine would draw wrongly of a crowd is refused, and the crowd draws again once that is undone.
import { Constants } from '@babylonjs/core/Engines/constants.js';
import { FrameGraph } from '@babylonjs/core/FrameGraph/frameGraph.js';
import { MultiMaterial } from '@babylonjs/core/Materials/multiMaterial.js';
import { StandardMaterial as BabylonMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Color3, Matrix } from '@babylonjs/core/Maths/math.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { ScenePerformancePriority } from '@babylonjs/core/scene.js';
import { createCrowd as createForBabylon } from '@vertexkit/hosts/babylon';
import { createCrowd as createForPlayCanvas } from '@vertexkit/hosts/playcanvas';
import { createCrowd as createForThree } from '@vertexkit/hosts/three';
import * as pc from 'playcanvas';
import * as THREE from 'three/webgpu';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openBabylon } from '../support/babylon.ts';
import { openPlayCanvas } from '../support/playcanvas.ts';
import { BACKEND_NAMES, shareStage } from '../support/stage.ts';
import { openThree } from '../support/three.ts';

const refusal = (place: string, text: string) =>
  expect.objectContaining({ code: 'unsupported', place, message: expect.stringContaining(text) });
const BLENDED_LEVEL = refusal('levels[0].mesh', 'blend');

/** Each crowd has one white box in the middle of the picture. */
async function middleRed(stage) {
  const pixels = await stage.draw();
  return pixels[pixels.length / 2 + 2 * stage.canvas.width];
}

const expectBox = async (stage) => expect(await middleRed(stage)).toBeGreaterThan(100);

/** The uncaught errors of three frames, none of which may throw. */
async function reportedBy(drawFrame) {
  const errors = [];
  function take(event) {
    errors.push(event.error);
    event.preventDefault();
  }
  // The test runner logs an uncaught error that a test listens for.
  const { error: log } = console;
  console.error = (first, ...rest) => String(first).includes('VertexKitError') || log(first, ...rest);
  addEventListener('error', take);
  try {
    for (let frame = 0; frame < 3; frame++) await drawFrame();
  } finally {
    removeEventListener('error', take);
    console.error = log;
  }
  return errors;
}

async function expectLeftOut(stage, text) {
  const errors = await reportedBy(async () => expect(await middleRed(stage)).toBe(0));
  expect(errors).toEqual([refusal('crowd', text)]);
}

describe.for(BACKEND_NAMES)('a crowd of three.js on %s', (backend) => {
  let stage;
  shareStage(
    () => openThree(backend),
    (opened) => {
      stage = opened;
      // With this default, three.js draws through a target of its own, which an error in `render` would leave bound.
      stage.renderer.outputColorSpace = THREE.SRGBColorSpace;
    },
  );
  const boxOf = (options = {}) => new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial(options));

  function show(mesh = boxOf()) {
    const crowd = createForThree();
    crowd.members.add(crowd.members.createModel([{ mesh }]), new THREE.Matrix4());
    onTestFinished(() => crowd.removeFromParent().dispose());
    stage.scene.add(crowd);
    return crowd;
  }

  test('is refused inside a BundleGroup, unless it is hidden', async () => {
    const crowd = show();
    const bundle = new THREE.BundleGroup().add(new THREE.Group().add(crowd));
    stage.scene.add(bundle);
    crowd.visible = false;
    expect(await reportedBy(stage.draw)).toEqual([]);
    crowd.visible = bundle.needsUpdate = true;
    await expectLeftOut(stage, 'BundleGroup');
    stage.scene.remove(bundle).add(crowd);
    await expectBox(stage);
  });

  test('refuses blending that depends on the order, also when it begins later', async () => {
    const mesh = boxOf();
    const crowd = show(mesh);
    const several = new THREE.Mesh(mesh.geometry, [mesh.material, boxOf({ transparent: true }).material]);
    for (const level of [boxOf({ transparent: true }), boxOf({ blending: THREE.AdditiveBlending }), several])
      expect(() => crowd.members.createModel([{ mesh: level }])).toThrow(BLENDED_LEVEL);
    mesh.material.transparent = true;
    await expectLeftOut(stage, 'blend');
    expect(crowd.members.drawn).toBe(0);
    Object.assign(mesh.material, { blending: THREE.AdditiveBlending, depthWrite: false });
    await expectBox(stage);
  });
});

describe.for(BACKEND_NAMES)('a crowd of PlayCanvas on %s', (backend) => {
  let stage;
  shareStage(
    () => openPlayCanvas(backend),
    (opened) => (stage = opened),
  );

  test('refuses blending that depends on the order, also when it begins later', async () => {
    const crowd = createForPlayCanvas(stage.app);
    onTestFinished(() => crowd.destroy());
    stage.app.root.addChild(crowd);
    const material = Object.assign(new pc.StandardMaterial(), { emissive: pc.Color.WHITE });
    const mesh = new pc.MeshInstance(pc.Mesh.fromGeometry(stage.device, new pc.BoxGeometry()), material);
    crowd.members.add(crowd.members.createModel([{ mesh }]), new pc.Mat4());
    for (const blendType of [pc.BLEND_ADDITIVE, pc.BLEND_NORMAL]) {
      material.blendType = blendType;
      expect(() => crowd.members.createModel([{ mesh }])).toThrow(BLENDED_LEVEL);
    }
    await expectLeftOut(stage, 'blend');
    Object.assign(material, { blendType: pc.BLEND_ADDITIVE, depthWrite: false }).update();
    await expectBox(stage);
  });
});

describe.for(BACKEND_NAMES)('a crowd of Babylon.js on %s', (backend) => {
  let stage;
  shareStage(
    () => openBabylon(backend),
    (opened) => (stage = opened),
  );

  function show() {
    const material = Object.assign(new BabylonMaterial('', stage.scene), { emissiveColor: Color3.White() });
    const mesh = Object.assign(CreateBox('', {}, stage.scene), { material, isVisible: false });
    const crowd = createForBabylon(stage.scene);
    crowd.members.add(crowd.members.createModel([{ mesh }]), Matrix.Identity());
    onTestFinished(() => [crowd, mesh].forEach((one) => one.dispose()));
    return { crowd, mesh, material };
  }

  function render() {
    stage.engine.beginFrame();
    stage.scene.render();
    stage.engine.endFrame();
  }

  const MODES = {
    freezeActiveMeshes: (on) =>
      on ? new Promise((done) => stage.scene.freezeActiveMeshes(false, done)) : stage.scene.unfreezeActiveMeshes(),
    'aggressive performance priority'(on) {
      stage.scene.performancePriority = ScenePerformancePriority[on ? 'Aggressive' : 'BackwardCompatible'];
    },
    async 'frame graph'(on) {
      stage.scene.frameGraph?.dispose();
      stage.scene.frameGraph = on ? new FrameGraph(stage.scene) : null;
      // Its own shaders would otherwise arrive after the engine has closed.
      await stage.scene.frameGraph?.whenReadyAsync();
      if (!on) stage.scene.activeCamera = stage.camera;
    },
    ...(backend === 'webgpu' && { 'snapshot rendering': (on) => (stage.engine.snapshotRendering = on) }),
  };

  test.for(Object.keys(MODES))('is refused with %s, unless it is hidden', async (name) => {
    const { crowd } = show();
    await expectBox(stage);
    await MODES[name](true);
    try {
      crowd.setEnabled(false);
      expect(await reportedBy(render)).toEqual([]);
      crowd.setEnabled(true);
      expect(await reportedBy(render)).toEqual([refusal('crowd', name)]);
    } finally {
      await MODES[name](false);
    }
    await expectBox(stage);
  });

  test('refuses blending that depends on the order, also when it begins later', async () => {
    const { crowd, mesh, material } = show();
    await expectBox(stage);
    crowd.visibility = 0.5;
    await expectLeftOut(stage, 'blend');
    crowd.visibility = 1;
    material.alpha = 0.9;
    const several = Object.assign(new MultiMaterial('', stage.scene), { subMaterials: [material] });
    for (mesh.material of [several, material])
      expect(() => crowd.members.createModel([{ mesh }])).toThrow(BLENDED_LEVEL);
    material.alphaMode = Constants.ALPHA_ADD;
    await expectBox(stage);
  });
});
