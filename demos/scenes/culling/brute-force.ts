// The check for both cullers. It takes its planes from the frustum's corners, in double precision.
import { mat4d, vec3d } from 'wgpu-matrix';

/** Three corners of each face of clip space. Bits 0, 1 and 2 of a corner's number choose x, y and z. */
const FACES = [
  [0, 2, 4],
  [1, 3, 5],
  [0, 1, 4],
  [2, 3, 6],
  [0, 1, 2],
  [4, 5, 6],
];

/** Gives a function that says how far a tower's bounding sphere reaches past every face: below 0, it is culled. */
export function marginsFor(viewProjection: ArrayLike<number>): (center: readonly number[]) => number {
  const inverse = mat4d.inverse(Array.from(viewProjection));
  const unproject = (point: number[]) => vec3d.transformMat4(point, inverse);
  const inside = unproject([0, 0, 0.5]);
  const distances = FACES.map((face) => {
    const [a, b, c] = face.map((corner) => unproject([corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner >> 2]));
    const normal = vec3d.normalize(vec3d.cross(vec3d.sub(b, a), vec3d.sub(c, a)));
    const sign = Math.sign(vec3d.dot(normal, vec3d.sub(inside, a)));
    return (point: readonly number[]) => sign * vec3d.dot(normal, vec3d.sub([...point], a));
  });
  return (center) => Math.min(...distances.map((distance) => distance(center))) + Math.hypot(0.6, center[1]);
}
