import { revertControl } from "../approval/revert.js";
import { h } from "../core/dom.js";
import { t, when } from "../core/i18n.js";
import { changesVersion } from "../core/live.js";
import { pagedList } from "./paged.js";

/** What TxAgent has changed, each with its revert. */
export function changesTab() {
  return { ...pagedList({ path: "changes", field: "changes", row, empty: () => t("noChanges") }), follows: [changesVersion] };
}

/** @param {Api.Change} change */
function row(change) {
  return h("li", { class: "entry change" },
    h("p", {}, change.summary),
    h("div", { class: "entry-foot" },
      h("small", {}, [change.id, when(change.time), change.study].filter(Boolean).join(" · ")),
      change.status !== "applied" && h("span", { class: "badge warning" }, t(`change_${change.status}`)),
      revertControl(change.id, change)));
}
