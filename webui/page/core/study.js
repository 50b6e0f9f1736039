import { api, query } from "./api.js";
import { currentWindow } from "./live.js";

/**
 * Posts a tool call or a revert to the PS window in view.
 * @param {string} path below /api/
 * @param {object} body
 * @param {object} [options]
 * @param {AbortSignal} [options.signal]
 * @param {boolean} [options.approve] only for what the user's click already says in full
 */
export function callStudy(path, body, { approve, signal } = {}) {
  return api("POST", path + query({ ps: currentWindow.value?.id, approve }), body, signal);
}
