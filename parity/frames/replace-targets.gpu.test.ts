import { describe, expect, test } from 'vitest';
import { numbers } from '../support/kernels.ts';
import { BACKENDS, openRenderer } from '../support/renderers.ts';

function shadersWith(outputs: number) {
  const each = (line) => Array.from({ length: outputs }, (_, at) => line(at)).join(' ');
  return {
    wgsl: `@vertex fn vs(input: VertexInput) -> @builtin(position) vec4f { return vec4f(f32(fetchVertex(input).value)); }
      struct Out { ${each((at) => `@location(${at}) color${at}: vec4f,`)} }
      @fragment fn fs() -> Out { return Out(); }`,
    glsl: {
      vertex: 'void main() { gl_Position = vec4(fetchVertex().value); }',
      fragment: `${each((at) => `layout(location = ${at}) out vec4 color${at};`)}
        void main() { ${each((at) => `color${at} = vec4(0);`)} }`,
    },
  };
}

describe.for(BACKENDS)('$name', (backend) => {
  test('new shaders must suit the targets that this very pipeline drew into, while those last', async () => {
    const renderer = await openRenderer(backend);
    const plan = renderer.compile(numbers);
    const [deferred, forward] = [0, 1].map(() => renderer.createPipeline({ plan, ...shadersWith(2) }));
    const target = renderer.createTarget({ width: 4, height: 4, colors: ['rgba8unorm', 'rgba8unorm'], label: 'pair' });
    const list = renderer.createDrawList();
    list.setPipeline(deferred);
    list.draw(renderer.createVertexArray(plan, { buffers: { numbers: renderer.createBuffer({ size: 12 }) } }), 3);
    renderer.render(list, { target });
    renderer.render(list, { pipelines: new Map([[deferred, forward]]) });
    await forward.replace(shadersWith(1));
    await expect(deferred.replace(shadersWith(1))).rejects.toThrow(/"pair".*type-mismatch/);
    target.destroy();
    await deferred.replace(shadersWith(1));
  });
});
