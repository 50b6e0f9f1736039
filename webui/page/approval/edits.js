import { h } from "../core/dom.js";
import { measure, named, t } from "../core/i18n.js";
import { nameChange } from "./difference.js";
import { recipeChange } from "./recipe.js";

/** @import { Child } from "../core/dom.js" */

const axes = /** @type {const} */ (["x", "y", "z"]);
const angles = /** @type {const} */ (["rx", "ry", "rz"]);
/** The fields of lines that are about TxAgent's own data. Their path is a name, slashes and all. */
const ownData = ["content", "recipe"];

/**
 * One line of a preview: the object, what happens to it, and its values before and after.
 * @param {Api.Edit} edit
 * @param {string} [fieldWords] the daemon's, for a field that the page has no words for
 */
export function editRow(edit, fieldWords) {
  const cut = ownData.includes(edit.field) ? 0 : edit.path.lastIndexOf("/") + 1;
  const { effect, values } = describe(edit, edit.path.slice(cut), fieldWords);
  return h("li", { class: "edit" },
    h("span", { class: "object" }, h("strong", {}, edit.path.slice(cut)), h("span", { class: "muted" }, edit.path.slice(0, Math.max(cut - 1, 0)))),
    h("span", { class: "effect" }, effect),
    values && h("div", { class: "values" }, values));
}

/**
 * @param {Api.Edit} edit
 * @param {string} name of its object
 * @param {string} [fieldWords]
 * @returns {{effect: string, values?: Child[]}}
 */
function describe({ field, before, after }, name, fieldWords) {
  if (ownData.includes(field)) {
    const effect = t(before && after ? "editReplace" : after ? "editCreate" : "editDelete");
    if (field === "recipe") return { effect, values: [recipeChange(before, after)] };
    return { effect, values: [before && after ? nameChange(before, after) : h("span", { class: "names" }, after || before)] };
  }
  switch (field) {
    case "pose": return { effect: motion(before, after), values: poseChange(before, after) };
    case "name": return { effect: t("editRename"), values: [nameChange(before, after)] };
    case "exists": return { effect: t(after ? "editCreate" : "editDelete"), values: definition(after ?? before, name) };
    case "parts": case "pin": case "logic": return { effect: t(`edit_${field}`), values: [textChange(before, after)] };
    case "order": return { effect: t(transfer(before, after)), values: [h("span", { class: "names places" }, changed(before ?? t("editNoPath"), after ?? t("editNoPath")))] };
    case "path": return pointChange(before, after);
    case "selected": case "playing": return { effect: t(`edit_${field}`) };
    default: return { effect: fieldWords ?? named("edit", field), values: [textChange(before, after)] };
  }
}

/**
 * What happens to a weld, from its places, which read as "ST010/Weld #3".
 * @param {string | null} before
 * @param {string | null} after
 */
function transfer(before, after) {
  if (!before) return "editIntoPath";
  if (!after) return "editOutOfPath";
  const [from, to] = [before, after].map((place) => place.slice(0, place.lastIndexOf("#")));
  return from === to ? "editReorder" : "editOtherPath";
}

/**
 * What happens to a point of a path. Only one that changes its place has a number, as in "Weld #3".
 * @param {string | null} before
 * @param {string | null} after
 */
function pointChange(before, after) {
  const [from, to] = [before, after].map((text) => text?.match(/^.*? #\d+/)?.[0] ?? null);
  const whole = /\bxyz\(/.test(before ?? after ?? "") && !(before && after);
  if (whole) return { effect: t(after ? "editCreate" : "editDelete"), values: [h("span", { class: "names" }, before ?? after)] };
  return { effect: t(from || to ? transfer(from, to) : "editMotion"), values: [h("span", { class: "names" }, textChange(before, after))] };
}

/** @param {Api.Edit} edit */
export const showsPose = ({ before, after }) => (after ?? before) instanceof Object;

/**
 * What a new or deleted object is: its pose, or words that say more than its name.
 * @param {Api.Pose | string | null} value
 * @param {string} name
 */
function definition(value, name) {
  if (!value || value === name) return undefined;
  return typeof value === "string" ? [h("span", { class: "names" }, value)] : poseChange(value);
}

/**
 * @param {unknown} before
 * @param {unknown} after
 */
function textChange(before, after) {
  /** @param {unknown} value */
  const spell = (value) => (typeof value === "string" ? value : value === null ? t("none") : JSON.stringify(value));
  return h("span", {}, changed(spell(before), spell(after)));
}

/**
 * @param {string} before
 * @param {string} after
 */
function changed(before, after) {
  return [h("del", {}, before), " → ", h("ins", {}, after)];
}

/**
 * The position, and the angles too if they change or the pose is new.
 * @param {Api.Pose} before
 * @param {Api.Pose} [after]
 */
function poseChange(before, after) {
  /** @param {keyof Api.Pose} part */
  const differs = (part) => after && measure(before[part]) !== measure(after[part]);
  return (!after || angles.some(differs) ? [...axes, ...angles] : axes).map((part) => h("span", {},
    h("span", { class: "axis" }, part.toUpperCase()),
    after && differs(part) ? changed(measure(before[part]), measure(after[part])) : measure(before[part])));
}

/**
 * How far an object moves and turns.
 * @param {Api.Pose} before
 * @param {Api.Pose} after
 */
function motion(before, after) {
  const [dx, dy, dz] = axes.map((axis) => after[axis] - before[axis]);
  const mm = measure(Math.hypot(dx, dy, dz));
  const degrees = measure(angleBetween(before, after), 2);
  const way = measure(Math.hypot(dx, dy)) !== "0" ? "editMove" : dz < 0 ? "editDown" : "editUp";
  return [(mm !== "0" || degrees === "0") && t(way, { mm }), degrees !== "0" && t("editTurn", { degrees })].filter(Boolean).join(" · ");
}

/**
 * The one turn that takes an orientation to another. Differences of the three angles would overstate it.
 * @param {Api.Pose} a
 * @param {Api.Pose} b
 */
function angleBetween(a, b) {
  const other = quaternion(b);
  const dot = quaternion(a).reduce((sum, part, i) => sum + part * other[i], 0);
  return (360 / Math.PI) * Math.acos(Math.min(1, Math.abs(dot)));
}

/** @param {Api.Pose} pose whose rotation is Rz·Ry·Rx */
function quaternion(pose) {
  const halves = angles.map((angle) => (pose[angle] * Math.PI) / 360);
  const [cx, cy, cz] = halves.map(Math.cos);
  const [sx, sy, sz] = halves.map(Math.sin);
  return [cx * cy * cz + sx * sy * sz, sx * cy * cz - cx * sy * sz, cx * sy * cz + sx * cy * sz, cx * cy * sz - sx * sy * cz];
}
