import { fold, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { toolTitle } from "../core/live.js";
import { resultOnPlan } from "../plan/choice.js";
import { downloadButton, pictureView, showModelButton } from "../ui/picture.js";
import { tableView } from "../ui/table/view.js";
import { revertControl } from "./revert.js";

const notesInSight = 2;

/**
 * What a tool found or did, in words, with its files or picture and its revert.
 * @param {Api.Result} result
 * @param {boolean} [brief] the model's answer follows, so a long list of notes is folded, unless they are about a change
 */
export function resultView(result, brief) {
  const made = stepsOf(result).flatMap(({ change }) => change ?? []);
  const changes = [...new Set([...made, ...result.changes ?? [], result.change ?? []].flat())];
  return h("div", { class: "result" },
    findings(result.summary, brief && !changes.length),
    stepsOf(result).length === 0 && products(result),
    changes.map((id) => revertControl(id, undefined, changes.length > 1)));
}

/**
 * What a call has left although it failed: the earlier steps of a recipe, or a change that was made in part.
 * @param {Api.Failure} failure
 * @returns {Api.Result}
 */
export function resultOfFailure({ message, change, changes = [], steps }) {
  return { text: "", summary: message, changes: change ? [...changes, change] : changes, data: { steps } };
}

/**
 * A result's table, or what each step of a recipe gave.
 * @param {Api.Result} result
 * @param {boolean} folded
 */
export function tablesView(result, folded) {
  /** @param {string} table */
  const foldedTable = (table) => fold("rows", [t("showTable")], () => [tableView(table)]);
  const steps = stepsOf(result).filter(({ table, file }) => table || file);
  if (!steps.length) return result.table ? [folded ? foldedTable(result.table) : tableView(result.table)] : [];
  const lastTable = steps.findLast(({ table }) => table);
  return steps.map((step) => {
    const title = `${step.step}. ${toolTitle(step.tool)}`;
    return h("div", { class: "recipe-step" },
      h("div", { class: "result" }, h("strong", { class: "grow" }, title), products({ ...step, text: "", summary: title })),
      step.table && (folded || step !== lastTable ? foldedTable(step.table) : tableView(step.table)));
  });
}

/**
 * @param {Api.Result} result
 * @returns {Api.Step[]} none unless it is a recipe's
 */
export const stepsOf = ({ data }) => (Array.isArray(data?.steps) && data.steps[0]?.step ? data.steps : []);

/** A result's files or picture, and its way to the plan. @param {Api.Result} result */
function products(result) {
  const { data, file, picture } = result;
  /** The data of C# code can be anything, but its result has no file. @type {{id: string, name: string}[]} */
  const files = (file && data?.files) || [];
  const downloads = files.length > 1
    ? files.map(({ id, name }) => downloadButton(id, fileName(name)))
    : file && (picture ? [pictureView(file), downloadButton(file), showModelButton(file)] : downloadButton(file));
  return [downloads, resultOnPlan(result)].flat();
}

/**
 * @param {string} summary a line for the outcome, and then one for each note
 * @param {boolean} [brief]
 */
function findings(summary, brief) {
  const [outcome, ...notes] = summary.split("\n").filter(Boolean);
  const folded = brief && notes.length > notesInSight + 1 ? notes.splice(notesInSight) : [];
  /** @param {string} text */
  const note = (text) => h("p", { class: "muted" }, text);
  return h("div", { class: "findings" },
    h("p", {}, outcome),
    notes.map(note),
    folded.length > 0 && fold("more-notes", [t("moreNotes", { count: folded.length })], () => folded.map(note)));
}

/** @param {string} name whose extension stays in sight when the rest is cut */
function fileName(name) {
  const dot = name.lastIndexOf(".");
  return h("span", { class: "download-name", title: name }, h("span", { class: "clip" }, name.slice(0, dot)), name.slice(dot));
}
