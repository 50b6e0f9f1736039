import { measure } from "../../core/i18n.js";

/** @import { Row, Rows } from "./rows.js" */

/**
 * A column as it is shown: under its `label`, with `words` in place of those stored.
 * `at` is its place in a row, and `idAt` that of the id which its cells select, or -1.
 * With `check`, the handle of a collision check, its cells go to their moment instead.
 * `fraction` is the room that its numbers get from the decimal point on.
 * @typedef {{name: string, label: string, words: Map<string, string>, at: number, idAt: number, check?: string, numeric: boolean, fraction: number, width: number, longest: number}} Column
 */

/** Ids of study objects end in the tag of their load. */
const objectId = /^\S+@\w+$/;
const idColumn = /^(.+_)?id$/;
const padding = 22;
const sortSign = 14;

const decimal = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

/** A number with the digits that its file has, such as 10.10, which may be a name. */
export class Spelt {
  /** @param {string} digits */
  constructor(digits) {
    this.digits = digits;
  }

  toString() {
    return this.digits;
  }
}

/** @param {unknown} value */
const isNumber = (value) => typeof value === "number" || value instanceof Spelt;

/** The number that a cell is or spells, or NaN. @param {unknown} value */
export const numberOf = (value) => (typeof value === "number" ? value : decimal.test(String(value)) ? Number(String(value)) : NaN);

/** @param {unknown} value */
export function cellText(value) {
  return typeof value === "number" ? measure(value, 6) : String(value ?? "");
}

/**
 * A cell as it is shown, which is still a number if it was one.
 * @param {Row} row
 * @param {Column} column
 */
export function shownCell(row, { at, words }) {
  const digits = row.written?.[at];
  if (digits) return new Spelt(digits);
  return (words.size > 0 && words.get(String(row[at]))) || row[at];
}

/** In widths of a digit. The point takes about half of one. @param {string} number */
const fractionOf = (number) => (number.includes(".") ? number.length - number.indexOf(".") - 0.5 : 0);

/**
 * The digits' widths to leave free after a cell, so that a column's decimal points line up.
 * @param {unknown} value
 * @param {string} text
 * @param {Column} column
 */
export function roomAfter(value, text, { fraction }) {
  return isNumber(value) ? Math.max(fraction - fractionOf(text), 0) : 0;
}

/**
 * The id of the object that a cell stands for, if any.
 * @param {Row} row
 * @param {Column} column
 */
export function objectOf(row, { at, idAt }) {
  return objectId.test(String(row[idAt])) && cellText(row[at]) ? String(row[idAt]) : undefined;
}

/**
 * Where names select their objects, the ids tell a person nothing and are left out. Exports have them.
 * @param {Rows} rows
 * @returns {Column[]}
 */
export function shownColumns({ handle, columns: names, labels, words, held: sample }) {
  const places = new Map(names.map((name, at) => [name, at]));
  /** @param {string} name */
  const leadsToMoment = (name) => name === "status" && places.has("first_id");
  /** @param {string} name */
  const idAt = (name) => places.get(idColumn.test(name) ? name : ["name", "study_name"].includes(name) || leadsToMoment(name) ? "id" : `${name}_id`) ?? -1;
  const named = new Set(names.filter((name) => !idColumn.test(name)).map(idAt));
  /** @param {number} at */
  function hidden(at) {
    const ids = named.has(at) ? sample.map((row) => cellText(row[at])).filter(Boolean) : [];
    return ids.length > 0 && ids.every((id) => objectId.test(id));
  }
  return names
    .map((name, at) => ({
      name, label: labels[at], words: words[at], at, idAt: idAt(name), check: leadsToMoment(name) ? handle : undefined,
      numeric: false, longest: 0, width: textWidth(labels[at], 600) + padding + sortSign,
      fraction: Math.max(0, ...sample.map((row) => (typeof row[at] === "number" ? fractionOf(row.written?.[at] ?? cellText(row[at])) : 0))),
    }))
    .filter(({ at }) => !hidden(at));
}

/**
 * Widens the columns for more rows.
 * @param {Column[]} columns
 * @param {Row[]} rows
 */
export function fitColumns(columns, rows) {
  for (const column of columns) {
    // Measuring is slow, so only the first rows and the longest text so far have it.
    rows.forEach((row, i) => {
      const value = shownCell(row, column);
      const shown = cellText(value);
      const text = shown + "0".repeat(Math.ceil(roomAfter(value, shown, column)));
      column.numeric ||= isNumber(value);
      if (text.length <= column.longest && (i > 40 || text.length < column.longest / 2)) return;
      column.longest = Math.max(column.longest, text.length);
      column.width = Math.max(column.width, textWidth(text, 400) + padding);
    });
  }
}

/** @type {OffscreenCanvasRenderingContext2D | null} */
let ruler;
let family = "";

/**
 * @param {string} text
 * @param {number} weight
 */
function textWidth(text, weight) {
  ruler ??= new OffscreenCanvas(1, 1).getContext("2d");
  family ||= getComputedStyle(document.documentElement).fontFamily;
  if (!ruler) return 13 * text.length;
  ruler.font = `${weight} 13px ${family}`;
  // In a table all digits are as wide as the zero.
  return Math.ceil(ruler.measureText(text.slice(0, 200).replace(/\d/g, "0")).width);
}
