// Operations on a device. The backend is the one of core's tests, which has no API behind it.
import {
  type CompileOptions,
  createInstanceBuffer,
  createMeshPool,
  createUniformBuffer,
  defineLayout,
  defineUniforms,
  type DrawListOptions,
  type Format,
  type Topology,
  type VertexArrayOptions,
} from '@vertexkit/core';
import { createGltfUploader, readGltf } from '@vertexkit/core/gltf';
import { NullGuest } from '../../packages/core/test/support/null-driver.ts';
import { createGltf } from './data.ts';
import type { Operation } from './measure.ts';

interface SceneOptions extends Pick<CompileOptions, 'routes' | 'instanceFetch'>, DrawListOptions {
  readonly format?: Format;
  readonly topology?: Topology;
}

/** A guest that rewrites what WebGPU does, with room for `count` triangles and instances. */
function createScene(count: number, { format = 'float32', routes, instanceFetch, topology, order }: SceneOptions) {
  const guest = new NullGuest({ drawsFansAndLoops: false, readsUint8Indices: false });
  const layout = defineLayout({
    bindings: { mesh: { attributes: { x: format } }, instances: { divisor: 1, attributes: { shift: 'float32' } } },
  });
  const plan = guest.compile(layout, { routes, instanceFetch });
  const mesh = guest.createBuffer({ data: new Float64Array(count * 3) });
  const instances = guest.createBuffer({ data: new Float32Array(count * 2) });
  const list = guest.createDrawList({ order });
  list.setPipeline(guest.pipeline(plan, 'pipeline', topology));
  guest.flush();
  return {
    guest,
    layout,
    plan,
    mesh,
    instances,
    list,
    count,
    each: <T>(make: (index: number) => T) => Array.from({ length: count }, (_, index) => make(index)),
    /** Visits each index once, in no order. */
    scattered: (index: number) => (index * 7919) % count,
    createArray: (buffers: VertexArrayOptions['buffers'] = {}, indices?: VertexArrayOptions['indices']) =>
      guest.createVertexArray(plan, { buffers: { mesh, instances, ...buffers }, indices }),
    createPool: () => createMeshPool(guest, plan, { buffers: { instances } }),
  };
}

/** `prepare` gets a new scene. The measured part ends with a frame that encodes the scene's list. */
const operation = (
  name: string,
  count: number,
  prepare: (scene: ReturnType<typeof createScene>) => () => unknown,
  options: SceneOptions = {},
): Operation => ({
  name,
  count,
  prepare(size) {
    const scene = createScene(size, options);
    const run = prepare(scene);
    return () => {
      const result = run();
      scene.guest.prepared(scene.list);
      scene.guest.endFrame();
      scene.guest.driver.uploads = [];
      return result;
    };
  },
});

const ONE = Float32Array.of(1);
const TRIANGLE = { vertices: { mesh: new Float32Array(3) }, indices: Uint16Array.of(0, 1, 2) };
const REPACKED = { format: 'float64', routes: ['native', 'repack'] } as const;

export const DEVICE_OPERATIONS: readonly Operation[] = [
  operation('buffers: create and destroy', 320, ({ guest, each }) => () => {
    const buffers = each(() => guest.createBuffer({ data: ONE }));
    guest.flush();
    for (const buffer of buffers) buffer.destroy();
  }),
  operation('buffer: scattered writes', 5000, ({ mesh, count, scattered }) => () => {
    for (let at = 0; at < count; at++) mesh.write(ONE, scattered(at) * 24);
  }),
  operation(
    'buffer: scattered writes, repacked',
    5000,
    ({ mesh, count, scattered, createArray }) => {
      createArray();
      return () => {
        for (let at = 0; at < count; at++) mesh.write(ONE, scattered(at) * 24);
      };
    },
    REPACKED,
  ),
  operation('stream: append and reserve', 5000, ({ guest, count }) => () => {
    const stream = guest.createBuffer({ size: 0, usage: 'stream' });
    for (let at = 0; at < count; at++) {
      stream.append(ONE);
      stream.reserve(28);
    }
    return stream;
  }),
  operation('instance buffer: add, set and remove', 2500, ({ guest, layout, each, scattered }) => () => {
    const instances = createInstanceBuffer(guest, layout, 'instances');
    const ids = each(() => instances.add({ shift: 1 }));
    for (const id of ids) instances.set('shift', id, 2);
    each((at) => instances.remove(ids[scattered(at)]));
    return instances;
  }),
  operation('uniform buffer: set each copy', 2500, ({ guest, count }) => () => {
    const uniforms = createUniformBuffer(guest, defineUniforms({ time: 'f32' }), { count });
    for (let at = 0; at < count; at++) uniforms.set({ time: at }, at);
    return uniforms;
  }),
  operation('arrays: create, draw and destroy', 80, ({ guest, list, each, createArray }) => () => {
    const arrays = each(() => createArray());
    for (const array of arrays) list.draw(array, 3);
    guest.prepared(list);
    list.clear();
    for (const array of arrays) array.destroy();
  }),
  operation(
    'arrays: at offsets of one repacked buffer',
    40,
    ({ mesh, list, each, createArray }) =>
      () =>
        each((at) => list.draw(createArray({ mesh: { buffer: mesh, offset: at * 24 } }), 3)),
    REPACKED,
  ),
  operation(
    'arrays: on parts of one repacked buffer',
    40,
    ({ mesh, list, each, createArray }) =>
      () =>
        each((at) => {
          list.draw(createArray({ mesh: { buffer: mesh, offset: at * 24, size: 24 } }), 3);
          mesh.write(ONE, at * 24);
        }),
    REPACKED,
  ),
  operation(
    'arrays: small repacked parts and a large one',
    320,
    ({ mesh, count, each, createArray }) => {
      const arrays = each((at) => createArray({ mesh: { buffer: mesh, offset: at * 8, size: 8 } }));
      arrays.push(createArray({ mesh: { buffer: mesh, offset: count * 12, size: count * 12 } }));
      return () => {
        each((at) => mesh.write(ONE, at * 8));
        return arrays;
      };
    },
    REPACKED,
  ),
  operation('arrays: indirect draws at index offsets', 320, ({ guest, list, count, each, createArray }) => {
    const buffer = guest.createBuffer({ data: new Uint16Array(count * 60), kind: 'index' });
    const args = guest.createBuffer({ data: Uint32Array.of(60, 1, 0, 0, 0), kind: 'indirect' });
    const arrays = each((at) => createArray({}, { buffer, format: 'uint16', offset: at * 120 }));
    return () => arrays.map((array) => list.drawIndexedIndirect(array, args));
  }),
  operation('arrays: on one stream of indices', 640, ({ guest, list, count, each, createArray }) => {
    const buffer = guest.createBuffer({ size: count * 8, kind: 'index', usage: 'stream' });
    const arrays = each(() => createArray({}, { buffer, format: 'uint16' }));
    const frame = () => {
      buffer.rewind();
      for (const array of arrays) list.drawIndexed(array, 3, 1, buffer.append(TRIANGLE.indices) / 2);
    };
    frame();
    return frame;
  }),
  operation(
    'indices: one fan, rewritten',
    40_000,
    ({ guest, list, count, createArray }) => {
      const buffer = guest.createBuffer({ data: new Uint8Array(count), kind: 'index' });
      const array = createArray({}, { buffer, format: 'uint8' });
      return () => list.drawIndexed(array, count);
    },
    { topology: 'triangle-fan' },
  ),
  operation('indices: many ranges, rewritten', 640, ({ guest, list, count, each, createArray }) => {
    const buffer = guest.createBuffer({ data: new Uint8Array(count * 3), kind: 'index' });
    const array = createArray({}, { buffer, format: 'uint8' });
    return () => each((at) => list.drawIndexed(array, 3, 1, at * 3));
  }),
  operation('pool: add and draw', 640, ({ list, each, createPool }) => () => {
    const pool = createPool();
    each(() => list.drawMesh(pool.add(TRIANGLE)));
  }),
  operation('pool: make holes and refill them', 640, ({ each, createPool }) => {
    const pool = createPool();
    const pairs = each(() => [pool.add(TRIANGLE), pool.add(TRIANGLE)]);
    return () => {
      for (const [mesh] of pairs) mesh.destroy();
      each(() => pool.add(TRIANGLE));
    };
  }),
  operation('pool: add and destroy among many holes', 640, ({ each, createPool }) => {
    const pool = createPool();
    const pairs = each(() => [pool.add(TRIANGLE), pool.add(TRIANGLE)]);
    for (const [mesh] of pairs) mesh.destroy();
    return () => {
      each(() => pool.add(TRIANGLE).destroy());
      return pairs;
    };
  }),
  operation('list: add draws', 20_000, ({ list, count, createArray }) => () => {
    const array = createArray();
    for (let at = 0; at < count; at++) list.draw(array, 3, 1, at * 3, at);
  }),
  operation(
    'list: scattered instances',
    20_000,
    ({ list, each, scattered, createPool }) => {
      const mesh = createPool().add(TRIANGLE);
      const elements = Uint32Array.from(each(scattered));
      return () => list.drawInstances(mesh, elements);
    },
    { instanceFetch: 'lookup' },
  ),
  operation('list: change and hide draws', 2500, ({ list, each, scattered, createArray }) => {
    const array = createArray();
    each((at) => {
      list.setResources(list, at);
      list.draw(array, 3);
    });
    return () =>
      each((at) => {
        list.setInstances(scattered(at), 2);
        list.setVisible(at, false);
      });
  }),
  operation(
    'list: sort by keys',
    1250,
    ({ list, each, scattered, createArray }) => {
      const array = createArray();
      return () =>
        each((at) => {
          list.setSortKey(scattered(at));
          list.draw(array, 3);
        });
    },
    { order: 'any' },
  ),
  operation('guest: writes between drawn ranges', 2500, ({ guest, mesh, list, each, scattered, createArray }) => {
    const array = createArray();
    each((at) => list.draw(array, 3, 1, scattered(at) * 6));
    return () => {
      guest.prepared(list);
      each((at) => mesh.write(ONE, at * 24 + 12));
    };
  }),
  operation(
    'guest: a write before each encoding',
    1250,
    ({ guest, plan, mesh, list, each, scattered, createArray }) => {
      const array = createArray();
      const pipeline = guest.pipeline(plan);
      return () =>
        each((at) => {
          mesh.write(ONE, scattered(at) * 24);
          list.clear();
          list.setPipeline(pipeline);
          list.draw(array, 3, 1, scattered(at) * 6);
          guest.prepared(list);
        });
    },
  ),
  operation('glTF: upload primitives', 20, ({ guest, count }) => {
    const primitives = readGltf(createGltf(count));
    return () => {
      const uploader = createGltfUploader(guest);
      return primitives.map((primitive) => uploader.upload(primitive));
    };
  }),
];
