import { createRenderer, type DrawList, type Renderer, type Target } from '@vertexkit/core';
import { webgl2 } from '@vertexkit/webgl2';
import { getNative, webgpu } from '@vertexkit/webgpu';
import { numbers } from '../support/kernels.ts';
import { createRevivalScene } from '../support/revival.ts';

const renderers: Renderer[] = [];
const keptLists: DrawList[] = [];
const keptTargets: Target[] = [];
let handle: GPUBuffer;

export async function start(): Promise<void> {
  for (const backend of [webgpu, webgl2]) renderers.push(await createRenderer(new OffscreenCanvas(1, 1), [backend]));
}

/** The scene is the last thing that each renderer draws. */
export function drawAndDrop(): void {
  handle = getNative(renderers[0].createBuffer({ data: Uint32Array.of(7), usage: 'gpu' }));
  for (const renderer of renderers) {
    const scene = createRevivalScene(renderer);
    for (let frame = 0; frame < 3; frame++) scene.render();
  }
}

const READING_SHADERS = {
  wgsl: `@vertex fn vs(input: VertexInput) -> @builtin(position) vec4f {
      return vec4f(f32(loadNumber(fetchVertex(input).value).value));
    }
    @fragment fn fs() -> @location(0) vec4f { return vec4f(1); }`,
  glsl: {
    vertex: 'void main() { gl_Position = vec4(loadNumber(fetchVertex().value).value); }',
    fragment: 'out vec4 color; void main() { color = vec4(1); }',
  },
};

/** Records each renderer's kept list anew, with a shader that reads a new stream, and draws it into a new target. */
export function readNewStream(): void {
  renderers.forEach((renderer, at) => {
    const plan = renderer.compile(numbers);
    const resources = { number: [numbers, 'numbers'] } as const;
    const stream = renderer.createBuffer({ data: Uint32Array.of(0, 0, 0), usage: 'stream' });
    const target = renderer.createTarget({ width: 1, height: 1, depth: false });
    const list = (keptLists[at] ??= renderer.createDrawList());
    list.clear();
    list.setPipeline(renderer.createPipeline({ plan, resources, ...READING_SHADERS }));
    list.setResources(renderer.createResourceSet({ number: stream }));
    list.draw(renderer.createVertexArray(plan, { buffers: { numbers: stream } }), 3);
    renderer.render(list, { target });
    keptTargets.push(target);
  });
}

export const held = (): number[][] =>
  renderers.map(({ counters }) => [counters.liveResources, counters.cacheEntries, counters.cpuCopyBytes]);

export async function readHandle(): Promise<number> {
  const gpu = getNative(renderers[0]);
  const copy = gpu.createBuffer({ size: 4, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
  const encoder = gpu.createCommandEncoder();
  encoder.copyBufferToBuffer(handle, 0, copy, 0, 4);
  gpu.queue.submit([encoder.finish()]);
  await copy.mapAsync(GPUMapMode.READ);
  return new Uint32Array(copy.getMappedRange())[0];
}
