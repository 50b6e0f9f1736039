// The conversation that this tab has open, and what the user can do to it.

import { api, hasCode, persist, query, refusal } from "../core/api.js";
import { rescueDraft } from "../core/draft.js";
import { t } from "../core/i18n.js";
import { launchWindow } from "../core/launch.js";
import { chosenWindow, conversationsVersion, currentWindow, status, visible } from "../core/live.js";
import { Stream } from "../core/stream.js";
import { Value } from "../core/value.js";
import { memoryChanged } from "../memory/stored.js";
import { confirm } from "../ui/dialog.js";
import { toast } from "../ui/toast.js";
import { Log } from "./log.js";
import { answersDrawn } from "./markdown.js";
import { Transcript } from "./transcript.js";

/** Empty for a new conversation, which the daemon gets only when it is needed. */
export const conversationId = new Value("");
export const title = new Value("");
export const busy = new Value(false);
export const mode = new Value(/** @type {Api.Mode} */ ("ask"));
export const plan = new Value(/** @type {Api.PlanItem[]} */ ([]));
export const usages = new Value(/** @type {Api.Usage[]} */ ([]));
/** Null while the conversation is empty, and undefined until the first has loaded. */
export const transcript = new Value(/** @type {Transcript | null | undefined} */ (undefined));
/** Whether there are turns before those shown. */
export const earlier = new Value(false);
/** Whether nothing has been asked yet, in any conversation. */
export const firstRun = new Value(false);

/** How many events a conversation opens with. */
const firstPage = 200;

let log = new Log();
/** @type {Stream | undefined} */
let stream;
/** Counts the calls of open, so that a slow one does not replace a later one. */
let opened = 0;

const path = () => `conversations/${conversationId.value}`;

// A hidden tab gives its connection back, unless the stream keeps an approval mode alive or a turn is running.
const updateStream = () => stream?.keepOpen(visible.value || busy.value || mode.value !== "ask");
for (const source of [visible, busy, mode]) source.watch(updateStream);
for (const source of [status, conversationId]) source.watch(() => mode.set(status.value.modes[conversationId.value] ?? "ask"));
conversationsVersion.watch(async () => {
  const id = conversationId.value;
  const view = await fetchView(id, 1).catch((error) => (hasCode(error, "offline") ? null : Promise.reject(error)));
  if (view === null || !id || id !== conversationId.value) return;
  if (view) {
    describe(view);
    return;
  }
  await open(""); // it was deleted elsewhere
  rescueDraft(id);
});

/**
 * @param {string} id
 * @param {number} [limit]
 * @returns {Promise<Api.Conversation | undefined>} nothing if there is no such conversation
 */
async function fetchView(id, limit) {
  try {
    return id ? await api("GET", `conversations/${id}${query({ limit })}`) : undefined;
  } catch (error) {
    if (hasCode(error, "no_conversation")) return undefined;
    throw error;
  }
}

function dropStream() {
  stream?.keepOpen(false);
  stream = undefined;
}

export const isEmpty = () => log.events.length === 0;

/** @param {Api.Conversation} [view] */
function describe(view) {
  title.set(view?.title ?? "");
  if (view?.ps) chosenWindow.set(view.ps);
}

/** Opens what this tab had open before a reload, or else the latest conversation. */
export async function openFirst() {
  const [latest] = (await api("GET", "conversations?limit=1")).conversations;
  firstRun.set(!latest);
  const remembered = sessionStorage.getItem("conversation");
  if (remembered !== null) return open(remembered);
  // A page inside one PS window must not carry on a conversation with another.
  const other = launchWindow && (await fetchView(latest?.id, 1))?.ps;
  const foreign = other !== launchWindow && status.value.ps.some((w) => w.id === other);
  return open(latest && !foreign ? latest.id : "");
}

/** @param {string} id of a conversation, or empty for a new one */
export async function open(id) {
  const mine = ++opened;
  const view = await fetchView(id, firstPage);
  if (mine !== opened) return;
  const fresh = new Log(view);
  const drawn = await draw(await fresh.takeTurns());
  if (mine !== opened) return;

  dropStream();
  log = fresh;
  sessionStorage.setItem("conversation", log.id);
  conversationId.set(log.id);
  describe(view);
  busy.set(view?.busy ?? false);
  updateTotals();
  transcript.set(isEmpty() ? null : drawn);
  earlier.set(log.hasEarlier);
  if (view) stream = new Stream(`${path()}/events`, receive, view.last_event_id);
  updateStream();
  readRest(fresh).catch(refusal);
}

/** @param {Api.Event[]} events */
async function draw(events) {
  const drawn = new Transcript({ send, retry });
  for (const event of events) drawn.add(event);
  await answersDrawn();
  return drawn;
}

function updateTotals() {
  plan.set(log.events.findLast((event) => event.type === "plan")?.items ?? []);
  usages.set(log.events.flatMap((event) => (event.type === "usage" ? [event.usage] : [])));
}

/** The checklist and the tokens are those of the whole conversation, however little is drawn. @param {Log} read */
async function readRest(read) {
  if (!read.cursor) return;
  await new Promise((resolve) => requestIdleCallback(resolve, { timeout: 500 }));
  while (read === log && read.cursor) await persist(async () => read.cursor && read.readEarlier());
  updateTotals();
}

/**
 * Draws the turns before those shown.
 * @param {(insert: () => void) => void} keepPlace
 */
export async function drawEarlier(keepPlace) {
  const from = log;
  const shown = transcript.value;
  const turns = await from.takeTurns();
  const drawn = await draw(turns);
  if (from !== log) return;
  keepPlace(() => {
    shown?.prepend(drawn);
    earlier.set(log.hasEarlier);
  });
}

/** @param {Api.Event} event */
function receive(event) {
  if (event.type === "reset") {
    dropStream();
    persist(() => open(conversationId.value));
    return;
  }
  log.events.push(event);
  firstRun.set(false);
  if (!transcript.value) transcript.set(new Transcript({ send, retry }));
  transcript.value?.add(event);
  if (event.type === "plan") plan.set(event.items ?? []);
  if (event.type === "learned") memoryChanged();
  if (event.type === "usage") usages.set([...usages.value, event.usage]);
  if (event.type === "user" || event.type === "retry" || event.type === "turn_end") busy.set(event.type !== "turn_end");
}

/** The path of the open conversation, which is created if it is new. The user may open another meanwhile. */
async function created() {
  if (conversationId.value) return path();
  const { id } = await api("POST", "conversations", { ps: currentWindow.value?.id });
  await open(id);
  return `conversations/${id}`;
}

/**
 * Starts a turn, and asks first if that would take the conversation to a remote model.
 * @param {string} route
 * @param {object} body
 * @returns {Promise<boolean>} whether the daemon has taken it
 */
async function startTurn(route, body) {
  try {
    await api("POST", route, body);
  } catch (error) {
    if (hasCode(error, "no_model")) return true; // it is saved, and the conversation says what to do
    if (!hasCode(error, "remote_model")) throw error;
    const agreed = await confirm(t("remoteHeading"), t("remoteText", { host: error.failure.host ?? "" }), t("remoteConsent"));
    return agreed && startTurn(route, { ...body, allow_remote: true });
  }
  return true;
}

/**
 * @param {string} text
 * @param {{files: string[], pictures: string[]}} [attached] their ids
 */
export async function send(text, attached) {
  return startTurn(`${await created()}/messages`, { text, ...attached });
}

function retry() {
  return startTurn(`${path()}/retry`, {});
}

/** Has lessons drawn now. What comes of it arrives as an event. */
export async function learn() {
  await api("POST", `${path()}/lessons`);
  toast(t("learning"));
}

export function stop() {
  return api("POST", `${path()}/stop`);
}

/** @param {Api.Mode} wanted */
export async function setMode(wanted) {
  await api("PATCH", await created(), { approval_mode: wanted });
}

/** @param {string} windowId */
export async function moveTo(windowId) {
  if (conversationId.value) await api("PATCH", path(), { ps: windowId });
  chosenWindow.set(windowId);
}
