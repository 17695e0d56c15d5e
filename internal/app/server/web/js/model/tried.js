// Which boards the player has met, so that only a first try counts as fair.

import { hashOf } from "./hash.js";
import { fields, load, store } from "./storage.js";

/** @typedef {import("./rules.js").Puzzle} Puzzle */

const KEPT = 2000;

/**
 * A short name for a board and goal, the same in both partitions.
 * @param {Puzzle} puzzle
 */
export const fingerprint = (puzzle) => hashOf(puzzle.rules.identity(puzzle));

/** By fingerprint, oldest first: the id of the one game that has tried it, or "" if another has too or a solution was shown. */
const readAll = () => load("tried", 1, (stored) => fields(stored.boards)) ?? {};

/**
 * @param {Puzzle} puzzle
 * @param {string} id of a game, or "" for a solution that was shown
 */
export function noteTry(puzzle, id) {
  const [boards, key] = [readAll(), fingerprint(puzzle)];
  if (boards[key] === id || boards[key] === "") return;
  boards[key] = key in boards ? "" : id;
  store("tried", { version: 1, boards: Object.fromEntries(Object.entries(boards).slice(-KEPT)) });
}

/** @param {import("./game.js").Game} game */
export const triedElsewhere = ({ puzzle, id }) => (readAll()[fingerprint(puzzle)] ?? id) !== id;
