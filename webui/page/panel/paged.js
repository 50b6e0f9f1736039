import { api, query, refusal } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { button } from "../ui/buttons.js";
import { callout } from "../ui/callout.js";

/**
 * One of the daemon's paged lists. A refresh reads as many pages as are shown.
 * @template Item
 * @param {object} list
 * @param {string} list.path below /api/
 * @param {string} list.field of the answer, which holds the items
 * @param {(item: Item) => HTMLElement} list.row
 * @param {() => string} list.empty
 * @param {() => Record<string, string>} [list.filter] parameters of the query
 */
export function pagedList({ path, field, row, empty, filter }) {
  const rows = h("ul", { class: "list" });
  const foot = h("div", { class: "list-foot" });
  const more = button(t("showMore"), () => load(shown.pages, shown.pages.length + 1));
  let asked = 0;
  /** @type {{filter: string, pages: any[]}} */
  let shown = { filter: "", pages: [] };
  /** The rows by their item's JSON. One that has not changed stays, and with it the focus. @type {Map<string, HTMLElement>} */
  let drawn = new Map();

  /**
   * @param {any[]} known the pages that need not be read again
   * @param {number} count how many to show
   */
  async function load(known, count) {
    const mine = ++asked;
    const parameters = filter?.();
    const pages = [...known];
    try {
      do {
        pages.push(await api("GET", path + query({ cursor: pages.at(-1)?.next, ...parameters })));
        if (mine !== asked) return;
      } while (pages.length < count && pages.at(-1).next);
    } catch (error) {
      fill(foot, callout("danger", refusal(error)));
      return;
    }
    shown = { filter: query({ ...parameters }), pages };
    draw(pages.flatMap((page) => page[field]));
    if (!pages.at(-1).next) fill(foot, !drawn.size && h("p", { class: "muted" }, empty()));
    else if (!more.isConnected) fill(foot, more);
  }

  /** @param {Item[]} items */
  function draw(items) {
    const before = drawn;
    drawn = new Map(items.map((item) => {
      const key = JSON.stringify(item);
      return [key, before.get(key) ?? row(item)];
    }));
    for (const [key, element] of before) if (!drawn.has(key)) element.remove();
    let next = rows.firstElementChild;
    for (const element of drawn.values()) {
      if (element === next) next = element.nextElementSibling;
      else rows.insertBefore(element, next);
    }
  }

  const refresh = () => load([], query({ ...filter?.() }) === shown.filter ? shown.pages.length : 1);
  return { element: h("div", {}, rows, foot), refresh };
}
