import { fill, h } from "../core/dom.js";
import { named, t } from "../core/i18n.js";
import { changesVersion, offeredTools, refreshTools } from "../core/live.js";
import { formHost } from "./toolform.js";

/** Every tool that works without a conversation, each with a form. */
export function toolsTab() {
  const search = h("input", { type: "search", placeholder: t("searchTools"), "aria-label": t("searchTools"), oninput: list });
  const groups = h("div");
  const { element, open } = formHost(t("allTools"), search, groups);

  function list() {
    const words = search.value.toLowerCase().split(/\s+/);
    const found = offeredTools.value.filter((tool) => {
      const text = [tool.name, tool.title, tool.about, tool.description, named("group", tool.group)].join(" ").toLowerCase();
      return !tool.steers && words.every((word) => text.includes(word));
    });
    fill(groups,
      !found.length && h("p", { class: "list-foot muted" }, t("nothingFound")),
      [...Map.groupBy(found, (tool) => tool.group)].flatMap(([group, members]) => [h("h2", { class: "group" }, named("group", group)), ...members.map(row)]));
  }

  /** @param {Api.Tool} tool */
  function row(tool) {
    return h("button", { class: "row tool-row", "data-tool": tool.name, title: tool.name, onclick: () => open(tool) },
      h("strong", { class: "clip" }, tool.title),
      tool.changes && h("span", { class: "badge" }, t("asksFirst")),
      h("small", { class: "clip" }, tool.about));
  }

  offeredTools.watch(list);
  return { element, refresh: refreshTools, follows: [changesVersion] };
}
