import { fold, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { previewOnPlan } from "../plan/choice.js";
import { callout } from "../ui/callout.js";
import { tableView } from "../ui/table/view.js";
import { codeView } from "./code.js";
import { editRow, showsPose } from "./edits.js";

/**
 * Everything that a change would do: its summary, its warnings, its edits, and last its notes.
 * @param {Api.Preview} preview
 * @param {string} [approval] its id, while it waits
 */
export function previewView(preview, approval) {
  const { summary, total, warnings, notes = [], edits, code, table } = preview;
  return h("div", { class: "preview", tabindex: 0 },
    h("p", { class: "summary" }, summary),
    warnings.map((warning) => callout("warning", warning)),
    previewOnPlan(preview, approval),
    code && codeView(code),
    table && fold("all-rows", [t("allRows", { shown: edits.length, total })], () => [tableView(table)]),
    edits.length > 0 && h("ul", { class: "edits" }, edits.map((edit) => editRow(edit, preview.fields?.[edit.field]))),
    edits.some(showsPose) && h("p", { class: "units" }, t("units")),
    notes.map((note) => h("p", { class: "plan-note" }, note)));
}
