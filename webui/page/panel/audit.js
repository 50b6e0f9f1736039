import { download } from "../core/api.js";
import { fold, h } from "../core/dom.js";
import { named, t, when } from "../core/i18n.js";
import { approvals, changesVersion, status, toolTitle } from "../core/live.js";
import { exportButtons } from "../ui/table.js";
import { pagedList } from "./paged.js";

/** @type {Record<string, string>} */
const tones = { APPLIED: "success", FAILED: "danger", UNKNOWN: "danger", DENIED: "warning", LAPSED: "warning" };

/** Every decision and outcome, newest first. */
export function auditTab() {
  const list = pagedList({ path: "audit", field: "entries", row, empty: () => t("noAudit") });
  const exports = exportButtons((format) => download(`audit/export?format=${format}`));
  const element = h("div", {}, h("div", { class: "panel-bar audit-bar" }, h("small", { class: "grow" }, t("exportAudit")), exports), list.element);
  return { element, refresh: list.refresh, follows: [changesVersion, approvals, status] };
}

/** @param {Api.AuditEntry} entry */
function row(entry) {
  const summary = [
    h("span", { class: "grow" },
      entry.tool ? toolTitle(entry.tool) : t("approvalMode"),
      h("small", {}, [when(entry.time), named("caller", entry.caller), entry.change].filter(Boolean).join(" · "))),
    h("span", { class: `badge ${tones[entry.status] ?? ""}` }, named("audit", entry.status)),
  ];
  return h("li", { class: "entry" }, fold("audit", summary, () => [
    h("p", {}, entry.detail),
    h("small", {}, entry.study),
    entry.tool && h("pre", {}, `${entry.tool} ${JSON.stringify(entry.arguments, null, 1)}`),
  ]));
}
