import { refusal } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { named, t } from "../core/i18n.js";
import { status } from "../core/live.js";
import { callout } from "../ui/callout.js";
import { openDialog } from "../ui/dialog.js";
import { addEntry, editEntry } from "./stored.js";

/** @typedef {"key" | "category" | "content" | "study" | "description" | "correction"} Part */

/** @type {Record<Api.Entry["kind"], Part[]>} */
const partsOf = {
  fact: ["content", "category", "study"],
  note: ["key", "content", "category"],
  gotcha: ["key", "content", "correction"],
  snippet: ["key", "description", "content"],
};
const factCategories = ["preference", "scene_constant", "api_fact", "workflow", "misc"];

/** A rule that was imported without its study is recalled nowhere, until the user has saved it. @param {Partial<Api.Entry>} entry */
export const ofUnknownStudy = ({ category, study, source }) => category === "scene_constant" && !study && source === "import";

/**
 * Opens the dialog that edits an entry, or adds one that has no id. A refusal leaves it open, with what was typed.
 * @param {Partial<Api.Entry> & Pick<Api.Entry, "kind">} entry
 */
export function openEditor(entry) {
  const { id, kind } = entry;
  const fields = partsOf[kind].map((part) => {
    const input = Object.assign(control(kind, part), { name: part, value: entry[part] ?? "" });
    return { part, input, shown: input.value }; // an input may have changed the line ends
  });
  const verdict = h("div", { class: "verdict", role: "alert" });

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const changed = fields.filter(({ input, shown }) => !id || input.value !== shown);
    const values = Object.fromEntries(changed.map(({ part, input }) => [part, input.value]));
    try {
      if (!id) await addEntry({ kind, ...values });
      else if (changed.length || ofUnknownStudy(entry)) await editEntry(id, values);
      dialog.close();
    } catch (error) {
      fill(verdict, callout("danger", refusal(error)));
    }
  }

  const dialog = openDialog(id ? t("editEntry") : t(`addEntry_${kind}`), h("form", { class: "form memo-form", onsubmit },
    ofUnknownStudy(entry) && callout("warning", t("unknownStudyHint")),
    fields.map(({ part, input }) => h("label", { class: "field" }, h("span", {}, t(`part_${part}`)), input)),
    h("datalist", { id: "open-studies" }, status.value.ps.map(({ study }) => study && h("option", { value: study }))),
    verdict,
    h("div", { class: "actions" }, h("button", { class: "button primary" }, t("save")))));
  fields[0].input.focus();
}

/**
 * @param {Api.Entry["kind"]} kind
 * @param {Part} part
 */
function control(kind, part) {
  if (kind === "fact" && part === "category") return h("select", {}, factCategories.map((value) => h("option", { value }, named("category", value))));
  if (kind === "snippet" && part === "content") return h("textarea", { class: "source", rows: 12, spellcheck: "false" });
  if (part === "study") return h("input", { list: "open-studies", autocomplete: "off" });
  return ["key", "category"].includes(part) ? h("input", { autocomplete: "off" }) : h("textarea", { rows: 4 });
}
