import { callStudy } from "../core/study.js";
import { toast } from "./toast.js";

/**
 * The daemon says what was selected, since a table may call it something else, such as a renamed weld.
 * @param {string} id
 */
export async function selectObject(id) {
  const { summary } = await callStudy("tools/select_objects", { names: [id] }, { approve: true });
  toast(summary);
}
