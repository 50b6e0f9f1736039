import { recipeChange } from "../approval/recipe.js";
import { askIfNeeded } from "../approval/run.js";
import { api } from "../core/api.js";
import { fill, fold, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { changesVersion, isOwn, offeredTools, refreshTools, tools } from "../core/live.js";
import { button, iconButton } from "../ui/buttons.js";
import { icon } from "../ui/icons.js";
import { toast } from "../ui/toast.js";
import { recipeEditor } from "./recipeeditor.js";
import { formHost } from "./toolform.js";

/** @param {Api.Tool} tool */
const isRecipe = ({ group, name }) => group === "recipes" && !["save_recipe", "list_recipes", "delete_recipe"].includes(name);

/** The recipes as buttons. One with no parameters runs at a click; its changes still ask. */
export function recipesTab() {
  const search = h("input", { type: "search", placeholder: t("searchRecipes"), "aria-label": t("searchRecipes"), oninput: list });
  const add = button([icon("compose"), t("newRecipe")], () => edit({ name: "", description: "", steps: [{ tool: "" }] }), { class: "button quiet" });
  const cards = h("div");
  const { element, open, show } = formHost(t("allRecipes"), search, cards);

  function list() {
    const words = search.value.trim().toLowerCase();
    const found = offeredTools.value.filter((tool) => isRecipe(tool) && `${tool.name} ${tool.title} ${tool.about ?? ""}`.toLowerCase().includes(words));
    const { saved = [], builtIn = [] } = Object.groupBy(found, (tool) => (isOwn(tool) ? "saved" : "builtIn"));
    fill(cards,
      h("div", { class: "group-bar" }, h("h2", { class: "group grow" }, t("ownRecipes")), add),
      saved.length ? saved.map(card) : h("p", { class: "hint muted" }, t(words ? "nothingFound" : "noRecipes")),
      builtIn.length > 0 && h("h2", { class: "group" }, t("builtInRecipes")),
      builtIn.map(card));
  }

  /** @param {Api.Tool} tool */
  function card(tool) {
    const atOnce = !Object.keys(tool.schema.properties ?? {}).length;
    function onclick() {
      const form = openRecipe(tool).querySelector("form");
      if (atOnce) form?.requestSubmit();
    }
    return h("div", { class: "recipe" },
      h("button", { class: "row", "data-tool": tool.name, onclick },
        h("span", { class: "recipe-sign" }, icon(atOnce ? "play" : "settings")),
        h("span", { class: "grow" }, h("strong", {}, tool.title), " ", tool.changes && h("span", { class: "badge" }, t("asksFirst")), h("small", {}, tool.about))),
      isOwn(tool) && iconButton("trash", t("deleteRecipe", { name: tool.name }), () => remove(tool.name)));
  }

  /** The steps are read anew each time, since the model may have replaced them. @param {Api.Tool} tool */
  function openRecipe(tool) {
    const form = open(tool);
    form.querySelector(".recipe-steps")?.remove();
    form.querySelector("form")?.before(fold("recipe-steps", [t("recipeSteps")], () => [stepsView(tool.name)]));
    return form;
  }

  /** @param {string} name */
  function stepsView(name) {
    const view = h("div", { class: "folded" }, h("span", { class: "spinner" }));
    api("POST", "tools/list_recipes", { name }).then(({ data }) => fill(view,
      recipeChange(null, JSON.stringify({ ...data, description: "" })),
      button([icon("edit"), t("editRecipe")], () => edit(structuredClone(data)), { class: "button small edit-recipe" })));
    return view;
  }

  /** @param {Api.Recipe} recipe */
  function edit(recipe) {
    show(recipeEditor(recipe, async (result) => {
      toast(result.summary);
      await refreshTools();
      const saved = tools.get(recipe.name);
      if (saved) openRecipe(saved);
    }), recipe.name);
  }

  /** @param {string} name */
  async function remove(name) {
    const result = await askIfNeeded(await api("POST", "tools/delete_recipe", { name }));
    if (!result) return;
    toast(result.summary);
    await refreshTools();
    search.focus();
  }

  offeredTools.watch(list);
  return { element, refresh: refreshTools, follows: [changesVersion] };
}
