// The message that is being written, with its attachments. Each conversation has its own.

import { refusal } from "./api.js";
import { recent, upload } from "./uploads.js";
import { Value } from "./value.js";

/** @typedef {{text: string, files: Api.Upload[], pictures: string[]}} Content */
/** A file on its way, or one that was refused. @typedef {{name: string, sending: AbortController, refused?: string}} Arrival */

/** Counts up whenever a draft changes. */
export const draftVersion = new Value(0);

class Draft {
  /** @type {Arrival[]} */
  arrivals = [];

  /** @param {string} id of its conversation */
  constructor(id) {
    this.id = id;
    /** @type {Content} */
    this.content = JSON.parse(sessionStorage.getItem(`draft:${id}`) ?? "null") ?? { text: "", files: [], pictures: [] };
  }

  get empty() {
    const { text, files, pictures } = this.content;
    return !text.trim() && !files.length && !pictures.length;
  }

  get uploading() {
    return this.arrivals.some(({ refused }) => !refused);
  }

  /** @param {Partial<Content>} [changes] */
  save(changes) {
    this.content = { ...this.content, ...changes };
    try {
      sessionStorage.setItem(`draft:${this.id}`, JSON.stringify(this.content));
    } catch {
      // It is too long for the tab's storage, and stays in the box. A reload must not bring back an older one.
      sessionStorage.removeItem(`draft:${this.id}`);
    }
    draftVersion.set(draftVersion.value + 1);
  }

  /** Takes out what was sent, and leaves what the user has added meanwhile. @param {Content} sent */
  clear(sent) {
    const { text, files, pictures } = this.content;
    this.arrivals = this.arrivals.filter(({ refused }) => !refused);
    this.save({
      text: text.startsWith(sent.text) ? text.slice(sent.text.length) : text,
      files: files.filter((file) => !sent.files.includes(file)),
      pictures: pictures.filter((id) => !sent.pictures.includes(id)),
    });
  }

  /** Uploads a file, which joins this draft even if another is open by then. @param {File} file */
  async add(file) {
    /** @type {Arrival} */
    const arrival = { name: file.name, sending: new AbortController() };
    this.arrivals.push(arrival);
    this.save();
    try {
      this.attach(await upload(file, arrival.sending.signal));
      this.dismiss(arrival);
    } catch (error) {
      this.arrivals = this.arrivals.map((each) => (each === arrival ? { ...arrival, refused: refusal(error) } : each));
      this.save();
    }
  }

  /** @param {Arrival} arrival */
  dismiss(arrival) {
    arrival.sending.abort();
    this.arrivals = this.arrivals.filter((each) => each !== arrival);
    this.save();
  }

  /** @param {Api.Upload} file */
  attach(file) {
    if (!this.content.files.some(({ id }) => id === file.id)) this.save({ files: [...this.content.files, file] });
  }
}

/** The draft of the open conversation. */
export let draft = new Draft("");
const drafts = new Map([["", draft]]);

// A file that was read again, here or in a form, has other tables and another summary.
recent.watch(({ uploads: [newest] }) => {
  for (const each of drafts.values()) {
    const at = each.content.files.findIndex(({ id }) => id === newest?.id);
    if (at >= 0) each.save({ files: each.content.files.with(at, newest) });
  }
});

/** @param {string} id of a conversation that has messages, or empty for a new one */
export function openDraft(id) {
  draft = drafts.get(id) ?? new Draft(id);
  drafts.set(id, draft);
  draft.save();
}

/** The open draft goes along when a new conversation gets its first message. @param {string} id */
export function moveDraft(id) {
  forgetDraft(draft.id);
  draft.id = id;
  drafts.set(id, draft);
  draft.save();
}

/** Adds the draft of a conversation that is gone to the open one. @param {string} id */
export function rescueDraft(id) {
  const { text, files, pictures } = new Draft(id).content;
  forgetDraft(id);
  draft.save({ text: [draft.content.text, text].filter(Boolean).join("\n"), pictures: [...draft.content.pictures, ...pictures] });
  for (const file of files) draft.attach(file);
}

/** @param {string} id */
export function forgetDraft(id) {
  drafts.delete(id);
  sessionStorage.removeItem(`draft:${id}`);
}
