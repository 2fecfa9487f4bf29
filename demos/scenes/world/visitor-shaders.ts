import { commonGlsl, commonWgsl } from './shaders.ts';

// A mesh without normals reads 0, and is shaded by its faces. Factors and vertex colours are linear; textures are not.
export const wgsl = /* wgsl */ `${commonWgsl}
struct Varyings {
  @builtin(position) clip: vec4f,
  @location(0) world: vec3f,
  @location(1) normal: vec3f,
  @location(2) uv: vec2f,
  @location(3) color: vec4f,
}

@vertex fn vertexMain(input: VertexInput) -> Varyings {
  let v = fetchVertex(input);
  let world = v.place + turn((part.matrix * vec4f(v.position, 1)).xyz * v.scale.x, v.yaw);
  let normal = turn((part.normalMatrix * vec4f(v.normal, 0)).xyz, v.yaw);
  let uv = (part.uvMatrix * vec3f(v.texcoord0, 1)).xy;
  let color = pow(max(v.color0 * part.color, vec4f(1e-6)), vec4f(vec3f(1 / 2.2), 1));
  return Varyings(camera.viewProjection * vec4f(world, 1), world, normal, uv, color);
}

@fragment fn fragmentMain(in: Varyings) -> @location(0) vec4f {
  let color = in.color * textureSample(albedo, albedoSampler, in.uv);
  let face = cross(dpdx(in.world), dpdy(in.world));
  let normal = select(faceForward(face, in.world - camera.eye, face), in.normal, any(in.normal != vec3f(0)));
  if (color.a < part.cutoff) { discard; }
  return haze(color.rgb * light(normalize(normal)), in.world);
}`;

const vertex = /* glsl */ `${commonGlsl}
out vec3 world;
out vec3 normal;
out vec2 uv;
out vec4 color;

void main() {
  Vertex v = fetchVertex();
  world = v.place + turn((part.matrix * vec4(v.position, 1)).xyz * v.scale.x, v.yaw);
  normal = turn((part.normalMatrix * vec4(v.normal, 0)).xyz, v.yaw);
  uv = (part.uvMatrix * vec3(v.texcoord0, 1)).xy;
  color = pow(max(v.color0 * part.color, 1e-6), vec4(vec3(1.0 / 2.2), 1));
  gl_Position = camera.viewProjection * vec4(world, 1);
}`;

const fragment = /* glsl */ `${commonGlsl}
in vec3 world;
in vec3 normal;
in vec2 uv;
in vec4 color;
out vec4 pixel;

void main() {
  vec4 surface = color * texture(albedo, uv);
  vec3 face = cross(dFdx(world), dFdy(world));
  vec3 facing = normal != vec3(0) ? normal : faceforward(face, world - camera.eye, face);
  if (surface.a < part.cutoff) discard;
  pixel = haze(surface.rgb * light(normalize(facing)), world);
}`;

export const glsl = { vertex, fragment };
