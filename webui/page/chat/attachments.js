import { h } from "../core/dom.js";
import { draft, draftVersion } from "../core/draft.js";
import { t } from "../core/i18n.js";
import { onReread } from "../core/uploads.js";
import { iconButton } from "../ui/buttons.js";
import { callout } from "../ui/callout.js";
import { pictureView } from "../ui/picture.js";
import { toast } from "../ui/toast.js";
import { uploadCard } from "../ui/upload.js";

/** What will go with the next message, and the files that are on their way or were refused. */
export function tray() {
  const element = h("div", { class: "tray" });
  /** Each card stays as it is, with its open tables, while others come and go. @type {Map<unknown, HTMLElement>} */
  let cards = new Map();
  draftVersion.watch(() => {
    const { content: { files, pictures }, arrivals } = draft;
    const before = cards;
    /** @template T @param {T[]} items @param {(item: T) => HTMLElement} build */
    const kept = (items, build) => items.map((item) => /** @type {const} */ ([item, before.get(item) ?? build(item)]));
    cards = new Map(/** @type {(readonly [unknown, HTMLElement])[]} */ ([...kept(pictures, attachedPicture), ...kept(files, attachedFile), ...kept(arrivals, arrivalRow)]));
    for (const [item, card] of before) if (!cards.has(item)) card.remove();
    [...cards.values()].forEach((card, at) => {
      if (!card.isConnected) element.insertBefore(card, element.children[at] ?? null).scrollIntoView({ block: "nearest" });
    });
  });
  return element;
}

/** @param {Api.Upload} file */
function attachedFile(file) {
  return uploadCard(file, { remove: () => draft.save({ files: draft.content.files.filter((each) => each !== file) }) });
}

/** @param {string} id */
function attachedPicture(id) {
  const remove = () => draft.save({ pictures: draft.content.pictures.filter((each) => each !== id) });
  return h("div", { class: "attached-picture" }, pictureView(id), iconButton("close", t("remove", { name: t("picture") }), remove));
}

/** @param {import("../core/draft.js").Arrival} arrival */
function arrivalRow(arrival) {
  const { name, refused } = arrival;
  return h("div", { class: "arrival", role: refused ? "alert" : "status" },
    refused
      ? callout("danger", h("strong", {}, name), `\n${refused}`)
      : [h("span", { class: "spinner" }), h("span", { class: "clip grow" }, t("uploading", { name }))],
    iconButton("close", t("remove", { name }), () => draft.dismiss(arrival)));
}

/**
 * A message of the user's, below its attachments.
 * @param {Extract<Api.Event, {type: "user"}>} event
 */
export function userMessage({ text, files = [], pictures = [] }) {
  return h("div", { class: "sent" }, pictures.map(pictureView), files.map(sentFile), text?.trim() && h("div", { class: "user" }, text));
}

/** @param {Api.Upload} file */
function sentFile(file) {
  /** @type {HTMLElement} */
  const card = uploadCard(file, {
    // The model knows only the tables that are now gone, so it gets the file again.
    onChosen(fresh) {
      draft.attach(fresh);
      toast(t("attached"));
    },
  });
  onReread(file, (fresh) => card.replaceWith(sentFile(fresh)));
  return card;
}
