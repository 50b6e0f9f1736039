import { askIfNeeded } from "../approval/run.js";
import { api, refusal } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { named, t } from "../core/i18n.js";
import { offeredTools, tools } from "../core/live.js";
import { button, iconButton } from "../ui/buttons.js";
import { callout } from "../ui/callout.js";

/** @import { Child } from "../core/dom.js" */

const parameterTypes = ["string", "number", "integer", "boolean", "array", "table"];
const notSteps = ["run_recipe", "save_recipe", "delete_recipe"];

/**
 * A form that edits a recipe in place. The daemon checks it, and previews a replacement.
 * @param {Api.Recipe} recipe
 * @param {(result: Api.Result) => unknown} onSaved
 */
export function recipeEditor(recipe, onSaved) {
  recipe.parameters ??= [];
  const { parameters } = recipe;
  const parameterList = h("div", { class: "folded" });
  const stepList = h("div", { class: "folded" });
  const outcome = h("div", { class: "outcome", role: "alert" });

  /** Draws the lists again, and keeps the focus on the control of that id. @param {string} [focus] */
  function redraw(focus) {
    fill(parameterList, parameters.map((_, i) => parameterCard(parameters, i, redraw)));
    fill(stepList, recipe.steps.map((_, i) => stepCard(recipe, i, redraw)));
    if (focus) document.getElementById(focus)?.focus();
  }

  async function save() {
    fill(outcome);
    try {
      const result = await askIfNeeded(await api("POST", "tools/save_recipe", recipe));
      if (result) await onSaved(result);
    } catch (error) {
      fill(outcome, callout("danger", refusal(error)));
    }
  }

  redraw();
  return h("div", { class: "tool-form recipe-editor" },
    field(t("recipeName"), textInput(recipe.name, (text) => (recipe.name = text.trim()), "recipe-name")),
    field(t("recipeDescription"), textInput(recipe.description, (text) => (recipe.description = text))),
    h("h2", {}, t("recipeParameters")),
    parameterList,
    button(t("addParameter"), () => redraw(`parameter-${parameters.push({ name: "", required: true }) - 1}`), { id: "add-parameter", class: "button small" }),
    h("h2", {}, t("recipeSteps")),
    h("small", {}, t("recipeHoles")),
    stepList,
    button(t("addStep"), () => redraw(`step-${recipe.steps.push({ tool: "" }) - 1}`), { id: "add-step", class: "button small" }),
    button(t("save"), save, { class: "button primary" }),
    outcome);
}

/**
 * @param {Api.RecipeParameter[]} parameters
 * @param {number} index
 * @param {(focus?: string) => void} redraw
 */
function parameterCard(parameters, index, redraw) {
  const parameter = parameters[index];
  const fallback = textInput(spell(parameter.default), setDefault);
  function setDefault() {
    parameter.default = fallback.value ? parse(fallback.value, parameter.type === "table" ? "string" : parameter.type ?? "string") : undefined;
  }
  const type = choice(parameterTypes.map((word) => [word, named("holds", word)]), parameter.type ?? "string", (word) => {
    parameter.type = word;
    setDefault();
  });
  const required = h("input", { type: "checkbox", checked: parameter.required, onchange: (event) => (parameter.required = event.target.checked) });
  function remove() {
    parameters.splice(index, 1);
    redraw("add-parameter");
  }
  return h("div", { class: "parts form" },
    field(t("recipeName"), textInput(parameter.name, (text) => (parameter.name = text.trim()), `parameter-${index}`), "half"),
    field(t("parameterType"), type, "half"),
    field(t("recipeDescription"), textInput(parameter.description ?? "", (text) => (parameter.description = text)), "half"),
    field(t("parameterDefault"), fallback, "half"),
    h("div", { class: "editor-row" }, h("label", { class: "check grow" }, required, t("required")), iconButton("trash", t("remove", { name: parameter.name }), remove)));
}

/**
 * @param {Api.Recipe} recipe
 * @param {number} index
 * @param {(focus?: string) => void} redraw
 */
function stepCard(recipe, index, redraw) {
  const step = recipe.steps[index];
  step.input ??= {};
  const { input } = step;
  const number = index + 1;
  const id = `step-${index}`;
  const tool = tools.get(step.tool);
  const schemas = tool?.schema.properties ?? {};
  /** @param {string} name */
  const label = (name) => tool?.labels?.[name]?.label || name;

  const offered = offeredTools.value.filter(({ name, steers }) => !steers && !notSteps.includes(name)).map(({ name, title }) => [name, title]);
  const toolChoice = choice(offered.some(([name]) => name === step.tool) ? offered : [[step.tool, step.tool], ...offered], step.tool, (name) => {
    step.tool = name;
    step.input = Object.fromEntries((tools.get(name)?.schema.required ?? []).map((argument) => [argument, undefined]));
    redraw(id);
  });
  Object.assign(toolChoice, { id, ariaLabel: t("stepNumber", { number }) });

  const unused = Object.keys(schemas).filter((name) => !(name in input));
  const adder = choice([["", t("addArgument")], ...unused.map((name) => [name, label(name)])], "", (name) => {
    input[name] = undefined;
    redraw(`${id}-${name}`);
  });
  adder.ariaLabel = t("addArgument");

  /** @param {string} name */
  function argument(name) {
    const type = [schemas[name]?.type].flat().find((word) => word !== "null");
    const control = textInput(spell(input[name]), (text) => (input[name] = text || type === "string" ? parse(text, type) : undefined), `${id}-${name}`);
    control.placeholder = schemas[name]?.enum?.join(" | ") ?? (type === "array" ? t("onePerLine") : "");
    function remove() {
      delete input[name];
      redraw(id);
    }
    return h("div", { class: "editor-row" }, field(label(name), control, "grow"), iconButton("close", t("remove", { name: label(name) }), remove));
  }

  function runEarlier() {
    rearrange(recipe, recipe.steps.toSpliced(index - 1, 2, step, recipe.steps[index - 1]));
    redraw(`step-${index - 1}`);
  }
  function remove() {
    rearrange(recipe, recipe.steps.toSpliced(index, 1));
    redraw("add-step");
  }
  return h("div", { class: "parts folded step-card" },
    h("div", { class: "editor-row" },
      h("strong", {}, `${number}.`),
      toolChoice,
      index > 0 && iconButton("send", t("stepEarlier", { number }), runEarlier),
      iconButton("trash", t("remove", { name: t("stepNumber", { number }) }), remove)),
    Object.keys(input).map(argument),
    unused.length > 0 && adder);
}

/**
 * Gives a recipe some of its steps in a new order. A hole keeps meaning the same step; one
 * whose step is gone becomes step0, which the daemon refuses.
 * @param {Api.Recipe} recipe
 * @param {Api.RecipeStep[]} steps
 */
function rearrange(recipe, steps) {
  /** @param {string} _ @param {string} number */
  const renumbered = (_, number) => `{{step${steps.indexOf(recipe.steps[Number(number) - 1]) + 1}.table}}`;
  for (const step of steps) step.input = JSON.parse(JSON.stringify(step.input ?? {}).replace(/\{\{\s*step(\d+)\.table\s*\}\}/g, renumbered));
  recipe.steps = steps;
}

/** A list of texts has one on each line. @param {unknown} value */
function spell(value) {
  if (value === undefined || typeof value === "string") return value ?? "";
  const isLines = Array.isArray(value) && value.every((item) => typeof item === "string") && !isHole(value.join());
  return isLines ? value.join("\n") : JSON.stringify(value);
}

/** @param {string} text */
const isHole = (text) => /^\{\{[^{}]+\}\}$/.test(text.trim());

/**
 * What is not of the type stays text, for the daemon to refuse.
 * @param {string} text
 * @param {string} [type]
 * @returns {unknown}
 */
function parse(text, type) {
  if (type === "string") return text;
  if (isHole(text)) return text.trim();
  if (type === "array" && !text.trim().startsWith("[")) return text.split("\n").map((line) => line.trim()).filter(Boolean);
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/**
 * @param {string} text
 * @param {(text: string) => unknown} onText
 * @param {string} [id]
 */
function textInput(text, onText, id) {
  return h("textarea", { id, rows: 1, spellcheck: "false", oninput: (event) => onText(event.target.value) }, text);
}

/**
 * @param {string[][]} options each a value and its label
 * @param {string} chosen
 * @param {(value: string) => unknown} onChoice
 */
function choice(options, chosen, onChoice) {
  return h("select", { onchange: (event) => onChoice(event.target.value) }, options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)));
}

/**
 * @param {string} label
 * @param {Child} control
 * @param {string} [width]
 */
function field(label, control, width = "") {
  return h("label", { class: `field ${width}` }, h("span", {}, label), control);
}
