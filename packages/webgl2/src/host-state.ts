// Most queries are answered by the page itself. Those that wait for the GPU process are avoided, or asked late.

type GL = WebGL2RenderingContext;

/** Those that apply to a 2D texture. */
const UNPACK_SETTINGS = [
  0x9240, // UNPACK_FLIP_Y_WEBGL
  0x9241, // UNPACK_PREMULTIPLY_ALPHA_WEBGL
  0x0cf2, // UNPACK_ROW_LENGTH
  0x0cf3, // UNPACK_SKIP_ROWS
  0x0cf4, // UNPACK_SKIP_PIXELS
];

export const boundTo = (gl: GL, binding: number): object | null => gl.getParameter(binding) as object | null;

/** Undoes all that would change the source or the meaning of a texture upload. */
export function resetUnpacking(gl: GL): void {
  for (let at = 0; at < UNPACK_SETTINGS.length; at++) gl.pixelStorei(UNPACK_SETTINGS[at], 0);
  gl.pixelStorei(gl.UNPACK_IMAGE_HEIGHT, 0);
  gl.pixelStorei(gl.UNPACK_SKIP_IMAGES, 0);
  gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, null);
}

/** A program stays in use when it is deleted or fails to link again, but cannot be put back in use. */
export const canUseAgain = (gl: GL, program: WebGLProgram): boolean =>
  !gl.getProgramParameter(program, gl.DELETE_STATUS) && !!gl.getProgramParameter(program, gl.LINK_STATUS);

/**
 * Notes each piece of a context's state just before it is first changed, and puts it back. Unless it `restores`, it
 * asks for nothing: programs and textures stay bound, and the rest goes back to WebGL's defaults.
 */
export class HostState {
  readonly restores: boolean;
  readonly #gl: GL;
  #program: WebGLProgram | null = null;
  #vertexArray: WebGLVertexArrayObject | null = null;
  #pausedFeedback = false;
  /** In this and the next two, `undefined` means unchanged. */
  #arrayBuffer: WebGLBuffer | null | undefined;
  #unpackBuffer: WebGLBuffer | null | undefined;
  #activeUnit: number | undefined;
  readonly #unpackSettings = UNPACK_SETTINGS.map(() => 0);
  /** By unit. */
  readonly #textures: (WebGLTexture | null | undefined)[] = [];
  readonly #samplers: (WebGLSampler | null)[] = [];
  /** A bit for each location whose constant was changed. */
  #constantLocations = 0;
  readonly #constants: (Float32Array | Int32Array | Uint32Array)[] = [];
  #marker: WebGLTexture | null = null;

  constructor(gl: GL, restores: boolean) {
    this.#gl = gl;
    this.restores = restores;
  }

  /** What to bind again after a change that the caller undoes by itself. */
  bound(binding: number): object | null {
    return this.restores ? boundTo(this.#gl, binding) : null;
  }

  /** Comes before the program or the vertex array changes. `endDraws` must follow. */
  beginDraws(): void {
    const gl = this.#gl;
    this.#vertexArray = this.bound(gl.VERTEX_ARRAY_BINDING);
    const program = this.bound(gl.CURRENT_PROGRAM);
    this.#program = program && canUseAgain(gl, program) ? program : null;
    if (!program) return;
    // Asking whether transform feedback runs would wait, but only then does the program refuse to change.
    gl.useProgram(null);
    if (!boundTo(gl, gl.CURRENT_PROGRAM)) return;
    gl.getError();
    gl.pauseTransformFeedback();
    this.#pausedFeedback = true;
  }

  endDraws(): void {
    const gl = this.#gl;
    gl.bindVertexArray(this.#vertexArray);
    this.restoreArrayBuffer();
    if (this.#constantLocations) this.#restoreConstants();
    if (this.restores) this.#restoreTextures();
    this.restoreSelectors();
    if (this.restores) gl.useProgram(this.#program);
    if (this.#pausedFeedback) gl.resumeTransformFeedback();
    this.#pausedFeedback = false;
  }

  bindArrayBuffer(buffer: WebGLBuffer): void {
    const gl = this.#gl;
    if (this.#arrayBuffer === undefined) this.#arrayBuffer = this.bound(gl.ARRAY_BUFFER_BINDING);
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
  }

  restoreArrayBuffer(): void {
    if (this.#arrayBuffer !== undefined) this.#gl.bindBuffer(this.#gl.ARRAY_BUFFER, this.#arrayBuffer);
    this.#arrayBuffer = undefined;
  }

  /** Makes the unit active, and binds the texture there without a sampler. */
  bindTexture(unit: number, texture: WebGLTexture): void {
    const gl = this.#gl;
    this.#activate(unit);
    if (this.restores && this.#textures[unit] === undefined) {
      this.#textures[unit] = boundTo(gl, gl.TEXTURE_BINDING_2D);
      this.#samplers[unit] = boundTo(gl, gl.SAMPLER_BINDING);
    }
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.bindSampler(unit, null);
  }

  /** Prepares texture uploads from a buffer, or with `null` from the CPU. */
  unpackFrom(buffer: WebGLBuffer | null): void {
    const gl = this.#gl;
    if (this.#unpackBuffer === undefined) {
      this.#unpackBuffer = this.bound(gl.PIXEL_UNPACK_BUFFER_BINDING);
      for (let at = 0; at < UNPACK_SETTINGS.length; at++) {
        const setting = UNPACK_SETTINGS[at];
        if (this.restores) this.#unpackSettings[at] = Number(gl.getParameter(setting));
        if (!this.restores || this.#unpackSettings[at]) gl.pixelStorei(setting, 0);
      }
    }
    gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, buffer);
  }

  /** Puts back what the host's own texture calls depend on: the active unit, and how pixels are unpacked. */
  restoreSelectors(): void {
    const gl = this.#gl;
    if (this.#activeUnit !== undefined) gl.activeTexture(gl.TEXTURE0 + this.#activeUnit);
    if (this.#unpackBuffer !== undefined) {
      gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, this.#unpackBuffer);
      for (let at = 0; this.restores && at < UNPACK_SETTINGS.length; at++) {
        if (this.#unpackSettings[at]) gl.pixelStorei(UNPACK_SETTINGS[at], this.#unpackSettings[at]);
      }
    }
    this.#activeUnit = this.#unpackBuffer = undefined;
  }

  /** Comes before a constant attribute is set. */
  keepConstant(location: number): void {
    const gl = this.#gl;
    if (this.restores && !(this.#constantLocations & (1 << location))) {
      this.#constants[location] = gl.getVertexAttrib(location, gl.CURRENT_VERTEX_ATTRIB) as Float32Array;
    }
    this.#constantLocations |= 1 << location;
  }

  free(): void {
    this.#gl.deleteTexture(this.#marker);
  }

  #activate(unit: number): void {
    this.#activeUnit ??= this.restores ? this.#findActiveUnit() : 0;
    this.#gl.activeTexture(this.#gl.TEXTURE0 + unit);
  }

  /** Firefox waits for the GPU process to tell the active unit. So a texture is bound there, and then looked for. */
  #findActiveUnit(): number {
    const gl = this.#gl;
    const marker = (this.#marker ??= gl.createTexture());
    const displaced = boundTo(gl, gl.TEXTURE_BINDING_2D);
    gl.bindTexture(gl.TEXTURE_2D, marker);
    let unit = 0;
    for (; !gl.isContextLost(); unit++) {
      gl.activeTexture(gl.TEXTURE0 + unit);
      if (boundTo(gl, gl.TEXTURE_BINDING_2D) === marker) break;
    }
    gl.bindTexture(gl.TEXTURE_2D, displaced);
    return unit;
  }

  #restoreTextures(): void {
    const gl = this.#gl;
    for (let unit = 0; unit < this.#textures.length; unit++) {
      const texture = this.#textures[unit];
      if (texture === undefined) continue;
      this.#activate(unit);
      gl.bindTexture(gl.TEXTURE_2D, texture);
      if (this.#samplers[unit]) gl.bindSampler(unit, this.#samplers[unit]);
      this.#textures[unit] = undefined;
    }
  }

  #restoreConstants(): void {
    const gl = this.#gl;
    for (let location = 0; this.#constantLocations; location++, this.#constantLocations >>>= 1) {
      if (!(this.#constantLocations & 1)) continue;
      const value = this.#constants[location];
      if (value instanceof Uint32Array) gl.vertexAttribI4uiv(location, value);
      else if (value instanceof Int32Array) gl.vertexAttribI4iv(location, value);
      else if (value) gl.vertexAttrib4fv(location, value);
      else gl.vertexAttrib4f(location, 0, 0, 0, 1);
    }
  }
}
