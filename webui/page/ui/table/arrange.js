// Which rows a filter keeps, and in what order a column sorts them.

import { language } from "../../core/i18n.js";
import { numberOf, shownCell } from "./columns.js";
import { parseFilter } from "./filter.js";
import { inSteps, mergeSort } from "./work.js";

/** @import { Column } from "./columns.js" */
/** @import { Row } from "./rows.js" */
/** @import { Work } from "./work.js" */

/**
 * The places of the rows in sorted order: numbers, then text with WP2 before WP10. Empty
 * cells are last in either direction, and equal ones keep their order.
 * @param {Row[]} rows
 * @param {Column} column
 * @param {boolean} descending
 * @returns {Work<number[]>}
 */
export function* sorted(rows, column, descending) {
  const { compare } = new Intl.Collator(language, { numeric: true });
  const sign = descending ? -1 : 1;
  /** @type {unknown[]} */
  const values = [];
  const numbers = new Float64Array(rows.length);
  /** @type {number[][]} */
  const [numeric, text, empty] = [[], [], []];
  yield* inSteps(rows.length, (i) => {
    values[i] = shownCell(rows[i], column) ?? "";
    numbers[i] = numberOf(values[i]);
    (values[i] === "" ? empty : Number.isNaN(numbers[i]) ? text : numeric).push(i);
  });
  /** @param {number} a @param {number} b */
  const asText = (a, b) => (values[a] === values[b] ? 0 : compare(String(values[a]), String(values[b])));
  // A long id has more digits than a number holds.
  const byNumber = yield* mergeSort(numeric, (a, b) => sign * (numbers[a] - numbers[b] || asText(a, b)));
  const byText = yield* mergeSort(text, (a, b) => sign * asText(a, b));
  return descending ? byText.concat(byNumber, empty) : byNumber.concat(byText, empty);
}

/**
 * The places of the rows that meet a filter. One that is not understood throws a FilterError.
 * @param {Row[]} rows
 * @param {number[] | undefined} order of all places, unless it is the stored one
 * @param {string} filter
 * @param {Column[]} columns
 * @returns {Work<number[]>}
 */
export function* filtered(rows, order, filter, columns) {
  const { matches, ifNone } = parseFilter(filter, columns);
  /** @type {number[]} */
  const kept = [];
  yield* inSteps(rows.length, (i) => {
    const place = order?.[i] ?? i;
    if (matches(rows[place])) kept.push(place);
  });
  if (ifNone && !kept.length) throw ifNone;
  return kept;
}
