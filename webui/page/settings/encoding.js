import { api } from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { button } from "../ui/buttons.js";

/**
 * The encoding that the user made their default on a file's card, if any.
 * @param {{encoding: string}} saved
 */
export function encodingRow({ encoding }) {
  if (!encoding) return undefined;
  const words = h("span", { class: "grow", role: "status" }, t("defaultEncoding", { encoding }));
  /** @type {HTMLElement} */
  const forget = button(t("askEncodingAgain"), async () => {
    await api("PUT", "default-encoding", { encoding: "" });
    words.textContent = t("noDefaultEncoding");
    forget.remove();
  }, { class: "button small" });
  return h("div", { class: "read-as" }, words, forget);
}
