// The legend, which also says in words what the drawing holds.

import { h } from "../core/dom.js";
import { language, t } from "../core/i18n.js";
import { button } from "../ui/buttons.js";
import { callout } from "../ui/callout.js";
import { swatch } from "./glyphs.js";
import { toneOf } from "./paint.js";
import { outlines, seeThrough, shapes, shapesWanted } from "./shapes.js";

/** @import { Stage } from "./stage.js" */

/** @param {Pick<Plan.Group, "label" | "shape" | "tone" | "marks">} group */
const entry = ({ label, shape, tone, marks }) => [swatch(shape, tone), label, h("b", {}, marks.length.toLocaleString(language))];

/**
 * @param {Plan.Layer} layer
 * @param {Stage} stage
 * @param {import("../core/dom.js").Child} [control]
 */
export function layerLegend({ title, groups, warnings }, stage, control) {
  return h("div", { class: "plan-layer" },
    h("div", { class: "plan-entries" },
      h("strong", {}, title),
      groups.map((group) => button(entry(group), () => stage.visit(group), { class: "plan-entry", title: t("planNext") })),
      control),
    warnings.map((warning) => callout("warning", warning)));
}

/**
 * @param {Plan.Scene} scene
 * @param {Stage} stage
 * @param {boolean} inSpace
 */
export function sceneLegend({ robots, solids, welds, notes }, stage, inSpace) {
  if (inSpace) return spaceLegend(shapes.value.read?.notes ?? []);
  const { read, reading } = outlines.value;
  const byTone = Map.groupBy(solids, ({ type }) => toneOf(type));
  /** @type {Parameters<typeof entry>[0][]} */
  const kinds = [
    { label: t("planRobots"), shape: "ring", tone: "robot", marks: robots },
    { label: t("planTools"), shape: "box", tone: "robot", marks: byTone.get("robot") ?? [] },
    { label: t("planEquipment"), shape: "box", tone: "solid", marks: byTone.get("solid") ?? [] },
    { label: t("planParts"), shape: "box", tone: "part", marks: byTone.get("part") ?? [] },
    { label: t("planWelds"), shape: "dot", tone: "weld", marks: welds },
  ];
  const present = kinds.filter(({ marks }) => marks.length);
  const reach = h("input", { type: "checkbox", checked: stage.withReach, onchange: () => {
    stage.withReach = reach.checked;
    stage.redraw();
  } });
  return h("div", { class: "plan-layer plan-base" },
    h("div", { class: "plan-entries" },
      present.length ? present.map((kind) => h("span", { class: "plan-entry" }, entry(kind))) : t("planEmpty"),
      robots.some(({ arm }) => arm) && h("label", { class: "plan-entry", title: t("planReachHint") }, reach, swatch("dashes", "robot"), t("planReach")),
      !read && !reading && !shapesWanted.value && button(t("planReadShapes"), () => shapesWanted.set(true), { class: "plan-entry", title: t("planReadShapesHint") })),
    [...notes, ...read?.notes ?? []].map((note) => h("small", {}, note)));
}

/** @param {string[]} notes */
function spaceLegend(notes) {
  /** @param {string} role @param {string} label */
  function choice(role, label) {
    const box = h("input", { id: `see-through-${role}`, type: "checkbox", checked: seeThrough.value[role], onchange: (event) => seeThrough.set({ ...seeThrough.value, [role]: event.target.checked }) });
    return h("label", { class: "plan-entry" }, box, swatch("square", `body-${role}`), label);
  }
  return h("div", { class: "plan-layer plan-base" },
    h("div", { class: "plan-entries", role: "group", "aria-label": t("planSeeThrough") },
      t("planSeeThrough"), choice("part", t("planParts")), choice("solid", t("planEquipment")), choice("arm", t("planRobots"))),
    notes.map((note) => h("small", {}, note)));
}
