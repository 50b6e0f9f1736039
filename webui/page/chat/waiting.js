import { ApprovalCard } from "../approval/card.js";
import { inDialog } from "../approval/run.js";
import { api } from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { approvals } from "../core/live.js";
import { button } from "../ui/buttons.js";
import { toast } from "../ui/toast.js";
import { conversationId, open } from "./session.js";

/** Every approval that waits, whoever asked for it. The daemon's list decides what is shown. */
export function waitingApprovals() {
  const element = h("div", { class: "waiting" });
  /** @type {Map<string, ApprovalCard>} */
  const cards = new Map();

  function update() {
    const waiting = approvals.value.filter(({ id }) => id !== inDialog.value);
    const ended = [...cards].filter(([id]) => !waiting.some((approval) => approval.id === id));
    const added = waiting.filter(({ id }) => !cards.has(id));
    for (const [id, card] of ended) {
      card.element.remove();
      cards.delete(id);
    }
    if (ended.length || added.length) cards.forEach((card) => card.rearm());
    for (const approval of added) {
      const card = new ApprovalCard(approval, (verdict) => answer(approval, verdict), origin(approval));
      cards.set(approval.id, card);
      element.append(card.element);
    }
  }

  conversationId.watch(() => {
    cards.clear(); // each says whose it is
    element.replaceChildren();
    update();
  });
  approvals.watch(update);
  inDialog.watch(update);
  return element;
}

/** @param {Api.Approval} approval */
function origin({ conversation }) {
  if (!conversation) return t("fromOutside");
  return conversation !== conversationId.value && button(t("fromOtherChat"), () => open(conversation), { class: "link" });
}

/**
 * @param {Api.Approval} approval
 * @param {import("../approval/card.js").Verdict} verdict
 */
async function answer(approval, verdict) {
  const result = await api("POST", `approvals/${approval.id}`, verdict);
  if (result.summary && approval.conversation !== conversationId.value) toast(result.summary);
}
