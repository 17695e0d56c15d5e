// A link spells out what it shows: #v=1&board=1,2,3/4,0,6/7,5,8&goal=1,2,3/4,5,6/7,8,0

import { blocksPuzzle, METRICS } from "./blocks.js";
import { isPlayable, MAX_SIDE, MIN_SIDE } from "./board.js";
import { GOAL_NAMES, namedGoalFor } from "./goals.js";
import { askRules, findRules, sourceIn } from "./library.js";
import { parsePair, split } from "./notation.js";
import { isSolved, played } from "./rules.js";
import { slidingPuzzle } from "./sliding.js";
import { attempt, textOr } from "./storage.js";

/**
 * @typedef {import("./rules.js").Puzzle} Puzzle
 * @typedef {Puzzle & { moves: string[], times: number[], shuffled: boolean }} Replay
 */

/** The most moves that are reviewed or replayed. */
export const MAX_MOVES = 100000;

/**
 * Writes a fragment. Fields that are undefined are left out.
 * @param {Record<string, string | number | undefined>} fields
 */
export function writeLink(fields) {
  const given = Object.entries(fields).flatMap(([name, value]) => (value === undefined ? [] : [[name, `${value}`]]));
  // A sign at the very end stays escaped, or a chat program would take it for punctuation.
  const readable = /%(2F|3A|3D|3F)(?!$)/g;
  return `#v=1&${new URLSearchParams(given)}`.replaceAll("+", ",").replace(readable, decodeURIComponent);
}

/**
 * Returns null if the fragment names no board and no puzzle.
 * @param {string} fragment
 */
export function readLink(fragment) {
  const params = new URLSearchParams(fragment.slice(1).replaceAll(/,|%2C/gi, " "));
  if (!["board", "puzzle", "definition"].some((name) => params.has(name))) return null;
  if ((params.get("v") ?? "1") !== "1") throw new Error("it is from a later release");
  return Object.fromEntries(params);
}

/** @param {Puzzle} puzzle */
export const spell = (puzzle) => puzzle.rules.spell(puzzle);

/**
 * The fields of a game's link. That it was fully shuffled cannot be told from its board, and decides where its run is filed.
 * @param {import("./game.js").Game} game
 */
export const spellGame = ({ puzzle, shuffled }) => ({ ...spell(puzzle), shuffled: shuffled ? "1" : undefined });

/**
 * Reads a board and goal that can be played. A permutation puzzle's rules must be at hand.
 * @param {import("./storage.js").Fields} fields
 * @returns {Puzzle}
 */
export function readPuzzle(fields) {
  const source = sourceIn(fields);
  if (source) {
    const rules = findRules(source);
    if (!rules) throw new Error("its puzzle is not known");
    const board = rules.parse(fields.board);
    return { rules, board, goal: rules.goalFor(board, fields.switched === "1") };
  }
  const puzzle = fields.pieces ? blocksPuzzle(fields) : readSliding(fields);
  if (!isPlayable(puzzle.board)) throw new Error(`the game's sides go from ${MIN_SIDE} to ${MAX_SIDE}`);
  return puzzle;
}

/**
 * A puzzle as a game has it, or null if it cannot be played. The engine may number its labels in another order.
 * @param {Puzzle} puzzle
 * @param {import("./rules.js").Spelling} changes to its fields
 */
export const asGame = (puzzle, changes = {}) => attempt(() => readPuzzle({ ...spell(puzzle), ...changes }));

/**
 * The games that a solution of a puzzle gives away. Blocks have one for each metric.
 * @param {Puzzle} puzzle
 */
export function gamesOf(puzzle) {
  const metrics = spell(puzzle).metric ? [...METRICS.keys()] : [undefined];
  return metrics.flatMap((metric) => asGame(puzzle, { metric }) ?? []);
}

/** @param {import("./storage.js").Fields} fields */
function readSliding(fields) {
  if (!fields.goal) throw new Error("it names no goal");
  if (/^[^ ]+\/[^ ]+$/.test(textOr(fields.board))) throw new Error("the cells of a row need commas between them");
  const name = GOAL_NAMES.find((each) => each === fields.goal);
  return slidingPuzzle(parsePair(fields.board, name ? namedGoalFor(name, split(fields.board)) : fields.goal));
}

/**
 * Writes the times of moves as the milliseconds between them: in base 36, with dots between, and nothing for 0.
 * @param {number[]} times
 */
export const writeGaps = (times) => times.map((time, i) => (time - (times[i - 1] ?? 0) || "").toString(36)).join(".");

/**
 * Returns null unless the text has the times of just so many moves.
 * @param {unknown} text
 * @param {number} moves
 */
export function readGaps(text, moves) {
  const gaps = typeof text === "string" ? text.split(".") : [];
  if (gaps.length !== moves || !gaps.every((gap) => /^[\da-z]{0,7}$/.test(gap))) return null;
  let time = 0;
  return gaps.map((gap) => {
    time += Number.parseInt(gap || "0", 36);
    return time;
  });
}

/**
 * The fragment of the replay of a game that is won, or "" if it has none.
 * @param {import("./game.js").Game} game
 */
export function replayLink(game) {
  const { rules, moves, times } = game;
  if (!times || moves.length > MAX_MOVES) return "";
  return writeLink({ ...spellGame(game), moves: rules.writeMoves(moves), gaps: writeGaps(times) });
}

/**
 * @param {string} fragment
 * @param {AbortSignal} signal
 * @returns {Promise<Replay>}
 */
export async function readReplay(fragment, signal) {
  const fields = readLink(fragment);
  if (!fields?.moves) throw new Error("it has no moves");
  const source = sourceIn(fields);
  if (source) await askRules(source, signal);
  const puzzle = readPuzzle(fields);
  const moves = puzzle.rules.readMoves(fields.moves);
  if (moves.length > MAX_MOVES) throw new Error(`it has more than ${MAX_MOVES} moves`);
  if (!isSolved(played(puzzle, moves))) throw new Error("its moves do not reach the goal");
  const times = readGaps(fields.gaps, moves.length);
  if (!times) throw new Error("its times are damaged or cut short");
  return { ...puzzle, moves, times, shuffled: fields.shuffled === "1" };
}
