import { Call } from "../approval/call.js";
import { resultOfFailure, resultView, tablesView } from "../approval/result.js";
import { askIfNeeded } from "../approval/run.js";
import { runningView } from "../approval/running.js";
import { api, ApiError, query, readBlob } from "../core/api.js";
import { fill, fold, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { currentWindow, toolTitle } from "../core/live.js";
import { upload } from "../core/uploads.js";
import { playOnPlan } from "../plan/choice.js";
import { button } from "../ui/buttons.js";
import { callout } from "../ui/callout.js";
import { icon } from "../ui/icons.js";

const recipe = "plan_station_from_list";

/** The outcome and its reverts, with what the steps said and made folded away. @param {Api.Result} result */
function briefly(result) {
  const [summary, ...notes] = result.summary.split("\n").filter(Boolean);
  const more = () => [...notes.map((note) => h("p", { class: "muted" }, note)), ...tablesView(result, true)];
  return h("div", {}, resultView({ ...result, summary }), notes.length > 0 && fold("more-notes", [t("moreNotes", { count: notes.length })], more));
}

/**
 * Runs the recipe on a sample, through its previews, and then plays the station.
 * @param {string} station
 * @param {string} sample
 * @param {HTMLElement} outcome
 * @returns {Promise<boolean>} whether the station has paths now
 */
export async function runTour(station, sample, outcome) {
  const call = new Call();
  const running = runningView(call, toolTitle(recipe));
  fill(outcome, running.element);
  try {
    const { tables } = await upload(new File([await readBlob(`demo/files/${sample}`)], sample));
    const answer = await call.run(recipe, { table: tables[0].id, root: station }, running.advance);
    running.end();
    const result = answer && (await askIfNeeded(answer));
    /** @type {{paths: {id: string, name: string}[]}} */
    const { paths } = await api("GET", `layout/paths${query({ ps: currentWindow.value?.id })}`);
    const planned = result && paths.find(({ name }) => name === station);
    const play = (start = true) => planned && playOnPlan({ roots: [planned.id], start });
    fill(outcome, result && [
      h("div", { class: "tour-offer", role: "status" },
        h("p", {}, t("tourNoModel", { recipe: toolTitle(recipe) })),
        planned && button([icon("play"), t("tourPlay")], () => play())),
      briefly(result),
    ]);
    play(!matchMedia("(prefers-reduced-motion: reduce)").matches);
    return Boolean(planned);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    fill(outcome, h("div", { role: "alert" }, callout("danger", error.message)), resultView({ ...resultOfFailure(error.failure), summary: "" }));
    return false;
  }
}
