/** For each view, the world axes that run to the right and up. */
export const views = { top: [0, 1], front: [0, 2], side: [1, 2] };

/** @typedef {keyof typeof views} View */

/** Pixels for a millimetre: from a plant of 10 km to half a millimetre across a finger. */
const minScale = 0.00003;
const maxScale = 100;

/** Maps world mm to the canvas's CSS pixels. */
export class Camera {
  /** @type {View} */
  view = "top";
  across = 0;
  up = 1;
  width = 1;
  height = 1;
  scale = 0.05;
  centre = [0, 0, 0];

  /** @param {View} view */
  turnTo(view) {
    this.view = view;
    [this.across, this.up] = views[view];
  }

  /** @param {number} length along the axis that runs right */
  x(length) {
    return this.width / 2 + (length - this.centre[this.across]) * this.scale;
  }

  /** @param {number} length along the axis that runs up */
  y(length) {
    return this.height / 2 - (length - this.centre[this.up]) * this.scale;
  }

  /**
   * @param {Plan.Vec} at
   * @returns {[x: number, y: number]}
   */
  point(at) {
    return [this.x(at[this.across]), this.y(at[this.up])];
  }

  /**
   * @param {number[]} box
   * @returns {[left: number, top: number, width: number, height: number]}
   */
  rectangle(box) {
    const { across, up, scale } = this;
    return [this.x(box[across]), this.y(box[3 + up]), (box[3 + across] - box[across]) * scale, (box[3 + up] - box[up]) * scale];
  }

  /** Whether any of a rectangle of pixels is in sight. */
  sees(left = 0, top = 0, width = 0, height = 0) {
    return left <= this.width && top <= this.height && left + width >= 0 && top + height >= 0;
  }

  /**
   * The items that touch a rectangle of pixels, by default the canvas. It is quick, so that later steps see few.
   * @template {Plan.Item} Item
   * @param {Item[]} items
   */
  within(items, left = 0, top = 0, width = this.width, height = this.height) {
    const { across, up, scale, centre } = this;
    const [lowX, highY] = [centre[across] + (left - this.width / 2) / scale, centre[up] - (top - this.height / 2) / scale];
    const [highX, lowY] = [lowX + width / scale, highY - height / scale];
    return items.filter(({ at, box }) => (box
      ? box[across] <= highX && box[3 + across] >= lowX && box[up] <= highY && box[3 + up] >= lowY
      : at[across] <= highX && at[across] >= lowX && at[up] <= highY && at[up] >= lowY));
  }

  /** Moves the picture by pixels. */
  pan(right = 0, down = 0) {
    this.centre[this.across] -= right / this.scale;
    this.centre[this.up] += down / this.scale;
  }

  /** Zooms about a pixel, which stays where it is. */
  zoom(factor = 1, x = this.width / 2, y = this.height / 2) {
    this.pan(this.width / 2 - x, this.height / 2 - y);
    this.scale = Math.min(maxScale, Math.max(minScale, this.scale * factor));
    this.pan(x - this.width / 2, y - this.height / 2);
  }

  /**
   * @param {number[]} box
   * @param {number} context the mm to show on each side, where there is room, so that a thing is seen among its neighbours
   */
  fit(box, context) {
    const margin = 40; // px
    const leastSpan = 1000; // mm
    /** @param {number} axis @param {number} pixels */
    const scaleFor = (axis, pixels) => Math.max(pixels - margin, pixels / 2) / Math.max(box[3 + axis] - box[axis] + 2 * context * Math.min(1, pixels / 500), leastSpan);
    this.centre = [0, 1, 2].map((axis) => (box[axis] + box[3 + axis]) / 2);
    this.scale = Math.max(minScale, Math.min(scaleFor(this.across, this.width), scaleFor(this.up, this.height)));
  }
}
