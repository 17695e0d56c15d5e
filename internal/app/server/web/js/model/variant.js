// A variant is a sliding board with walls, identical tiles or open cells. Its goal shows which.

import { neighbours, OPEN, stockOf, WALL } from "./board.js";

/** @typedef {import("./board.js").Board} Board */

/** @param {Board} board */
const hasIdentical = (board) => new Set(stockOf(board)).size < stockOf(board).length;

/** @param {Board} goal */
export const isVariant = (goal) => goal.tiles.includes(WALL) || goal.tiles.includes(OPEN) || hasIdentical(goal);

/** @param {Board} board */
export const freeCells = ({ tiles }) => [...tiles.keys()].filter((cell) => tiles[cell] !== WALL);

/** @type {(board: Board, goal: Board) => boolean} */
export const meets = (board, goal) => goal.tiles.every((tile, cell) => tile === OPEN || tile === board.tiles[cell]);

/**
 * Whether the other free cells stay joined if one is taken away.
 * @param {Board} board
 * @param {number} without
 */
function staysJoined(board, without) {
  const others = freeCells(board).filter((cell) => cell !== without);
  const reached = new Set(others.slice(0, 1));
  for (const cell of reached) for (const next of neighbours(board, cell)) if (next !== without) reached.add(next);
  return reached.size === others.length;
}

/**
 * Why a goal does not lie in one of two partitions, or "" if it does. By Wilson's theorem (1974)
 * distinct tiles have two unless one cell can cut the board apart, or the board is a single loop.
 * @param {Board} goal
 */
export function whyNoPartitions(goal) {
  const cells = freeCells(goal);
  const square = 4; // the one loop whose tiles have just two orders
  if (hasIdentical(goal)) return "Exchanging two identical tiles changes nothing, so there are not two partitions.";
  if (goal.tiles.includes(OPEN)) return "The goal leaves cells open, so it is not given a partition.";
  if (cells.length < square || !cells.every((cell) => staysJoined(goal, cell)))
    return "Tiles cannot pass each other everywhere between these walls, so there are not two partitions.";
  if (cells.length > square && cells.every((cell) => neighbours(goal, cell).length === 2))
    return "The tiles keep their order round the loop, so there are more than two partitions.";
  return "";
}
