// The shapes of marks, so that colour is never the only sign. The canvas and the legend share them.

import { icon } from "../ui/icons.js";

/** Outlines to fill, within 7 of the origin. */
const outlines = {
  dot: "M-4 0a4 4 0 1 0 8 0 4 4 0 1 0-8 0",
  ring: "M-5 0a5 5 0 1 0 10 0 5 5 0 1 0-10 0M-3 0a3 3 0 1 1 6 0 3 3 0 1 1-6 0",
  square: "M-4-4h8v8h-8z",
  triangle: "M0-6 6 4.5H-6z",
  diamond: "M0-6 6 0 0 6-6 0z",
  plus: "M-1.7-6h3.4v4.3H6v3.4H1.7V6h-3.4V1.7H-6v-3.4h4.3z",
  cross: "M-3.5-5.8 0-2.3l3.5-3.5 2.3 2.3L2.3 0l3.5 3.5-2.3 2.3L0 2.3l-3.5 3.5-2.3-2.3L-2.3 0l-3.5-3.5z",
  star: "M0-7 2-2.4l5 .4-3.8 3.2L4.3 6 0 3.4-4.3 6l1.1-4.8L-7-2l5-.4z",
  arrow: "M-7-1h7v-3.5L7 0 0 4.5V1h-7z",
  box: "M-6.5-4.5h13v9h-13zM-5.2-3.2v6.4H5.2v-6.4z",
  dashes: "M-7-.8h3.6V.8H-7zM-1.8-.8h3.6V.8h-3.6zM3.4-.8H7V.8H3.4z",
};

/** @typedef {keyof typeof outlines} Shape */

/**
 * @param {Shape} shape
 * @param {string} tone
 */
export function swatch(shape, tone) {
  const svg = icon("circle");
  svg.setAttribute("viewBox", "-7 -7 14 14");
  svg.setAttribute("class", "plan-swatch");
  svg.style.fill = `var(--plan-${tone})`;
  svg.firstElementChild?.setAttribute("d", outlines[shape]);
  return svg;
}

/** @type {Map<string, OffscreenCanvas>} */
const sprites = new Map();

/**
 * A shape with a rim of the background's colour, 16 CSS pixels wide. Copying it is far quicker than filling it.
 * @param {Shape} shape
 * @param {string} colour
 * @param {string} rim
 */
export function sprite(shape, colour, rim) {
  const pixels = Math.ceil(16 * devicePixelRatio);
  const key = [shape, colour, rim, pixels].join();
  let canvas = sprites.get(key);
  if (!canvas) {
    canvas = new OffscreenCanvas(pixels, pixels);
    sprites.set(key, canvas);
    const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
    const path = new Path2D(outlines[shape]);
    pen.setTransform(pixels / 16, 0, 0, pixels / 16, pixels / 2, pixels / 2);
    Object.assign(pen, { fillStyle: colour, strokeStyle: rim, lineWidth: 2, lineJoin: "round" });
    pen.stroke(path);
    pen.fill(path);
  }
  return canvas;
}
