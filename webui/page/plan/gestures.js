/**
 * @typedef {object} Actions
 * @property {(right: number, down: number) => void} pan
 * @property {(right: number, down: number) => void} drag pans a flat view, and turns the 3D one
 * @property {(factor: number, x?: number, y?: number) => void} zoom
 * @property {() => void} fit
 * @property {(pixel?: [number, number]) => void} point at a pixel, or at nothing
 * @property {(by: number) => void} step to another object
 * @property {() => unknown} select what is pointed at
 * @property {() => unknown} play or pause
 */

/**
 * Makes an element follow the mouse, fingers and keys.
 * @param {HTMLElement} element
 * @param {Actions} actions
 */
export function steer(element, { pan, drag, zoom, fit, point, step, select, play }) {
  /** Where each pressed pointer last was. @type {Map<number, [number, number]>} */
  const pressed = new Map();
  let travelled = 0;
  const dragging = () => travelled > 4;
  /** @param {MouseEvent} event @returns {[number, number]} */
  const pixelOf = (event) => {
    const { left, top } = element.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };

  element.addEventListener("pointerdown", (event) => {
    if (event.button > 2) return;
    if (event.button === 1) event.preventDefault(); // the browser would start to scroll
    element.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pixelOf(event));
    travelled = pressed.size > 1 ? Infinity : 0;
  });
  element.addEventListener("pointermove", (event) => {
    const [x, y] = pixelOf(event);
    const last = pressed.get(event.pointerId);
    if (!last) return point([x, y]);
    const other = [...pressed].find(([id]) => id !== event.pointerId)?.[1];
    pressed.set(event.pointerId, [x, y]);
    travelled += Math.hypot(x - last[0], y - last[1]);
    if (!dragging()) return;
    point();
    if (!other) return (event.shiftKey || event.buttons > 1 ? pan : drag)(x - last[0], y - last[1]);
    pan((x - last[0]) / 2, (y - last[1]) / 2);
    zoom(Math.hypot(x - other[0], y - other[1]) / Math.max(1, Math.hypot(last[0] - other[0], last[1] - other[1])), (x + other[0]) / 2, (y + other[1]) / 2);
  });
  element.addEventListener("contextmenu", (event) => event.preventDefault()); // the right button pans
  element.addEventListener("lostpointercapture", (event) => pressed.delete(event.pointerId));
  element.addEventListener("pointerleave", () => point());
  element.addEventListener("blur", () => point());
  element.addEventListener("click", (event) => {
    if (dragging() || event.detail > 1) return;
    point(pixelOf(event));
    select();
  });
  element.addEventListener("wheel", (event) => {
    event.preventDefault();
    zoom(Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : 0.002)), ...pixelOf(event));
  }, { passive: false });

  /** @type {Record<string, (move: typeof pan) => unknown>} */
  const keys = {
    ArrowLeft: (move) => move(60, 0), ArrowRight: (move) => move(-60, 0), ArrowUp: (move) => move(0, 60), ArrowDown: (move) => move(0, -60), " ": play,
    "+": () => zoom(1.5), "=": () => zoom(1.5), "-": () => zoom(1 / 1.5), 0: fit, Home: fit,
    n: () => step(1), PageDown: () => step(1), p: () => step(-1), PageUp: () => step(-1), Enter: select, Escape: () => point(),
  };
  element.addEventListener("keydown", (event) => {
    const action = keys[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action(event.shiftKey ? pan : drag);
  });
}
