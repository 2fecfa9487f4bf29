/** Chooses which vertex of a primitive gives flat varyings their values. Without it, the last one does. */
export interface ProvokingVertex {
  readonly FIRST_VERTEX_CONVENTION_WEBGL: number;
  readonly PROVOKING_VERTEX_WEBGL: number;
  provokingVertexWEBGL(convention: number): void;
}

export const provokingVertexOf = (gl: WebGL2RenderingContext): ProvokingVertex | null =>
  gl.getExtension('WEBGL_provoking_vertex') as ProvokingVertex | null;
