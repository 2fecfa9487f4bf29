import type { Layout } from '../layout/types.ts';
import type { BackendName } from '../plan/types.ts';
import type { UniformBlock, UniformMembers, UniformValues } from '../renderer/types.ts';
import type { BufferSource, Resource } from '../resources/types.ts';

/** An API's support for kernels and read-back: `webgpuKernels` or `webgl2Kernels`, from their packages. */
export interface KernelBackend {
  readonly kernelsFor: BackendName;
}

/** The elements of one binding of a layout. */
export type Elements = readonly [layout: Layout, binding: string];

/** What `createKernel` takes. */
export interface KernelOptions<Read extends string = string, M extends UniformMembers = UniformMembers> {
  /** Up to 7 inputs. For the name `particle`, the shader gets a struct `Particle` and `loadParticle(index)`. */
  readonly reads?: Readonly<Record<Read, Elements>>;
  /** The struct `Output`. Its stride is a multiple of 4, up to 240. */
  readonly writes: Elements;
  /** The shader reads it as `uniforms`. */
  readonly uniforms?: UniformBlock<M>;
  /** Defines `fn kernel(index: u32) -> Output`. Needed on WebGPU. */
  readonly wgsl?: string;
  /** Defines `Output kernel(uint index)`, without `#version`. Needed on WebGL2. */
  readonly glsl?: string;
  readonly label?: string;
}

/** What one run of a kernel reads and writes. */
export interface KernelRun<Read extends string = string, M extends UniformMembers = UniformMembers> {
  readonly reads?: Readonly<Record<Read, BufferSource>>;
  /** A buffer of usage `gpu` that is not among `reads`. An offset is a multiple of 4. */
  readonly writes: BufferSource;
  /** Members that are left out keep their last values, at first 0. */
  readonly uniforms?: UniformValues<M>;
}

/** A function that the GPU calls once for each element of a buffer. */
export interface Kernel<Read extends string = string, M extends UniformMembers = UniformMembers> extends Resource {
  /** Writes elements 0 to `count` − 1, with zeros in their padding. Later runs, draws and reads see them. */
  run(count: number, buffers: KernelRun<Read, M>): void;
}
