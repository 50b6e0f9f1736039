// The plan view's place on the page, and the button that opens it.

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { later } from "../core/later.js";
import { button } from "../ui/buttons.js";
import { icon } from "../ui/icons.js";
import { planOpen } from "./choice.js";

const loadPlan = later(() => import("./view.js"));

export function planToggle() {
  const toggle = button([icon("plan"), h("span", {}, t("planView"))], () => planOpen.set(!planOpen.value), {
    id: "toggle-plan", class: "button quiet", title: t("planView"), "aria-label": t("planView"),
  });
  planOpen.watch((shown) => toggle.setAttribute("aria-expanded", String(shown)));
  return toggle;
}

export function planDock() {
  const element = h("section", { class: "plan-view", "aria-label": t("planView") });
  /** @type {Promise<void> | undefined} */
  let mounted;
  planOpen.watch((shown) => {
    element.hidden = !shown;
    localStorage.setItem("plan", shown ? "open" : "closed");
    if (shown) mounted ??= loadPlan().then(({ mountPlan }) => mountPlan(element));
  });
  return element;
}
