import { fill, h } from "../core/dom.js";
import { draft } from "../core/draft.js";
import { t } from "../core/i18n.js";
import { approvals } from "../core/live.js";
import { markStruck } from "../memory/news.js";
import { resultsChanged } from "../plan/choice.js";
import { button } from "../ui/buttons.js";
import { icon } from "../ui/icons.js";
import { takeFiles } from "../ui/intake.js";
import { announcer, keepFocus } from "./attention.js";
import { checklist } from "./checklist.js";
import { composer } from "./composer.js";
import { meter } from "./meter.js";
import { followEnd } from "./scroll.js";
import { busy, conversationId, drawEarlier, earlier, learn, transcript } from "./session.js";
import { waitingApprovals } from "./waiting.js";
import { welcome } from "./welcome.js";

/**
 * The conversation, the approvals that wait, and the message box below them.
 * @param {HTMLElement} main
 * @param {(drawer: "cell" | "tools") => void} showDrawer
 */
export function mountChat(main, showDrawer) {
  const more = button(t("earlier"), showEarlier, { class: "button quiet earlier" });
  const stage = h("div", { class: "stage" });
  const working = h("div", { class: "working", role: "status" }, h("span", { class: "spinner" }), t("working"));
  const lessons = button([icon("memory"), t("learnNow")], learn, { class: "button quiet learn", title: t("learnHint") });
  const thread = h("div", { class: "thread" }, more, stage, working, lessons, waitingApprovals());
  const scroller = h("div", { class: "scroller", role: "region", tabindex: 0, "aria-label": t("conversation") }, thread);
  const { following, keepPlace } = followEnd(scroller, thread, () => transcript.value === null && !approvals.value.length);
  const jump = button("", () => following.set(true), { class: "button jump" });
  const box = composer(() => following.set(true));
  const greeting = welcome(box.suggest, showDrawer);

  // Earlier turns are drawn before the reader gets to them.
  const nearTop = new IntersectionObserver((entries) => entries.at(-1)?.isIntersecting && more.click(), { root: scroller, rootMargin: "1000px 0px" });
  function watchTop() {
    nearTop.disconnect();
    nearTop.observe(more);
  }
  async function showEarlier() {
    await drawEarlier(keepPlace);
    markStruck();
    watchTop();
  }

  conversationId.watch(() => following.set(true));
  earlier.watch((any) => (more.hidden = !any));
  transcript.watch((shown) => keepPlace(() => fill(stage, shown === null ? greeting : shown?.element)));
  transcript.watch(markStruck);
  transcript.watch(watchTop);
  transcript.watch(resultsChanged);
  for (const source of [busy, transcript]) source.watch(() => (lessons.hidden = busy.value || !transcript.value));
  for (const source of [busy, approvals, following]) {
    source.watch(() => {
      working.hidden = !busy.value || approvals.value.some((approval) => approval.conversation === conversationId.value);
      jump.hidden = following.value;
      fill(jump, icon("bottom"), t(approvals.value.length ? "approvalNeeded" : "toLatest"));
    });
  }
  takeFiles(main, (file) => draft.add(file));
  main.append(scroller, h("div", { class: "dock" }, jump, checklist(), box.element, meter()), announcer());
  keepFocus(main, box.input);
}
