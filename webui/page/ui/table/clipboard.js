import { Spelt } from "./columns.js";

/** With the full-width signs, which East Asian editions of Excel accept. */
const formula = /^\s*[-=+@＝＋－＠]/;

/**
 * Puts cells on the clipboard for a spreadsheet. Excel takes the HTML, in which text is
 * formatted as text, so that `=A1` and `007` stay what they are. Plain text has no formats:
 * there, as in a csv, what would run as a formula gets a leading apostrophe.
 * @param {unknown[][]} rows
 * @returns {boolean} whether the browser allowed it
 */
export function copyCells(rows) {
  /** @param {ClipboardEvent} event */
  function write(event) {
    event.preventDefault();
    event.clipboardData?.setData("text/plain", rows.map((row) => row.map(plainCell).join("\t")).join("\r\n"));
    event.clipboardData?.setData("text/html", [
      String.raw`<html xmlns:x="urn:schemas-microsoft-com:office:excel"><head><meta charset="utf-8"><style>.t{mso-number-format:"\@";white-space:pre-wrap}br{mso-data-placement:same-cell}</style></head><body><table>`,
      rows.map((row) => `<tr>${row.map(htmlCell).join("")}</tr>`).join("\n"),
      "</table></body></html>",
    ].join(""));
  }
  // navigator.clipboard would parse the HTML, and may drop those formats.
  document.addEventListener("copy", write);
  const allowed = document.execCommand("copy");
  document.removeEventListener("copy", write);
  return allowed;
}

/** @param {unknown} value */
function plainCell(value) {
  if (typeof value !== "string") return String(value ?? "");
  const text = formula.test(value) ? `'${value}` : value;
  return /^"|[\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/**
 * @param {unknown} value
 * @returns {string}
 */
function htmlCell(value) {
  if (value instanceof Spelt) return `<td x:num="${value}" style="mso-number-format:'0\\.${"0".repeat(value.digits.split(".")[1].length)}'">${value}</td>`;
  // Excel keeps 15 digits of a number.
  if (typeof value === "number" && Math.abs(value) >= 1e15) return htmlCell(String(value));
  // x:num holds where the decimal sign is a comma.
  if (typeof value === "number") return `<td x:num="${value}">${value}</td>`;
  if (typeof value !== "string") return `<td>${value ?? ""}</td>`;
  return `<td class="t" x:str>${value.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`).replace(/\r\n?|\n/g, "<br>")}</td>`;
}
