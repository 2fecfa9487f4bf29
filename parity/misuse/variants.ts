// The plans that the misuse test draws with. All read integers, so any bytes at all have exact values.
import { type CompileOptions, defineLayout, type Format, type Layout, type Plan, type Topology } from '@vertexkit/core';
import { type Shaders, SIDE } from '../guest/engine.ts';

/** One binding with one attribute, of whose first component the shader reads the low `bits`. */
export interface Reader {
  readonly format: Format;
  readonly bits: number;
  readonly bytes: number;
  readonly offset: number;
  readonly stride: number;
  readonly alignment: 1 | 2 | 4;
  readonly divisor: number;
}

export interface Variant {
  readonly name: string;
  readonly mesh: Reader;
  readonly instances: Reader;
  readonly layout: Layout;
  readonly options: CompileOptions;
  /** On how many of the two backends it is repacked. */
  readonly repacks: 0 | 1 | 2;
}

const FORMATS = {
  uint8: { bits: 8, bytes: 1 },
  uint16: { bits: 16, bytes: 2 },
  uint32: { bits: 32, bytes: 4 },
  uint8x3: { bits: 8, bytes: 3 },
} as const;

const reader = (format: keyof typeof FORMATS, offset: number, stride: number, alignment: 1 | 2 | 4, divisor = 0) => ({
  ...FORMATS[format],
  format,
  offset,
  stride,
  alignment,
  divisor,
});

const binding = (name: string, { format, offset, stride, alignment, divisor }: Reader) => ({
  stride,
  offsetAlignment: alignment,
  ...(divisor && { divisor }),
  attributes: { [name]: { format, offset } },
});

function variant(
  name: string,
  mesh: Reader,
  instances: Reader,
  more: CompileOptions = {},
  repacks: 0 | 1 | 2 = 0,
): Variant {
  const bindings = { mesh: binding('a', mesh), instances: binding('b', instances) };
  const layout = defineLayout({ bindings, constants: { c: 'uint32' } }) as Layout;
  return { name, mesh, instances, layout, repacks, options: { inputs: { a: 'u32', b: 'u32', c: 'u32' }, ...more } };
}

const PLAIN: CompileOptions = { routes: ['native', 'repack'] };

export const VARIANTS: readonly Variant[] = [
  variant('native', reader('uint32', 4, 8, 4), reader('uint16', 0, 4, 4, 1)),
  variant('pulled instances', reader('uint32', 0, 4, 4), reader('uint32', 4, 8, 4, 1), { instanceFetch: 'pull' }),
  variant('repacked', reader('uint32', 1, 5, 1), reader('uint16', 1, 3, 1, 2), PLAIN, 2),
  variant('unaligned', reader('uint8', 1, 3, 1), reader('uint16', 0, 6, 2, 3)),
  variant('unaligned, no generated code', reader('uint16', 2, 6, 2), reader('uint8', 0, 1, 1, 2), PLAIN, 1),
  variant('pulled vertices', reader('uint32', 1, 5, 1), reader('uint8x3', 0, 4, 4, 2)),
];

/** The plans of one layout that pipelines have. Vertex arrays are made from the first. */
export const PLAN_KINDS = ['own', 'fetching otherwise', 'without the constant', 'looking up'] as const;
export type PlanKind = (typeof PLAN_KINDS)[number];

export const looksUp = ({ repacks, instances }: Variant, plan: PlanKind): boolean =>
  plan === 'looking up' && !repacks && instances.divisor === 1;

export function optionsFor(variant: Variant, plan: PlanKind): CompileOptions {
  const { options, repacks } = variant;
  if (plan === 'own') return options;
  if (plan === 'without the constant') return { ...options, inputs: { a: 'u32', b: 'u32' } };
  if (looksUp(variant, plan)) return { ...options, instanceFetch: 'lookup' };
  // Which buffers have a CPU copy is kept the same, so a plan that repacks gets the vertex number instead.
  if (repacks) return { ...options, builtins: ['vertexIndex'] };
  return { ...options, instanceFetch: options.instanceFetch === 'pull' ? 'attributes' : 'pull' };
}

/** Only points are seen. The others go off the picture, but still rewrite indices and change state between points. */
export const TOPOLOGIES: readonly Topology[] = ['point-list', 'triangle-fan', 'line-strip'];

/** The pixel to whose red a point adds 1. It is the shaders' sum, in which every byte of every value counts. */
export const pixelOf = (a: number, b: number, c: number, tag: number): number =>
  ((Math.imul(a, 0x9e3779b1) + Math.imul(b, 0x85ebca6b) + Math.imul(c * 8 + tag, 0xc2b2ae35)) >>> 0) >>> 20;

export function shadersFor(plan: Plan, topology: Topology, salt: number): Shaders {
  const constant = plan.inputs.some(({ name }) => name === 'c') ? 'v.c' : '0u';
  const sum = `(v.a * 0x9e3779b1u + v.b * 0x85ebca6bu + (${constant} * 8u + material.tag + ${salt}u) * 0xc2b2ae35u) >> 20u`;
  const position = `pixel(at % ${SIDE}u + ${topology === 'point-list' ? 0 : SIDE * 2}u, at / ${SIDE}u)`;
  return {
    wgsl: `@vertex fn vs(input: VertexInput) -> @builtin(position) vec4f {
        let v = fetchVertex(input);
        let at = ${sum};
        return ${position};
      }
      @fragment fn fs() -> @location(0) vec4f { return vec4f(1.0 / 255, 0, 0, 0); }`,
    glsl: {
      vertex: `void main() {
          Vertex v = fetchVertex();
          uint at = ${sum};
          gl_Position = ${position};
          gl_PointSize = 1.0;
        }`,
      fragment: 'out vec4 color; void main() { color = vec4(1.0 / 255.0, 0, 0, 0); }',
    },
  };
}
