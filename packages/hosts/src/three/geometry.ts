import type { FormatInfo, Layout, LayoutDescription, Topology } from '@vertexkit/core';
import { fail, isNormalized } from '@vertexkit/core/backend';
import {
  BufferAttribute,
  BufferGeometry,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Line,
  LineSegments,
  type Material,
  Mesh,
  Points,
  type TypedArray,
  type WebGLRenderer,
  WebGPUCoordinateSystem,
} from 'three';
import { prepareGeometry } from '../geometry/prepare.ts';
import { onDevice } from '../geometry/probe-snorm.ts';
import type { GeometryOptions, HostBuffer, HostGeometry } from '../geometry/types.ts';
import { limitsOf, type ThreeBackend } from './limits.ts';

/** A `WebGPURenderer` after `init()`, or a `WebGLRenderer`. */
export interface ThreeRenderer {
  readonly coordinateSystem: number;
  readonly initialized?: boolean;
}

/** A layout's data as a `BufferGeometry`. */
export type ThreeGeometry<D extends LayoutDescription = LayoutDescription> = HostGeometry<
  D,
  BufferGeometry,
  Material,
  Mesh | Line | Points
>;

type ArrayType = new (buffer: ArrayBufferLike, byteOffset: number, length: number) => TypedArray;

/** About as many bytes as can be uploaded in the time that one more range takes. */
const BYTES_PER_RANGE = 256;

export function backendOf(renderer: ThreeRenderer): ThreeBackend {
  if (renderer?.initialized === false) {
    fail('invalid-argument', 'renderer', 'three.js has not chosen its backend yet. Await renderer.init() first.');
  }
  if (typeof renderer?.coordinateSystem !== 'number') fail('invalid-argument', 'renderer', 'give a three.js renderer.');
  if (renderer.coordinateSystem === WebGPUCoordinateSystem) return 'webgpu';
  return renderer.initialized ? 'webgl2' : 'classic';
}

function arrayTypeOf({ kind, signed, componentBytes }: FormatInfo): ArrayType {
  if (kind === 'float') return componentBytes === 4 ? Float32Array : Reflect.get(globalThis, 'Float16Array');
  const integers = signed ? [Int8Array, Int16Array, Int32Array] : [Uint8Array, Uint16Array, Uint32Array];
  return integers[Math.log2(componentBytes)];
}

/** Every buffer is an interleaved one, since three.js replaces the array of a plain attribute of small integers. */
function addBuffer(geometry: BufferGeometry, { bytes, stride, count, divisor, attributes }: HostBuffer) {
  const size = attributes[0].info.componentBytes;
  const array = new (arrayTypeOf(attributes[0].info))(bytes.buffer, bytes.byteOffset, Math.floor(bytes.length / size));
  const buffer = divisor
    ? new InstancedInterleavedBuffer(array, stride / size, divisor)
    : new InterleavedBuffer(array, stride / size);
  // three.js divides the length by the stride, which is wrong for stride 0 and for a last element without padding.
  buffer.count = count;
  for (const { name, info, offset } of attributes) {
    geometry.setAttribute(
      name,
      new InterleavedBufferAttribute(buffer, info.components, offset / size, isNormalized(info)),
    );
  }
  return buffer;
}

function markChanged(buffer: BufferAttribute | InterleavedBuffer, start: number, end: number): void {
  const { BYTES_PER_ELEMENT: size, length, byteLength } = buffer.array;
  // Ranges pile up for as long as the geometry is not drawn.
  if (buffer.updateRanges.length * BYTES_PER_RANGE > byteLength) {
    buffer.clearUpdateRanges();
    buffer.addUpdateRange(0, length);
  } else buffer.addUpdateRange(start / size, Math.min(Math.ceil(end / size), length) - start / size);
  buffer.needsUpdate = true;
}

function objectFor(topology: Topology, geometry: BufferGeometry, material: Material): Mesh | Line | Points {
  if (topology === 'point-list') return new Points(geometry, material);
  if (topology === 'line-list') return new LineSegments(geometry, material);
  return topology === 'line-strip' ? new Line(geometry, material) : new Mesh(geometry, material);
}

/** Turns any layout's data into a `BufferGeometry` that gives OpenGL's values on the renderer's backend. */
export function createGeometry<D extends LayoutDescription>(
  renderer: ThreeRenderer,
  layout: Layout<D>,
  options: GeometryOptions<D>,
): ThreeGeometry<D> {
  const limits = onDevice(limitsOf(backendOf(renderer)), () => (renderer as Partial<WebGLRenderer>).getContext?.());
  const prepared = prepareGeometry(limits, layout, options);
  const { indices, instanceCount } = prepared;
  const geometry = instanceCount
    ? Object.assign(new InstancedBufferGeometry(), { instanceCount })
    : new BufferGeometry();
  const buffers = prepared.buffers.map((buffer) => addBuffer(geometry, buffer));
  if (indices) geometry.setIndex(new BufferAttribute(indices, 1));
  geometry.setDrawRange(0, prepared.drawCount);

  const live = prepared.connect({
    bufferChanged: (index, start, end) => markChanged(buffers[index], start, end),
    indicesChanged: (start, end) => markChanged(geometry.index!, start, end),
    drawCountChanged: (drawCount) => geometry.setDrawRange(0, drawCount),
    positionsChanged() {
      geometry.boundingBox = geometry.boundingSphere = null;
    },
  });
  const createObject = (material: Material) =>
    Object.assign(objectFor(prepared.topology, geometry, material), { frustumCulled: prepared.cullable });
  return { ...live, geometry, createObject };
}
