import { api, query, refusal } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { named, t } from "../core/i18n.js";
import { changesVersion, currentWindow } from "../core/live.js";
import { callStudy } from "../core/study.js";
import { button, iconButton } from "../ui/buttons.js";
import { callout } from "../ui/callout.js";
import { selectObject } from "../ui/selection.js";

/** @typedef {{id: string, name: string, type: string, tree: string}} Entry */

const pageSize = 200;
const leafTypes = ["frame", "weld_point", "weld_location", "via", "seam_location"];

/** The study's tree, read a level at a time. A click selects the object in PS. */
export function cellTab() {
  const tree = h("div", { class: "tree" });
  const selection = h("small", { class: "clip grow" });
  /** The ids of the open branches, which a refresh opens again. @type {Set<string>} */
  const expanded = new Set();
  let drawnFor = "";

  /**
   * @param {string} [parent]
   * @returns {Promise<HTMLElement>}
   */
  async function branch(parent) {
    const list = h("ul", { class: parent ? "inner" : "roots" });
    try {
      const { table } = await callStudy("tools/list_children", { name: parent, depth: 1 });
      if (table) await addPage(list, table, 0);
      if (!list.firstChild) list.append(h("li", { class: "empty" }, t("nothingInside")));
    } catch (error) {
      list.append(h("li", {}, callout("warning", refusal(error))));
    }
    return list;
  }

  /**
   * @param {HTMLElement} list
   * @param {string} table
   * @param {number} offset
   */
  async function addPage(list, table, offset) {
    /** @type {Api.Table} */
    const { columns, rows, total } = await api("GET", `tables/${table}${query({ offset, limit: pageSize })}`);
    const listed = rows.map((row) => /** @type {Entry} */ (Object.fromEntries(columns.map((column, i) => [column, row[i]]))));
    const entries = [...Map.groupBy(listed, (entry) => entry.tree).values()].flat();
    for (const [i, item] of (await Promise.all(entries.map(node))).entries()) {
      // A station has a group of its name in each of the study's trees.
      if (list.matches(".roots") && entries[i].tree !== entries[i - 1]?.tree) list.append(h("li", { class: "group" }, named("tree", entries[i].tree)));
      list.append(item);
    }
    if (offset + pageSize >= total) return;
    /** @type {HTMLElement} */
    const more = h("li", {}, button(t("showMore"), () => addPage(list, table, offset + pageSize).then(() => more.remove()), { class: "button quiet" }));
    list.append(more);
  }

  /** @param {Entry} entry */
  async function node({ id, name, type }) {
    const twist = iconButton("right", t("expand", { name }), () => expand(!expanded.has(id)), { "aria-expanded": "false", disabled: leafTypes.includes(type) });
    const label = button([h("span", { class: "clip" }, name), h("small", {}, named("type", type))], async () => {
      await selectObject(id);
      tree.querySelector("[aria-current]")?.removeAttribute("aria-current");
      label.ariaCurrent = "true";
    }, { class: "row", title: t("selectInPS") });
    const item = h("li", {}, h("div", { class: "node" }, twist, label));

    /** @param {boolean} open */
    async function expand(open) {
      twist.ariaExpanded = String(open);
      expanded[open ? "add" : "delete"](id);
      if (open) item.append(await branch(id));
      else item.querySelector("ul")?.remove();
    }
    if (expanded.has(id)) await expand(true);
    return item;
  }

  async function reload() {
    const wanted = drawnFor;
    const roots = await branch();
    if (wanted === drawnFor) fill(tree, roots);
  }

  function refresh() {
    const shown = currentWindow.value;
    selection.textContent = shown?.selection.total ? t("selection", { count: shown.selection.total, names: shown.selection.names.join(", ") }) : t("clickToSelect");
    const state = [shown?.id, shown?.study, shown?.load, changesVersion.value].join();
    if (state === drawnFor) return;
    drawnFor = state;
    if (shown) reload();
    else fill(tree, callout("warning", t("cellNeedsPS")));
  }

  const element = h("div", {}, h("div", { class: "panel-bar" }, selection, iconButton("refresh", t("refresh"), reload)), tree);
  return { element, refresh, follows: [currentWindow, changesVersion] };
}
