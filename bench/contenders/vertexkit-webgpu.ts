import { attach, type WebGPUEncodeOptions, type WebGPUGuest } from '@vertexkit/webgpu';
import type { Contender } from '../types.ts';
import { type Draws, PIPELINES } from '../workloads/draws.ts';
import type { Uploads } from '../workloads/uploads.ts';
import { wgsl } from './shaders.ts';
import { type Content, drawContent, layout, uploadContent } from './vertexkit-common.ts';
import { BUNDLE, createHost, createMaterials, createPipeline, type WebGPUHost } from './webgpu-host.ts';

function adoptPipelines(
  { device }: WebGPUHost,
  guest: WebGPUGuest,
  pipelines: number[],
  layouts: GPUBindGroupLayout[],
) {
  const plan = guest.compile(layout);
  return pipelines.map((pipeline) => {
    const code = wgsl(plan.shader, pipeline, layouts.length > 0);
    return guest.adoptPipeline(createPipeline(device, code, plan.buffers, layouts), { plan });
  });
}

function createContender(
  host: WebGPUHost,
  guest: WebGPUGuest,
  content: Content,
  options?: WebGPUEncodeOptions,
): Contender {
  return {
    native: host.device,
    read: host.read,
    frame(kind) {
      content.update(kind);
      guest.flush();
      const pass = host.begin(kind);
      guest.encode(content.list, pass, options);
      host.submit(pass);
      guest.endFrame();
    },
  };
}

export async function draws(work: Draws): Promise<Contender> {
  const host = await createHost(work);
  const guest = attach(host.device);
  const { layouts, groups, bind } = createMaterials(host.device, work);
  const content = drawContent(guest, work, adoptPipelines(host, guest, PIPELINES, layouts), groups);
  const options = { bindResources: groups.length ? bind : undefined, bundle: work.replay ? BUNDLE : undefined };
  return createContender(host, guest, content, options);
}

export async function uploads(work: Uploads): Promise<Contender> {
  const host = await createHost(work);
  const guest = attach(host.device);
  const [pipeline] = adoptPipelines(host, guest, [0], []);
  return createContender(host, guest, uploadContent(guest, work, pipeline));
}
