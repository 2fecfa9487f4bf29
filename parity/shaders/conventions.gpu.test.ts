// What GLSL means by itself differs from WGSL. In a renderer, both give WebGPU's result.
import { createMeshPool, defineLayout, type DrawList, type Renderer, type Topology } from '@vertexkit/core';
import { createKernel } from '@vertexkit/core/kernel';
import { webgl2 } from '@vertexkit/webgl2';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { replaceExtension } from '../support/extensions.ts';
import { KERNELS, numbers, rejectionOf } from '../support/kernels.ts';
import { BACKENDS, codeOf, openRenderer, pixelsOf, shareRenderer } from '../support/renderers.ts';

const SIDE = 16;
const LAYOUT = defineLayout({
  bindings: {
    mesh: { attributes: { at: 'float32x2' } },
    rows: { stepMode: 'instance', attributes: { zero: 'float32' } },
  },
});

/** The red and green of each pixel tell the flat vertex and instance numbers. */
function shadersFor(plainInputs = false, flat = 'flat, either') {
  const place = `/ ${SIDE / 2}.0 - 1.0`;
  const inputs = plainInputs ? '@location(0) at: vec2f, @location(1) zero: f32' : 'input: VertexInput';
  return {
    plainInputs,
    wgsl: `struct Out { @builtin(position) position: vec4f, @location(0) @interpolate(${flat}) ids: vec2u }
      @vertex fn vs(${inputs}, @builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> Out {
        ${plainInputs ? '' : 'let v = fetchVertex(input); let at = v.at; let zero = v.zero;'}
        return Out(vec4f(((at + 0.5) ${place}) * vec2f(1, -1), zero, 1), vec2u(vertex, instance));
      }
      @fragment fn fs(o: Out) -> @location(0) vec4f { return vec4f(vec2f(o.ids), 255, 255) / 255; }`,
    glsl: {
      vertex: `${plainInputs ? 'layout(location = 0) in vec2 at; layout(location = 1) in float zero;' : ''}
        flat out ivec2 ids;
        void main() {
          ${plainInputs ? '' : 'Vertex v = fetchVertex(); vec2 at = v.at; float zero = v.zero;'}
          ids = ivec2(gl_VertexID, gl_InstanceID);
          gl_Position = vec4(((at + 0.5) ${place}) * vec2(1, -1), zero, 1);
        }`,
      fragment: 'flat in ivec2 ids; out vec4 color; void main() { color = vec4(ids, 255, 255) / 255.0; }',
    },
  };
}

/** Renders, and gives the vertex and instance number at each place. */
async function numbersAt(renderer: Renderer, list: DrawList, places: readonly (readonly number[])[]) {
  const target = renderer.createTarget({ width: SIDE, height: SIDE, depth: false });
  renderer.render(list, { target });
  const pixels = pixelsOf(await target.read());
  return places.map(([x, y]) => (pixels[y * SIDE + x][2] ? pixels[y * SIDE + x].slice(0, 2) : undefined));
}

/** Corners, and a pixel inside each primitive with its first vertex. All triangles face the front. */
const SHAPES: readonly { topology: Topology; corners: number[]; firsts: number[][] }[] = [
  {
    topology: 'triangle-list',
    corners: [0, 0, 0, 15, 15, 0, 15, 0, 0, 15, 15, 15],
    firsts: [
      [3, 3, 0],
      [12, 12, 3],
    ],
  },
  {
    topology: 'triangle-strip',
    corners: [0, 0, 0, 15, 8, 0, 8, 15, 15, 0],
    firsts: [
      [2, 3, 0],
      [6, 12, 1],
      [10, 3, 2],
    ],
  },
  {
    topology: 'triangle-fan',
    corners: [0, 0, 0, 15, 15, 15, 15, 0],
    firsts: [
      [3, 12, 1],
      [12, 3, 2],
    ],
  },
  {
    topology: 'line-list',
    corners: [1, 1, 14, 1, 14, 14, 1, 14],
    firsts: [
      [7, 1, 0],
      [7, 14, 2],
    ],
  },
  {
    topology: 'line-strip',
    corners: [1, 1, 14, 1, 14, 14],
    firsts: [
      [7, 1, 0],
      [14, 7, 1],
    ],
  },
  {
    topology: 'line-loop',
    corners: [1, 1, 14, 1, 14, 14, 1, 14],
    firsts: [
      [7, 1, 0],
      [14, 7, 1],
      [1, 7, 3],
    ],
  },
];

describe.each(BACKENDS)('on $name', (backend) => {
  let renderer: Renderer;
  shareRenderer(backend, (shared) => (renderer = shared));

  test.for([
    { instanceFetch: 'attributes', plainInputs: true },
    { instanceFetch: 'attributes', plainInputs: false },
    { instanceFetch: 'pull', plainInputs: false },
  ] as const)('built-in numbers include the bases: %o', async ({ instanceFetch, plainInputs }) => {
    // WGSL takes each built-in once, and a plan that pulls has taken the instance's.
    const sharesInstance = instanceFetch === 'pull';
    const plan = renderer.compile(LAYOUT, { instanceFetch, builtins: sharesInstance ? ['instanceIndex'] : [] });
    const shaders = shadersFor(plainInputs);
    if (sharesInstance) {
      shaders.wgsl = shaders.wgsl
        .replace(', @builtin(instance_index) instance: u32', '')
        .replace(', instance)', ', v.instanceIndex)');
    }
    const rows = renderer.createBuffer({ size: 40 });
    const row = (y: number) => Float32Array.from({ length: 12 }, (_, at) => (at % 2 ? y : at / 2));
    const array = renderer.createVertexArray(plan, {
      buffers: { mesh: renderer.createBuffer({ data: row(0) }), rows },
      indices: { buffer: renderer.createBuffer({ data: Uint16Array.of(1, 5), kind: 'index' }), format: 'uint16' },
    });
    const pool = createMeshPool(renderer, plan, { buffers: { rows } });
    const meshes = [1, 2].map((y) => pool.add({ vertices: { mesh: row(y) }, indices: Uint16Array.of(3) }));
    const list = renderer.createDrawList();
    list.setPipeline(renderer.createPipeline({ plan, ...shaders, topology: 'point-list' }));
    list.draw(array, 1, 2, 1, 4);
    list.drawIndexed(array, 1, 1, 0, 2, 7);
    list.drawIndexed(array, 1, 1, 1, -1, 2);
    meshes.forEach((mesh, at) => list.drawMesh(mesh, 1, 8 + at));
    expect(
      await numbersAt(renderer, list, [
        [1, 0],
        [3, 0],
        [4, 0],
        [3, 1],
        [3, 2],
      ]),
    ).toEqual([
      [1, 5],
      [3, 7],
      [4, 2],
      [meshes[0].firstVertex + 3, 8],
      [meshes[1].firstVertex + 3, 9],
    ]);
  });

  test.for(SHAPES)('a flat varying has the first vertex of a $topology', async ({ topology, corners, firsts }) => {
    const plan = renderer.compile(LAYOUT);
    const count = corners.length / 2;
    const vertices = Float32Array.of(0, 0, ...corners);
    const order = Uint16Array.from({ length: count }, (_, at) => at + 1);
    const rows = renderer.createBuffer({ size: 4 });
    const restarted = renderer.createBuffer({
      data: Uint16Array.of(2, 65535, ...order.map((at) => at + 1)),
      kind: 'index',
    });
    const array = renderer.createVertexArray(plan, {
      buffers: { mesh: renderer.createBuffer({ data: vertices }), rows },
      indices: { buffer: restarted, format: 'uint16', restart: true },
    });
    const mesh = createMeshPool(renderer, plan, { buffers: { rows } }).add({
      vertices: { mesh: vertices },
      indices: order,
    });
    const pipeline = renderer.createPipeline({ plan, ...shadersFor(), topology, cullMode: 'back' });
    for (const draw of [
      (list: DrawList) => list.draw(array, count, 1, 1),
      (list: DrawList) => list.drawIndexed(array, count + 2, 1, 0, -1),
      (list: DrawList) => list.drawMesh(mesh),
    ]) {
      const list = renderer.createDrawList();
      list.setPipeline(pipeline);
      draw(list);
      expect(await numbersAt(renderer, list, firsts), String(draw)).toEqual(
        firsts.map(([, , first]) => [first + 1, 0]),
      );
    }
  });
});

test.for([false, true])('flat varyings with indices that the GPU writes (extension: %s)', async (hasExtension) => {
  const extension = { FIRST_VERTEX_CONVENTION_WEBGL: 0x8e4d, provokingVertexWEBGL: vi.fn() };
  replaceExtension('WEBGL_provoking_vertex', hasExtension ? extension : null);
  const renderer = await openRenderer(webgl2);
  const plan = renderer.compile(LAYOUT);
  const array = renderer.createVertexArray(plan, {
    buffers: { mesh: renderer.createBuffer({ size: 24 }), rows: renderer.createBuffer({ size: 4 }) },
    indices: { buffer: renderer.createBuffer({ size: 12, kind: 'index', usage: 'gpu' }), format: 'uint32' },
  });
  const list = renderer.createDrawList();
  const codes = [shadersFor(), shadersFor(false, 'flat'), { glsl: shadersFor().glsl }].map((shaders) => {
    list.setPipeline(renderer.createPipeline({ plan, ...shaders }));
    return codeOf(() => list.drawIndexed(array, 3));
  });
  const needingFirst = hasExtension ? 'no error' : 'no-cpu-copy';
  expect(codes).toEqual(['no error', needingFirst, needingFirst]);
  expect(extension.provokingVertexWEBGL.mock.calls).toEqual(hasExtension ? [[0x8e4d]] : []);
});

test.for([
  ['uniform float mine;', 'mine'],
  ['uniform highp sampler2D mine;', 'textureLod(mine, vec2(0), 0.0).x'],
  ['layout(std140) uniform Own { float mine; };', 'mine'],
])('a pipeline or kernel with its own %s is refused', async ([declaration, value]) => {
  const renderer = await openRenderer(webgl2);
  const glsl = {
    vertex: 'void main() { gl_Position = vec4(0); }',
    fragment: `${declaration} out vec4 color; void main() { color = vec4(${value}); }`,
  };
  const kernel = `${declaration} Output kernel(uint index) { return Output(uint(${value})); }`;
  const errors = [
    await rejectionOf(renderer.createPipelineAsync({ plan: renderer.compile(LAYOUT), glsl })),
    await rejectionOf(createKernel(renderer, KERNELS, { writes: [numbers, 'numbers'], glsl: kernel })),
  ];
  for (const error of errors)
    expect([error.code, error.message]).toEqual(['shader-error', expect.stringContaining('"mine"')]);
});

test('parallel compilation is asked for before the first shader is compiled', async () => {
  const renderer = await openRenderer(webgl2);
  const asked = vi.spyOn(WebGL2RenderingContext.prototype, 'getExtension');
  const compiled = vi.spyOn(WebGL2RenderingContext.prototype, 'compileShader');
  onTestFinished(() => void vi.restoreAllMocks());
  await renderer.createPipelineAsync({ plan: renderer.compile(LAYOUT), ...shadersFor() });
  expect(asked.mock.calls[0]).toEqual(['KHR_parallel_shader_compile']);
  expect(asked.mock.invocationCallOrder[0]).toBeLessThan(compiled.mock.invocationCallOrder[0]);
});
