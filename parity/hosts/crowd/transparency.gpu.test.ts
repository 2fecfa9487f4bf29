import '@babylonjs/core/Engines/AbstractEngine/abstractEngine.alpha.js';
import '@babylonjs/core/Engines/Extensions/engine.multiRender.js';
import '@babylonjs/core/Rendering/depthPeelingSceneComponent.js';
import '@babylonjs/core/Rendering/prePassRendererSceneComponent.js';
import '@babylonjs/core/Shaders/oitBackBlend.fragment.js';
import '@babylonjs/core/Shaders/oitFinal.fragment.js';
import '@babylonjs/core/Shaders/postprocess.vertex.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Color3, Matrix } from '@babylonjs/core/Maths/math.js';
import { CreatePlane } from '@babylonjs/core/Meshes/Builders/planeBuilder.js';
import { createCrowd } from '@vertexkit/hosts/babylon';
import { expect, onTestFinished, test } from 'vitest';
import { openBabylon } from '../support/babylon.ts';
import { readCanvas } from '../support/stage.ts';

test.for([{ order: [0, 1] }, { order: [1, 0] }])(
  "with Babylon.js's order-independent transparency, members blend rightly in the order $order",
  async ({ order }) => {
    const { scene, engine, canvas, close } = await openBabylon('webgl2');
    onTestFinished(close);
    scene.useOrderIndependentTransparency = true;
    const { members } = createCrowd(scene);
    for (const z of order) {
      const emissiveColor = [Color3.Red(), Color3.Green()][z];
      const material = Object.assign(new StandardMaterial('', scene), {
        emissiveColor,
        alpha: 0.5,
        backFaceCulling: false,
      });
      const mesh = Object.assign(CreatePlane('', {}, scene), { material, isVisible: false });
      members.add(members.createModel([{ mesh }]), Matrix.Translation(0, 0, z));
    }
    function drawMiddle() {
      engine.beginFrame();
      scene.render();
      engine.endFrame();
      const pixels = readCanvas(canvas);
      const middle = pixels.length / 2 + 2 * canvas.width;
      return [...pixels.subarray(middle, middle + 3)];
    }
    // Half of the near green and a quarter of the far red, once the shaders of the peeling are ready.
    await expect.poll(drawMiddle, { timeout: 30_000 }).toEqual([64, 128, 0]);
  },
);
