import { type FormatInfo, formatInfo, type Layout, type LayoutDescription, type Topology } from '@vertexkit/core';
import { fail, isNormalized } from '@vertexkit/core/backend';
import {
  BoundingBox,
  BUFFER_STATIC,
  type GraphicsDevice,
  INDEXFORMAT_UINT8,
  INDEXFORMAT_UINT16,
  INDEXFORMAT_UINT32,
  IndexBuffer,
  type Material,
  Mesh,
  MeshInstance,
  PRIMITIVE_LINELOOP,
  PRIMITIVE_LINES,
  PRIMITIVE_LINESTRIP,
  PRIMITIVE_POINTS,
  PRIMITIVE_TRIANGLES,
  PRIMITIVE_TRIFAN,
  PRIMITIVE_TRISTRIP,
  TYPE_FLOAT16,
  TYPE_FLOAT32,
  TYPE_INT8,
  TYPE_INT16,
  TYPE_INT32,
  TYPE_UINT8,
  TYPE_UINT16,
  TYPE_UINT32,
  Vec3,
  VertexBuffer,
  VertexFormat,
} from 'playcanvas';
import { prepareGeometry } from '../geometry/prepare.ts';
import { onDevice } from '../geometry/probe-snorm.ts';
import type { GeometryOptions, HostBuffer, HostGeometry, HostIndices, HostLimits } from '../geometry/types.ts';
import { limitsOf } from './limits.ts';
import { assignSemantics } from './semantics.ts';

/** A layout's data as a `Mesh`. Its `names` are semantics, as a `ShaderMaterial` takes them for its `attributes`. */
export type PlayCanvasGeometry<D extends LayoutDescription = LayoutDescription> = HostGeometry<
  D,
  Mesh,
  Material,
  MeshInstance
>;

const PRIMITIVES: Readonly<Record<Topology, number>> = {
  'point-list': PRIMITIVE_POINTS,
  'line-list': PRIMITIVE_LINES,
  'line-strip': PRIMITIVE_LINESTRIP,
  'line-loop': PRIMITIVE_LINELOOP,
  'triangle-list': PRIMITIVE_TRIANGLES,
  'triangle-strip': PRIMITIVE_TRISTRIP,
  'triangle-fan': PRIMITIVE_TRIFAN,
};

/** A mesh that takes its per-instance buffer with it, which PlayCanvas would leave to the caller. */
class OwningMesh extends Mesh {
  instances: VertexBuffer | undefined;
  disposed = false;

  override destroy(): void {
    super.destroy();
    this.instances?.destroy();
    this.disposed = true;
  }
}

function typeOf({ kind, signed, componentBytes }: FormatInfo): number {
  if (kind === 'float') return componentBytes === 2 ? TYPE_FLOAT16 : TYPE_FLOAT32;
  return (signed ? [TYPE_INT8, TYPE_INT16, TYPE_INT32] : [TYPE_UINT8, TYPE_UINT16, TYPE_UINT32])[
    Math.log2(componentBytes)
  ];
}

function createVertexBuffer(
  device: GraphicsDevice,
  limits: HostLimits,
  semantics: ReadonlyMap<string, string>,
  { bytes, count, attributes }: HostBuffer,
): VertexBuffer {
  const elements = attributes.map((attribute) => ({
    semantic: semantics.get(attribute.name)!,
    components: formatInfo(limits.fetchedAs(attribute)!).components,
    type: typeOf(attribute.info),
    normalize: isNormalized(attribute.info),
    asInt: attribute.info.base !== 'f',
  }));
  return new VertexBuffer(device, new VertexFormat(device, elements), count, { data: bytes });
}

/** On WebGPU, PlayCanvas confuses a per-instance buffer that comes first with a per-vertex one of the same format. */
function withVertexBuffer(buffers: readonly HostBuffer[], count: number): readonly HostBuffer[] {
  if (buffers.some(({ divisor }) => divisor === 0)) return buffers;
  const unused = { format: 'float32', info: formatInfo('float32'), stepMode: 'vertex', role: undefined } as const;
  const attributes = [{ ...unused, name: 'ATTR0', offset: 0 }];
  return [...buffers, { bytes: new Uint8Array(count * 4), stride: 4, count, divisor: 0, attributes }];
}

function createIndexBuffer(device: GraphicsDevice, indices: HostIndices): IndexBuffer {
  const format = [INDEXFORMAT_UINT8, INDEXFORMAT_UINT16, INDEXFORMAT_UINT32][Math.log2(indices.BYTES_PER_ELEMENT)];
  return new IndexBuffer(device, format, indices.length, BUFFER_STATIC, indices);
}

function upload(buffer: VertexBuffer | IndexBuffer, start: number, end: number): void {
  // A part must end on a word, and the last indices may not fill one.
  if (end % 4) buffer.unlock();
  else buffer.unlock(start, end - start);
}

/** Turns any layout's data into a `Mesh` that gives OpenGL's values on the device's backend. */
export function createGeometry<D extends LayoutDescription>(
  device: GraphicsDevice,
  layout: Layout<D>,
  options: GeometryOptions<D>,
): PlayCanvasGeometry<D> {
  if (typeof device?.isWebGPU !== 'boolean') fail('invalid-argument', 'device', "give PlayCanvas's graphics device.");
  const backend = device.isWebGPU ? 'webgpu' : 'webgl2';
  const limits = onDevice(limitsOf(backend), () => (device.isNull ? undefined : device.canvas.getContext(backend)));
  const prepared = prepareGeometry(limits, layout, options);
  const { indices, instanceCount, vertexCount } = prepared;
  const needed = withVertexBuffer(prepared.buffers, vertexCount);
  const attributes = needed.flatMap((buffer) => buffer.attributes);
  const semantics = assignSemantics(attributes, options.names);

  const mesh = new OwningMesh(device);
  const buffers = needed.map((buffer) => {
    const created = createVertexBuffer(device, limits, semantics, buffer);
    if (buffer.divisor) mesh.instances = created;
    else mesh.vertexBuffer = created;
    return created;
  });
  if (indices) mesh.indexBuffer[0] = createIndexBuffer(device, indices);
  Object.assign(mesh.primitive[0], {
    type: PRIMITIVES[prepared.topology],
    count: prepared.drawCount,
    indexed: !!indices,
  });

  /** After a write to some vertices the box only grows, so that the others need not be read. */
  function measure(first: number, count: number): void {
    const bounds = prepared.readBounds(first, count);
    if (!bounds) return;
    const box = new BoundingBox();
    box.setMinMax(new Vec3(bounds.min), new Vec3(bounds.max));
    if (count < vertexCount) box.add(mesh.aabb);
    mesh.aabb = box;
  }
  measure(0, vertexCount);

  const live = prepared.connect({
    isDisposed: () => mesh.disposed,
    bufferChanged: (index, start, end) => upload(buffers[index], start, end),
    indicesChanged: (start, end) => upload(mesh.indexBuffer[0], start, end),
    drawCountChanged(drawCount) {
      mesh.primitive[0].count = drawCount;
    },
    positionsChanged: measure,
  });
  function createObject(material: Material): MeshInstance {
    const object = new MeshInstance(mesh, material);
    if (instanceCount) {
      object.setInstancing(mesh.instances ?? true);
      object.instancingCount = instanceCount;
    }
    object.cull = prepared.cullable;
    return object;
  }
  const names = Object.fromEntries(Object.entries(live.names).map(([name, given]) => [name, semantics.get(given)!]));
  return { ...live, names, geometry: mesh, createObject };
}
