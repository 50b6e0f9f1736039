// Finds what the pointer or the keyboard means, and says what it is.

import { measure, named } from "../core/i18n.js";
import { isWithin } from "./outlines.js";

/** @import { Camera } from "./camera.js" */
/** In 3D, `spot` is where the pointer meets a body. @typedef {{item: Plan.Mark, group?: Plan.Group, spot?: Plan.Vec}} Found */

/**
 * The nearest mark or point, or else, in a flat view, the tile or the smallest object under a pixel.
 * @param {Camera} camera
 * @param {Plan.Scene} scene
 * @param {Plan.Group[]} groups the topmost first
 * @param {number} x
 * @param {number} y
 * @param {Plan.Outlines["outlines"]} [outlines]
 * @returns {Found | undefined}
 */
export function pick(camera, scene, groups, x, y, outlines) {
  /** @type {Found | undefined} */
  let found;
  let least = 10;
  /** @param {Plan.Vec} at */
  const gapTo = (at) => Math.sqrt((camera.x(at) - x) ** 2 + (camera.y(at) - y) ** 2);
  /** @param {Plan.Mark[]} items @param {Plan.Group} [group] */
  const nearest = (items, group) => {
    for (const item of items) {
      const gap = Math.min(gapTo(item.at), item.to ? gapTo(item.to) : Infinity);
      // Of two in one place, the one on top stays.
      if (gap < least - 0.5) [found, least] = [{ item, group }, gap];
    }
  };
  for (const group of groups) if (!group.tile) nearest(group.marks, group);
  nearest(scene.welds);
  nearest(scene.robots);
  if (found || camera.view === "space") return found;

  /** @param {Found} candidate */
  const covers = (candidate) => {
    const [left, top, width, height] = outline(camera, candidate);
    return x >= left && x <= left + width && y >= top && y <= top + height;
  };
  for (const group of groups) {
    const item = group.tile && camera.view === "top" && group.marks.find((each) => covers({ item: each, group }));
    if (item) return { item, group };
  }
  /** @param {Plan.Item} item */
  const under = ({ id }) => !outlines?.[id ?? ""] || isWithin(camera, outlines[id ?? ""], x, y);
  const item = camera.within(scene.robots, x, y, 0, 0).find(under) ?? camera.within(scene.solids, x - 2, y - 2, 4, 4).findLast(under);
  return item && { item };
}

/**
 * The pixels that a thing takes, with some room around a small one.
 * @param {Camera} camera
 * @param {Found} found
 */
export function outline(camera, { item, group, spot }) {
  const [x, y] = camera.point(spot ?? item.at);
  const side = group?.tile ? group.tile * camera.scale : 16;
  const [left, top, width, height] = item.box && !spot ? camera.rectangle(item.box) : [x - side / 2, y - side / 2, side, side];
  const [padX, padY] = [Math.max(0, 3 - width / 2), Math.max(0, 3 - height / 2)];
  return [left - padX, top - padY, width + 2 * padX, height + 2 * padY];
}

/**
 * What the keyboard steps through: the marks, the worst first, and then the cell.
 * @param {Plan.Scene} scene
 * @param {Plan.Group[]} groups
 * @returns {Found[]}
 */
export function everything(scene, groups) {
  return [
    ...groups.flatMap((group) => group.marks.map((item) => ({ item, group }))),
    ...[...scene.robots, ...scene.solids, ...scene.welds].map((item) => ({ item })),
  ];
}

/**
 * @param {Found} found
 * @returns {[name: string, what: string, where: string]}
 */
export function describe({ item, group }) {
  /** @param {Plan.Vec} at */
  const spell = (at) => at.map((length, axis) => `${"XYZ"[axis]} ${measure(length, 1)}`).join("  ");
  const what = new Set([item.type && named("type", item.type), group?.label, item.detail].filter(Boolean));
  return [item.name, [...what].join(" · "), spell(item.at) + (item.to ? `\n→ ${spell(item.to)}` : "")];
}
