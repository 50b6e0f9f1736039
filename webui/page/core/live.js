// What the daemon tells every window, kept up to date.

import { api, persist } from "./api.js";
import { named } from "./i18n.js";
import { launchWindow } from "./launch.js";
import { Stream } from "./stream.js";
import { Value } from "./value.js";

export const status = new Value(/** @type {Api.Status} */ ({ ps: [], model: "", model_ready: false, modes: {}, version: "" }));
export const approvals = new Value(/** @type {Api.Approval[]} */ ([]));
/** These two count up when their list should be fetched again. */
export const conversationsVersion = new Value(0);
export const changesVersion = new Value(0);

/** Every tool that the daemon has listed, so that a card keeps its title when CATIA ends. @type {Map<string, Api.Tool>} */
export const tools = new Map();
/** Those that it lists now. */
export const offeredTools = new Value(/** @type {Api.Tool[]} */ ([]));
export const seesPictures = new Value(false);

/** @param {string} name */
export const toolTitle = (name) => tools.get(name)?.title ?? named("action", name);

export const visible = new Value(!document.hidden);
document.addEventListener("visibilitychange", () => visible.set(!document.hidden));

/** The id of the PS window that the user, the launch link or the open conversation chose. */
export const chosenWindow = new Value(launchWindow);
/** The chosen window if it is connected, or else the only one. */
export const currentWindow = new Value(/** @type {Api.Window | undefined} */ (undefined));
for (const source of [status, chosenWindow]) {
  source.watch(() => {
    const windows = status.value.ps;
    currentWindow.set(windows.length === 1 ? windows[0] : windows.find((w) => w.id === chosenWindow.value));
  });
}

/** @param {any} event */
function receive(event) {
  switch (event.type) {
    case "status": return status.set(event);
    case "approvals": return approvals.set(event.approvals);
    case "conversations": return conversationsVersion.set(conversationsVersion.value + 1);
    case "changes": return changesVersion.set(changesVersion.value + 1);
  }
}

/** Resolves once the daemon has answered, however long that takes, and follows it from then on. */
export async function watchDaemon() {
  const stream = new Stream("events", receive);
  visible.watch((shown) => stream.keepOpen(shown));
  const [first] = await Promise.all([persist(() => api("GET", "status")), refreshTools()]);
  if (!status.value.version) status.set(first);
  follow("model", ({ model, model_ready: ready }) => ready && model, (model) => seesPictures.set(model.pictures));
  follow("tools?labels=true", ({ ps }) => ps.some((w) => w.catia), offer, first.ps.some((/** @type {Api.Window} */ w) => w.catia));
}

/** A recipe that the user saved has no title but its name. @param {Api.Tool} tool */
export const isOwn = ({ name, title }) => title === name;

/** Reads the tools again, since each recipe is one. */
export async function refreshTools() {
  offer(await persist(() => api("GET", "tools?labels=true")));
}

/** @param {{tools: Api.Tool[]}} listed */
function offer(listed) {
  for (const tool of listed.tools) tools.set(tool.name, tool);
  if (JSON.stringify(listed.tools) !== JSON.stringify(offeredTools.value)) offeredTools.set(listed.tools);
}

/**
 * Reads something now, and again whenever the part of the status changes that it depends on.
 * @param {string} path below /api/
 * @param {(status: Api.Status) => unknown} part
 * @param {(answer: any) => void} use
 * @param {unknown} [known] the part for which it has been read already
 */
function follow(path, part, use, known) {
  let reading = Promise.resolve();
  status.watch((current) => {
    if (known === part(current)) return;
    known = part(current);
    // One after another, so that the newest answer is the last.
    reading = reading.finally(() => persist(() => api("GET", path)).then(use));
  });
}
