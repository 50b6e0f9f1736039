import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { button, iconButton } from "./buttons.js";

/** @import { Child } from "../core/dom.js" */

/**
 * Opens a modal dialog. The focus starts on its heading, so that a stray key presses no button.
 * @param {string} heading
 * @param {...Child} content
 */
export function openDialog(heading, ...content) {
  const dialog = newDialog(heading, content);
  dialog.showModal();
  return dialog;
}

/**
 * Opens a dialog that leaves the rest of the page in use.
 * @param {string} heading
 * @param {...Child} content
 */
export function openDialogBeside(heading, ...content) {
  const dialog = newDialog(heading, content);
  dialog.addEventListener("keydown", (event) => event.key === "Escape" && !event.isComposing && dialog.close());
  dialog.show();
  return dialog;
}

/**
 * @param {string} heading
 * @param {Child[]} content
 */
function newDialog(heading, content) {
  /** @type {HTMLDialogElement} */
  const dialog = h("dialog", { "aria-label": heading, onclose: () => dialog.remove() },
    h("div", { class: "dialog-head" },
      h("h2", { tabindex: -1, autofocus: true }, heading),
      iconButton("close", t("close"), () => dialog.close())),
    content);
  document.body.append(dialog);
  return dialog;
}

/**
 * Asks before something that has consequences.
 * @param {string} heading
 * @param {string} text
 * @param {string} consent the label of the button that agrees
 * @returns {Promise<boolean>}
 */
export function confirm(heading, text, consent) {
  // One double click must not answer two questions in a row.
  const agree = button(consent, (event) => event.detail < 2 && dialog.close("yes"), { class: "button danger confirm" });
  const dialog = openDialog(heading, h("p", {}, text), h("div", { class: "actions" }, button(t("cancel"), () => dialog.close()), agree));
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")));
}
