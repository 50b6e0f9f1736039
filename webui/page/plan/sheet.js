import { sprite } from "./glyphs.js";

/** The canvas, with its camera and the theme's colours. */
export class Sheet {
  /** @type {Map<string, string>} */
  #colours = new Map();
  #canvas;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("./camera.js").Camera} camera
   */
  constructor(canvas, camera) {
    this.#canvas = canvas;
    this.camera = camera;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  }

  clear() {
    const { width, height } = this.camera;
    const [across, down] = [width, height].map((length) => Math.round(length * devicePixelRatio));
    if (this.#canvas.width !== across || this.#canvas.height !== down) Object.assign(this.#canvas, { width: across, height: down });
    this.pen.reset();
    this.pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(this.pen, { lineJoin: "round", lineCap: "round", textBaseline: "middle", font: `11px ${getComputedStyle(this.#canvas).fontFamily}` });
  }

  forgetColours() {
    this.#colours.clear();
  }

  /** @param {string} tone of plan.css */
  colour(tone) {
    if (!this.#colours.has(tone)) {
      // Only a property's computed value has light-dark() resolved.
      this.#canvas.style.color = `var(--plan-${tone})`;
      this.#colours.set(tone, getComputedStyle(this.#canvas).color);
    }
    return /** @type {string} */ (this.#colours.get(tone));
  }

  /**
   * @param {string} tone
   * @param {number} [lineWidth]
   * @param {number[]} [dashes]
   */
  use(tone, lineWidth = 1, dashes = []) {
    Object.assign(this.pen, { fillStyle: this.colour(tone), strokeStyle: this.colour(tone), lineWidth });
    this.pen.setLineDash(dashes);
  }

  /** @param {[number, number][]} pixels */
  line(pixels) {
    this.pen.beginPath();
    for (const pixel of pixels) this.pen.lineTo(...pixel);
    this.pen.stroke();
  }

  /**
   * The edges of a box that is square to the world.
   * @param {number[]} box
   */
  frame(box) {
    if (this.camera.view !== "space") return this.pen.strokeRect(...this.camera.rectangle(box));
    /** @param {number} bits */
    const corner = (bits) => this.camera.point([0, 1, 2].map((axis) => box[axis + 3 * ((bits >> axis) & 1)]));
    for (const corners of [[0, 1, 3, 2, 0, 4, 5, 7, 6, 4], [1, 5], [2, 6], [3, 7]]) this.line(corners.map(corner));
    return undefined;
  }

  /**
   * @param {[number, number]} from
   * @param {[number, number]} to
   */
  arrow(from, to) {
    const { pen } = this;
    const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
    const head = Math.min(5 + 2 * pen.lineWidth, Math.hypot(to[0] - from[0], to[1] - from[1]));
    /** @param {number} turn @returns {[number, number]} */
    const back = (turn) => [to[0] - head * Math.cos(angle + turn), to[1] - head * Math.sin(angle + turn)];
    this.line([from, back(0)]);
    pen.beginPath();
    for (const corner of [to, back(0.45), back(-0.45)]) pen.lineTo(corner[0], corner[1]);
    pen.fill();
  }

  /**
   * Draws a shape at each place that is in sight, once for places that fall together.
   * @param {Plan.Vec[]} places
   * @param {import("./glyphs.js").Shape} shape
   * @param {string} tone
   * @param {number} size in pixels
   */
  stamp(places, shape, tone, size) {
    const image = sprite(shape, this.colour(tone), this.colour("paper"));
    const fresh = this.onceEach(2);
    for (const at of places) {
      const x = this.camera.x(at);
      const y = this.camera.y(at);
      if (fresh(x, y)) this.pen.drawImage(image, x - size / 2, y - size / 2, size, size);
    }
  }

  /**
   * Gives a test that passes the first pixel in each square of the canvas.
   * @param {number} side of the squares
   */
  onceEach(side) {
    const { camera } = this;
    const columns = Math.floor(camera.width / side) + 1;
    const taken = new Uint8Array(columns * (Math.floor(camera.height / side) + 1));
    /** @param {number} x @param {number} y */
    return (x, y) => {
      const at = Math.floor(y / side) * columns + Math.floor(x / side);
      return camera.sees(x, y) && !taken[at] && Boolean((taken[at] = 1));
    };
  }
}
