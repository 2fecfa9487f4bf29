export const wgsl = /* wgsl */ `
struct Varyings {
  @builtin(position) clip: vec4f,
  @location(0) uv: vec2f,
}

@vertex fn vertexMain(input: VertexInput) -> Varyings {
  let v = fetchVertex(input);
  return Varyings(camera.viewProjection * vec4f(v.position, 0, 1), v.uv);
}

@fragment fn fragmentMain(in: Varyings) -> @location(0) vec4f {
  return textureSample(albedo, albedoSampler, in.uv);
}`;

const vertex = /* glsl */ `
out vec2 uv;

void main() {
  Vertex v = fetchVertex();
  gl_Position = camera.viewProjection * vec4(v.position, 0, 1);
  uv = v.uv;
}`;

const fragment = /* glsl */ `
in vec2 uv;
out vec4 pixel;

void main() {
  pixel = texture(albedo, uv);
}`;

export const glsl = { vertex, fragment };
