import { checkObject, show } from '../checks.ts';
import { fail } from '../errors.ts';
import { checkRenderer } from './renderer.ts';
import { TargetImpl } from './target.ts';
import type { AttachmentOptions } from './texture-types.ts';
import type { Canvas, CanvasTarget, Renderer } from './types.ts';

/** Lets a renderer draw to one more canvas, which must have no context yet. Give the result to `render` as `target`. */
export function createCanvasTarget(
  renderer: Renderer,
  canvas: Canvas,
  options: AttachmentOptions & { readonly label?: string } = {},
): CanvasTarget {
  const device = checkRenderer(renderer);
  const { depth, samples, label = 'canvas' } = checkObject('options', options, ['depth', 'samples', 'label']);
  if (typeof canvas?.getContext !== 'function')
    fail('invalid-argument', 'canvas', `got ${show(canvas)}; give a canvas.`);
  const target = TargetImpl.create(device, { width: 1, height: 1, depth, samples, label }, canvas);
  if (device.driver.claimCanvas(canvas)) return target as TargetImpl & CanvasTarget;
  target.destroy();
  return fail('invalid-argument', 'canvas', 'already has a context; give one that has none.');
}
