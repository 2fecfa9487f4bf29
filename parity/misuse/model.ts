// What the manual says that draws read and when they are refused, in plain arrays. It shares no code with the library.
import type { Buffer, DrawList, ErrorCode, Mesh, MeshPool, Pipeline, Topology, VertexArray } from '@vertexkit/core';
import { SIDE } from '../guest/engine.ts';
import { looksUp, type PlanKind, pixelOf, type Reader, type Variant } from './variants.ts';

export const MAX_INT = 2 ** 31 - 1;

/** All that is wrong with one call. The library may report any of it. */
export class Faults {
  readonly codes = new Set<ErrorCode>();

  /** Notes `code` unless `holds`, and returns `holds`. */
  need(holds: unknown, code: ErrorCode): boolean {
    if (!holds) this.codes.add(code);
    return !!holds;
  }

  whole(value: number, min = 0, max = MAX_INT): boolean {
    return (
      this.need(Number.isInteger(value) && value >= min, 'invalid-argument') &&
      this.need(value <= max, 'limit-exceeded')
    );
  }

  multiple(value: number, step: number): boolean {
    return this.whole(value) && this.need(value % step === 0, 'misaligned');
  }

  alive(...things: ({ destroyed: boolean } | undefined)[]): boolean {
    return this.need(!things.some((thing) => thing?.destroyed), 'destroyed');
  }
}

/** The model's side of a resource. */
export interface Twin<Real> {
  readonly name: string;
  readonly real: Real;
  destroyed: boolean;
}

export interface ModelBuffer extends Twin<Buffer>, Pick<Buffer, 'kind' | 'usage'> {
  /** NaN where the manual promises nothing. */
  bytes: number[];
  streamOffset: number;
  readonly adopted: boolean;
  /** Whether it has lent so many bytes that WebGPU may have kept no copy of them. */
  lentMany: boolean;
  /** The ranges that the open pass has drawn from. */
  drawn: [start: number, end: number][];
}

export interface ModelSource {
  readonly buffer: ModelBuffer;
  readonly offset: number;
  readonly size?: number;
}

export interface ModelIndices {
  readonly buffer: ModelBuffer;
  readonly offset: number;
  readonly bytes: number;
  readonly restart: boolean;
}

/** A vertex array or, without `mesh`, a pool. */
export interface ModelArray extends Twin<VertexArray | MeshPool> {
  readonly variant: Variant;
  mesh?: ModelSource;
  instances: ModelSource;
  indices?: ModelIndices;
  constant: number;
}

export interface ModelMesh extends Twin<Mesh> {
  readonly pool: ModelArray;
  /** The mesh that it is a part of. */
  readonly whole?: ModelMesh;
  /** The attribute's value at each index. */
  readonly values: readonly number[];
}

export interface ModelPipeline extends Twin<Pipeline> {
  readonly variant: Variant;
  /** Which of the layout's plans it has. */
  readonly plan: PlanKind;
  /** What its shader adds to the material's tag. */
  salt: number;
  readonly topology: Topology;
}

export type Scissor = readonly [x: number, y: number, width: number, height: number];

/** Where an indirect draw has its numbers, and what its device cannot do with them. */
export interface ModelArguments {
  readonly buffer: ModelBuffer;
  readonly offset: number;
  readonly takesFirstInstance: boolean;
  readonly dropsIndexOffset: boolean;
}

export const ARGUMENT_BYTES = 20;

export interface ModelDraw {
  readonly pipeline: ModelPipeline;
  readonly array: ModelArray;
  readonly indexed: boolean;
  readonly mesh?: ModelMesh;
  readonly args?: ModelArguments;
  readonly tag: number;
  readonly constant: number;
  readonly count: number;
  readonly first: number;
  readonly baseVertex: number;
  readonly instanceCount: number;
  readonly firstInstance: number;
  readonly hidden: boolean;
  readonly scissor?: Scissor;
}

export interface ModelList extends Twin<DrawList> {
  readonly sorted: boolean;
  draws: ModelDraw[];
  pipeline?: ModelPipeline;
  scissor?: Scissor;
  tag: number;
}

const wordAt = (bytes: readonly number[], at: number, length: number) =>
  bytes.slice(at, at + length).reduceRight((sum, byte) => sum * 256 + byte, 0);

export const valueAt = (bytes: readonly number[], start: number, reader: Reader, element: number): number =>
  wordAt(bytes, start + element * reader.stride + reader.offset, reader.bytes) % 2 ** reader.bits;

export function capacityOf({ buffer, offset, size = Infinity }: ModelSource, reader: Reader): number {
  const spare = Math.min(size, buffer.bytes.length - offset) - reader.offset - reader.bytes;
  return spare < 0 ? 0 : Math.floor(spare / reader.stride) + 1;
}

export const indexCapacityOf = ({ buffer, offset, bytes }: ModelIndices): number =>
  Math.max(Math.floor((buffer.bytes.length - offset) / bytes), 0);

/** The per-vertex elements that a draw from a vertex array reads. */
function verticesOf({ array: { indices }, indexed, count, first, baseVertex }: ModelDraw): number[] {
  const places = Array.from({ length: count }, (_, at) => first + at);
  if (!indexed) return places;
  const { buffer, offset, bytes, restart } = indices!;
  const values = places.map((place) => wordAt(buffer.bytes, offset + place * bytes, bytes));
  return values.filter((value) => !restart || value !== 256 ** bytes - 1).map((value) => value + baseVertex);
}

const lastInstanceOf = ({ array, firstInstance, instanceCount }: ModelDraw) =>
  firstInstance + Math.floor((instanceCount - 1) / array.variant.instances.divisor);

/** The draw with the numbers that its arguments hold now, if it has any. */
function withArguments(draw: ModelDraw): ModelDraw {
  if (!draw.args) return draw;
  const { buffer, offset } = draw.args;
  const [count, instanceCount, first, baseVertex, firstInstance] = [0, 4, 8, 12, 16].map(
    (at) => wordAt(buffer.bytes, offset + at, 4) | 0,
  );
  return { ...draw, count, instanceCount, first, baseVertex, firstInstance };
}

/** What only an indirect draw of a pooled mesh is refused for. */
function checkArguments(faults: Faults, draw: ModelDraw, args: ModelArguments): void {
  const { pipeline, array, mesh, count, first, baseVertex, firstInstance } = draw;
  const { buffer, offset } = args;
  const { instances } = array.variant;
  faults.alive(buffer);
  faults.need(buffer.kind === 'indirect', 'wrong-usage');
  if (faults.multiple(offset, 4)) faults.need(offset + ARGUMENT_BYTES <= buffer.bytes.length, 'out-of-range');
  faults.need(!looksUp(pipeline.variant, pipeline.plan), 'wrong-usage');
  faults.need(pipeline.topology !== 'triangle-fan', 'no-cpu-copy');
  faults.need(!args.dropsIndexOffset || !mesh!.real.firstIndex, 'unsupported');
  faults.need(!firstInstance || (args.takesFirstInstance && instances.divisor === 1), 'unsupported');
  faults.need(!baseVertex, 'invalid-argument');
  faults.need(first + count <= mesh!.values.length, 'out-of-range');
  faults.need(capacityOf(array.instances, instances), 'out-of-range');
}

export function checkDraw(faults: Faults, given: ModelDraw): void {
  const draw = withArguments(given);
  if (draw.args) checkArguments(faults, draw, draw.args);
  const { pipeline, array, mesh, indexed, count, first, baseVertex, instanceCount, firstInstance } = draw;
  const { variant, indices } = array;
  faults.alive(pipeline, array, mesh, array.mesh?.buffer, array.instances.buffer, indices?.buffer);
  faults.need(pipeline.variant === variant, 'plan-mismatch');
  const hasIndices = faults.need(!indexed || indices, 'missing-binding');
  const numbers = [count, first, instanceCount, firstInstance].map((value) => faults.whole(value));
  if (!faults.whole(baseVertex, -MAX_INT) || numbers.includes(false) || !hasIndices || !count || !instanceCount) return;
  faults.need(lastInstanceOf(draw) < capacityOf(array.instances, variant.instances), 'out-of-range');
  if (mesh) return;
  const capacity = capacityOf(array.mesh!, variant.mesh);
  if (faults.need(first + count <= (indexed ? indexCapacityOf(indices!) : capacity), 'out-of-range')) {
    faults.need(
      verticesOf(draw).every((vertex) => vertex >= 0 && vertex < capacity),
      'out-of-range',
    );
  }
}

/** What only an encoding refuses of a valid draw: reading past the offset of a stream. */
export function checkFilled(faults: Faults, given: ModelDraw): void {
  const draw = withArguments(given);
  const { array, mesh, indexed, count, first, instanceCount } = draw;
  const { variant, indices } = array;
  if (faults.codes.size || !count || !instanceCount) return;
  const needFilled = ({ usage, streamOffset }: ModelBuffer, end: number) =>
    faults.need(usage !== 'stream' || end <= streamOffset, 'out-of-range');
  const needElement = ({ buffer, offset }: ModelSource, reader: Reader, element: number) =>
    needFilled(buffer, offset + element * reader.stride + reader.offset + reader.bytes);
  needElement(array.instances, variant.instances, lastInstanceOf(draw));
  if (mesh) return;
  if (indexed) needFilled(indices!.buffer, indices!.offset + (first + count) * indices!.bytes);
  for (const vertex of verticesOf(draw)) needElement(array.mesh!, variant.mesh, vertex);
}

function markDrawn({ buffer, offset }: ModelSource, reader: Reader, first: number, last: number): void {
  buffer.drawn.push([offset + first * reader.stride, offset + last * reader.stride + reader.offset + reader.bytes]);
}

function isInside(pixel: number, [left, top, width, height]: Scissor = [0, 0, SIDE, SIDE]): boolean {
  const [x, y] = [pixel % SIDE, Math.floor(pixel / SIDE)];
  return x >= left && x < left + width && y >= top && y < top + height;
}

/** The pixel of each point that a valid draw makes, or NaN if it read unknown bytes. It notes the ranges read. */
export function runDraw(given: ModelDraw): number[] {
  const draw = withArguments(given);
  const { array, mesh, args, count, first, instanceCount, firstInstance } = draw;
  const { variant, instances, indices } = array;
  if (args) {
    args.buffer.drawn.push([args.offset, args.offset + ARGUMENT_BYTES]);
    // An indirect draw holds all the instances that it could read.
    const { buffer, offset, size = Infinity } = instances;
    buffer.drawn.push([offset, Math.min(offset + size, buffer.bytes.length)]);
  }
  if (!count || !instanceCount) return [];
  const vertices = mesh ? [] : verticesOf(draw);
  markDrawn(instances, variant.instances, firstInstance, lastInstanceOf(draw));
  if (vertices.length) markDrawn(array.mesh!, variant.mesh, Math.min(...vertices), Math.max(...vertices));
  if (draw.indexed) {
    const { buffer, offset, bytes } = indices!;
    buffer.drawn.push([offset + first * bytes, offset + (first + count) * bytes]);
  }
  if (draw.pipeline.topology !== 'point-list') return [];
  const constant = draw.pipeline.plan === 'without the constant' ? 0 : draw.constant;
  const tag = draw.tag + draw.pipeline.salt;
  const values =
    mesh?.values.slice(first, first + count) ??
    vertices.map((at) => valueAt(array.mesh!.buffer.bytes, array.mesh!.offset, variant.mesh, at));
  return Array.from({ length: instanceCount }, (_, instance) => {
    const element = firstInstance + Math.floor(instance / variant.instances.divisor);
    const b = valueAt(instances.buffer.bytes, instances.offset, variant.instances, element);
    return values.map((a) => (Number.isNaN(a + b) ? Number.NaN : pixelOf(a, b, constant, tag)));
  })
    .flat()
    .filter((pixel) => Number.isNaN(pixel) || isInside(pixel, draw.scissor));
}
