import { download, query, refusal } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { language, t } from "../core/i18n.js";
import { button, iconButton } from "./buttons.js";
import { callout } from "./callout.js";
import { openDialog } from "./dialog.js";
import { icon } from "./icons.js";
import { filtered, sorted } from "./table/arrange.js";
import { copyCells } from "./table/clipboard.js";
import { fitColumns, shownCell, shownColumns } from "./table/columns.js";
import { FilterError } from "./table/filter.js";
import { Grid } from "./table/grid.js";
import { maxCellsHeld, Rows } from "./table/rows.js";
import { tableWait } from "./table/wait.js";
import { inSlices } from "./table/work.js";
import { toast } from "./toast.js";

/** @import { Column } from "./table/columns.js" */

const maxColumns = 200;
const maxCellsCopied = 2_000_000;
/** From this many rows on, the filter waits for a pause in the typing. */
const manyRows = 5000;

/**
 * @param {string} handle
 * @param {HTMLElement} element
 */
export function showTable(handle, element) {
  function load() {
    fill(element, tableWait());
    return Rows.open(handle).then(
      (rows) => (rows.columns.length ? new TableView(rows, element).start() : fill(element, h("small", { class: "table-wait" }, t("noRows")))),
      (error) => fill(element, h("div", { class: "table-wait" }, callout("danger", refusal(error)), button(t("retry"), load, { class: "button small" }))));
  }
  load();
}

/** @param {(format: string) => unknown} save */
export function exportButtons(save) {
  return ["xlsx", "csv"].map((format) => button([icon("download"), format === "csv" ? "CSV" : "Excel"], () => save(format), { class: "button quiet" }));
}

class TableView {
  /** @type {{column: Column, descending: boolean} | undefined} */
  #sort;
  /** The places in the stored table of all rows, sorted. @type {number[] | undefined} */
  #sorted;
  /** Those of the rows shown, unless that is the table as it is stored. @type {number[] | undefined} */
  #shown;
  #typing = 0;
  /** How often the filter or the sort has changed, and after which change the rows shown were made. */
  #asked = 0;
  #done = 0;
  /** @type {Promise<void> | undefined} */
  #arranging;
  #range = h("span", { class: "range", role: "status" });
  #scope = h("small", { class: "table-scope" });
  /** Says why the filter is not understood, and so not applied. */
  #fault = h("small", { class: "filter-fault", role: "alert" });
  #rows;
  #element;
  #columns;
  #grid;
  #filter;

  /**
   * @param {Rows} rows
   * @param {HTMLElement} element
   */
  constructor(rows, element) {
    this.#rows = rows;
    this.#element = element;
    this.#columns = shownColumns(rows);
    this.#grid = new Grid(this.#columns.slice(0, maxColumns), (place) => this.#rowAt(place), (column) => this.#sortBy(column));
    this.#filter = h("input", {
      type: "search", placeholder: t("filterRows"), "aria-label": t("filterRows"), title: t("filterHint"), maxlength: 200, spellcheck: "false", disabled: !rows.fits,
      oninput: (event) => event.isComposing || this.#filterSoon(), oncompositionend: () => this.#filterSoon(),
      // Inside a form, Enter would submit it.
      onkeydown: (event) => { if (event.key === "Enter") event.preventDefault(); },
    });
  }

  start() {
    const rows = this.#rows;
    const drawn = this.#columns.slice(0, maxColumns);
    const notes = [rows.note, !rows.fits && t("tooManyCells", { limit: maxCellsHeld }), this.#columns.length > maxColumns && t("tooManyColumns", { limit: maxColumns })];
    fill(this.#element,
      h("div", { class: "table-bar" }, icon("filter"), this.#filter, this.#range, iconButton("enlarge", t("largeView"), () => this.#enlarge(), { class: "icon-button enlarge" })),
      this.#fault,
      this.#grid.element,
      this.#grid.fullText,
      h("small", { class: "table-note" }, notes.filter(Boolean).join("\n")),
      h("div", { class: "table-foot" },
        this.#scope,
        h("div", {}, button([icon("copy"), t("copy")], () => this.#copy(), { class: "button quiet" }), exportButtons((format) => this.#export(format)))));
    fitColumns(drawn, rows.held);
    rows.onArrival = (arrived) => {
      fitColumns(drawn, arrived);
      this.#grid.fit();
    };
    this.#paint();
    // What fails here is asked for again, and reported, when it is needed.
    if (rows.fits) rows.fetchAll().catch(refusal);
  }

  get #applied() {
    return this.#fault.textContent ? "" : this.#filter.value.trim();
  }

  get #count() {
    return this.#shown?.length ?? this.#rows.total;
  }

  /** @param {number} place */
  #rowAt(place) {
    const row = this.#rows.held[this.#shown?.[place] ?? place];
    // Rows that are only scrolled past are not worth a request.
    if (!row) {
      const { scrollTop } = this.#grid.element;
      setTimeout(() => scrollTop === this.#grid.element.scrollTop && this.#rows.fetchAround(place), 60);
    }
    return row;
  }

  #paint() {
    const { total } = this.#rows;
    const count = this.#count;
    const narrowed = Boolean(this.#applied);
    this.#grid.show(count, this.#sort);
    this.#range.textContent = narrowed ? t("someRows", { count, total }) : total ? t(total === 1 ? "oneRow" : "rows", { count }) : t("noRows");
    fill(this.#scope, narrowed && !count ? t("filterHint") : this.#shown && t(narrowed ? "takesFiltered" : "takesSorted"));
  }

  /** Ascending, then descending, then as stored. @param {Column} column */
  #sortBy(column) {
    if (!this.#rows.fits) return toast(t("tooManyCells", { limit: maxCellsHeld }));
    this.#sort = this.#sort?.column !== column ? { column, descending: false } : this.#sort.descending ? undefined : { column, descending: true };
    this.#sorted = undefined;
    this.#asked++;
    return this.#arrange();
  }

  #filterSoon() {
    this.#asked++;
    clearTimeout(this.#typing);
    this.#typing = setTimeout(() => this.#arrange(), this.#rows.total < manyRows ? 0 : 150);
  }

  /** Brings the rows shown up to what is asked for, which may change meanwhile. */
  #arrange() {
    this.#arranging ??= this.#catchUp().finally(() => {
      this.#arranging = undefined;
      this.#element.ariaBusy = null;
    });
    return this.#arranging;
  }

  async #catchUp() {
    while (this.#done !== this.#asked) {
      this.#element.ariaBusy = "true";
      await this.#rows.fetchAll();
      const { held } = this.#rows;
      const asked = this.#asked;
      const sort = this.#sort;
      const filter = this.#filter.value.trim();
      const order = this.#sorted ?? (sort && (await inSlices(sorted(held, sort.column, sort.descending), () => sort === this.#sort)));
      if (sort === this.#sort) this.#sorted = order;
      let shown = order;
      let fault = "";
      try {
        if (filter) shown = await inSlices(filtered(held, order, filter, this.#columns), () => asked === this.#asked);
      } catch (error) {
        if (!(error instanceof FilterError)) throw error;
        fault = t("filterNotApplied", { why: error.message });
      }
      if (asked !== this.#asked) continue;
      this.#fault.textContent = fault;
      this.#filter.ariaInvalid = String(Boolean(fault));
      this.#shown = shown;
      this.#done = asked;
      this.#paint();
    }
  }

  async #copy() {
    await this.#arrange();
    if (this.#count * this.#columns.length > maxCellsCopied) return toast(t("tooManyToCopy", { limit: maxCellsCopied }), "danger");
    await this.#rows.fetchAll();
    const { held } = this.#rows;
    const rows = this.#shown?.map((place) => held[place]) ?? held;
    const copied = copyCells([this.#columns.map(({ label }) => label), ...rows.map((row) => this.#columns.map((column) => shownCell(row, column)))]);
    return copied ? toast(t("copiedRows", { rows: this.#range.textContent })) : toast(t("copyAgain"), "danger");
  }

  /** @param {string} format */
  async #export(format) {
    await this.#arrange();
    // A csv is for programs, so it keeps the stored words.
    const path = `tables/${this.#rows.handle}${query({ format, chinese: format === "xlsx" && language !== "en" ? "true" : "" })}`;
    if (!this.#shown) return download(path);
    const view = { rows: this.#shown, filter: this.#applied, sort: this.#sort?.column.label, descending: this.#sort?.descending };
    return download(path, { method: "POST", body: JSON.stringify(view), headers: { "Content-Type": "application/json" } });
  }

  /** Lends the table to a dialog that fills the window. */
  #enlarge() {
    const element = this.#element;
    const gap = h("div", { class: "table-view" });
    gap.style.height = `${element.offsetHeight}px`;
    element.replaceWith(gap);
    const dialog = openDialog(t("tableNamed", { name: this.#rows.handle }), element);
    dialog.classList.add("large-table");
    const resume = () => {
      this.#grid.element.focus({ preventScroll: true });
      this.#grid.moveTo();
    };
    resume();
    dialog.addEventListener("close", () => {
      gap.replaceWith(element);
      resume();
    });
  }
}
