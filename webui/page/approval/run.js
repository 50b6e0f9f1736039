import { api } from "../core/api.js";
import { t } from "../core/i18n.js";
import { approvals } from "../core/live.js";
import { Value } from "../core/value.js";
import { openDialog, openDialogBeside } from "../ui/dialog.js";
import { ApprovalCard, typedReason } from "./card.js";

/** The id of the approval that this tab shows in a dialog, and so not in the chat. */
export const inDialog = new Value("");

/**
 * Sees through a tool call or a revert that the user started, showing each preview that needs approval.
 * @param {Api.Result | {approval: Api.Approval}} answer the daemon's first
 * @returns {Promise<Api.Result | undefined>} nothing if the first was denied, or answered elsewhere
 */
export async function askIfNeeded(answer) {
  if (!("approval" in answer)) return answer;
  const next = await askInDialog(answer.approval);
  // A recipe's next step may ask again, when the steps before it have been applied.
  return next && ((await askIfNeeded(next)) ?? { text: "", summary: t("restNotApproved") });
}

/**
 * @param {Api.Approval} approval
 * @returns {Promise<Api.Result | {approval: Api.Approval} | undefined>}
 */
async function askInDialog(approval) {
  /** @type {Promise<any> | undefined} */
  let answering;
  /** @param {import("./card.js").Verdict} verdict */
  const answer = (verdict) => (answering ??= api("POST", `approvals/${approval.id}`, verdict));
  const card = new ApprovalCard(approval, (verdict) => Promise.allSettled([answer(verdict)]).then(() => dialog.close()));
  // Planned motion is watched, turned and stepped through while its card is open.
  const dialog = (approval.preview.plays ? openDialogBeside : openDialog)(t("approvalNeeded"), card.element);
  inDialog.set(approval.id);

  // The list of approvals may reach the page before or after the answer that named this one.
  let listed = false;
  let gone = false;
  const unwatch = approvals.watch((waiting) => {
    const present = waiting.some(({ id }) => id === approval.id);
    gone = listed && !present;
    listed ||= present;
    if (gone && !answering) dialog.close();
  });
  await new Promise((resolve) => dialog.addEventListener("close", resolve));
  unwatch();
  try {
    const result = await (gone ? answering : answer({ approve: false, reason: typedReason(approval.id).trim() }));
    return result?.denied && !result.changes ? undefined : result; // the earlier steps of a recipe stay
  } finally {
    inDialog.set("");
  }
}
