// WebGL2 as people write it by hand.
import type { Contender } from '../types.ts';
import {
  batchesOf,
  type Draws,
  INSTANCES_PER_DRAW,
  NO_MATERIAL,
  PIPELINES,
  UNIFORM_STRIDE,
} from '../workloads/draws.ts';
import { createInstances, INSTANCE_BYTES, INSTANCE_FLOATS, type MeshData, poolMeshes } from '../workloads/grid.ts';
import { rewrite, type Uploads } from '../workloads/uploads.ts';
import { ATTRIBUTES, GLSL_FETCH, GLSL_MESH_INPUTS, MESH_ATTRIBUTES } from './shaders.ts';
import { createBuffer, createHost, createMaterials, createProgram, createTexture } from './webgl2-host.ts';

// Literals, because reading a constant from the context is a property access in the timed loop.
const TRIANGLES = 4;
const UNSIGNED_SHORT = 0x1403;
const FLOAT = 0x1406;
const ARRAY_BUFFER = 0x8892;

const TEXTURE_WIDTH = 2048;

const MULTI_DRAW_FETCH = `#extension GL_ANGLE_multi_draw : require
${GLSL_MESH_INPUTS}
uniform highp sampler2D instances;
uniform highp isampler2D firstInstances;
uniform int firstDraw;
ivec2 texel(int i) { return ivec2(i % ${TEXTURE_WIDTH}, i / ${TEXTURE_WIDTH}); }
vec4 load(int i) { return texelFetch(instances, texel(i), 0); }
Vertex fetchVertex() {
  int at = (texelFetch(firstInstances, texel(firstDraw + gl_DrawID), 0).x + gl_InstanceID) * 5;
  return Vertex(position, shade, mat4(load(at), load(at + 1), load(at + 2), load(at + 3)), load(at + 4));
}`;

const uploadMesh = (gl: WebGL2RenderingContext, { vertices, indices }: MeshData) => ({
  vertices: createBuffer(gl, gl.ARRAY_BUFFER, vertices),
  indices: createBuffer(gl, gl.ELEMENT_ARRAY_BUFFER, indices),
  count: indices.length,
});

/** Leaves the new vertex array bound, and `instances` bound to `ARRAY_BUFFER`. */
function createVertexArray(
  gl: WebGL2RenderingContext,
  mesh: ReturnType<typeof uploadMesh>,
  instances?: WebGLBuffer,
  firstInstance = 0,
): WebGLVertexArrayObject {
  const vertexArray = gl.createVertexArray();
  gl.bindVertexArray(vertexArray);
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, mesh.indices);
  for (const { location, size, stride, offset, instanced } of instances ? ATTRIBUTES : MESH_ATTRIBUTES) {
    gl.bindBuffer(ARRAY_BUFFER, instanced ? instances! : mesh.vertices);
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, size, FLOAT, false, stride, offset + (instanced ? firstInstance * stride : 0));
    gl.vertexAttribDivisor(location, Number(instanced));
  }
  return vertexArray;
}

export const draws = (work: Draws): Contender => (work.replay ? prebuiltMultiDraw(work) : cachedVertexArrays(work));

function cachedVertexArrays(work: Draws): Contender {
  const host = createHost(work);
  const { gl } = host;
  const { textures, bind } = createMaterials(gl, work);
  const programs = PIPELINES.map((pipeline) => createProgram(gl, GLSL_FETCH, pipeline, textures.length > 0));
  const instances = createBuffer(gl, ARRAY_BUFFER, work.instances);
  const meshes = work.meshes.map((mesh) => uploadMesh(gl, mesh));
  const vertexArrays = Array.from(work.meshOf, (mesh, draw) =>
    createVertexArray(gl, meshes[mesh], instances, draw * INSTANCES_PER_DRAW),
  );
  return {
    native: gl,
    read: host.read,
    frame(kind) {
      const { drawCount, pipelineOf, materialOf, meshOf } = work;
      host.begin(kind);
      for (let draw = 0, pipeline = -1, material = NO_MATERIAL; draw < drawCount; draw++) {
        if (pipelineOf[draw] !== pipeline) gl.useProgram(programs[(pipeline = pipelineOf[draw])]);
        if (materialOf[draw] !== material) bind(textures[(material = materialOf[draw])], material * UNIFORM_STRIDE);
        gl.bindVertexArray(vertexArrays[draw]);
        gl.drawElementsInstanced(TRIANGLES, meshes[meshOf[draw]].count, UNSIGNED_SHORT, 0, INSTANCES_PER_DRAW);
      }
      gl.flush();
    },
  };
}

/** Meshes in one buffer, and the instance pointers moved for each draw: the strategy of vertexkit's attribute path. */
export function movingPointers(work: Draws): Contender {
  const host = createHost(work);
  const { gl } = host;
  const programs = PIPELINES.map((pipeline) => createProgram(gl, GLSL_FETCH, pipeline));
  const pool = poolMeshes(work.meshes);
  const meshes = work.meshes.map(({ indices }, i) => ({ count: indices.length, offset: pool.firstIndices[i] * 2 }));
  const instances = createBuffer(gl, ARRAY_BUFFER, work.instances);
  const vertexArray = createVertexArray(gl, uploadMesh(gl, pool), instances);
  return {
    native: gl,
    read: host.read,
    frame(kind) {
      const { drawCount, pipelineOf, meshOf } = work;
      host.begin(kind);
      gl.bindVertexArray(vertexArray);
      gl.bindBuffer(ARRAY_BUFFER, instances);
      for (let draw = 0, pipeline = -1; draw < drawCount; draw++) {
        if (pipelineOf[draw] !== pipeline) gl.useProgram(programs[(pipeline = pipelineOf[draw])]);
        const start = draw * INSTANCES_PER_DRAW * INSTANCE_BYTES;
        for (let i = 0; i < 5; i++) gl.vertexAttribPointer(2 + i, 4, FLOAT, false, INSTANCE_BYTES, start + i * 16);
        const mesh = meshes[meshOf[draw]];
        gl.drawElementsInstanced(TRIANGLES, mesh.count, UNSIGNED_SHORT, mesh.offset, INSTANCES_PER_DRAW);
      }
      gl.flush();
    },
  };
}

/** Binds the instances to unit 0, and each draw's first instance to unit 1. */
function bindDataTextures(gl: WebGL2RenderingContext, { instances, drawCount }: Draws): void {
  const instanceRows = Math.ceil(instances.length / 4 / TEXTURE_WIDTH);
  const floats = new Float32Array(instanceRows * TEXTURE_WIDTH * 4);
  floats.set(instances);
  createTexture(gl, gl.RGBA32F, TEXTURE_WIDTH, instanceRows);
  gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, TEXTURE_WIDTH, instanceRows, gl.RGBA, FLOAT, floats);
  const drawRows = Math.ceil(drawCount / TEXTURE_WIDTH);
  const firsts = Int32Array.from({ length: drawRows * TEXTURE_WIDTH }, (_, draw) => draw * INSTANCES_PER_DRAW);
  gl.activeTexture(gl.TEXTURE1);
  createTexture(gl, gl.R32I, TEXTURE_WIDTH, drawRows);
  gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, TEXTURE_WIDTH, drawRows, gl.RED_INTEGER, gl.INT, firsts);
}

function prebuiltMultiDraw(work: Draws): Contender {
  const host = createHost(work);
  const { gl } = host;
  const multiDraw = gl.getExtension('WEBGL_multi_draw');
  if (!multiDraw) throw new Error('This browser lacks WEBGL_multi_draw.');
  bindDataTextures(gl, work);
  const pool = poolMeshes(work.meshes);
  const vertexArray = createVertexArray(gl, uploadMesh(gl, pool));
  const counts = Int32Array.from(work.meshOf, (mesh) => work.meshes[mesh].indices.length);
  const offsets = Int32Array.from(work.meshOf, (mesh) => pool.firstIndices[mesh] * 2);
  const instanceCounts = new Int32Array(work.drawCount).fill(INSTANCES_PER_DRAW);
  const batches = batchesOf(work).map(({ pipeline, first, count }) => {
    const program = createProgram(gl, MULTI_DRAW_FETCH, pipeline);
    gl.useProgram(program);
    gl.uniform1i(gl.getUniformLocation(program, 'firstInstances'), 1);
    gl.uniform1i(gl.getUniformLocation(program, 'firstDraw'), first);
    return { program, first, count };
  });
  return {
    native: gl,
    read: host.read,
    frame(kind) {
      host.begin(kind);
      gl.bindVertexArray(vertexArray);
      for (let i = 0; i < batches.length; i++) {
        const { program, first, count } = batches[i];
        gl.useProgram(program);
        multiDraw.multiDrawElementsInstancedWEBGL(
          TRIANGLES,
          counts,
          first,
          UNSIGNED_SHORT,
          offsets,
          first,
          instanceCounts,
          first,
          count,
        );
      }
      gl.flush();
    },
  };
}

/** One `bufferSubData` for each run of changed instances. */
export function uploads(work: Uploads): Contender {
  const host = createHost(work);
  const { gl } = host;
  const program = createProgram(gl, GLSL_FETCH);
  const floats = createInstances(work);
  const instances = createBuffer(gl, ARRAY_BUFFER, floats, gl.DYNAMIC_DRAW);
  const mesh = uploadMesh(gl, work.mesh);
  const vertexArray = createVertexArray(gl, mesh, instances);
  const upload = (first: number, count: number) =>
    gl.bufferSubData(ARRAY_BUFFER, first * INSTANCE_BYTES, floats, first * INSTANCE_FLOATS, count * INSTANCE_FLOATS);
  return {
    native: gl,
    read: host.read,
    frame(kind) {
      gl.bindBuffer(ARRAY_BUFFER, instances);
      rewrite(work, floats, upload);
      host.begin(kind);
      gl.useProgram(program);
      gl.bindVertexArray(vertexArray);
      gl.drawElementsInstanced(TRIANGLES, mesh.count, UNSIGNED_SHORT, 0, work.instancesToDraw(kind));
      gl.flush();
    },
  };
}
