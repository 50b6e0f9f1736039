import { Call } from "../approval/call.js";
import { resultOfFailure, resultView, stepsOf, tablesView } from "../approval/result.js";
import { askIfNeeded } from "../approval/run.js";
import { runningView } from "../approval/running.js";
import { ApiError, hasCode, refusal } from "../core/api.js";
import { fill, fold, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { isOwn, refreshTools } from "../core/live.js";
import { rememberResult } from "../core/uploads.js";
import { button } from "../ui/buttons.js";
import { callout } from "../ui/callout.js";
import { icon } from "../ui/icons.js";
import { schemaFields } from "./fields.js";

/**
 * A drawer that shows its list, or one tool's form. A form keeps its entries, its running
 * call and its result when it is left.
 * @param {string} backLabel
 * @param {...HTMLElement} list whose buttons have data-tool
 */
export function formHost(backLabel, ...list) {
  const element = h("div", {}, list);
  /** @type {Map<string, HTMLElement>} */
  const forms = new Map();

  /** @param {Api.Tool} tool */
  function open(tool) {
    const key = JSON.stringify(tool); // a recipe may have been replaced
    const form = forms.get(key) ?? toolForm(tool);
    forms.set(key, form);
    return show(form, tool.name);
  }

  /**
   * @param {HTMLElement} form
   * @param {string} name of the button to come back to
   */
  function show(form, name) {
    const scrolled = element.parentElement?.scrollTop;
    const back = button([icon("left"), backLabel], () => {
      fill(element, list);
      element.parentElement?.scrollTo(0, scrolled ?? 0);
      /** @type {HTMLElement} */ (element.querySelector(`[data-tool="${CSS.escape(name)}"]`) ?? list[0]).focus();
    }, { class: "button quiet" });
    fill(element, back, form);
    back.focus();
    return form;
  }
  return { element, open, show };
}

/** @param {Api.Tool} tool */
function toolForm(tool) {
  const fields = schemaFields(tool.schema, tool.labels);
  const outcome = h("div", { class: "outcome" });
  // A new recipe is saved with no preview.
  const submit = h("button", { class: "button primary" }, t(tool.name === "save_recipe" ? "save" : tool.changes ? "previewChange" : "run"));

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (submit.disabled) return;
    const hadFocus = document.activeElement === submit;
    submit.disabled = true;
    try {
      await run();
    } catch (error) {
      fill(outcome, h("div", { role: "alert" }, callout(hasCode(error, "stopped") ? "warning" : "danger", refusal(error))));
      if (error instanceof ApiError) outcome.append(...leftBy(error.failure));
    } finally {
      submit.disabled = false;
      if (hadFocus && document.activeElement === document.body) submit.focus({ preventScroll: true });
    }
    outcome.scrollIntoView({ block: "nearest" });
  }

  async function run() {
    const call = new Call();
    const running = runningView(call, tool.title);
    fill(outcome, running.element);
    outcome.scrollIntoView({ block: "nearest" });
    const answer = await call.run(tool.name, fields.read(), running.advance);
    if (!answer) return fill(outcome, h("p", { class: "notice", role: "status" }, t("cancelled")));
    running.end(); // a change that has been approved runs to its end
    const result = await askIfNeeded(answer);
    const steps = result ? stepsOf(result) : [];
    for (const { table, tool: name } of steps.length ? steps : [{ table: result?.table, tool: tool.name }]) {
      if (table) rememberResult(table, name);
    }
    fill(outcome, result && h("div", { role: "status" }, resultView(result)), result && tablesView(result, false));
    return tool.name === "save_recipe" && refreshTools();
  }

  return h("div", { class: "tool-form" },
    h("div", { class: "tool-head" }, h("h2", {}, tool.title), !isOwn(tool) && h("code", {}, tool.name)),
    h("p", { class: "muted" }, tool.about),
    !isOwn(tool) && fold("reference", [t("toolReference")], () => [h("p", { lang: "en" }, tool.description)]),
    h("form", { class: "form", onsubmit }, fields.elements, submit),
    outcome);
}

/** The reverts and tables of a call that failed midway. @param {Api.Failure} failure */
function leftBy(failure) {
  const left = { ...resultOfFailure(failure), summary: "" };
  return [...left.changes?.length ? [resultView(left)] : [], ...tablesView(left, true)];
}
