import { api, query } from "../../core/api.js";

/** With the digits of those numbers that its file wrote with trailing zeros. @typedef {unknown[] & {written?: string[]}} Row */

/**
 * @param {Row[]} rows
 * @param {Api.Table["written"]} written by column
 */
function keepDigits(rows, written) {
  written?.forEach((column, at) => column.forEach((digits, i) => digits && ((rows[i].written ??= [])[at] = digits)));
}

const firstRows = 100;
const cellsInChunk = 40_000;
/** A larger table is only ever read where it is scrolled to. */
export const maxCellsHeld = 5_000_000;

/** A stored table's rows, fetched in chunks that are small enough to parse between two frames. */
export class Rows {
  /** By their place in the table, with gaps until they arrive. @type {Row[]} */
  held;
  /** @type {(rows: Row[]) => void} */
  onArrival = () => {};
  /** @type {Map<number, Promise<void>>} */
  #chunks = new Map();
  #chunkSize;

  /** @param {string} handle */
  static async open(handle) {
    return new Rows(handle, await api("GET", `tables/${handle}${query({ limit: firstRows, words: "true" })}`));
  }

  /**
   * @param {string} handle
   * @param {Api.Table} start
   */
  constructor(handle, { columns, rows, total, note, words, written }) {
    this.handle = handle;
    this.columns = columns;
    this.labels = columns.map((name, at) => words?.[at].heading ?? name);
    /** By column, how the words among the rows so far are shown. @type {Map<string, string>[]} */
    this.words = columns.map(() => new Map());
    this.#learn(words);
    this.total = total;
    this.note = note;
    keepDigits(rows, written);
    this.held = rows;
    this.fits = total * columns.length <= maxCellsHeld;
    this.#chunkSize = Math.ceil(cellsInChunk / (columns.length || 1));
    if (rows.length === total) this.#chunks.set(0, Promise.resolve());
  }

  /** @param {Api.Table["words"]} words */
  #learn(words) {
    words?.forEach(({ cells = {} }, at) => Object.entries(cells).forEach(([stored, shown]) => this.words[at].set(stored, shown)));
  }

  /** Fetches the chunk that has a row, once. @param {number} index */
  fetchAround(index) {
    const offset = index - (index % this.#chunkSize);
    const chunk = this.#chunks.get(offset) ?? this.#fetch(offset);
    this.#chunks.set(offset, chunk);
    return chunk;
  }

  /** One chunk after another, which takes one connection. */
  async fetchAll() {
    for (let index = 0; index < this.total; index += this.#chunkSize) await this.fetchAround(index);
  }

  /** @param {number} offset */
  async #fetch(offset) {
    try {
      /** @type {Api.Table} */
      const { rows, words, written } = await api("GET", `tables/${this.handle}${query({ offset, limit: this.#chunkSize, words: "true" })}`);
      this.#learn(words);
      keepDigits(rows, written);
      rows.forEach((row, i) => (this.held[offset + i] = row));
      this.onArrival(rows);
    } catch (error) {
      this.#chunks.delete(offset);
      throw error;
    }
  }
}
