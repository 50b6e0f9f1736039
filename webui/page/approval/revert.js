import { api, hasCode, query, refusal } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { changesVersion } from "../core/live.js";
import { callStudy } from "../core/study.js";
import { button } from "../ui/buttons.js";
import { confirm } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { toast } from "../ui/toast.js";
import { askIfNeeded } from "./run.js";

/** @type {Map<string, Api.Change>} */
const known = new Map();

const controls = () => /** @type {HTMLElement[]} */ ([...document.querySelectorAll("span[data-change]")]);
const idsAtOnce = 200;
let refreshing = Promise.resolve();
let queued = false;

/** Reads the state of each change on the page again: a revert can alter that of any earlier one. */
function refreshSoon() {
  if (queued) return;
  queued = true;
  refreshing = refreshing.then(async () => {
    await new Promise((resolve) => setTimeout(resolve)); // so that new controls are on the page
    queued = false;
    const ids = [...new Set(controls().map((control) => control.dataset.change))];
    while (ids.length) {
      const path = `changes${query({ ids: ids.splice(0, idsAtOnce).join(",") })}`;
      const { changes = [] } = await api("GET", path).catch((error) => ({ error: refusal(error) }));
      for (const change of changes) known.set(change.id, change);
    }
    controls().forEach(paint);
  });
}

changesVersion.watch(refreshSoon);

/**
 * The button that reverts a change, or the reason why there is none. It keeps up with the daemon.
 * @param {string} id
 * @param {Api.Change} [change] the change as just fetched
 * @param {boolean} [named] it stands among those of other changes
 */
export function revertControl(id, change, named) {
  if (change) known.set(id, change);
  else refreshSoon();
  const control = h("span", { class: "revert-control", "data-change": id, "data-named": named });
  paint(control);
  return control;
}

/** Until a change is known it gets its button, and the daemon decides. @param {Api.Change} [change] */
function stateOf(change) {
  if (change?.reverted_by) return "reverted";
  if (change?.revertible === false) return "final"; // before "failed": code that failed may have run in part
  if (change?.status === "failed") return "untouched";
  return change?.partly_reverted_by ? "partlyReverted" : "revert";
}

/** @param {HTMLElement} control */
function paint(control) {
  const id = String(control.dataset.change);
  const state = stateOf(known.get(id));
  if (control.dataset.state === state) return;
  control.dataset.state = state;
  const named = "named" in control.dataset;
  const label = named ? t("revertNamed", { id }) : t("revert");
  fill(control,
    state !== "revert" && h("span", { class: "badge" }, named && `${id} · `, t(state)),
    (state === "revert" || state === "partlyReverted") && button([icon("changes"), label], () => revert(id, false), { class: "button small revert" }));
}

/**
 * @param {string} id
 * @param {boolean} skipChanged
 */
async function revert(id, skipChanged) {
  try {
    const result = await askIfNeeded(await callStudy(`changes/${id}/revert`, { skip_changed: skipChanged }));
    if (result) toast(result.summary);
  } catch (error) {
    if (!hasCode(error, "stale") || !error.failure.can_skip) throw error;
    if (await confirm(t("changedSince"), error.message, t("revertOthers"))) await revert(id, true);
  }
}
