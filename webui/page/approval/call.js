import { api, ApiError, noAnswer, query, request } from "../core/api.js";
import { currentWindow } from "../core/live.js";
import { inSlot } from "../core/slots.js";
import { readEvents } from "../core/stream.js";

/** A tool call of the user's, which tells its progress and can be stopped. */
export class Call {
  stopped = false;
  #id = "";
  /** Ends the wait for a connection. */
  #waiting = new AbortController();
  #sent = false;

  /**
   * @param {string} name
   * @param {object} input
   * @param {(done: number, total: number) => void} onProgress first with zeros, when the call starts
   * @returns {Promise<Api.Result | {approval: Api.Approval} | undefined>} nothing if it was stopped before it was sent
   */
  async run(name, input, onProgress) {
    const path = `tools/${encodeURIComponent(name)}${query({ ps: currentWindow.value?.id })}`;
    const headers = { Accept: "text/event-stream", "Content-Type": "application/json" };
    /** @type {{status: number, body: any} | undefined} */
    let answer;
    await inLane(this.#waiting.signal, async () => {
      this.#sent = true;
      await readEvents(await request(path, { method: "POST", headers, body: JSON.stringify(input) }), this.#waiting.signal, (_, event) => {
        if (event?.type === "answer") answer = event;
        else if (event) onProgress(event.done ?? 0, event.total ?? 0);
        if (event?.type !== "call") return;
        this.#id = event.id;
        if (this.stopped) this.stop();
      });
    });
    if (!this.#sent) return undefined;
    if (!answer) throw noAnswer();
    if (answer.status >= 400) throw new ApiError(answer.body.error);
    return answer.body;
  }

  /** The answer still comes, with what was found so far. */
  async stop() {
    this.stopped = true;
    if (!this.#sent) this.#waiting.abort();
    else if (this.#id) await api("POST", `calls/${this.#id}/stop`);
  }
}

/**
 * A call holds a connection, so it takes a stream's slot. It cannot take turns, so only two
 * calls of all tabs run at once, which leaves slots for the streams and a connection for Stop.
 * @param {AbortSignal} signal
 * @param {() => Promise<void>} work
 */
async function inLane(signal, work) {
  const run = () => inSlot(signal, () => (signal.aborted ? Promise.resolve() : work())).then(() => true);
  while (!signal.aborted) {
    for (const lane of ["call-1", "call-2"]) {
      if (await navigator.locks.request(lane, { ifAvailable: true }, (lock) => lock && run())) return;
    }
    await new Promise((resolve) => setTimeout(resolve, 200));
  }
}
