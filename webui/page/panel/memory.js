import { busy, open } from "../chat/session.js";
import { api, download } from "../core/api.js";
import { h } from "../core/dom.js";
import { named, t, when } from "../core/i18n.js";
import { changesVersion } from "../core/live.js";
import { ofUnknownStudy, openEditor } from "../memory/editor.js";
import { entryView } from "../memory/entry.js";
import { deleteEntry, memoryVersion } from "../memory/stored.js";
import { button, iconButton } from "../ui/buttons.js";
import { confirm } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { pagedList } from "./paged.js";

const kinds = /** @type {const} */ (["fact", "note", "gotcha", "snippet"]);

/**
 * What TxAgent remembers, and where each entry came from.
 * @param {() => void} leave
 */
export function memoryTab(leave) {
  /** @type {HTMLInputElement} */
  const search = h("input", { type: "search", placeholder: t("searchMemory"), "aria-label": t("searchMemory"), oninput: () => list.refresh() });
  /** @type {HTMLSelectElement} */
  const kind = h("select", { name: "kind", "aria-label": t("entryKind"), onchange: () => list.refresh() },
    h("option", { value: "" }, t("allKinds")), kinds.map((value) => h("option", { value }, t(`kind_${value}`))));
  const list = pagedList({
    path: "memory/entries", field: "entries", row,
    filter: () => ({ q: search.value.trim(), kind: kind.value }),
    empty: () => t(search.value ? "nothingFound" : "noMemory"),
  });

  /** A new entry is of the kind that is listed, or else a fact. */
  function add() {
    const chosen = kinds.find((each) => each === kind.value) ?? "fact";
    openEditor({ kind: chosen, category: chosen === "fact" ? "misc" : "" });
  }

  /** @param {string} id */
  async function visit(id) {
    await api("GET", `conversations/${id}?limit=1`); // a deleted one is refused, not opened empty
    await open(id);
    leave();
  }

  /** @param {Api.Entry} entry */
  function row(entry) {
    return h("li", { class: "entry remembered" },
      entryView(entry),
      h("div", { class: "entry-foot" },
        h("small", {}, [named("source", entry.source), ofUnknownStudy(entry) ? t("unknownStudy") : entry.study, when(entry.updated_at)].filter(Boolean).join(" · ")),
        entry.conversation && iconButton("history", t("openOrigin"), () => visit(entry.conversation)),
        iconButton("edit", t("editEntry"), () => openEditor(entry)),
        iconButton("trash", t("delete"), () => remove(entry))));
  }

  const element = h("div", { class: "memory" },
    search,
    h("div", { class: "memory-bar" },
      kind,
      button([icon("compose"), t("addEntry")], add, { class: "button quiet add-entry" }),
      iconButton("download", t("exportMemory"), () => download("memory/export"))),
    h("p", { class: "muted" }, t("unencrypted")),
    list.element);
  return { element, refresh: list.refresh, follows: [memoryVersion, changesVersion, busy] };
}

/** @param {Api.Entry} entry */
async function remove({ id, key, content }) {
  const text = (key || content).replace(/^(.{200}).+/su, "$1…");
  if (await confirm(t("forgetHeading"), t("forgetText", { text }), t("delete"))) await deleteEntry(id);
}
