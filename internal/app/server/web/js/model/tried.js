// Which boards the player has met, so that only a first try counts as fair.

import { format, partition, relabel } from "./board.js";
import { fields, load, store } from "./storage.js";

/** @typedef {import("./board.js").Puzzle} Puzzle */

const KEPT = 2000;

/**
 * A short name for a board and goal, the same in both partitions: the 64-bit FNV-1a hash of their text.
 * @param {Puzzle} puzzle
 */
export function fingerprint({ board, goal }) {
  const blue = partition(goal) === "blue" ? [board, goal] : [relabel(board), relabel(goal)];
  let hash = 0xcbf29ce484222325n;
  for (const char of blue.map(format).join(">"))
    hash = BigInt.asUintN(64, (hash ^ BigInt(char.charCodeAt(0))) * 0x100000001b3n);
  return hash.toString(36);
}

/** By fingerprint, oldest first: the id of the game that tried it first, or "" if a solution was shown. */
const readAll = () => load("tried", 1, (stored) => fields(stored.boards)) ?? {};

/**
 * @param {Puzzle} puzzle
 * @param {string} id of a game, or "" for a solution that was shown
 */
export function noteTry(puzzle, id) {
  const [boards, key] = [readAll(), fingerprint(puzzle)];
  if (boards[key] === id || (id && key in boards)) return;
  store("tried", { version: 1, boards: Object.fromEntries(Object.entries({ ...boards, [key]: id }).slice(-KEPT)) });
}

/** @param {import("./game.js").Game} game */
export const triedElsewhere = ({ puzzle, id }) => (readAll()[fingerprint(puzzle)] ?? id) !== id;
