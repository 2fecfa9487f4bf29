// A scene with every kind of resource that must come back after a loss. It draws four known pixels.
import { createMeshPool, createUniformBuffer, defineLayout, defineUniforms, type Renderer } from '@vertexkit/core';

export const REVIVED = [255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 0, 255];

const layout = defineLayout({
  bindings: {
    mesh: { stride: 8, attributes: { x: 'float64' } },
    instances: { divisor: 2, attributes: { shift: 'uscaled8' } },
  },
  constants: { alpha: 'float32' },
});
const view = defineUniforms({ width: 'f32' });

const SHADERS = {
  wgsl: `struct Out { @builtin(position) position: vec4f, @location(0) at: vec2f }
    @vertex fn vs(input: VertexInput) -> Out {
      let v = fetchVertex(input);
      let u = (v.x + v.shift + 0.5) / view.width;
      return Out(vec4f(u * 2 - 1, 0, 0, 1), vec2f(u, v.alpha));
    }
    @fragment fn fs(o: Out) -> @location(0) vec4f { return textureSample(colors, colorsSampler, o.at) * o.at.y; }`,
  glsl: {
    vertex: `out vec2 at;
      void main() {
        Vertex v = fetchVertex();
        at = vec2((v.x + v.shift + 0.5) / view.width, v.alpha);
        gl_Position = vec4(at.x * 2.0 - 1.0, 0, 0, 1);
      }`,
    fragment: 'in vec2 at; out vec4 color; void main() { color = texture(colors, at) * at.y; }',
  },
};

export function createRevivalScene(renderer: Renderer) {
  const shifts = new Uint8Array([0, 0, 0, 0, 2, 0, 0, 0]);
  const instances = renderer.createBuffer({ data: shifts, restore: () => shifts.slice() });
  const uniforms = createUniformBuffer(renderer, view);
  uniforms.set({ width: 4 });
  const colors = renderer.createTexture({ data: new Uint8Array(REVIVED), width: 4, height: 1, filter: 'nearest' });
  const target = renderer.createTarget({ width: 4, height: 1 });
  const material = renderer.createResourceSet({ view: uniforms, colors });
  const pulled = renderer.compile(layout, { instanceFetch: 'pull' });
  const repacked = renderer.compile(layout, { routes: ['native', 'repack'] });
  const [first, second] = [pulled, repacked].map((plan) =>
    renderer.createPipeline({ plan, ...SHADERS, resources: { view, colors: 'texture' }, topology: 'point-list' }),
  );
  const constants = { alpha: [1] };
  const pool = createMeshPool(renderer, pulled, { buffers: { instances }, constants });
  const mesh = renderer.createBuffer({ size: 256 * 8 });
  mesh.write(new Float64Array([1]), 255 * 8);
  const indices = renderer.createBuffer({ data: new Uint8Array([255]), kind: 'index' });
  const shiftsToRepack = renderer.createBuffer({ data: shifts });
  const array = renderer.createVertexArray(repacked, {
    buffers: { mesh, instances: shiftsToRepack },
    indices: { buffer: indices, format: 'uint8' },
    constants,
  });

  const list = renderer.createDrawList();
  list.setResources(material);
  list.setPipeline(first);
  list.drawMesh(pool.add({ vertices: { mesh: new Float64Array([0]) } }), 4);
  list.setPipeline(second);
  list.drawIndexed(array, 1, 4);
  return {
    resources: [
      instances,
      uniforms,
      colors,
      target,
      material,
      first,
      second,
      pool,
      mesh,
      indices,
      shiftsToRepack,
      array,
      list,
    ],
    colors,
    target,
    render: () => renderer.render(list, { target }),
    read: async () => [...(await target.read())],
  };
}
