import { createRenderer, createUniformBuffer, createView, defineLayout, defineUniforms } from '@vertexkit/core';
import type { Scene, Stage } from '../../shared/scene.ts';
import { FIGURES } from './figures.ts';
import { glsl, wgsl } from './shaders.ts';

/** Starts a new piece if restart is on. Otherwise it is a vertex like any other: here, a white one in the middle. */
const RESTART = 255;

const layout = defineLayout({
  bindings: { points: { attributes: { position: 'float32x2', color: 'unorm8x3' } } },
  constants: { centre: 'float32x2' },
});
const block = defineUniforms({ scale: 'vec2f', angle: 'f32' });

export default async function topologies(stage: Stage): Promise<Scene> {
  const { canvas } = stage;
  const renderer = await createRenderer(canvas, stage.backends, { samples: 4, depth: false });
  const plan = renderer.compile(layout);

  // The figures share one buffer, 256 vertices each, and a base vertex picks among them.
  const points = createView(layout, 'points', FIGURES.length * 256);
  const indices: number[] = [];
  const draws = FIGURES.map(({ topology, pieces }, figure) => {
    const [first, baseVertex] = [indices.length, figure * 256];
    let index = 0;
    for (const piece of pieces) {
      if (index) indices.push(RESTART);
      for (const { position, color } of piece) {
        points.set('position', baseVertex + index, position);
        points.set('color', baseVertex + index, color);
        indices.push(index++);
      }
    }
    points.set('color', baseVertex + RESTART, [1, 1, 1]);
    const pipeline = renderer.createPipeline({ plan, wgsl, glsl, resources: { frame: block }, topology });
    return { pipeline, first, count: indices.length - first, baseVertex };
  });
  const vertexArray = renderer.createVertexArray(plan, {
    buffers: { points: renderer.createBuffer({ data: points.bytes }) },
  });
  const indexBuffer = renderer.createBuffer({ data: new Uint8Array(indices), kind: 'index' });

  const frame = createUniformBuffer(renderer, block);
  const resources = renderer.createResourceSet({ frame });
  const list = renderer.createDrawList();
  stage.controls.toggle('restart', 'Index 255 restarts', true).watch((restart) => {
    list.clear();
    vertexArray.setIndices({ buffer: indexBuffer, format: 'uint8', restart });
    draws.forEach(({ pipeline, first, count, baseVertex }, figure) => {
      // A draw keeps the constants that it was added with.
      vertexArray.setConstant('centre', [((figure - 1) * 2) / 3, 0]);
      list.setPipeline(pipeline);
      list.setResources(resources);
      list.drawIndexed(vertexArray, count, 1, first, baseVertex);
    });
    stage.caption(...FIGURES.map(({ title, topology }) => (restart ? title : `1 ${topology.split('-')[1]}`)));
  });

  return {
    device: renderer,
    draw(time) {
      const radius = Math.min(canvas.width * 0.15, canvas.height * 0.4);
      frame.set({ scale: [(2 * radius) / canvas.width, (2 * radius) / canvas.height], angle: time * 0.2 });
      renderer.render(list, { clear: [0.07, 0.09, 0.14, 1] });
    },
  };
}
