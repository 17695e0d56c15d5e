// A link spells out board and goal: #v=1&board=1,2,3/4,0,6/7,5,8&goal=1,2,3/4,5,6/7,8,0

import { checkPlayable, format, parse } from "./board.js";

/** @typedef {import("./board.js").Board} Board */

/**
 * @param {Board} board
 * @param {Board} goal
 */
export const writeLink = (board, goal) =>
  new URL(`#v=1&board=${format(board)}&goal=${format(goal)}`.replaceAll(" ", ","), location.href);

/**
 * Returns null if the fragment names no board, and throws if it names a bad one.
 * @param {string} fragment
 */
export function readLink(fragment) {
  const params = new URLSearchParams(fragment.slice(1).replaceAll(/,|%2C/gi, " "));
  if (!params.has("board")) return null;
  if ((params.get("v") ?? "1") !== "1") throw new Error("it is from a later release");
  if (!params.has("goal")) throw new Error("it names no goal");
  const [board, goal] = [parse(params.get("board")), parse(params.get("goal"))];
  checkPlayable(board, goal);
  return { board, goal };
}
