// Checks the assembly of lines and triangles, which the values that a vertex shader receives do not show.
import { defineLayout, type DrawList, type Pipeline, type Plan, type Renderer, type Topology } from '@vertexkit/core';
import { GL, glTopology } from '@vertexkit/core/gl';
import { attributeName } from './case.ts';
import type { Scene } from './scene.ts';

const SIZE = { width: 64, height: 64 };
const CORNERS = defineLayout({ bindings: { corners: { attributes: { corner: 'float32x2' } } } });

/** Blending adds up, so that a primitive drawn twice shows. */
const shaders = (position: string) => ({
  wgsl: `@vertex fn vs(input: VertexInput) -> @builtin(position) vec4f {
  return vec4f(vec2f(fetchVertex(input).${position}.xy), 0.5, 1.0);
}
@fragment fn fs() -> @location(0) vec4f { return vec4f(0.1, 0.1, 0.1, 1.0); }`,
  glsl: {
    vertex: `void main() { gl_Position = vec4(vec2(fetchVertex().${position}.xy), 0.5, 1.0); }`,
    fragment: 'out vec4 color;\nvoid main() { color = vec4(0.1, 0.1, 0.1, 1.0); }',
  },
});

/** Gives a check that a case, with its first attribute as the position, looks like its corners drawn as a list. */
export function createImageCheck(renderer: Renderer): (scene: Scene) => Promise<string[]> {
  const listPlan = renderer.compile(CORNERS);
  const pipelines = new Map<string, Pipeline>();

  function pipelineFor(plan: Plan, position: string, topology: Topology, cullMode: 'none' | 'back'): Pipeline {
    const key = [plan.key, position, topology, cullMode].join();
    const options = { plan, topology, cullMode, blend: 'additive', ...shaders(position) } as const;
    if (!pipelines.has(key)) pipelines.set(key, renderer.createPipeline(options));
    return pipelines.get(key)!;
  }

  return async (scene) => {
    const { attributes, expected, draw } = scene.testCase;
    const topology = glTopology(GL[draw.mode]);
    const listTopology = topology.startsWith('line') ? 'line-list' : 'triangle-list';
    const data = Float32Array.from(expected[0].flatMap(([x, y = 0]) => [x, y]));
    const corners = scene.own(renderer.createBuffer({ data }));
    const cornerArray = scene.own(renderer.createVertexArray(listPlan, { buffers: { corners } }));
    const drawCorners = (list: DrawList) => void list.draw(cornerArray, expected[0].length);

    const checks = (['none', 'back'] as const).map(async (cullMode) => {
      const [actual, wanted] = await Promise.all([
        scene.picture(pipelineFor(scene.plan, attributeName(attributes[0]), topology, cullMode), SIZE),
        scene.picture(pipelineFor(listPlan, 'corner', listTopology, cullMode), SIZE, drawCorners),
      ]);
      if (cullMode === 'none' && data.length && !wanted.some(Boolean)) return 'the expected corners cover no pixel';
      const different = actual.filter((pixel, index) => pixel !== wanted[index]).length;
      return different ? `cull mode ${cullMode}: ${different} pixels differ from the corners drawn as a list` : [];
    });
    return (await Promise.all(checks)).flat();
  };
}
