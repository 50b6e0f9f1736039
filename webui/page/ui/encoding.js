// The question of a file's encoding, on its card.

import { api } from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { reread } from "../core/uploads.js";
import { button } from "./buttons.js";

/**
 * Shows a few of the file's words in each encoding that it may have. One click chooses.
 * @param {Api.Upload} file
 * @param {(file: Api.Upload) => unknown} [onChosen]
 */
export function encodingChoice(file, onChosen) {
  const { encodings = [], encoding_in_doubt: inDoubt } = file;
  if (!encodings.length) return undefined;
  const keep = h("input", { type: "checkbox" });

  /** @param {string} encoding */
  async function choose(encoding) {
    if (keep.checked) await api("PUT", "default-encoding", { encoding });
    if (encoding !== file.encoding) await reread(file, encoding).then(onChosen);
    question.hidden = !inDoubt;
  }

  const question = h("div", { class: "encodings", role: "group", "aria-label": t("whichEncoding"), hidden: !inDoubt },
    inDoubt && h("strong", {}, t("whichEncoding")),
    h("label", {}, keep, t("keepEncoding")),
    encodings.map(({ encoding, label, words }) =>
      button([h("span", { class: "clip grow" }, words.join("  ")), h("small", {}, label)], () => choose(encoding),
        { class: "button", title: encoding, "aria-pressed": String(encoding === file.encoding) })));
  if (inDoubt) return question;
  const current = encodings.find(({ encoding }) => encoding === file.encoding)?.label ?? file.encoding ?? "";
  return [
    h("div", { class: "read-as" },
      h("span", { class: "grow" }, t("readAs", { encoding: current })),
      button(t("changeEncoding"), () => (question.hidden = !question.hidden), { class: "button small" })),
    question,
  ];
}
