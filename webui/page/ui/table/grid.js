import { fill, h } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { askedMoment, selectObject } from "../selection.js";
import { toast } from "../toast.js";
import { copyCells } from "./clipboard.js";
import { cellText, objectOf, roomAfter, shownCell } from "./columns.js";

/** @import { Column } from "./columns.js" */
/** @import { Row } from "./rows.js" */

/** As in table.css. */
const rowHeight = 28;
const spareRows = 10;
/** Browsers cap an element's height. Past this one, a pixel of the scroll bar stands for several. */
const maxHeight = 6_000_000;
const heading = -1;

let gridsMade = 0;

/** A scrolling table that has elements only for the rows in sight. It is one tab stop, with a cursor. */
export class Grid {
  /** The whole text of the cell under the cursor, if that is cut. */
  fullText = h("div", { class: "cell-text", tabindex: 0, hidden: true });
  #id = `grid-${++gridsMade}`;
  #body = h("tbody");
  #count = 0;
  #cursor = { row: heading, column: 0 };
  /** @type {Map<number, HTMLTableRowElement>} */
  #drawn = new Map();
  #head;
  #columns;
  #rowAt;
  #onSort;

  /**
   * @param {Column[]} columns
   * @param {(place: number) => Row | undefined} rowAt nothing while that row is on its way
   * @param {(column: Column) => unknown} onSort
   */
  constructor(columns, rowAt, onSort) {
    this.#columns = columns;
    this.#rowAt = rowAt;
    this.#onSort = onSort;
    this.#head = h("tr", { "aria-rowindex": 1 }, columns.map(({ name, label }, i) =>
      h("th", { id: this.#cellId(heading, i), scope: "col", title: t("sortBy", { name: label === name ? name : `${label} (${name})` }) }, label)));
    this.element = h("table", {
      class: "data-grid", role: "grid", tabindex: 0, "aria-label": t("showTable"), "aria-description": t("gridKeys"), "aria-readonly": "true",
      onscroll: () => this.draw(), onclick: (event) => this.#click(event), onkeydown: (event) => this.#key(event), onmouseover: titleIfCut,
    }, h("thead", {}, this.#head), this.#body);
    new ResizeObserver(() => this.draw()).observe(this.element);
  }

  /**
   * Starts again from the top, with other rows.
   * @param {number} count
   * @param {{column: Column, descending: boolean}} [sort]
   */
  show(count, sort) {
    this.#count = count;
    this.#cursor.row = heading;
    this.fullText.hidden = true;
    this.#drawn.clear();
    fill(this.#body);
    this.#columns.forEach((column, i) => (this.#head.cells[i].ariaSort = column !== sort?.column ? null : sort.descending ? "descending" : "ascending"));
    this.element.ariaRowCount = String(count + 1);
    this.element.scrollTop = 0;
    this.#body.style.height = `${Math.min(count * rowHeight, maxHeight)}px`;
    this.fit();
  }

  /** Takes the columns' present widths. */
  fit() {
    const widths = this.#columns.map(({ width }) => `min(${width}px, var(--widest))`);
    this.element.style.setProperty("--columns", widths.map((width, i) => `minmax(${width}, ${Math.min(this.#columns[i].width, 300)}fr)`).join(" "));
    this.element.style.setProperty("--width", `calc(${widths.join(" + ")})`);
    this.#columns.forEach(({ numeric }, i) => this.#head.cells[i].classList.toggle("numeric", numeric));
    this.draw();
  }

  /** The height in which rows are seen, and how many of their pixels a scrolled one stands for. */
  #view() {
    const height = Math.max(this.element.clientHeight - rowHeight, 0);
    const whole = this.#count * rowHeight;
    return { height, scale: whole > maxHeight ? (whole - height) / (maxHeight - height) : 1 };
  }

  draw() {
    const { height, scale } = this.#view();
    const scrolled = this.element.scrollTop;
    const first = Math.max(Math.floor((scrolled * scale) / rowHeight) - spareRows, 0);
    const end = Math.min(Math.ceil((scrolled * scale + height) / rowHeight) + spareRows, this.#count);
    for (const [place, line] of this.#drawn) {
      if (place >= first && place < end) continue;
      line.remove();
      this.#drawn.delete(place);
    }
    /** @type {HTMLElement | undefined} */
    let previous;
    for (let place = first; place < end; place++) {
      const line = this.#drawn.get(place) ?? this.#line(place);
      if (!line) continue;
      if (!line.parentNode) this.#body.insertBefore(line, previous ? previous.nextSibling : this.#body.firstChild);
      line.style.top = `${place * rowHeight - scrolled * (scale - 1)}px`;
      previous = line;
    }
    this.#markCursor();
  }

  /** @param {number} place */
  #line(place) {
    const row = this.#rowAt(place);
    if (!row) return undefined;
    const line = h("tr", { "aria-rowindex": place + 2 }, this.#columns.map((column, i) => {
      const text = cellText(shownCell(row, column));
      const stored = column.words.size > 0 && cellText(row[column.at]);
      const cell = h("td", { id: this.#cellId(place, i), class: column.numeric && "numeric", title: stored !== text && stored },
        objectOf(row, column) ? h("span", { class: "link", title: t(column.check ? "planShowMoment" : "selectInPS") }, text) : text);
      const room = roomAfter(row[column.at], text, column);
      if (room) cell.style.paddingRight = `calc(10px + ${room}ch)`;
      return cell;
    }));
    this.#drawn.set(place, line);
    return line;
  }

  /** @param {number} row @param {number} column */
  #cellId(row, column) {
    return `${this.#id}-${row + 1}-${column}`;
  }

  #markCursor() {
    const { row, column } = this.#cursor;
    const cell = (row === heading ? this.#head : this.#drawn.get(row))?.cells[column];
    const marked = this.element.querySelector(".cursor");
    if (marked !== cell) marked?.classList.remove("cursor");
    cell?.classList.add("cursor");
    if (cell) this.element.setAttribute("aria-activedescendant", cell.id);
    else this.element.removeAttribute("aria-activedescendant");
    return cell;
  }

  /** Puts the cursor on the nearest cell that exists, and brings that into view. */
  moveTo({ row, column } = this.#cursor) {
    row = Math.max(heading, Math.min(row, this.#count - 1));
    column = Math.max(0, Math.min(column, this.#columns.length - 1));
    this.#cursor = { row, column };
    const { element } = this;
    const { height, scale } = this.#view();
    const { offsetLeft: left, offsetWidth: width } = this.#head.cells[column];
    if (row !== heading) element.scrollTop = Math.min(Math.max(element.scrollTop, Math.ceil(((row + 1) * rowHeight - height) / scale)), Math.floor((row * rowHeight) / scale));
    element.scrollLeft = Math.min(Math.max(element.scrollLeft, left + width - element.clientWidth), left);
    this.draw();
    const cell = this.#markCursor();
    this.fullText.hidden = !cell || !(isCut(cell) || cell.textContent.includes("\n"));
    fill(this.fullText, !this.fullText.hidden && cell?.textContent);
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    const cell = /** @type {HTMLTableCellElement | null} */ (target.closest("td, th"));
    if (!cell) return undefined;
    this.moveTo({ row: Number(cell.parentElement?.ariaRowIndex) - 2, column: cell.cellIndex });
    return target.matches("th, .link") && this.#act();
  }

  #act() {
    const column = this.#columns[this.#cursor.column];
    if (this.#cursor.row === heading) return this.#onSort(column);
    const row = this.#rowAt(this.#cursor.row);
    const id = row && objectOf(row, column);
    if (!id || !column.check) return id && selectObject(id);
    /** @type {HTMLDialogElement | null} */ (this.element.closest(".large-table"))?.close(); // the large view would cover the plan
    return askedMoment.set({ table: column.check, point: id });
  }

  #copyCell() {
    const column = this.#columns[this.#cursor.column];
    if (copyCells([[this.#cursor.row === heading ? column.label : shownCell(this.#rowAt(this.#cursor.row) ?? [], column)]])) toast(t("copied"));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { row, column } = this.#cursor;
    const control = event.ctrlKey || event.metaKey;
    const page = Math.max(Math.floor(this.#view().height / rowHeight), 1);
    /** @param {number} toRow @param {number} toColumn */
    const go = (toRow, toColumn) => () => this.moveTo({ row: toRow, column: toColumn });
    const act = () => event.repeat || this.#act();
    const action = {
      ArrowUp: go(row - 1, column), ArrowDown: go(row + 1, column), ArrowLeft: go(row, column - 1), ArrowRight: go(row, column + 1),
      PageUp: go(Math.max(row - page, 0), column), PageDown: go(row + page, column),
      Home: go(control ? 0 : row, 0), End: go(control ? Infinity : row, Infinity),
      Enter: act, " ": act,
      c: control && !getSelection()?.toString() ? () => this.#copyCell() : undefined,
    }[event.key];
    if (!action || event.altKey) return undefined;
    event.preventDefault();
    return action();
  }
}

/** @param {Element} cell */
const isCut = (cell) => cell.scrollWidth > cell.clientWidth;

/** @param {MouseEvent} event */
function titleIfCut({ target }) {
  if (target instanceof HTMLTableCellElement && !target.title && isCut(target)) target.title = target.textContent;
}
