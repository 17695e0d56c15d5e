// The permutation puzzles that the player has met. The rules of those with a saved game are
// stored too, so that a save can be replayed and played on with no engine.

import { ask } from "../api.js";
import { hashOf } from "./hash.js";
import { fromBase64, PermutationRules } from "./permutation.js";
import { load, names, remove, store, textOr } from "./storage.js";

/**
 * @typedef {import("./permutation.js").Source} Source
 * @typedef {import("./rules.js").Rules} Rules
 */

const VERSION = 1;

/** @type {Map<string, PermutationRules>} by source, so that one puzzle has one object */
const known = new Map();

/**
 * The puzzle that a link or a save names, or null for a sliding one.
 * @param {import("./storage.js").Fields} fields
 * @returns {Source | null}
 */
export function sourceIn({ puzzle, definition }) {
  if (puzzle) return { puzzle: textOr(puzzle).replaceAll(" ", ",").toLowerCase() };
  try {
    return definition ? { definition: fromBase64(textOr(definition)) } : null;
  } catch {
    throw new Error("its definition is damaged or cut short");
  }
}

/**
 * A puzzle's rules, if they are at hand.
 * @param {Source} source
 */
export function findRules(source) {
  const text = JSON.stringify(source);
  /** @param {object} stored */
  const read = (stored) => new PermutationRules(source, /** @type {import("../api.js").Listing} */ (stored));
  const rules = known.get(text) ?? load(`puzzle.${hashOf(text)}`, VERSION, read);
  if (rules) known.set(text, rules);
  return rules;
}

/**
 * @param {Source} source
 * @param {AbortSignal | null} signal
 */
export async function askRules(source, signal = null) {
  const listing = findRules(source)?.listing ?? (await ask("puzzle/game/rules", source, signal));
  const rules = findRules(source) ?? new PermutationRules(source, listing);
  known.set(JSON.stringify(source), rules);
  return rules;
}

/** @type {WeakSet<Rules>} those that this tab has written, over any entry that was damaged */
const written = new WeakSet();

/** @param {Rules} rules of a game that is being saved */
export function keepRules(rules) {
  if (!(rules instanceof PermutationRules) || (written.has(rules) && names().includes(`puzzle.${rules.key}`))) return;
  store(`puzzle.${rules.key}`, { ...rules.listing, version: VERSION });
  written.add(rules);
}

/** @param {Rules[]} used by the saves; the others are removed */
export function pruneRules(used) {
  const kept = used.flatMap((rules) => (rules instanceof PermutationRules ? `puzzle.${rules.key}` : []));
  for (const name of names()) if (/^puzzle\.\w+$/.test(name) && !kept.includes(name)) remove(name);
}
