import "./texts.js";
import { mountChat } from "./chat/chat.js";
import { openFirst } from "./chat/session.js";
import { ApiError, link, persist } from "./core/api.js";
import { h } from "./core/dom.js";
import { language, t } from "./core/i18n.js";
import { loadTheRest } from "./core/later.js";
import { token } from "./core/launch.js";
import { watchDaemon } from "./core/live.js";
import { dataNotice } from "./data/notice.js";
import { header } from "./header.js";
import { panel, showTab } from "./panel/panel.js";
import { planDock } from "./plan/dock.js";
import { player } from "./player.js";
import { applyTheme } from "./settings/appearance.js";
import { toast } from "./ui/toast.js";

const app = /** @type {HTMLElement} */ (document.getElementById("app"));

/** @param {"noToken" | "wrongToken"} reason */
function lockOut(reason) {
  app.replaceChildren(h("main", { class: "locked" },
    h("img", { src: "icon.svg", alt: "", width: 48, height: 48 }),
    h("h1", {}, t(reason)),
    h("p", {}, t("howToOpen")),
    h("pre", {}, "txagent"),
    h("p", { class: "muted" }, t("howToOpenByHand", { link: `${location.origin}/#token=…` }))));
}

async function start() {
  const offline = h("div", { class: "banner warning offline", role: "status" }, h("span", { class: "spinner" }), t("offline"));
  app.append(offline);
  link.watch((state) => {
    offline.hidden = state !== "down";
    if (state === "refused") lockOut("wrongToken");
  });
  await watchDaemon();
  const chat = h("main", { class: "chat" });
  app.append(dataNotice(), header(), player(), h("div", { class: "columns" }, panel(), chat, planDock()));
  mountChat(chat, showTab);
  await persist(openFirst);
  await loadTheRest();
}

// An action that the daemon refuses ends here, unless it has a better place to say so.
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof ApiError)) return;
  event.preventDefault();
  if (link.value !== "refused") toast(event.reason.message, "danger");
});

document.documentElement.lang = language;
applyTheme();
if (token) start();
else lockOut("noToken");
