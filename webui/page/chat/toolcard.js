import { previewView } from "../approval/preview.js";
import { resultOfFailure, resultView, tablesView } from "../approval/result.js";
import { fill, fold, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { tools, toolTitle } from "../core/live.js";
import { icon } from "../ui/icons.js";

/** The arguments that say what a call is about. */
const subjects = ["names", "name", "operation", "robot", "root", "name_keyword", "query", "filename", "type_keyword", "table"];

/** @param {string} written the arguments, which a model may have got wrong in any way */
function subject(written) {
  try {
    const values = JSON.parse(written);
    return subjects.map((name) => [values[name]].flat().filter((value) => typeof value === "string").slice(0, 8).join(", ")).find(Boolean);
  } catch {
    return undefined;
  }
}

/** One call of the model's: what ran and what came of it, with the details folded. */
export class ToolCard {
  element = h("div", { class: "tool" });
  /** @type {"running" | "waiting" | "done" | "failed" | "denied" | "lapsed"} */
  #state = "running";
  /** @type {Api.Result | undefined} */
  #result;
  /** A recipe may ask more than once. @type {Api.Preview[]} */
  #previews = [];
  #progress = h("div", { class: "progress" });
  #name;
  #arguments;

  /**
   * @param {string} name
   * @param {string} written the arguments as the model wrote them
   */
  constructor(name, written) {
    this.#name = name;
    this.#arguments = written;
    this.#paint();
  }

  /** @param {Extract<Api.Event, {type: "approval" | "approval_end" | "tool_result"}>} event */
  update(event) {
    if (event.type === "approval") {
      this.#state = "waiting";
      this.#previews.push(event.approval.preview);
      fill(this.#progress); // that was the planning
    } else if (event.type === "approval_end") {
      this.#state = event.outcome === "approved" ? "running" : event.outcome;
    } else {
      this.#result = event.error ? { ...resultOfFailure(event.error), text: event.result.text } : event.result;
      if (this.#state === "running" || this.#state === "waiting") this.#state = event.ok ? "done" : "failed";
    }
    this.#paint();
  }

  /**
   * @param {number} done
   * @param {number} total
   */
  advance(done, total) {
    fill(this.#progress, h("progress", { value: done, max: total, "aria-label": toolTitle(this.#name) }), t("progress", { done, total }));
  }

  #paint() {
    const state = this.#state;
    const result = this.#result;
    const wasOpen = Boolean(this.element.querySelector(":scope > .call[open]"));
    const sign = state === "running" ? h("span", { class: "spinner" }) : icon(state === "done" ? "check" : state === "waiting" ? "shield" : "close");
    const about = h("span", { class: "subject clip muted" }, subject(this.#arguments));
    const call = fold("call", [sign, h("strong", {}, toolTitle(this.#name)), about, h("span", { class: "state" }, t(`tool_${state}`))], () => this.#details());
    call.open = wasOpen;
    this.element.dataset.state = state;
    // A checklist or a question shows itself.
    this.element.hidden = Boolean(tools.get(this.#name)?.steers) && state !== "failed";
    fill(this.element, call, state === "running" && this.#progress, result && resultView(result, state === "done"), result && tablesView(result, true));
  }

  #details() {
    return [
      h("pre", {}, `${this.#name} ${this.#arguments}`),
      ...this.#previews.map((preview) => previewView(preview)),
      this.#result && h("p", { class: "muted" }, t("modelRead")),
      this.#result && h("pre", {}, this.#result.text),
    ];
  }
}
