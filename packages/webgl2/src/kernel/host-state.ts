/** Notes the state that a run changes, with the first `units` texture units, and returns a function that restores it. */
export function saveState(gl: WebGL2RenderingContext, units: number): () => void {
  const bound = (name: number) => gl.getParameter(name) as object | null;
  const indexed = (name: number) => gl.getIndexedParameter(name, 0) as unknown;
  const inUse = bound(gl.CURRENT_PROGRAM);
  // A program that was deleted while in use goes as soon as another is used.
  const program = inUse && !gl.getProgramParameter(inUse, gl.DELETE_STATUS) ? inUse : null;
  const vertexArray = bound(gl.VERTEX_ARRAY_BINDING);
  const framebuffer = bound(gl.DRAW_FRAMEBUFFER_BINDING);
  const feedback = bound(gl.TRANSFORM_FEEDBACK_BINDING);
  const feedbackBuffer = bound(gl.TRANSFORM_FEEDBACK_BUFFER_BINDING);
  const arrayBuffer = bound(gl.ARRAY_BUFFER_BINDING);
  const uniformBuffer = bound(gl.UNIFORM_BUFFER_BINDING);
  const block = indexed(gl.UNIFORM_BUFFER_BINDING) as WebGLBuffer | null;
  const blockStart = indexed(gl.UNIFORM_BUFFER_START) as number;
  const blockSize = indexed(gl.UNIFORM_BUFFER_SIZE) as number;
  const discards = gl.isEnabled(gl.RASTERIZER_DISCARD);
  const activeUnit = gl.getParameter(gl.ACTIVE_TEXTURE) as number;
  const textures = Array.from({ length: units }, (_, unit) => {
    gl.activeTexture(gl.TEXTURE0 + unit);
    return [bound(gl.TEXTURE_BINDING_2D), bound(gl.SAMPLER_BINDING)];
  });
  return () => {
    textures.forEach(([texture, sampler], unit) => {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.bindSampler(unit, sampler);
    });
    gl.activeTexture(activeUnit);
    if (!discards) gl.disable(gl.RASTERIZER_DISCARD);
    if (block && blockSize) gl.bindBufferRange(gl.UNIFORM_BUFFER, 0, block, blockStart, blockSize);
    else gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, block);
    gl.bindBuffer(gl.UNIFORM_BUFFER, uniformBuffer);
    gl.bindBuffer(gl.ARRAY_BUFFER, arrayBuffer);
    gl.bindTransformFeedback(gl.TRANSFORM_FEEDBACK, feedback);
    gl.bindBuffer(gl.TRANSFORM_FEEDBACK_BUFFER, feedbackBuffer);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, framebuffer);
    gl.bindVertexArray(vertexArray);
    gl.useProgram(program);
  };
}
