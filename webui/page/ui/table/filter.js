// What the words in a table's filter mean.

import { t } from "../../core/i18n.js";
import { cellText, numberOf, shownCell } from "./columns.js";

/** @import { Column } from "./columns.js" */
/** @import { Row } from "./rows.js" */

/** A filter that is not understood. Its message says why. */
export class FilterError extends Error {}

/** An input method may write signs and digits at full width. @param {string} text */
const folded = (text) => (/[^ -~]/.test(text) ? text.normalize("NFKC") : text).toLowerCase();

/** @type {Record<string, (a: number, b: number) => boolean>} */
const orders = { "<": (a, b) => a < b, "<=": (a, b) => a <= b, ">": (a, b) => a > b, ">=": (a, b) => a >= b };
/** @type {Record<string, string>} */
const otherSigns = { "<>": "!=", "≠": "!=", "==": "=", "=>": ">=", "≥": ">=", "=<": "<=", "≤": "<=" };
const terms = /("[^"]*"|[^\s"<>=!≠≤≥]+)\s*(<>|=[=<>]|[<>!]?=|[<>≠≤≥])\s*("[^"]*"?|'[^']*'|\S*)|"[^"]*"?|\S+/g;

/** @param {string} word */
const bare = (word) => word.replace(/^"|"$/g, "").replace(/^'(.*)'$/, "$1");

/**
 * A test for the rows that meet every term of a filter. A term is a word that some cell
 * contains, or a column's name, a sign such as != or <=, and a value. Quotes keep spaces.
 * @param {string} filter
 * @param {Column[]} columns
 * @returns {{matches: (row: Row) => boolean, ifNone?: FilterError}} ifNone explains a filter that keeps no row
 */
export function parseFilter(filter, columns) {
  // Our own headings need no quotes.
  const spaced = columns.filter(({ name, label }) => label !== name && label.includes(" ")).map(({ label }) => folded(label));
  const text = spaced.reduce((all, label) => all.replaceAll(`"${label}"`, label).replaceAll(label, `"${label}"`), folded(filter).replace(/[“”]/g, '"'));
  const found = Array.from(text.matchAll(terms), ([term, name, sign, value]) => (
    { term, name, sign, value, column: name ? columns.find((each) => [each.name, each.label].map(folded).includes(bare(name))) : undefined }));
  const hasCondition = found.some(({ column }) => column);
  /** @type {FilterError | undefined} */
  let ifNone;
  const tests = found.filter(({ term }) => !hasCondition || !/^(and|&&?|\u4e14)$/.test(term)).map(({ term, name, sign, value, column }) => {
    if (column && value) return comparing(column, otherSigns[sign] ?? sign, bare(value));
    if (column) throw new FilterError(t("filterNeedsValue", { term }));
    // A cell may hold such a text, so it is a mistake only if none does.
    if (name) ifNone ??= new FilterError(t("filterNoColumn", { name: bare(name) }));
    else if (/^[<>=!]|^(or|not|in|like|between|\|\|?|\u6216)$/.test(term)) ifNone ??= new FilterError(t("filterUnknownWord", { term }));
    return containing(columns, bare(term));
  });
  return { matches: (row) => tests.every((test) => test(row)), ifNone };
}

/**
 * @param {Column[]} columns
 * @param {string} word
 * @returns {(row: Row) => boolean}
 */
function containing(columns, word) {
  // Printing numbers is what takes the time.
  const couldBeNumber = /^[-+\d.,e]+$/.test(word);
  const digits = word.replace(",", ".");
  return (row) => columns.some((column) => (typeof row[column.at] === "number"
    ? couldBeNumber && cellText(shownCell(row, column)).includes(digits)
    : folded(cellText(shownCell(row, column))).includes(word) || isStoredAs(row, column, word)));
}

/**
 * A word that is shown as another is found by all of it, since a part would match unseen.
 * @param {Row} row
 * @param {Column} column
 * @param {string} word
 */
const isStoredAs = (row, { at, words }, word) => words.size > 0 && cellText(row[at]) === word;

/**
 * Compares a cell as it is shown.
 * @param {Column} column
 * @param {string} sign
 * @param {string} value
 * @returns {(row: Row) => boolean}
 */
function comparing(column, sign, value) {
  const number = numberOf(value.replace(",", ".").replace("−", "-"));
  const needsNumber = sign in orders;
  if ((needsNumber || column.numeric) && /^[-+]?[1-9]\d{0,2},\d{3}$/.test(value)) {
    throw new FilterError(t("filterEitherNumber", { value, decimal: value.replace(",", "."), whole: value.replace(",", "") }));
  }
  if (needsNumber && Number.isNaN(number)) throw new FilterError(t("filterNeedsNumber", { value, sign }));
  return (row) => {
    const shown = cellText(shownCell(row, column));
    if (needsNumber) return orders[sign](numberOf(shown), number);
    return (typeof row[column.at] === "number" ? Number(shown) === number : folded(shown) === value || isStoredAs(row, column, value)) === (sign === "=");
  };
}
