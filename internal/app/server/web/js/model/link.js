// A link spells out what it shows: #v=1&board=1,2,3/4,0,6/7,5,8&goal=1,2,3/4,5,6/7,8,0

import { checkPlayable, equal, format, parse, slide } from "./board.js";

/**
 * @typedef {import("./board.js").Puzzle} Puzzle
 * @typedef {Puzzle & { moves: string, times: number[] }} Replay
 */

/** The most moves that are reviewed or replayed. */
export const MAX_MOVES = 100000;

/**
 * Writes a fragment. Fields that are undefined are left out.
 * @param {Record<string, string | number | undefined>} fields
 */
export function writeLink(fields) {
  const given = Object.entries(fields).flatMap(([name, value]) => (value === undefined ? [] : [[name, `${value}`]]));
  return `#v=1&${new URLSearchParams(given)}`.replaceAll("+", ",").replaceAll("%2F", "/");
}

/**
 * Returns null if the fragment names no board.
 * @param {string} fragment
 */
export function readLink(fragment) {
  const params = new URLSearchParams(fragment.slice(1).replaceAll(/,|%2C/gi, " "));
  if (!params.has("board")) return null;
  if ((params.get("v") ?? "1") !== "1") throw new Error("it is from a later release");
  return Object.fromEntries(params);
}

/** @param {Puzzle} puzzle */
export const spell = ({ board, goal }) => ({ board: format(board), goal: format(goal) });

/**
 * Reads a board and goal that can be played.
 * @param {import("./storage.js").Fields} fields
 */
export function readPuzzle(fields) {
  if (!fields.goal) throw new Error("it names no goal");
  const [board, goal] = [parse(fields.board), parse(fields.goal)];
  checkPlayable(board, goal);
  return { board, goal };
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
export const replayLink = ({ puzzle, moves, times }) =>
  times && moves.length <= MAX_MOVES ? writeLink({ ...spell(puzzle), moves, gaps: writeGaps(times) }) : "";

/**
 * @param {string} fragment
 * @returns {Replay}
 */
export function readReplay(fragment) {
  const fields = readLink(fragment);
  if (!fields?.moves) throw new Error("it has no moves");
  const { moves } = fields;
  if (moves.length > MAX_MOVES) throw new Error(`it has more than ${MAX_MOVES} moves`);
  const puzzle = readPuzzle(fields);
  if (!equal(slide(puzzle.board, moves), puzzle.goal)) throw new Error("its moves do not reach the goal");
  const times = readGaps(fields.gaps, moves.length);
  if (!times) throw new Error("its times are damaged or cut short");
  return { ...puzzle, moves, times };
}
