// What a tab keeps of unfinished input, such as a half-tapped board. It outlasts reloads, Back and links, and ends with the tab.

import { attempt, fields } from "./storage.js";

/** @typedef {import("./storage.js").Fields} Fields */

const PREFIX = "taquin.draft.";

/** @type {Map<string, Fields>} the drafts that the browser refused to keep */
const unsaved = new Map();

/**
 * The draft of a name, which is empty if there is none. Check its fields: an earlier release may have written them.
 * @param {string} name
 * @returns {Fields}
 */
export const draftOf = (name) =>
  unsaved.get(name) ?? attempt(() => fields(JSON.parse(sessionStorage.getItem(PREFIX + name) ?? "{}"))) ?? {};

/**
 * Replaces the draft of a name.
 * @param {string} name
 * @param {Fields} draft
 */
export function keepDraft(name, draft) {
  unsaved.delete(name);
  if (attempt(() => sessionStorage.setItem(PREFIX + name, JSON.stringify(draft))) !== null) return;
  unsaved.set(name, draft);
  // After a reload the older draft would pass for the latest.
  attempt(() => sessionStorage.removeItem(PREFIX + name));
}
