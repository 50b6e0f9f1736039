// Draws the cell and the layers on it. What falls on the same pixels is drawn once.

import { paintGrid, paintRulers } from "./grid.js";
import { paintLabels } from "./labels.js";

/** @import { Sheet } from "./sheet.js" */

/** The outlines in one picture. The largest get them, and the rest are plain patches. */
const maxOutlines = 2500;

/** @param {string} type */
export const toneOf = (type) => (type === "part" ? "part" : ["gun", "gripper", "robot"].includes(type) ? "robot" : "solid");

/**
 * @param {Sheet} sheet
 * @param {Plan.Scene | undefined} scene
 * @param {Plan.Layer[]} layers
 * @param {boolean} withReach
 */
export function paint(sheet, scene, layers, withReach) {
  sheet.clear();
  if (!scene) return;
  const seen = { ...scene, solids: sheet.camera.within(scene.solids), welds: sheet.camera.within(scene.welds) };
  paintGrid(sheet);
  const tried = layers.flatMap((layer) => (layer.faded ? [] : layer.tried ?? []));
  if (withReach) {
    paintReach(sheet, scene.robots.filter(({ id }) => !tried.some((robot) => robot.id === id)), "robot");
    paintReach(sheet, tried, "move");
  }
  paintSolids(sheet, seen.solids);
  paintSolids(sheet, sheet.camera.within(scene.robots));
  for (const { groups, faded } of layers) {
    for (const group of groups) if (group.tile) paintTiles(sheet, group, group.tile, faded ? 0.4 : 1);
  }
  paintArms(sheet, scene.robots, "robot");
  paintArms(sheet, tried, "move");
  const size = Math.min(16, Math.max(9, 7 + 70 * sheet.camera.scale));
  sheet.stamp(seen.welds.map(({ at }) => at), "dot", "weld", size * 0.7);
  for (const { groups, faded } of layers) {
    sheet.pen.globalAlpha = faded ? 0.4 : 1;
    for (const group of groups.toReversed()) if (!group.tile) paintGroup(sheet, group, group.quiet ? size : Math.max(size, 14));
  }
  sheet.pen.globalAlpha = 1;
  paintLabels(sheet, seen, layers);
  paintRulers(sheet);
}

/**
 * @param {Sheet} sheet
 * @param {Plan.Item[]} solids
 */
function paintSolids(sheet, solids) {
  const { camera, pen } = sheet;
  const { across, up } = camera;
  const fresh = sheet.onceEach(3);
  let outlines = 0;
  let tone = "";
  for (const { type, at, box } of solids) {
    const left = camera.x((box ?? at)[across]);
    const top = camera.y(box ? box[3 + up] : at[up]);
    const width = box ? camera.x(box[3 + across]) - left : 0;
    const height = box ? camera.y(box[up]) - top : 0;
    const outlined = width + height > 7 && outlines++ < maxOutlines;
    if (!outlined && !fresh(Math.max(left, 0), Math.max(top, 0))) continue;
    if (tone !== toneOf(type)) {
      tone = toneOf(type);
      sheet.use(tone);
    }
    pen.globalAlpha = !box ? 0.8 : !outlined ? 0.25 : camera.view === "top" ? 0.11 : 0.05;
    if (box) pen.fillRect(left, top, Math.max(width, 1), Math.max(height, 1));
    else pen.fillRect(left - 1.5, top - 1.5, 3, 3);
    if (!outlined) continue;
    pen.globalAlpha = 0.75;
    pen.strokeRect(Math.round(left) + 0.5, Math.round(top) + 0.5, Math.round(width), Math.round(height));
  }
  pen.globalAlpha = 1;
}

/**
 * @param {Sheet} sheet
 * @param {Plan.Item[]} robots
 * @param {string} tone
 */
function paintReach(sheet, robots, tone) {
  const { camera, pen } = sheet;
  sheet.use(tone, 1, [4, 5]);
  pen.globalAlpha = 0.55;
  for (const { arm } of robots) {
    if (!arm) continue;
    const [x, y] = camera.point(arm.centre);
    const whole = (arm.offset + arm.length) * camera.scale;
    // Small circles only hide the cell, and huge ones have too many dashes.
    if (whole < 30 || whole > 20_000 || !camera.sees(x - whole, y - whole, 2 * whole, 2 * whole)) continue;
    const radius = camera.view === "top" ? whole : arm.length * camera.scale;
    pen.beginPath();
    pen.roundRect(x - whole, y - radius, 2 * whole, 2 * radius, radius);
    pen.stroke();
  }
  pen.globalAlpha = 1;
}

/**
 * @param {Sheet} sheet
 * @param {Plan.Item[]} robots
 * @param {string} tone
 */
function paintArms(sheet, robots, tone) {
  const { camera } = sheet;
  const width = Math.min(5, Math.max(1.5, 60 * camera.scale));
  sheet.use(tone, width);
  sheet.pen.globalAlpha = 0.55;
  for (const { arm } of robots) if (arm) sheet.line(arm.chain.map((at) => camera.point(at)));
  sheet.pen.globalAlpha = 1;
  sheet.stamp(robots.map(({ at }) => at), "ring", tone, 8 + 3 * width);
  if (width > 2.5) sheet.stamp(robots.flatMap(({ arm }) => arm?.chain.slice(1, -1) ?? []), "dot", tone, 3.2 * width);
}

/**
 * A map lies on the floor, so it shows only from above.
 * @param {Sheet} sheet
 * @param {Plan.Group} group
 * @param {number} step
 * @param {number} strength
 */
function paintTiles(sheet, { marks, shape, tone }, step, strength) {
  const { camera, pen } = sheet;
  if (camera.view !== "top") return;
  const side = step * camera.scale;
  const usable = tone === "good" || tone === "warn";
  const gap = side > 6 ? 1 : 0;
  sheet.use(tone);
  pen.globalAlpha = strength * (usable ? 0.45 : 0.09);
  for (const { at } of marks) {
    const [x, y] = camera.point(at);
    pen.fillRect(x - side / 2, y - side / 2, side - gap, side - gap);
  }
  pen.globalAlpha = strength * (usable ? 1 : 0.45);
  if (side > 4) sheet.stamp(marks.map(({ at }) => at), shape, tone, Math.min(11, side * 0.75));
  pen.globalAlpha = 1;
}

/**
 * @param {Sheet} sheet
 * @param {Plan.Group} group
 * @param {number} size
 */
function paintGroup(sheet, { marks, shape, tone, path }, size) {
  const { camera, pen } = sheet;
  const fresh = sheet.onceEach(4);
  /** Those whose arrow is too short to see. @type {Plan.Vec[]} */
  const onTheSpot = [];
  sheet.use(tone, 1.25, [5, 3]);
  for (const { ghost } of marks.slice(0, maxOutlines)) if (ghost) pen.strokeRect(...camera.rectangle(ghost));
  sheet.use(tone, path ? 1.5 : 2.5);
  marks.forEach(({ at, to }, i) => {
    const goal = path ? marks[i + 1]?.at : to;
    if (!goal) return;
    const [start, end] = [camera.point(at), camera.point(goal)];
    const [dx, dy] = [end[0] - start[0], end[1] - start[1]];
    const length = Math.hypot(dx, dy);
    if (!camera.sees(Math.min(start[0], end[0]), Math.min(start[1], end[1]), Math.abs(dx), Math.abs(dy))) return;
    if (path) {
      if (length > 1) sheet.line([start, end]);
      if (length > 36) sheet.arrow(start, [start[0] + dx * 0.6, start[1] + dy * 0.6]);
    } else if (length < 9) onTheSpot.push(at);
    else if (fresh(...start) || !camera.sees(...start)) sheet.arrow(start, end);
  });
  if (shape === "arrow") sheet.stamp(onTheSpot, "ring", tone, size + 4);
  else if (shape === "star") sheet.stamp(marks.map(({ at, to }) => to ?? at), shape, tone, 22);
  else sheet.stamp(marks.map(({ at }) => at), shape, tone, size);
}
