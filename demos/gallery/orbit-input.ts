import type { Orbit } from '../shared/orbit.ts';

const STEP = 0.1;

const KEYS: Readonly<Record<string, (orbit: Orbit) => void>> = {
  ArrowLeft: (orbit) => orbit.turn(STEP, 0),
  ArrowRight: (orbit) => orbit.turn(-STEP, 0),
  ArrowUp: (orbit) => orbit.turn(0, STEP),
  ArrowDown: (orbit) => orbit.turn(0, -STEP),
  '+': (orbit) => orbit.zoomBy(1 / (1 + STEP)),
  '=': (orbit) => orbit.zoomBy(1 / (1 + STEP)),
  '-': (orbit) => orbit.zoomBy(1 + STEP),
  Home: (orbit) => orbit.reset(),
};

export const ORBIT_HELP = 'Drag or use the arrow keys to orbit. Scroll, pinch, + and − zoom. Home resets.';

/** Lets the pointer and the keyboard move a camera. `change` applies a move to it. */
export function listenToOrbit(canvas: HTMLCanvasElement, change: (move: (orbit: Orbit) => void) => void): void {
  const pointers = new Map<number, PointerEvent>();
  const gap = (a: PointerEvent, b: PointerEvent) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) + 1;
  canvas.tabIndex = 0;
  canvas.classList.add('orbiting');
  canvas.addEventListener('pointerdown', (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
  });
  canvas.addEventListener('lostpointercapture', (event) => pointers.delete(event.pointerId));
  canvas.addEventListener('pointermove', (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    pointers.set(event.pointerId, event);
    const other = [...pointers.values()].find((pointer) => pointer !== event);
    if (other) change((orbit) => orbit.zoomBy(gap(last, other) / gap(event, other)));
    else change((orbit) => orbit.turn((last.clientX - event.clientX) / 200, (event.clientY - last.clientY) / 200));
  });
  const onWheel = (event: WheelEvent) => {
    event.preventDefault();
    change((orbit) => orbit.zoomBy(Math.exp(event.deltaY / 800)));
  };
  canvas.addEventListener('wheel', onWheel, { passive: false });
  canvas.addEventListener('keydown', (event) => {
    if (!Object.hasOwn(KEYS, event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    change(KEYS[event.key]);
  });
}
