const KEY_STEPS: Record<string, readonly [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Angles in radians that follow drags and arrow keys on `surface`. */
export function createOrbit(
  surface: HTMLElement,
  onTurn: () => void,
): { readonly yaw: number; readonly pitch: number } {
  const angles = { yaw: -0.4, pitch: 0.3 };
  function turn(right: number, down: number) {
    angles.yaw += right;
    angles.pitch += down;
    onTurn();
  }
  surface.addEventListener('pointerdown', ({ pointerId }) => surface.setPointerCapture(pointerId));
  surface.addEventListener('pointermove', ({ pointerId, movementX, movementY }) => {
    if (surface.hasPointerCapture(pointerId)) turn(movementX / 100, movementY / 100);
  });
  surface.addEventListener('keydown', (event) => {
    if (!Object.hasOwn(KEY_STEPS, event.key) || event.altKey || event.metaKey) return;
    event.preventDefault();
    turn(KEY_STEPS[event.key][0] / 5, KEY_STEPS[event.key][1] / 5);
  });
  return angles;
}
