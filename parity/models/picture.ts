import type { DrawList, Plan, Renderer, Topology } from '@vertexkit/core';

/** Expressions of the fetched vertex `v`, which read the same in WGSL and GLSL but for the name of `vec4`. */
export interface Shading {
  readonly position: string;
  readonly color: string;
}

/** Draws into a square target and gives a letter for each pixel: `r`, `g`, `b`, `w` for white, or `.` for black. */
export async function picture(
  renderer: Renderer,
  side: number,
  { plan, topology, position, color }: Shading & { plan: Plan; topology: Topology },
  draw: (list: DrawList) => unknown,
): Promise<string[]> {
  const wgsl = `
    struct Output { @builtin(position) position: vec4f, @location(0) color: vec4f }
    @vertex fn vs(input: VertexInput) -> Output { let v = fetchVertex(input); return Output(${position}, ${color}); }
    @fragment fn fs(input: Output) -> @location(0) vec4f { return input.color; }`;
  const glsl = {
    vertex: `out vec4 color;
      void main() { Vertex v = fetchVertex(); gl_Position = ${position}; color = ${color}; }`,
    fragment: 'in vec4 color; out vec4 result; void main() { result = color; }',
  };
  const target = renderer.createTarget({ width: side, height: side, depth: false });
  const list = renderer.createDrawList();
  list.setPipeline(await renderer.createPipelineAsync({ plan, wgsl, glsl, topology }));
  draw(list);
  renderer.render(list, { target });
  const pixels = await target.read();
  const letters: Record<string, string> = {
    '0,0,0': '.',
    '255,0,0': 'r',
    '0,255,0': 'g',
    '0,0,255': 'b',
    '255,255,255': 'w',
  };
  const letterAt = (pixel: number) => letters[pixels.subarray(pixel * 4, pixel * 4 + 3).join()] ?? '?';
  const line = Array.from({ length: side }, (_, at) => at);
  return line.map((y) => line.map((x) => letterAt(y * side + x)).join(''));
}
