import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { currentWindow, status } from "../core/live.js";
import { openSettings } from "../settings/open.js";
import { button, iconButton } from "../ui/buttons.js";
import { icon } from "../ui/icons.js";
import { copy } from "./blocks.js";
import { examples } from "./examples.js";
import { firstRun, transcript } from "./session.js";
import { tour } from "./tour.js";

/** @import { Child } from "../core/dom.js" */

/** This daemon holds the usual port. */
const demoCommand = "txagent --demo --addr 127.0.0.1:0";

/**
 * What an empty conversation shows: things to ask, as the last of three steps while one of those is still to do.
 * @param {(question: string) => void} suggest
 * @param {(drawer: "cell" | "tools") => void} showDrawer
 */
export function welcome(suggest, showDrawer) {
  const element = h("div", { class: "welcome" });
  let drawnFor = "";
  function paint() {
    const { ps, model, model_ready: ready } = status.value;
    const shown = currentWindow.value;
    // The examples cost PS a read, so they are made only while they can be seen.
    const state = transcript.value === null ? [ready && model, ps.length, shown?.id, shown?.study, firstRun.value].join() : "";
    if (state === drawnFor) return;
    drawnFor = state;
    if (!state) return;
    const starters = examples(shown, suggest);
    const guided = firstRun.value || !ready || !shown?.study;
    fill(element,
      h("div", { class: "greeting" }, h("img", { src: "icon.svg", alt: "", width: 36, height: 36 }), h("h2", {}, t(firstRun.value ? "welcomeFirst" : "welcome"))),
      h("p", { class: "muted" }, t(shown?.fake ? "welcomeDemo" : "welcomeStudy")),
      shown?.fake && tour(shown),
      guided
        ? h("ol", { class: "steps" },
          step(t("stepModel"), ready && model, setUpModel(Boolean(shown?.study), showDrawer)),
          step(t("stepStudy"), shown?.study, connect(ps.length, shown)),
          step(t("stepQuestion"), false, [starters]))
        : starters);
    element.querySelector(".steps > :not(.done)")?.setAttribute("aria-current", "step");
  }
  for (const source of [status, currentWindow, transcript, firstRun]) source.watch(paint);
  return element;
}

/**
 * @param {string} heading
 * @param {string | false | undefined} outcome what came of the step, once it is done
 * @param {Child[]} toDo
 */
function step(heading, outcome, toDo) {
  return h("li", { class: outcome ? "done" : "" },
    outcome ? h("span", { class: "mark", role: "img", "aria-label": t("stepDone") }, icon("check")) : h("span", { class: "mark" }),
    h("div", { class: "step-head" }, h("h3", {}, heading), outcome && h("span", { class: "clip muted" }, outcome)),
    !outcome && h("div", { class: "step-body" }, toDo));
}

/**
 * @param {boolean} hasStudy
 * @param {(drawer: "cell" | "tools") => void} showDrawer
 */
function setUpModel(hasStudy, showDrawer) {
  return [
    h("p", { class: "muted" }, t("noModelYet")),
    h("div", { class: "offer set-up" },
      button([icon("key"), t("setUpModel")], openSettings, { class: "button primary" }),
      hasStudy && [button([icon("cell"), t("browseCell")], () => showDrawer("cell")), button([icon("tools"), t("runATool")], () => showDrawer("tools"))]),
  ];
}

/**
 * @param {number} windows
 * @param {Api.Window} [shown]
 */
function connect(windows, shown) {
  if (windows) return [h("p", { class: "muted" }, t(shown ? "openStudy" : "chooseWindow"))];
  return [h("p", { class: "muted" }, t("installPlugin")), command("txagent plugin install"), h("p", { class: "muted" }, t("tryDemo")), command(demoCommand)];
}

/** @param {string} line */
function command(line) {
  return h("div", { class: "command" }, h("code", {}, line), iconButton("copy", t("copy"), () => copy(line)));
}
