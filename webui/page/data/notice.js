import { api } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { status } from "../core/live.js";
import { button } from "../ui/buttons.js";
import { confirm } from "../ui/dialog.js";
import { restore } from "./backups.js";

/** The bar that tells of a full disk, a damaged database, a restore or a failed backup. */
export function dataNotice() {
  const element = h("div", { role: "alert", hidden: true });
  const keptAside = status.value.data?.aside;
  let shown = "";
  status.watch(({ data }) => {
    // The data has been replaced, so nothing that the page holds is true any more.
    if (data?.aside && data.aside !== keptAside) return location.reload();
    if (shown === (data?.text ?? "")) return undefined;
    shown = data?.text ?? "";
    element.hidden = !data;
    element.className = `banner data-notice ${data?.kind === "restored" || data?.kind === "backup_failed" ? "warning" : "danger"}`;
    return fill(element, data && [h("span", {}, data.text), ...actions(data)]);
  });
  return element;
}

/** @param {Api.DataNotice} notice */
function actions({ kind, backup }) {
  const offered = [];
  if (backup && kind !== "restored") offered.push(button(t("restoreOffered"), () => restore(backup), { class: "button small restore" }));
  if (kind === "damaged") offered.push(button(t("startEmpty"), startEmpty, { class: "button small start-empty" }));
  else if (!kind.startsWith("disk_")) offered.push(button(t("dismissNotice"), () => api("DELETE", "data/notice"), { class: "button small dismiss" }));
  return offered;
}

async function startEmpty() {
  if (await confirm(t("startEmptyHeading"), t("startEmptyText"), t("startEmpty"))) await api("POST", "data/start-empty");
}
