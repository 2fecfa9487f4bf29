/** Half the diagonal of a tower's roof. With half its height, that gives its bounding sphere. */
export const ROOF_RADIUS = 0.6;

/** Writes the six planes of a camera with WebGPU's clip space. Each is a unit normal that points inward, and an offset. */
export function writePlanes(viewProjection: ArrayLike<number>, planes: Float32Array): void {
  for (let plane = 0; plane < 6; plane++) {
    const row = plane >> 1;
    const sign = plane & 1 ? -1 : 1;
    const at = plane * 4;
    // The near plane is z >= 0; the others compare with w.
    for (let i = 0; i < 4; i++)
      planes[at + i] = (plane === 4 ? 0 : viewProjection[i * 4 + 3]) + sign * viewProjection[i * 4 + row];
    const length = Math.sqrt(planes[at] ** 2 + planes[at + 1] ** 2 + planes[at + 2] ** 2);
    for (let i = 0; i < 4; i++) planes[at + i] /= length;
  }
}
