import { fold, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { iconButton } from "./buttons.js";
import { encodingChoice } from "./encoding.js";
import { icon } from "./icons.js";
import { tableView } from "./table/view.js";

/** @param {Api.Sheet} sheet */
export function sheetLabel({ sheet, total, hidden }) {
  return [sheet || t("showTable"), hidden && t("hiddenSheet"), t(total === 1 ? "oneRow" : "rows", { count: total })].filter(Boolean).join(" · ");
}

/**
 * An uploaded file: how it was read, and the table of each sheet.
 * @param {Api.Upload} file
 * @param {object} [actions]
 * @param {() => unknown} [actions.remove]
 * @param {(file: Api.Upload) => unknown} [actions.onChosen] hears of an encoding that was chosen on this card
 */
export function uploadCard(file, { remove, onChosen } = {}) {
  /** @type {HTMLElement} */
  const expand = iconButton("down", t("wholeSummary"), () => (expand.ariaExpanded = String(expand.ariaExpanded !== "true")), { "aria-expanded": "false" });
  const inDoubt = file.encoding_in_doubt;
  return h("div", { class: "upload" },
    h("div", { class: "upload-head" },
      icon("file"),
      h("strong", { class: "clip grow", title: file.name }, file.name),
      !inDoubt && expand,
      remove && iconButton("close", t("remove", { name: file.name }), remove)),
    !inDoubt && h("p", { class: "gist" }, file.summary),
    encodingChoice(file, onChosen),
    h("div", { class: "sheets" }, file.tables.map((sheet) => fold("sheet", [sheetLabel(sheet)], () => [tableView(sheet.id)]))));
}
