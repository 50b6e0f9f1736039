// The real outlines of objects, in the flat views.

/** @import { Camera } from "./camera.js" */

/** In world mm along the view's axes. @type {WeakMap<number[][], Path2D>} */
const paths = new WeakMap();
/** @type {OffscreenCanvasRenderingContext2D | null} */
let probe;

/**
 * @param {Camera} camera
 * @param {Plan.Outline} outline
 */
function inPixels(camera, outline) {
  const loops = camera.view === "space" ? [] : outline[camera.view];
  let path = paths.get(loops);
  if (!path) {
    path = new Path2D();
    paths.set(loops, path);
    for (const loop of loops) {
      path.moveTo(loop[0], loop[1]);
      for (let i = 2; i < loop.length; i += 2) path.lineTo(loop[i], loop[i + 1]);
      path.closePath();
    }
  }
  const [x, y] = camera.point([0, 0, 0]);
  const placed = new Path2D();
  placed.addPath(path, { a: camera.scale, d: -camera.scale, e: x, f: y });
  return placed;
}

/**
 * Fills it as strongly as the pen is set, and draws its edge.
 * @param {import("./sheet.js").Sheet} sheet
 * @param {Plan.Outline} outline
 */
export function paintOutline({ camera, pen }, outline) {
  const path = inPixels(camera, outline);
  pen.fill(path, "evenodd");
  pen.globalAlpha = 0.75;
  pen.stroke(path);
}

/**
 * Whether a pixel is inside an outline, or next to it.
 * @param {Camera} camera
 * @param {Plan.Outline} outline
 * @param {number} x
 * @param {number} y
 */
export function isWithin(camera, outline, x, y) {
  probe ??= new OffscreenCanvas(1, 1).getContext("2d");
  if (!probe) return true;
  probe.lineWidth = 4;
  const path = inPixels(camera, outline);
  return probe.isPointInPath(path, x, y, "evenodd") || probe.isPointInStroke(path, x, y);
}
