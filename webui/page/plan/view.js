import { fill, h } from "../core/dom.js";
import { t, when } from "../core/i18n.js";
import { Value } from "../core/value.js";
import { button, iconButton } from "../ui/buttons.js";
import { callout } from "../ui/callout.js";
import { views } from "./camera.js";
import { asked, newestResult, planOpen, resultsVersion } from "./choice.js";
import { layerLegend, sceneLegend } from "./legend.js";
import { chosenResult, followStudy, readAgain, reading, shown } from "./source.js";
import { Stage } from "./stage.js";

const direction = new Value(/** @type {import("./camera.js").View} */ ("top"));

/** @param {HTMLElement} element */
export function mountPlan(element) {
  const stage = new Stage();
  const legend = h("div", { id: "plan-legend", class: "plan-legend", tabindex: 0, role: "group", "aria-label": t("planLegend") });
  const clear = iconButton("close", t("planClear"), () => chosenResult.set(undefined), { id: "plan-clear" });
  shown.watch(({ scene, result, pending, problem }) => {
    stage.show(scene, [result ?? [], pending ?? []].flat());
    fill(legend, problem && callout("warning", problem), pending && layerLegend(pending, stage), result && layerLegend(result, stage, clear), scene && sceneLegend(scene, stage));
  });
  fill(element, toolbar(stage), stage.element, legend);
  followResults();
  frameNews(stage);
  followStudy();
}

/** @param {Stage} stage */
function toolbar(stage) {
  const names = /** @type {import("./camera.js").View[]} */ (Object.keys(views));
  const buttons = names.map((name) => button(t(`planFrom_${name}`), () => direction.set(name), { id: `plan-${name}`, class: "" }));
  direction.watch((view) => {
    buttons.forEach((each, i) => (each.ariaPressed = String(names[i] === view)));
    stage.turnTo(view);
  });

  const state = h("small", { class: "plan-state" });
  for (const source of [shown, reading]) {
    source.watch(() => {
      const { scene } = shown.value;
      fill(state, reading.value && h("span", { class: "spinner" }), h("span", { class: "clip" }, reading.value ? t("planReading") : scene && t("planRead", { time: when(scene.time) })));
    });
  }
  const close = () => {
    planOpen.set(false);
    document.getElementById("toggle-plan")?.focus();
  };
  return h("div", { class: "plan-bar" },
    h("div", { class: "plan-views", role: "group", "aria-label": t("planViews") }, buttons),
    state,
    iconButton("refresh", t("planReadAgain"), readAgain, { id: "plan-refresh" }),
    iconButton("close", t("planClose"), close, { id: "plan-close" }));
}

/** The plan shows the page's newest result, until the user picks another or a newer one comes. */
function followResults() {
  let newest = newestResult();
  let timer = 0;
  chosenResult.set(newest);
  asked.watch(({ result }) => result && chosenResult.set(result));
  resultsVersion.watch(() => {
    clearTimeout(timer);
    timer = setTimeout(() => { // once it is on the page
      const found = newestResult();
      if (found?.table === newest?.table) return;
      newest = found;
      chosenResult.set(found);
    });
  });
}

/**
 * Brings into sight what is new or asked for, and otherwise leaves the camera to the user.
 * @param {Stage} stage
 */
function frameNews(stage) {
  /** @param {Plan.Layer | undefined} layer */
  const marksOf = (layer) => layer?.groups.flatMap(({ marks }) => marks) ?? [];
  /** @param {Plan.Layer | undefined} layer */
  function frameResult(layer) {
    if (layer?.groups.some(({ tile }) => tile)) direction.set("top");
    stage.fit(marksOf(layer));
  }
  /** @type {{load?: string, table?: string, pending?: string}} */
  const framed = {};
  shown.watch(({ scene, result, pending }) => {
    const waiting = pending && marksOf(pending).map(({ at, to }) => `${at} ${to}`).join();
    if (scene && scene.load !== framed.load) stage.fit();
    if (result && result.table !== framed.table) frameResult(result);
    if (pending && waiting !== framed.pending) stage.fit(marksOf(pending));
    Object.assign(framed, { load: scene?.load ?? framed.load, table: result?.table ?? framed.table, pending: waiting });
  });
  asked.watch(({ result, preview }) => {
    const ids = new Set(preview?.edits.map(({ id }) => id));
    const all = marksOf(shown.value.pending);
    if (preview) stage.fit(preview.table ? all : all.filter(({ id }) => ids.has(id ?? "")));
    else if (result?.table === shown.value.result?.table) frameResult(shown.value.result);
    else framed.table = undefined;
  });
}
