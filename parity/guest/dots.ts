// A guest's scene whose pixels can be worked out by hand: a dot at (x, y) has its material's tag as red, and its constant as green.
import { type Buffer, type CompileOptions, defineLayout } from '@vertexkit/core';
import { adopt, type AnyGuest, type Engine, type Shaders } from './engine.ts';

export const LAYOUT = defineLayout({
  bindings: { mesh: { attributes: { x: 'uint32' } }, rows: { stepMode: 'instance', attributes: { y: 'uint32' } } },
  constants: { green: 'uint32' },
});

export const SHADERS: Shaders = {
  wgsl: `struct Out { @builtin(position) at: vec4f, @location(0) color: vec2f }
    @vertex fn vs(input: VertexInput) -> Out {
      let v = fetchVertex(input);
      return Out(pixel(v.x, v.y), vec2f(vec2u(material.tag, v.green)) / 255);
    }
    @fragment fn fs(o: Out) -> @location(0) vec4f { return vec4f(o.color, 0, 0); }`,
  glsl: {
    vertex: `out vec2 color;
      void main() {
        Vertex v = fetchVertex();
        color = vec2(material.tag, v.green) / 255.0;
        gl_Position = pixel(v.x, v.y);
        gl_PointSize = 1.0;
      }`,
    fragment: 'in vec2 color; out vec4 result; void main() { result = vec4(color, 0, 0); }',
  },
};

export const words = (...values: number[]): Uint8Array<ArrayBuffer> => new Uint8Array(Uint32Array.from(values).buffer);

/** Buffers of the guest's own hold x = 1 to 4, y = 5 to 8 and the indices 3 to 0, unless others are given. */
export function createDots(
  engine: Engine,
  guest: AnyGuest,
  options: CompileOptions = {},
  {
    mesh = guest.createBuffer({ data: words(1, 2, 3, 4) }),
    rows = guest.createBuffer({ data: words(5, 6, 7, 8) }),
    indices = guest.createBuffer({ data: words(3, 2, 1, 0), kind: 'index' }),
  }: Record<string, Buffer> = {},
) {
  const plan = guest.compile(LAYOUT, options as object);
  const pipeline = adopt(engine, guest, plan, SHADERS, 'point-list');
  const array = guest.createVertexArray(plan, {
    buffers: { mesh, rows },
    indices: { buffer: indices, format: 'uint32' },
  });
  const list = guest.createDrawList();
  list.setPipeline(pipeline);
  list.setResources(engine.createMaterial(10));
  return { mesh, rows, indices, plan, pipeline, array, list };
}
