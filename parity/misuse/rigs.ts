// A renderer and a guest behind one face, so that the same steps drive both.
import {
  type Backend,
  type Buffer,
  type Capabilities,
  createRenderer,
  createUniformBuffer,
  defineUniforms,
  type Device,
  type DrawList,
  type Pipeline,
  type PipelineMap,
  type Plan,
  type RenderPipeline,
  type HostPipeline,
  type Topology,
} from '@vertexkit/core';
import { getNative as getContext } from '@vertexkit/webgl2';
import { getNative as getDevice } from '@vertexkit/webgpu';
import { dropsIndirectIndexOffset } from '../../packages/webgpu/src/probe-indirect.ts';
import { adopt, type Engine, PIXEL_FUNCTION, SIDE } from '../guest/engine.ts';
import { litter } from '../guest/webgl2-engine.ts';
import { shadersFor } from './variants.ts';

/** What a pass may be given as its resources. A number is the tag of a material. */
export const PASS_RESOURCES = [0, 2, 'none', 'of another block', 'destroyed', 'no set'] as const;
export type PassResources = (typeof PASS_RESOURCES)[number];

export interface RigPass {
  readonly pipelines?: PipelineMap;
  readonly label?: string;
  readonly resources: PassResources;
}

export interface Rig {
  readonly device: Device;
  /** Two materials, with the tags 0 and 2. */
  readonly materials: readonly (object | undefined)[];
  /** Whether the driver ignores the offset of indices in an indirect draw. */
  readonly dropsIndexOffset: boolean;
  /** Only a guest has this, and only a guest's pass stays open. */
  readonly adoptBuffer?: (bytes: Uint8Array<ArrayBuffer>) => Buffer;
  createPipeline(plan: Plan, topology: Topology): Pipeline;
  /** Gives the pipeline shaders with another salt. Only a renderer's are done later. */
  replace(pipeline: Pipeline, salt: number): Promise<void> | void;
  toOwnScissor(rectangle: readonly number[]): readonly number[];
  encode(list: DrawList, pass: RigPass): void;
  /** Makes the calls of one frame. */
  frame(calls: () => void): void;
  /** Makes calls of its own on the device, and says whether they added to the blue of pixel `x`. */
  meddle(x: number): boolean;
  /** Ends the frame, and gives all that was drawn since the last one. */
  finish(): Promise<Uint8Array>;
  /** Resolves once the device is known to be lost. */
  lose(): Promise<void>;
  /** Gives this rig again if its resources came back, or else a new one. */
  recover(): Promise<Rig>;
  close(): void;
}

/** A callback, and a promise of its next call. */
function signal(): { send: () => void; next: () => Promise<void> } {
  let waiting = () => {};
  return { send: () => waiting(), next: () => new Promise((resolve) => (waiting = resolve)) };
}

const dropsIndexOffset = (device: Device) => device.backend === 'webgpu' && dropsIndirectIndexOffset(getDevice(device));

export function guestRig(engine: Engine, capabilities?: Partial<Capabilities>): Rig {
  const lost = signal();
  const guest = engine.attach({ capabilities, onLost: lost.send });
  return {
    device: guest,
    dropsIndexOffset: dropsIndexOffset(guest),
    materials: [0, 2].map((tag) => engine.createMaterial(tag)),
    adoptBuffer: (bytes) => guest.adoptBuffer(engine.createBuffer(bytes, 'vertex')),
    createPipeline: (plan, topology) => adopt(engine, guest, plan, shadersFor(plan, topology, 0), topology),
    replace(pipeline, salt) {
      const { plan, topology } = pipeline;
      (pipeline as HostPipeline<object>).replace(
        engine.createPipeline(plan, shadersFor(plan, topology, salt), topology),
      );
    },
    toOwnScissor: (rectangle) => engine.toOwnScissor(rectangle),
    encode: (list, { resources, ...pass }) =>
      engine.encode(guest, list, { ...pass, ...(resources !== 'none' && { resources }) }),
    frame: (calls) => calls(),
    meddle(x) {
      engine.drawOwn(x);
      return true;
    },
    finish() {
      const pixels = engine.submit();
      guest.endFrame();
      return pixels;
    },
    lose() {
      engine.lose();
      return lost.next();
    },
    async recover() {
      guest.destroy();
      return guestRig(await engine.reopen(), capabilities);
    },
    close() {
      guest.destroy();
      engine.lose();
    },
  };
}

function sourcesFor(plan: Plan, topology: Topology, salt: number) {
  const { wgsl, glsl } = shadersFor(plan, topology, salt);
  return { wgsl: PIXEL_FUNCTION.wgsl + wgsl, glsl: { ...glsl, vertex: PIXEL_FUNCTION.glsl + glsl.vertex } };
}

const BLOCK = defineUniforms({ tag: 'u32' });

export async function rendererRig(backend: Backend): Promise<Rig> {
  const [lost, restored] = [signal(), signal()];
  const errors: Error[] = [];
  const renderer = await createRenderer(new OffscreenCanvas(1, 1), [backend], {
    onLost: lost.send,
    onRestored: restored.send,
    // The steps draw buffers that a loss has emptied, and the model knows which.
    onError: (error) => error.message.includes('read before it was filled again') || errors.push(error),
  });
  const gl = backend.name === 'webgl2' ? getContext(renderer) : undefined;
  const loser = gl?.getExtension('WEBGL_lose_context');
  const target = renderer.createTarget({ width: SIDE, height: SIDE, depth: false });
  /** Equal pipelines share their GPU objects, so these save compiling each again. */
  const kept = new Map<string, Pipeline>();
  let back: Promise<void> | undefined;
  const materials = [0, 2].map((tag) => {
    const material = createUniformBuffer(renderer, BLOCK, { count: 2 });
    for (const copy of [0, 1]) material.set({ tag: tag + copy }, copy);
    return renderer.createResourceSet({ material });
  });
  const sets = {
    0: materials[0],
    2: materials[1],
    none: undefined,
    'of another block': renderer.createResourceSet({
      material: createUniformBuffer(renderer, defineUniforms({ tag: 'f32' })),
    }),
    destroyed: renderer.createResourceSet({}),
    'no set': target as never,
  };
  sets.destroyed.destroy();
  const rig: Rig = {
    device: renderer,
    dropsIndexOffset: dropsIndexOffset(renderer),
    // Draws without a set fall back on the pass's.
    materials: [undefined, materials[1]],
    createPipeline(plan, topology) {
      const create = () =>
        renderer.createPipeline({
          plan,
          topology,
          ...sourcesFor(plan, topology, 0),
          resources: { material: BLOCK },
          dynamic: 'material',
          blend: 'additive',
        });
      if (!kept.has(plan.key + topology)) kept.set(plan.key + topology, create());
      return create();
    },
    replace: (pipeline, salt) =>
      (pipeline as RenderPipeline).replace(sourcesFor(pipeline.plan, pipeline.topology, salt)),
    toOwnScissor: (rectangle) => rectangle,
    encode: (list, pass) => renderer.render(list, { ...pass, target, clear: false, resources: sets[pass.resources] }),
    frame: (calls) => renderer.frame(calls),
    meddle() {
      if (gl) litter(gl);
      return false;
    },
    async finish() {
      const pixels = await target.read();
      renderer.render([], { target, clear: [0, 0, 0, 0] });
      const error = gl?.getError();
      if (error) throw new Error(`WebGL2 refused a call: 0x${error.toString(16)}`);
      if (errors.length) throw errors.splice(0)[0];
      return pixels;
    },
    lose() {
      back = restored.next();
      if (loser) loser.loseContext();
      else getDevice(renderer).destroy();
      return lost.next();
    },
    async recover() {
      setTimeout(() => loser?.restoreContext());
      await back;
      // A lost context reports its loss once.
      gl?.getError();
      renderer.render([], { target, clear: [0, 0, 0, 0] });
      return rig;
    },
    close() {
      renderer.destroy();
      loser?.loseContext();
    },
  };
  return rig;
}
