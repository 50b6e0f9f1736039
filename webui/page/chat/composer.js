import { h, isEnter } from "../core/dom.js";
import { draft, draftVersion, moveDraft, openDraft } from "../core/draft.js";
import { t } from "../core/i18n.js";
import { iconButton } from "../ui/buttons.js";
import { filePicker } from "../ui/intake.js";
import { tray } from "./attachments.js";
import { modelMenu, modeMenu } from "./menus.js";
import { busy, conversationId, isEmpty, send, stop, transcript } from "./session.js";

/**
 * The message box. Text and attachments leave it only once the daemon has saved them.
 * @param {() => void} onSend
 */
export function composer(onSend) {
  /** @type {HTMLTextAreaElement} */
  const input = h("textarea", { id: "message", rows: 1, autofocus: true, "aria-label": t("message"), oninput: () => draft.save({ text: input.value }), onkeydown });
  const sendButton = iconButton("send", t("send"), submit, { id: "send", class: "icon-button primary" });
  const stopButton = iconButton("stop", t("stop"), stop, { id: "stop", class: "icon-button stop" });

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (!isEnter(event)) return;
    event.preventDefault();
    sendButton.click();
  }

  async function submit() {
    const sending = draft;
    const { content } = sending;
    onSend();
    input.focus();
    if (await send(content.text, { files: content.files.map(({ id }) => id), pictures: content.pictures })) sending.clear(content);
  }

  followConversation();
  draftVersion.watch(() => {
    // Setting the same text would end an input method's composition.
    if (input.value !== draft.content.text) input.value = draft.content.text;
    sendButton.disabled = draft.empty || draft.uploading;
  });
  busy.watch((running) => {
    stopButton.hidden = !running;
    input.placeholder = t(running ? "placeholderBusy" : "placeholder");
  });

  const bar = h("div", { class: "composer-bar" }, filePicker((file) => draft.add(file), true), modeMenu(), modelMenu(), stopButton, sendButton);
  return {
    element: h("div", { class: "composer" }, tray(), input, bar),
    input,
    /** Puts words into the box, after any that are there. @param {string} text */
    suggest(text) {
      draft.save({ text: input.value.trim() ? `${input.value}\n${text}` : text });
      input.focus();
    },
  };
}

/** A conversation with no message is in no list, so until it has one, its draft is that of "New chat". */
function followConversation() {
  let shown = "";
  function follow() {
    const id = isEmpty() ? "" : conversationId.value;
    const gotFirstMessage = id && id === shown && !draft.id;
    shown = conversationId.value;
    if (gotFirstMessage) moveDraft(id);
    else openDraft(id);
  }
  conversationId.watch(follow);
  transcript.watch(follow);
}
