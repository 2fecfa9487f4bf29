import type { Canvas } from '@vertexkit/core';
import type { TargetState } from '@vertexkit/core/backend';
import { targetOf } from './targets.ts';

type GL = WebGL2RenderingContext;

const contexts = new WeakMap<Canvas, OffscreenCanvasRenderingContext2D | null>();

/** A canvas is asked once, as in canvas-context.ts. */
export function context2dOf(canvas: Canvas): OffscreenCanvasRenderingContext2D | null {
  const context = contexts.get(canvas) ?? (canvas as OffscreenCanvas).getContext('2d');
  contexts.set(canvas, context);
  return context;
}

/** Shows targets on canvases. */
export class Presenter {
  readonly #gl: GL;
  readonly #canvas: Canvas;
  /** What the context's own canvas shows. */
  #shown: TargetState | undefined;

  constructor(gl: GL, canvas: Canvas) {
    this.#gl = gl;
    this.#canvas = canvas;
  }

  present(screen: TargetState): void {
    const gl = this.#gl;
    targetOf(gl, screen).resolve();
    if (screen.canvas !== this.#canvas) return this.#presentElsewhere(screen);
    this.#shown = screen;
    // The browser gives a very large canvas fewer pixels than it asks for, and stretches them.
    this.#blit(screen, gl.drawingBufferWidth, gl.drawingBufferHeight);
  }

  /** A context has one canvas, so the picture goes through that one, which then gets its own back. */
  #presentElsewhere(screen: TargetState): void {
    const gl = this.#gl;
    const glCanvas = gl.canvas;
    const { width, height } = glCanvas;
    const isTooSmall = screen.width > width || screen.height > height;
    if (isTooSmall) Object.assign(glCanvas, { width: screen.width, height: screen.height });
    const scale = gl.drawingBufferWidth / glCanvas.width;
    this.#blit(screen, Math.round(screen.width * scale), Math.round(screen.height * scale));
    const context = context2dOf(screen.canvas!)!;
    context.globalCompositeOperation = 'copy';
    context.drawImage(glCanvas, 0, 0);
    if (isTooSmall) Object.assign(glCanvas, { width, height });
    const shown = this.#shown;
    if (shown?.width === width && shown.height === height)
      return this.#blit(shown, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.colorMask(true, true, true, true);
    gl.clearBufferfv(gl.COLOR, 0, [0, 0, 0, 0]);
  }

  /** Turns the picture the right way up, into the top left of the drawing buffer. */
  #blit(screen: TargetState, shownWidth: number, shownHeight: number): void {
    const gl = this.#gl;
    const { width, height } = screen;
    const top = gl.drawingBufferHeight;
    const filter = shownWidth === width && shownHeight === height ? gl.NEAREST : gl.LINEAR;
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, targetOf(gl, screen).picture);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, null);
    gl.blitFramebuffer(0, 0, width, height, 0, top, shownWidth, top - shownHeight, gl.COLOR_BUFFER_BIT, filter);
  }
}
