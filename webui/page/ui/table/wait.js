import { h } from "../../core/dom.js";

/** Stands in for a table while its code or its rows are on their way. */
export const tableWait = () => h("div", { class: "table-wait" }, h("span", { class: "spinner" }));
