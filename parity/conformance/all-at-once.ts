// Where locations run out, capturing takes several passes. This one draw reads every input and no built-in.
import type { CapturedVertex } from '@vertexkit/core/debug';
import type { Scene } from './scene.ts';

const SIDE = 64;
const FACTOR = 16777619;

const pixelOf = (hash: number) => (hash >>> 8) % SIDE ** 2;

function hashOf(scene: Scene, { values }: CapturedVertex): number {
  const words = scene.plan.inputs.flatMap(({ name, type }) =>
    type.endsWith('f') ? [...new Uint32Array(Float32Array.from(values[name]).buffer)] : values[name],
  );
  return words.reduce((hash, word) => Math.imul(hash ^ word, FACTOR) >>> 0, 1);
}

/** Each vertex draws a hash of its inputs at a pixel that the hash picks. `records` say which hashes must appear. */
export async function checkAllAtOnce(scene: Scene, records: readonly CapturedVertex[]): Promise<string[]> {
  const { renderer, plan } = scene;
  const hashCode = (bitsOf: (type: string) => string) =>
    plan.inputs
      .flatMap(({ name, type }) => [0, 1, 2, 3].map((lane) => `${bitsOf(type)}(v.${name}[${lane}])`))
      .map((word) => `hash = (hash ^ ${word}) * ${FACTOR}u;`)
      .join('\n');
  const [x, y] = [`(hash >> 8u) % ${SIDE}u`, `(hash >> 8u) / ${SIDE}u % ${SIDE}u`];
  const wgsl = `struct Point { @builtin(position) position: vec4f, @location(0) @interpolate(flat, either) hash: u32 }
@vertex fn vs(input: VertexInput) -> Point {
  let v = fetchVertex(input);
  var hash = 1u;
  ${hashCode(() => 'bitcast<u32>')}
  let at = (vec2f(vec2u(${x}, ${y})) + 0.5) / ${SIDE / 2}.0 - 1.0;
  return Point(vec4f(at.x, -at.y, 0.5, 1.0), hash);
}
@fragment fn fs(point: Point) -> @location(0) vec4u { return vec4u(point.hash, 1u, 0u, 0u); }`;
  const vertex = `flat out uint hash;
void main() {
  Vertex v = fetchVertex();
  hash = 1u;
  ${hashCode((type) => (type.endsWith('f') ? 'floatBitsToUint' : 'uint'))}
  vec2 at = (vec2(${x}, ${y}) + 0.5) / ${SIDE / 2}.0 - 1.0;
  gl_PointSize = 1.0;
  gl_Position = vec4(at.x, -at.y, 0.5, 1.0);
}`;
  const fragment = 'flat in uint hash;\nout uvec4 color;\nvoid main() { color = uvec4(hash, 1u, 0u, 0u); }';
  const pipeline = scene.own(
    renderer.createPipeline({
      plan,
      wgsl,
      glsl: { vertex, fragment },
      topology: 'point-list',
      targetFormat: 'rgba32uint',
    }),
  );
  const pixels = await scene.picture(pipeline, { width: SIDE, height: SIDE, format: 'rgba32uint' });

  const wanted = records.map((record) => hashOf(scene, record));
  const drawn = Array.from({ length: SIDE ** 2 }, (_, pixel) =>
    pixels[pixel * 4 + 1] ? pixels[pixel * 4] : [],
  ).flat();
  const agrees = drawn.every((hash) => wanted.includes(hash)) && wanted.every((hash) => pixels[pixelOf(hash) * 4 + 1]);
  return agrees ? [] : [`all inputs at once: expected hashes [${wanted.join(', ')}], got [${drawn.join(', ')}]`];
}
