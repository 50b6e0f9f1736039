import { t } from "../core/i18n.js";
import { Value } from "../core/value.js";
import { button } from "../ui/buttons.js";
import { icon } from "../ui/icons.js";

/** How much of the first edit or line of code must have been in sight, in px. */
const glimpse = 44;

/**
 * Watches a preview that may be taller than its room.
 * @param {HTMLElement} preview
 * @returns {{more: HTMLElement, seen: Value<boolean>}} a button that shows while there is more below,
 *   and whether the warnings and the start of the change have been in sight
 */
export function watchOverflow(preview) {
  const seen = new Value(false);
  const more = button([icon("down"), t("moreBelow")], () => preview.scrollBy(0, 0.8 * preview.clientHeight), { class: "more-below", hidden: true });

  function check() {
    if (!preview.clientHeight) return; // it is not drawn
    more.hidden = preview.scrollHeight - preview.scrollTop - preview.clientHeight < 16;
    const first = preview.querySelector(".edit, .code li")?.getBoundingClientRect();
    const reached = first && Math.min(first.bottom, first.top + glimpse) <= preview.getBoundingClientRect().bottom;
    if (reached || more.hidden) seen.set(true);
  }
  preview.addEventListener("scroll", check);
  const sizes = new ResizeObserver(check);
  for (const element of [preview, ...preview.children]) sizes.observe(element);
  return { more, seen };
}
