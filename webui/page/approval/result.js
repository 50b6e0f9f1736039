import { fold, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { resultOnPlan } from "../plan/choice.js";
import { downloadButton, pictureView, showModelButton } from "../ui/picture.js";
import { revertControl } from "./revert.js";

const notesInSight = 2;

/**
 * What a tool found or did, in words, with its files or picture and its revert.
 * @param {Api.Result} result
 * @param {boolean} [brief] the model's answer follows, so a long list of notes is folded, unless they are about a change
 */
export function resultView(result, brief) {
  const { summary, data, file, picture, change } = result;
  /** The data of C# code can be anything, but its result has no file. @type {{id: string, name: string}[]} */
  const files = (file && data?.files) || [];
  return h("div", { class: "result" },
    findings(summary, brief && !change),
    files.length > 1
      ? files.map(({ id, name }) => downloadButton(id, fileName(name)))
      : file && (picture ? [pictureView(file), downloadButton(file), showModelButton(file)] : downloadButton(file)),
    resultOnPlan(result),
    change && revertControl(change));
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
