import { h } from "../../core/dom.js";
import { later } from "../../core/later.js";
import { tableWait } from "./wait.js";

const loadTable = later(() => import("../table.js"));

/**
 * A stored table, to sort, filter, copy and export.
 * @param {string} handle
 */
export function tableView(handle) {
  const element = h("div", { class: "table-view" }, tableWait());
  loadTable().then(({ showTable }) => showTable(handle, element));
  return element;
}
