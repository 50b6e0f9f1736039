import { callStudy } from "../core/study.js";
import { Value } from "../core/value.js";
import { toast } from "./toast.js";

/** The row of a collision check that the user last asked to see. */
export const askedMoment = new Value(/** @type {{table: string, point: string} | undefined} */ (undefined));

/**
 * The daemon says what was selected, since a table may call it something else, such as a renamed weld.
 * @param {string} id
 */
export async function selectObject(id) {
  const { summary } = await callStudy("tools/select_objects", { names: [id] }, { approve: true });
  toast(summary);
}
