// A scene whose pixels can be worked out by hand: a point lands on pixel `x + shift` of one row, in its instance's colour.
import {
  type CompileOptions,
  defineLayout,
  type DrawList,
  type Layout,
  type PipelineOptions,
  type Renderer,
} from '@vertexkit/core';
import { pixelsOf } from './renderers.ts';

export const WIDTH = 64;

export const DOTS = defineLayout({
  bindings: {
    mesh: { attributes: { x: 'float32' } },
    instances: { stepMode: 'instance', attributes: { shift: 'float32', tint: 'unorm8x4' } },
  },
});

const SHADERS = {
  wgsl: `struct Out { @builtin(position) position: vec4f, @location(0) tint: vec4f }
    @vertex fn vs(input: VertexInput) -> Out {
      let v = fetchVertex(input);
      return Out(vec4f((v.x + v.shift + 0.5) / ${WIDTH / 2} - 1, 0, 0, 1), v.tint);
    }
    @fragment fn fs(o: Out) -> @location(0) vec4f { return o.tint; }`,
  glsl: {
    vertex: `out vec4 tint;
      void main() {
        Vertex v = fetchVertex();
        tint = v.tint;
        gl_Position = vec4((v.x + v.shift + 0.5) / ${WIDTH / 2}.0 - 1.0, 0, 0, 1);
      }`,
    fragment: 'in vec4 tint; out vec4 color; void main() { color = tint; }',
  },
};

/** The bytes of `DOTS` instances, each a shift, a red and perhaps an alpha. */
export function instanceBytes(instances: readonly (readonly number[])[]): Uint8Array {
  const bytes = new Uint8Array(instances.length * 8);
  instances.forEach(([shift, red, alpha = 255], index) => {
    new Float32Array(bytes.buffer)[index * 2] = shift;
    bytes.set([red, 0, 0, alpha], index * 8 + 4);
  });
  return bytes;
}

export function createDots(renderer: Renderer, options: CompileOptions = {}, layout: Layout = DOTS) {
  const plan = renderer.compile(layout, { ...options, inputs: { x: 'f32', shift: 'f32', tint: 'vec4f' } });
  const target = renderer.createTarget({ width: WIDTH, height: 1, depth: false });
  const createPipeline = (state?: Partial<PipelineOptions>) =>
    renderer.createPipeline({ plan, ...SHADERS, topology: 'point-list', ...state });
  return {
    plan,
    createPipeline,
    pipeline: createPipeline(),
    /** Renders, and gives the red of each pixel that has some. */
    async reds(lists: DrawList | DrawList[]): Promise<Record<number, number>> {
      renderer.render(lists, { target });
      const pixels = pixelsOf(await target.read());
      return Object.fromEntries(pixels.flatMap(([red], x) => (red ? [[x, red]] : [])));
    },
  };
}
