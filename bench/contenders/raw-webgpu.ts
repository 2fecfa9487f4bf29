// WebGPU as people write it by hand.
import type { Contender } from '../types.ts';
import { type Draws, INSTANCES_PER_DRAW, NO_MATERIAL, PIPELINES, UNIFORM_STRIDE } from '../workloads/draws.ts';
import { createInstances, INSTANCE_BYTES, INSTANCE_FLOATS } from '../workloads/grid.ts';
import { rewrite, type Uploads } from '../workloads/uploads.ts';
import { INSTANCE_ATTRIBUTES, MESH_ATTRIBUTES, WGSL_FETCH, wgsl } from './shaders.ts';
import { BUNDLE, createBuffer, createHost, createMaterials, createPipeline, type Encoder } from './webgpu-host.ts';

const BUFFERS = [MESH_ATTRIBUTES, INSTANCE_ATTRIBUTES].map(
  (attributes): GPUVertexBufferLayout => ({
    arrayStride: attributes[0].stride,
    stepMode: attributes[0].instanced ? 'instance' : 'vertex',
    attributes: attributes.map(({ location, format, offset }) => ({ shaderLocation: location, format, offset })),
  }),
);

/** A buffer for each mesh, and `firstInstance`. To replay, a render bundle. */
export async function draws(work: Draws): Promise<Contender> {
  const host = await createHost(work);
  const { device } = host;
  const { layouts, groups, bind } = createMaterials(device, work);
  const pipelines = PIPELINES.map((pipeline) =>
    createPipeline(device, wgsl(WGSL_FETCH, pipeline, groups.length > 0), BUFFERS, layouts),
  );
  const instances = createBuffer(device, work.instances, GPUBufferUsage.VERTEX);
  const meshes = work.meshes.map(({ vertices, indices }) => ({
    vertices: createBuffer(device, vertices, GPUBufferUsage.VERTEX),
    indices: createBuffer(device, indices, GPUBufferUsage.INDEX),
    count: indices.length,
  }));

  function record(encoder: Encoder): void {
    const { drawCount, pipelineOf, materialOf, meshOf } = work;
    encoder.setVertexBuffer(1, instances);
    for (let draw = 0, pipeline = -1, material = NO_MATERIAL; draw < drawCount; draw++) {
      if (pipelineOf[draw] !== pipeline) encoder.setPipeline(pipelines[(pipeline = pipelineOf[draw])]);
      if (materialOf[draw] !== material)
        bind(encoder, groups[(material = materialOf[draw])], material * UNIFORM_STRIDE);
      const mesh = meshes[meshOf[draw]];
      encoder.setVertexBuffer(0, mesh.vertices);
      encoder.setIndexBuffer(mesh.indices, 'uint16');
      encoder.drawIndexed(mesh.count, INSTANCES_PER_DRAW, 0, 0, draw * INSTANCES_PER_DRAW);
    }
  }

  const bundles: GPURenderBundle[] = [];
  if (work.replay) {
    const encoder = device.createRenderBundleEncoder(BUNDLE);
    record(encoder);
    bundles.push(encoder.finish());
  }
  return {
    native: device,
    read: host.read,
    frame(kind) {
      const pass = host.begin(kind);
      if (work.replay) pass.executeBundles(bundles);
      else record(pass);
      host.submit(pass);
    },
  };
}

/** One `writeBuffer` for each run of changed instances. */
export async function uploads(work: Uploads): Promise<Contender> {
  const host = await createHost(work);
  const { device } = host;
  const { queue } = device;
  const pipeline = createPipeline(device, wgsl(WGSL_FETCH, 0, false), BUFFERS);
  const floats = createInstances(work);
  const instances = createBuffer(device, floats, GPUBufferUsage.VERTEX);
  const vertices = createBuffer(device, work.mesh.vertices, GPUBufferUsage.VERTEX);
  const indices = createBuffer(device, work.mesh.indices, GPUBufferUsage.INDEX);
  const upload = (first: number, count: number) =>
    queue.writeBuffer(instances, first * INSTANCE_BYTES, floats, first * INSTANCE_FLOATS, count * INSTANCE_FLOATS);
  return {
    native: device,
    read: host.read,
    frame(kind) {
      rewrite(work, floats, upload);
      const pass = host.begin(kind);
      pass.setPipeline(pipeline);
      pass.setVertexBuffer(0, vertices);
      pass.setVertexBuffer(1, instances);
      pass.setIndexBuffer(indices, 'uint16');
      pass.drawIndexed(work.mesh.indices.length, work.instancesToDraw(kind));
      host.submit(pass);
    },
  };
}
