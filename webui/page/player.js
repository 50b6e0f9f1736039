import { h } from "./core/dom.js";
import { t } from "./core/i18n.js";
import { currentWindow } from "./core/live.js";
import { callStudy } from "./core/study.js";
import { button } from "./ui/buttons.js";
import { icon } from "./ui/icons.js";
import { toast } from "./ui/toast.js";

/** The bar that shows while a simulation plays, during which PS takes no other job. */
export function player() {
  const sign = h("strong", { class: "clip" });
  const controls = /** @type {const} */ (["pause", "stop"]).map((action) => button([icon(action), t(action)], async () => {
    const { summary } = await callStudy("tools/simulate_operation", { action });
    toast(summary);
  }, { class: "button small" }));
  const element = h("div", { class: "banner player", role: "status" }, icon("play"), sign, controls);
  currentWindow.watch((shown) => {
    element.hidden = !shown?.playing;
    sign.title = t("playing", { name: shown?.playing ?? "" });
    sign.textContent = sign.title;
  });
  return element;
}
