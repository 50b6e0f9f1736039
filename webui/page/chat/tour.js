// The demo's first minute: a built-in recipe plans a station, with no model.

import { api, persist } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { later } from "../core/later.js";
import { button } from "../ui/buttons.js";
import { icon } from "../ui/icons.js";

const station = "ST030";
const sample = `${station}_welds.xlsx`;
const loadRun = later(() => import("./tour-run.js"));

/** It outlives the welcome screen's repaints, so that a run keeps its result. @type {{load: string, element: HTMLElement} | undefined} */
let held;

/**
 * Stays empty for a cell file, which has no samples.
 * @param {Api.Window} shown
 */
export function tour({ load }) {
  if (held?.load === load) return held.element;
  const element = h("div", { class: "tour" });
  held = { load, element };
  const outcome = h("div", { class: "outcome" });
  const start = button([icon("play"), t("tourStart", { station })], async () => {
    const { runTour } = await loadRun();
    offer.hidden = await runTour(station, sample, outcome);
  }, { id: "tour-start", class: "button primary" });
  const offer = h("div", { class: "tour-offer" }, h("p", {}, t("tourAbout")), start);
  persist(() => api("GET", "demo/files")).then((/** @type {{files: {name: string}[]}} */ { files }) => {
    if (files.some(({ name }) => name === sample)) fill(element, offer, outcome);
  });
  return element;
}
