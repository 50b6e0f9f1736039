// Changing what memory holds, and asking whether it still holds an entry.

import { api, hasCode, query } from "../core/api.js";
import { Value } from "../core/value.js";

/** Counts up when memory may have changed. */
export const memoryVersion = new Value(0);

export const memoryChanged = () => memoryVersion.set(memoryVersion.value + 1);

/**
 * @param {number} id
 * @param {object} fields only those that change
 */
export async function editEntry(id, fields) {
  await api("PATCH", `memory/entries/${id}`, fields);
  memoryChanged();
}

/** @param {object} fields with the kind */
export async function addEntry(fields) {
  await api("POST", "memory/entries", fields);
  memoryChanged();
}

/** @param {number} id */
export async function deleteEntry(id) {
  await api("DELETE", `memory/entries/${id}`).catch((error) => hasCode(error, "no_memory") || Promise.reject(error));
  memoryChanged();
}

/**
 * Those of some entries that have been deleted.
 * @param {{id: number, kind: string}[]} entries
 * @returns {Promise<Set<number>>} their ids
 */
export async function deletedAmong(entries) {
  const missing = new Set(entries.map(({ id }) => id));
  for (const [kind, wanted] of Map.groupBy(entries, (entry) => entry.kind)) {
    /** @type {string | false} */
    let cursor = "";
    do {
      /** @type {any} */
      const page = await api("GET", `memory/entries${query({ kind, cursor, limit: 1000 })}`);
      for (const { id } of page.entries) missing.delete(id);
      // The newest come first, so later pages have only lower ids.
      cursor = wanted.some(({ id }) => missing.has(id) && id < page.entries.at(-1)?.id) && page.next;
    } while (cursor);
  }
  return missing;
}
