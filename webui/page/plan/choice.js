// What the plan view is asked to show, and the buttons that ask.

import { t } from "../core/i18n.js";
import { Value } from "../core/value.js";
import { button } from "../ui/buttons.js";
import { icon } from "../ui/icons.js";
import { askedMoment } from "../ui/selection.js";

export const planOpen = new Value(localStorage.getItem("plan") === "open");
/** What the user last asked to see. */
export const asked = new Value(/** @type {{result?: Api.Result, preview?: Api.Preview, play?: Plan.Request}} */ ({}));
/** Counts up when the results on the page may have changed. */
export const resultsVersion = new Value(0);
export const resultsChanged = () => resultsVersion.set(resultsVersion.value + 1);
/** @type {WeakMap<Element, Api.Result>} */
const offered = new WeakMap();

/** @param {typeof asked.value} what */
function showButton(what) {
  return button([icon("plan"), t("planShow")], () => {
    asked.set({ ...what });
    planOpen.set(true);
  }, { class: "button small to-plan" });
}

/** Opens the 3D view on some paths. @param {Plan.Request} play */
export function playOnPlan(play) {
  asked.set({ play });
  planOpen.set(true);
}

askedMoment.watch((row) => row && playOnPlan(row));

/** @param {Api.Result} result */
export function resultOnPlan(result) {
  if (result.marks === "zones" || result.marks === "chart") {
    return button([icon("play"), t("planPlayResult")], () => playOnPlan({ table: result.table, start: true }), { class: "button small play-result" });
  }
  if (!result.table || !(result.marks || result.data?.map?.cells)) return undefined;
  const element = showButton({ result });
  offered.set(element, result);
  resultsChanged();
  return element;
}

/** The newest result on the page that the plan can show. Tables are numbered as they are made. */
export function newestResult() {
  const results = [...document.querySelectorAll(".to-plan")].flatMap((element) => offered.get(element) ?? []);
  return results.sort((a, b) => Number(a.table?.slice(1)) - Number(b.table?.slice(1))).at(-1);
}

/**
 * @param {Api.Preview} preview
 * @param {string} [approval] its id, while it waits
 */
export function previewOnPlan(preview, approval) {
  if (approval && preview.plays) {
    return button([icon("play"), t("planPlayPlanned")], () => playOnPlan({ approval, start: true }), { class: "button small play-planned" });
  }
  return preview.edits.some(({ before, after }) => (after ?? before)?.x !== undefined) && showButton({ preview });
}
