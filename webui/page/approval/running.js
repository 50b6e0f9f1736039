import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { button } from "../ui/buttons.js";
import { icon } from "../ui/icons.js";

/**
 * How far a call has come, with its Stop.
 * @param {import("./call.js").Call} call
 * @param {string} title
 */
export function runningView(call, title) {
  const words = h("span", { class: "grow" }, t("waitingToStart"));
  const bar = h("progress", { hidden: true, "aria-label": title });
  const stop = button([icon("stop"), t("stop")], async () => {
    words.textContent = t("stopping");
    await call.stop();
  }, { class: "button small" });
  return {
    element: h("div", { class: "running" }, h("span", { class: "spinner" }), words, stop, bar),
    /** @param {number} done @param {number} total */
    advance(done, total) {
      if (total) Object.assign(bar, { hidden: false, max: total, value: done });
      if (!call.stopped) words.textContent = total ? t("progress", { done, total }) : t("working");
    },
    end() {
      stop.hidden = true;
      bar.hidden = true;
      words.textContent = t("working");
    },
  };
}
