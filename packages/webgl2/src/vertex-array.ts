import type { Native, VertexArrayImpl } from '@vertexkit/core/backend';
import { handleOf } from './buffer.ts';
import type { Pointer, WebGL2Plan } from './compile.ts';
import { named } from './driver.ts';

/** A pointer with its buffer, and its offset in that. */
export interface BoundPointer extends Pointer {
  readonly buffer: WebGLBuffer;
}

/** A vertex array object. WebGL2 has no bases, so its pointers move, and it remembers where they stand. */
export class NativeVertexArray implements Native {
  declare readonly handle: WebGLVertexArrayObject;
  perVertex: BoundPointer[] = [];
  perInstance: BoundPointer[] = [];
  pullOffsets: number[] = [];
  baseVertex = 0;
  firstInstance = 0;
  indices: WebGLBuffer | undefined;
  madeAt = -1;
  readonly #gl: WebGL2RenderingContext;

  constructor(gl: WebGL2RenderingContext, label: string) {
    this.#gl = gl;
    this.handle = named(gl.createVertexArray(), label);
  }

  /** Follows a change of buffers, while it is bound. It returns all pointers, for the caller to set. */
  update({ plan, slots, sources, changedAt }: VertexArrayImpl): BoundPointer[] {
    const gl = this.#gl;
    const all = (plan as WebGL2Plan).pointers.map((pointer) => {
      const { buffer, offset } = slots[pointer.slot]!;
      if (this.madeAt < 0) {
        gl.enableVertexAttribArray(pointer.location);
        gl.vertexAttribDivisor(pointer.location, pointer.divisor);
      }
      return { ...pointer, offset: offset + pointer.offset, buffer: handleOf(buffer) };
    });
    this.perVertex = all.filter(({ stride, divisor }) => stride && !divisor);
    this.perInstance = all.filter(({ stride, divisor }) => stride && divisor);
    this.pullOffsets = plan.pulled.map((name) => sources[name].offset);
    this.baseVertex = this.firstInstance = 0;
    this.madeAt = changedAt;
    return all;
  }

  free(): void {
    this.#gl.deleteVertexArray(this.handle);
  }
}
