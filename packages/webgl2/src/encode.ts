import type { Topology } from '@vertexkit/core';
import {
  type Batch,
  DIRECT,
  type DrawListImpl,
  EMPTY,
  indexBytes,
  MESH,
  type PipelineImpl,
  REWRITTEN,
  type Rows,
  rewrittenOf,
  type VertexArrayImpl,
} from '@vertexkit/core/backend';
import { handleOf, type NativeBuffer } from './buffer.ts';
import type { WebGL2Plan } from './compile.ts';
import { bindTable, markTable } from './draw-table.ts';
import type { WebGL2Driver } from './driver.ts';
import type { LinkedProgram } from './linked-program.ts';
import { type BoundPointer, NativeVertexArray } from './vertex-array.ts';

/** How the guest and the renderer differ. */
export interface Binder {
  /** Sets any state that comes with the program. Nothing leaves the pipeline's draws out. */
  programFor(pipeline: PipelineImpl): LinkedProgram | undefined;
  bindResources(batch: Batch): void;
}

const MODES: Record<Topology, number> = {
  'point-list': 0,
  'line-list': 1,
  'line-loop': 2,
  'line-strip': 3,
  'triangle-list': 4,
  'triangle-strip': 5,
  'triangle-fan': 6,
};

const UNSIGNED_BYTE = 0x1401;
const UNSIGNED_INT = 0x1405;

/** Draws a list, and sets only the state that differs from the draw before. It assumes none from earlier lists. */
export class ListEncoder {
  readonly #gl: WebGL2RenderingContext;
  readonly #extension: WEBGL_multi_draw;
  readonly #binder: Binder;
  #encoding = 0;
  #calls = 0;
  #pipeline: PipelineImpl | undefined;
  #program: LinkedProgram | undefined;
  #resources: object | undefined;
  #uniformOffset = 0;
  #array: VertexArrayImpl | undefined;
  /** The vertex array whose data textures are bound. */
  #pulledFor: VertexArrayImpl | undefined;
  #arrayBuffer: WebGLBuffer | undefined;
  #constantsToken = 0;
  /** A bit for each location that was given a constant. */
  #constantLocations = 0;
  #floats = new Float32Array(0);

  constructor({ gl, multiDraw }: WebGL2Driver, binder: Binder) {
    this.#gl = gl;
    this.#extension = multiDraw!;
    this.#binder = binder;
  }

  encode(list: DrawListImpl): void {
    const gl = this.#gl;
    const { batches, batchCount, starts } = list.commands;
    markTable(list);
    this.#pipeline = this.#array = this.#pulledFor = this.#arrayBuffer = undefined;
    this.#calls = this.#constantsToken = 0;
    this.#encoding++;
    try {
      for (let index = 0; index < batchCount; index++)
        this.#encodeBatch(list, batches[index], starts[index], starts[index + 1]);
    } finally {
      // Foreign calls must not reach our vertex array, nor our constants a foreign draw.
      gl.bindVertexArray(null);
      if (this.#arrayBuffer) gl.bindBuffer(gl.ARRAY_BUFFER, null);
      for (let location = 0; this.#constantLocations; location++, this.#constantLocations >>= 1) {
        if (this.#constantLocations & 1) gl.vertexAttrib4f(location, 0, 0, 0, 1);
      }
    }
    list.device.tally.apiCalls += this.#calls;
    list.markEncoded();
  }

  #encodeBatch(list: DrawListImpl, batch: Batch, start: number, end: number): void {
    const { rows } = list.commands;
    const { array, pipeline } = batch;
    const topology = MODES[pipeline.topology];
    const hasTable = (array.plan as WebGL2Plan).multiDraw;
    for (let row = start; row < end; ) {
      const mode = rows.modes[row];
      if (mode <= EMPTY) {
        row++;
        continue;
      }
      if (!this.#bind(list, batch, mode)) return;
      const vao = array.native as NativeVertexArray;
      const type =
        mode === DIRECT ? 0 : UNSIGNED_BYTE + ((mode === REWRITTEN ? 4 : indexBytes(array.indices!.format)) & ~1);
      // Without a table, draws share a call only if nothing depends on `firstInstance`.
      if (hasTable || (list.device.capabilities.multiDraw && !vao.perInstance.length && !this.#program!.bases)) {
        // Pooled meshes have one mode and no base vertex, so there is nothing to look for.
        const stop = batch.call === MESH ? end : endOfCall(rows, row, end);
        this.#drawTogether(rows, row, stop, vao, topology, type);
        row = stop;
      } else if (batch.call === MESH && !vao.perInstance.length) {
        this.#calls += drawPulledMeshes(this.#gl, rows, row, end, topology, this.#program!.bases);
        row = end;
      } else row = this.#drawEach(rows, row, end, vao, topology, type);
    }
  }

  /** One multi-draw. `type` is that of the indices, or 0. */
  #drawTogether(rows: Rows, row: number, end: number, vao: NativeVertexArray, topology: number, type: number): void {
    const { counts, instanceCounts, firsts } = rows;
    const { bases } = this.#program!;
    const baseVertex = rows.baseVertices[row];
    const extension = this.#extension;
    if (baseVertex !== vao.baseVertex) this.#point(vao.perVertex, (vao.baseVertex = baseVertex));
    if (bases) this.#gl.uniform2i(bases, baseVertex, row);
    if (type)
      extension.multiDrawElementsInstancedWEBGL(
        topology,
        counts,
        row,
        type,
        firsts,
        row,
        instanceCounts,
        row,
        end - row,
      );
    else extension.multiDrawArraysInstancedWEBGL(topology, firsts, row, counts, row, instanceCounts, row, end - row);
    this.#calls += bases ? 2 : 1;
  }

  /** A call for each row, for as long as they have one mode. It returns where it stopped. */
  #drawEach(rows: Rows, start: number, end: number, vao: NativeVertexArray, topology: number, type: number): number {
    const gl = this.#gl;
    const { modes, counts, instanceCounts, firsts, baseVertices, firstInstances } = rows;
    const { bases } = this.#program!;
    const { perVertex, perInstance } = vao;
    const mode = modes[start];
    const movesInstances = perInstance.length > 0;
    let baseVertex = 0;
    let firstInstance = -1;
    let uniforms = 0;
    let row = start;
    for (; row < end && modes[row] === mode; row++) {
      if (firstInstances[row] !== firstInstance || baseVertices[row] !== baseVertex) {
        baseVertex = baseVertices[row];
        firstInstance = firstInstances[row];
        if (baseVertex !== vao.baseVertex) this.#point(perVertex, (vao.baseVertex = baseVertex));
        if (movesInstances && firstInstance !== vao.firstInstance)
          this.#point(perInstance, (vao.firstInstance = firstInstance));
        if (bases !== null) {
          gl.uniform2i(bases, baseVertex, firstInstance);
          uniforms++;
        }
      }
      if (type) gl.drawElementsInstanced(topology, counts[row], type, firsts[row], instanceCounts[row]);
      else gl.drawArraysInstanced(topology, firsts[row], counts[row], instanceCounts[row]);
    }
    this.#calls += row - start + uniforms;
    return row;
  }

  #point(pointers: readonly BoundPointer[], element: number): void {
    const gl = this.#gl;
    for (let index = 0; index < pointers.length; index++) {
      const { buffer, location, size, type, normalized, integer, stride, offset } = pointers[index];
      if (buffer !== this.#arrayBuffer) {
        gl.bindBuffer(gl.ARRAY_BUFFER, (this.#arrayBuffer = buffer));
        this.#calls++;
      }
      if (integer) gl.vertexAttribIPointer(location, size, type, stride, offset + element * stride);
      else gl.vertexAttribPointer(location, size, type, normalized, stride, offset + element * stride);
    }
    this.#calls += pointers.length;
  }

  #bind(list: DrawListImpl, batch: Batch, mode: number): boolean {
    const gl = this.#gl;
    const { pipeline, array, resources, uniformOffset } = batch;
    const isNewPipeline = pipeline !== this.#pipeline;
    if (isNewPipeline) {
      this.#pipeline = pipeline;
      this.#program = this.#binder.programFor(pipeline);
      this.#program?.use();

      this.#calls++;
    }
    if (!this.#program) return false;
    if (isNewPipeline || resources !== this.#resources || uniformOffset !== this.#uniformOffset) {
      this.#resources = resources;
      this.#uniformOffset = uniformOffset;
      this.#binder.bindResources(batch);
      // The host may have bound another. Any value that is no buffer makes us bind again, and unbind at the end.
      this.#arrayBuffer &&= this;
    }

    const vao = (array.native ??= new NativeVertexArray(gl, array.label)) as NativeVertexArray;
    if (array !== this.#array) {
      gl.bindVertexArray(vao.handle);
      this.#array = array;
      this.#calls++;
      if (vao.madeAt !== array.changedAt) this.#point(vao.update(array), 0);
    }
    const indices = mode !== DIRECT && handleOf(mode === REWRITTEN ? rewrittenOf(batch) : array.indices!.buffer);
    if (indices && indices !== vao.indices) {
      gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, (vao.indices = indices));
      this.#calls++;
    }
    if (vao.pullOffsets.length && (isNewPipeline || array !== this.#pulledFor)) {
      gl.uniform1uiv(this.#program.offsets, vao.pullOffsets);
      this.#calls++;
    }
    if (array !== this.#pulledFor) this.#bindPulled(list, array);
    if (batch.token !== this.#constantsToken && array.constants.length) this.#setConstants(list.constants, batch);
    return true;
  }

  #bindPulled(list: DrawListImpl, array: VertexArrayImpl): void {
    const { pulled, textureUnits, multiDraw } = array.plan as WebGL2Plan;
    this.#pulledFor = array;
    for (let index = 0; index < pulled.length; index++) {
      const { buffer } = array.sources[pulled[index]];
      (buffer.native as NativeBuffer).bindMirror(buffer, textureUnits[index], this.#encoding);
    }
    if (multiDraw) bindTable(this.#gl, list, textureUnits[pulled.length]);
    // Or a host that binds a texture without choosing a unit would replace ours.
    if (textureUnits.length) this.#gl.activeTexture(this.#gl.TEXTURE0);
  }

  #setConstants(words: Uint32Array, { array, constantsAt, token }: Batch): void {
    const gl = this.#gl;
    const { constants } = array.plan;
    if (this.#floats.buffer !== words.buffer) this.#floats = new Float32Array(words.buffer as ArrayBuffer);
    const floats = this.#floats;
    for (let index = 0, at = constantsAt; index < constants.length; index++, at += 4) {
      const { location, format } = constants[index];
      if (format[0] === 'f') gl.vertexAttrib4f(location, floats[at], floats[at + 1], floats[at + 2], floats[at + 3]);
      else if (format[0] === 'u') gl.vertexAttribI4ui(location, words[at], words[at + 1], words[at + 2], words[at + 3]);
      else gl.vertexAttribI4i(location, words[at], words[at + 1], words[at + 2], words[at + 3]);
      this.#constantLocations |= 1 << location;
    }
    this.#constantsToken = token;
    this.#calls += constants.length;
  }
}

/** The row after the last that can share a multi-draw with `first`. Rows that draw nothing come along, with count 0. */
function endOfCall({ modes, baseVertices }: Rows, first: number, end: number): number {
  let row = first + 1;
  while (
    row < end &&
    (modes[row] <= EMPTY || (modes[row] === modes[first] && baseVertices[row] === baseVertices[first]))
  )
    row++;
  return row;
}

/** Pooled meshes that move no pointer, without multi-draw. It returns how many calls it made. */
function drawPulledMeshes(
  gl: WebGL2RenderingContext,
  rows: Rows,
  start: number,
  end: number,
  topology: number,
  bases: WebGLUniformLocation | null,
): number {
  const { counts, instanceCounts, firsts, firstInstances } = rows;
  let calls = 0;
  for (let row = start; row < end; row++) {
    const count = counts[row];
    if (!count) continue;
    if (bases !== null) gl.uniform2i(bases, 0, firstInstances[row]);
    gl.drawElementsInstanced(topology, count, UNSIGNED_INT, firsts[row], instanceCounts[row]);
    calls++;
  }
  return bases ? calls * 2 : calls;
}
