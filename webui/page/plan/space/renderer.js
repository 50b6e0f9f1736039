import { middleOf, span } from "../camera.js";
import { stride } from "./bodies.js";
import { useProgram } from "./shaders.js";

/** @import { Bodies, Batch } from "./bodies.js" */
/** @import { Camera } from "../camera.js" */

const floatBytes = 4;
/** How far a robot may move out of the cell as it stands, in mm. */
const leeway = 20_000;

/** Draws bodies with WebGL. It lives as long as its context: a lost one takes a new renderer. */
export class Renderer {
  #gl;
  #uniforms;
  #instances;
  /** @type {Map<Plan.Mesh, {array: WebGLVertexArrayObject, buffers: WebGLBuffer[]}>} */
  #meshes = new Map();
  /** @type {Bodies | undefined} */
  #bodies;
  #floor;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = gl;
    this.#uniforms = useProgram(gl);
    this.#instances = gl.createBuffer();
    this.#floor = { array: gl.createVertexArray(), buffer: gl.createBuffer(), count: 0 };
    gl.enable(gl.DEPTH_TEST);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.enable(gl.POLYGON_OFFSET_FILL); // so that a face does not hide its own edges
    gl.polygonOffset(1, 2);
  }

  /**
   * @param {Bodies} bodies
   * @param {Camera} camera
   * @param {number[]} floorColour
   */
  draw(bodies, camera, floorColour) {
    const gl = this.#gl;
    const [width, height] = [camera.width, camera.height].map((length) => Math.round(length * devicePixelRatio));
    if (gl.canvas.width !== width || gl.canvas.height !== height) Object.assign(gl.canvas, { width, height });
    gl.viewport(0, 0, width, height);
    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    if (bodies !== this.#bodies) this.#take(bodies);
    if (!bodies.list.length) return;
    const [first, end] = bodies.changed;
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#instances);
    if (first < end) gl.bufferSubData(gl.ARRAY_BUFFER, floatBytes * stride * first, bodies.instances, stride * first, stride * (end - first));
    bodies.changed = [Infinity, 0];
    this.#aim(camera, bodies.bounds);
    this.#drawBatches(bodies.batches.filter(({ solid }) => solid), false, camera);
    this.#drawFloor(floorColour);
    gl.depthMask(false);
    this.#drawBatches(bodies.batches.filter(({ clear }) => clear), true, camera);
  }

  /**
   * @param {Camera} camera
   * @param {number[]} bounds
   */
  #aim(camera, bounds) {
    const gl = this.#gl;
    const { right, up, toward, scale } = camera;
    const depth = Math.abs(camera.offset(toward, middleOf(bounds))) + span(bounds, toward) + leeway;
    gl.uniform3fv(this.#uniforms.centre, camera.centre);
    gl.uniform3f(this.#uniforms.zoom, (2 * scale) / camera.width, (2 * scale) / camera.height, -1 / depth);
    gl.uniformMatrix3fv(this.#uniforms.axes, false, [...right, ...up, ...toward]);
    gl.uniform3f(this.#uniforms.sky, right[2], up[2], toward[2]);
  }

  /**
   * @param {Batch[]} batches
   * @param {boolean} seeThrough
   * @param {Camera} camera
   */
  #drawBatches(batches, seeThrough, camera) {
    const gl = this.#gl;
    gl.uniform1i(this.#uniforms.seeThrough, Number(seeThrough));
    // From afar, edges would blacken the bodies.
    const edgeStrength = Math.min(0.7, 0.2 + 4 * camera.scale);
    for (const lines of [false, true]) {
      gl.uniform2f(this.#uniforms.ink, seeThrough ? 0.7 : 0.35, lines ? edgeStrength : 0);
      for (const { mesh, count } of batches) {
        const { corners, edges } = mesh;
        const type = corners instanceof Uint16Array ? gl.UNSIGNED_SHORT : gl.UNSIGNED_INT;
        gl.bindVertexArray(this.#meshes.get(mesh)?.array ?? null);
        if (lines) gl.drawElementsInstanced(gl.LINES, edges.length, type, corners.byteLength, count);
        else gl.drawElementsInstanced(gl.TRIANGLES, corners.length, type, 0, count);
      }
    }
  }

  /** @param {number[]} colour */
  #drawFloor(colour) {
    const gl = this.#gl;
    gl.bindVertexArray(this.#floor.array);
    gl.uniform2f(this.#uniforms.ink, 1, 1);
    [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [...colour, 1]].forEach((values, i) => gl.vertexAttrib4fv(1 + i, values));
    gl.drawArrays(gl.LINES, 0, this.#floor.count);
  }

  /**
   * Sends the meshes that are new, and frees those that are gone.
   * @param {Bodies} bodies
   */
  #take(bodies) {
    const gl = this.#gl;
    this.#bodies = bodies;
    const known = this.#meshes;
    this.#meshes = new Map();
    for (const { mesh, first } of bodies.batches) {
      const sent = known.get(mesh) ?? this.#send(mesh);
      known.delete(mesh);
      this.#meshes.set(mesh, sent);
      gl.bindVertexArray(sent.array);
      gl.bindBuffer(gl.ARRAY_BUFFER, this.#instances);
      for (let row = 0; row < 4; row++) {
        gl.enableVertexAttribArray(1 + row);
        gl.vertexAttribPointer(1 + row, 4, gl.FLOAT, false, floatBytes * stride, floatBytes * (stride * first + 4 * row));
        gl.vertexAttribDivisor(1 + row, 1);
      }
    }
    for (const { array, buffers } of known.values()) {
      gl.deleteVertexArray(array);
      for (const buffer of buffers) gl.deleteBuffer(buffer);
    }
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#instances);
    gl.bufferData(gl.ARRAY_BUFFER, bodies.instances, gl.DYNAMIC_DRAW);
    if (bodies.list.length) this.#layFloor(bodies.bounds);
  }

  /** @param {Plan.Mesh} mesh */
  #send({ vertices, corners, edges }) {
    const gl = this.#gl;
    const array = gl.createVertexArray();
    const buffers = [gl.createBuffer(), gl.createBuffer()];
    gl.bindVertexArray(array);
    gl.bindBuffer(gl.ARRAY_BUFFER, buffers[0]);
    gl.bufferData(gl.ARRAY_BUFFER, vertices, gl.STATIC_DRAW);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 3, gl.UNSIGNED_SHORT, true, 0, 0);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, buffers[1]);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, corners.byteLength + edges.byteLength, gl.STATIC_DRAW);
    gl.bufferSubData(gl.ELEMENT_ARRAY_BUFFER, 0, corners);
    gl.bufferSubData(gl.ELEMENT_ARRAY_BUFFER, corners.byteLength, edges);
    return { array, buffers };
  }

  /**
   * A grid of metres, or of tens under a large plant. It is at z = 0, unless the cell stands far from that.
   * @param {number[]} bounds
   */
  #layFloor(bounds) {
    const gl = this.#gl;
    const step = Math.max(bounds[3] - bounds[0], bounds[4] - bounds[1]) > 150_000 ? 10_000 : 1000;
    const [west, south] = [0, 1].map((axis) => (Math.floor(bounds[axis] / step) - 1) * step);
    const [east, north] = [3, 4].map((axis) => (Math.ceil(bounds[axis] / step) + 1) * step);
    const z = Math.abs(bounds[2]) > 300 ? bounds[2] : 0;
    const ends = [];
    for (let x = west; x <= east; x += step) ends.push(x, south, z, x, north, z);
    for (let y = south; y <= north; y += step) ends.push(west, y, z, east, y, z);
    gl.bindVertexArray(this.#floor.array);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#floor.buffer);
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(ends), gl.STATIC_DRAW);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 0, 0);
    this.#floor.count = ends.length / 3;
  }
}
