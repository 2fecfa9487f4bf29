import type { DrawList, Pipeline, Plan, Renderer, Resource, TargetOptions, VertexArray } from '@vertexkit/core';
import { GL, glIndexFormat } from '@vertexkit/core/gl';
import { attributeName, bindingName, type Case, decodeBase64 } from './case.ts';

/** One case on the GPU. It owns what is made for it. */
export class Scene {
  readonly vertexArray: VertexArray;
  readonly #resources: Resource[] = [];

  constructor(
    readonly renderer: Renderer,
    readonly testCase: Case,
    readonly plan: Plan,
  ) {
    const { bindings, attributes, indices } = testCase;
    const upload = (data: string, kind?: 'index') =>
      this.own(renderer.createBuffer({ data: decodeBase64(data), kind }));
    const buffers = testCase.buffers.map((data) => upload(data));
    const sources = bindings
      .map(({ buffer, offset }, index) => [bindingName(index), { buffer: buffers[buffer], offset }] as const)
      .filter(([name]) => plan.layout.bindings.some((binding) => binding.name === name));
    const constants = attributes.flatMap((attribute) =>
      attribute.constant ? [[attributeName(attribute), attribute.constant] as const] : [],
    );
    this.vertexArray = this.own(
      renderer.createVertexArray(plan, {
        buffers: Object.fromEntries(sources),
        constants: Object.fromEntries(constants),
        indices: indices && {
          buffer: upload(indices.data, 'index'),
          format: glIndexFormat(GL[indices.type]),
          restart: indices.restart,
        },
      }),
    );
  }

  own<R extends Resource>(resource: R): R {
    this.#resources.push(resource);
    return resource;
  }

  /** Adds the case's own draw. */
  readonly draw = (list: DrawList): void => {
    const { count, instanceCount, first, baseVertex, baseInstance } = this.testCase.draw;
    if (this.testCase.indices)
      list.drawIndexed(this.vertexArray, count, instanceCount, first, baseVertex, baseInstance);
    else list.draw(this.vertexArray, count, instanceCount, first, baseInstance);
  };

  /** Renders to a new target that starts as zeros, and reads it back. */
  async picture(pipeline: Pipeline, options: TargetOptions, draw = this.draw): Promise<Uint32Array> {
    const target = this.own(this.renderer.createTarget({ ...options, depth: false }));
    const list = this.own(this.renderer.createDrawList());
    list.setPipeline(pipeline);
    draw(list);
    this.renderer.render(list, { target, clear: [0, 0, 0, 0] });
    return new Uint32Array((await target.read()).buffer);
  }

  destroy(): void {
    for (const resource of this.#resources.reverse()) resource.destroy();
  }
}
