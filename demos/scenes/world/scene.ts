import { createMeshPool, createRenderer, createUniformBuffer, createView } from '@vertexkit/core';
import { formatCount } from '../../shared/format.ts';
import { modelUrl, readModel } from '../../shared/models.ts';
import type { Scene, Stage } from '../../shared/scene.ts';
import { isSoftware } from '../../shared/software.ts';
import { createIsland } from './island.ts';
import { cameraBlock, layout } from './layout.ts';
import { createShapes, MODELS, type Shape } from './scenery.ts';
import { type Batch, settle } from './settle.ts';
import { glsl, wgsl } from './shaders.ts';
import { Visitors } from './visitors.ts';

const SKY = [0.72, 0.86, 0.95, 1] as const;
const COUNTS = [1000, 2500, 5000, 10_000, 25_000, 50_000, 100_000, 250_000];

function pack({ positions, normals, colors, indices }: Shape) {
  const view = createView(layout, 'mesh', positions.length / 3);
  view.setColumn('position', positions);
  view.setColumn('normal', normals);
  view.setColumn('color', colors);
  return { vertices: { mesh: view.bytes }, indices };
}

export default async function world(stage: Stage): Promise<Scene> {
  const { canvas, controls } = stage;
  const renderer = await createRenderer(canvas, stage.backends, { samples: 4 });
  const models = await Promise.all((await stage.download(MODELS.map(modelUrl))).map(readModel));

  // With instances pulled by the shader, WebGL2 turns any number of draws into one call.
  const plan = renderer.compile(layout, { instanceFetch: 'pull' });
  const instances = renderer.createBuffer({ size: 24, usage: 'dynamic', label: 'instances' });
  const pool = createMeshPool(renderer, plan, { buffers: { instances } });
  const meshes = new Map(Object.entries(createShapes(models)).map(([name, shape]) => [name, pool.add(pack(shape))]));

  const camera = createUniformBuffer(renderer, cameraBlock);
  const pipeline = renderer.createPipeline({ plan, wgsl, glsl, resources: { camera: cameraBlock }, cullMode: 'back' });
  const resources = renderer.createResourceSet({ camera });
  const visitors = new Visitors({ renderer, camera, instances }, populate);
  const list = renderer.createDrawList();

  const count = controls.slider('instances', 'Instances', COUNTS, isSoftware(renderer) ? 2500 : 25_000);
  const separately = controls.toggle('separately', 'Record a draw for each, every frame', false);
  const orbit = stage.orbit({ target: [0, 0, 0], distance: 1, yaw: 0.3, pitch: 0.46, spin: 0.04, zoom: [0.12, 2.5] });
  let batches: Batch[] = [];

  function record() {
    list.clear();
    for (const { model, first, spots } of batches) {
      if (typeof model !== 'string') {
        model.draw(list, spots.length, first);
        continue;
      }
      const mesh = meshes.get(model)!;
      list.setPipeline(pipeline);
      list.setResources(resources);
      if (separately.value) for (let i = 0; i < spots.length; i++) list.drawMesh(mesh, 1, first + i);
      else list.drawMesh(mesh, spots.length, first);
    }
  }

  function populate() {
    const island = createIsland(count.value);
    batches = settle(island, visitors.present);
    const spots = batches.flatMap((batch) => batch.spots);
    const view = createView(layout, 'instances', spots.length);
    for (const name of ['place', 'scale', 'yaw', 'tint'] as const) {
      spots.forEach((spot, index) => view.set(name, index, spot[name]));
    }
    list.clear();
    instances.resize(view.bytes.length);
    instances.write(view.bytes);
    record();
    orbit.distance = 8 + island.radius * 1.4;
    camera.set({ visibility: orbit.distance * 6, sky: SKY.slice(0, 3) });

    const trianglesOf = ({ model }: Batch) =>
      typeof model === 'string' ? meshes.get(model)!.indexCount / 3 : model.triangles;
    stage.report('Instances', formatCount(spots.length));
    stage.report(
      'Triangles',
      formatCount(batches.reduce((sum, batch) => sum + trianglesOf(batch) * batch.spots.length, 0)),
    );
  }

  count.watch(populate);
  separately.watch(record);
  controls.files('Add a glTF or GLB', (files) => visitors.admit(files));

  return {
    device: renderer,
    draw(time) {
      camera.set(orbit.at(time, canvas.width / canvas.height));
      // Otherwise the list is as it was, and replays.
      if (separately.value) record();
      renderer.render(list, { clear: SKY });
    },
  };
}
