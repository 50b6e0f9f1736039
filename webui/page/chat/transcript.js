import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { learnedView, recalledView } from "../memory/news.js";
import { openSettings } from "../settings/open.js";
import { button, iconButton } from "../ui/buttons.js";
import { callout } from "../ui/callout.js";
import { icon } from "../ui/icons.js";
import { userMessage } from "./attachments.js";
import { copy } from "./blocks.js";
import { Answer } from "./markdown.js";
import { pieceLength } from "./pieces.js";
import { ToolCard } from "./toolcard.js";

/** Draws a conversation's events, the same way for history and for a stream. */
export class Transcript {
  #log = h("div", { class: "log" });
  /** Messages sent during a turn wait here, below it, until the model sees them. */
  #queued = h("div", { class: "log queued", "data-note": t("queued") });
  element = h("div", { class: "transcript" }, this.#log, this.#queued);

  /** @type {Answer | undefined} */
  #answer;
  /** The answer that nothing has followed yet. @type {Answer | undefined} */
  #finalAnswer;
  /** @type {HTMLElement | undefined} */
  #reasoning;
  /** What a retry would make void. @type {Element[]} */
  #unconfirmed = [];
  /** Buttons that apply only until the next turn. @type {Element[]} */
  #offers = [];
  /** @type {Map<string, ToolCard>} */
  #cards = new Map();
  #actions;

  /** @param {{send: (text: string) => Promise<unknown>, retry: () => Promise<unknown>}} actions */
  constructor(actions) {
    this.#actions = actions;
  }

  /** @param {Api.Event} event */
  add(event) {
    switch (event.type) {
      case "user": return this.#user(event);
      case "joined": return this.#admitQueued();
      case "text": return this.#text(event.text);
      case "reasoning": return this.#think(event.text);
      case "tool_call": return this.#call(event.call, new ToolCard(event.name, event.arguments ?? ""));
      case "approval": case "approval_end": case "tool_result": return this.#cards.get(event.call)?.update(event);
      case "progress": return this.#cards.get(event.call)?.advance(event.done ?? 0, event.total ?? 0);
      case "question": return this.#question(event.text, event.options ?? []);
      case "notice": return this.#put(event.error ? callout("danger", event.text) : h("p", { class: "notice" }, event.text));
      case "recalled": return event.entries && this.#put(recalledView(event.entries));
      case "learned": return this.#put(learnedView(event.entries ?? []));
      case "usage": return this.#endReply();
      case "retry": return this.#retry();
      case "turn_end": return this.#endTurn(event.reason);
    }
  }

  /** @param {Transcript} earlier whole turns */
  prepend(earlier) {
    earlier.#endPiece();
    earlier.#withdrawOffers();
    earlier.#admitQueued();
    this.element.prepend(earlier.#log);
  }

  /** @param {Element} element */
  #put(element) {
    this.#endPiece();
    this.#finalAnswer = undefined;
    this.#log.append(element);
  }

  #endPiece() {
    this.#answer?.finish();
    this.#reasoning?.parentElement?.classList.remove("live");
    this.#answer = undefined;
    this.#reasoning = undefined;
  }

  #endReply() {
    this.#endPiece();
    this.#unconfirmed = [];
  }

  #withdrawOffers() {
    for (const offer of this.#offers.splice(0)) offer.remove();
  }

  #admitQueued() {
    this.#log.append(...this.#queued.children);
  }

  /** @param {Extract<Api.Event, {type: "user"}>} event */
  #user(event) {
    this.#withdrawOffers();
    const message = userMessage(event);
    if (event.joined) this.#queued.append(message);
    else this.#put(message);
  }

  /** @param {string} text */
  #text(text) {
    if (!this.#answer) {
      const answer = new Answer();
      this.#put(answer.element);
      this.#unconfirmed.push(answer.element);
      this.#answer = answer;
      this.#finalAnswer = answer;
    }
    this.#answer.append(text);
  }

  /** @param {string} text */
  #think(text) {
    if (!this.#reasoning) {
      const thoughts = h("p", {}, h("span", { class: "piece" }));
      const details = h("details", { class: "reasoning live" }, h("summary", {}, t("reasoning")), thoughts);
      this.#put(details);
      this.#unconfirmed.push(details);
      this.#reasoning = thoughts;
    }
    const piece = /** @type {Element} */ (this.#reasoning.lastElementChild);
    const cut = piece.textContent.length > pieceLength ? text.indexOf("\n") + 1 : 0;
    piece.append(cut ? text.slice(0, cut) : text);
    piece.normalize();
    if (cut) this.#reasoning.append(h("span", { class: "piece" }, text.slice(cut)));
  }

  /**
   * @param {string} id
   * @param {ToolCard} card
   */
  #call(id, card) {
    this.#cards.set(id, card);
    this.#put(card.element);
  }

  /**
   * @param {string} text
   * @param {string[]} options
   */
  #question(text, options) {
    const choices = this.#offer(options.map((option) => button(option, () => this.#actions.send(option))));
    this.#put(h("div", { class: "question" }, h("p", {}, text), choices));
  }

  /** @param {import("../core/dom.js").Child[]} buttons */
  #offer(buttons) {
    const offer = h("div", { class: "offer" }, buttons);
    this.#offers.push(offer);
    return offer;
  }

  #retry() {
    this.#withdrawOffers();
    for (const element of this.#unconfirmed) element.remove();
    this.#finalAnswer = undefined;
    this.#endReply();
  }

  /** @param {Extract<Api.Event, {type: "turn_end"}>["reason"]} reason */
  #endTurn(reason) {
    this.#endReply();
    const answer = this.#finalAnswer;
    if (answer && reason !== "error") this.#put(iconButton("copy", t("copyAnswer"), () => copy(answer.text), { class: "icon-button copy-answer" }));
    this.#admitQueued();
    if (reason === "stopped") this.#put(h("p", { class: "notice" }, t("stopped")));
    if (reason !== "error" && reason !== "limit") return;
    this.#put(this.#offer([
      button([icon("refresh"), t(reason === "error" ? "retry" : "goOn")], this.#actions.retry, { class: "button retry" }),
      reason === "error" && button(t("modelSettings"), openSettings),
    ]));
  }
}
