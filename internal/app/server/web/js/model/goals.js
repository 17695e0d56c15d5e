// The goals that have names, and the ways in which a player changes the goal.

import { equal, format, partition, relabel, slide } from "./board.js";
import { byLabel } from "./notation.js";

/** @typedef {import("./board.js").Board} Board */

export const GOAL_NAMES = ["last", "first", "snail"];

/**
 * @param {string} name last is 1 2 … 0, first is 0 1 2 …, and snail is a clockwise spiral
 * @param {Omit<Board, "tiles">} like a size, or a board whose labels the goal gets
 * @returns {Board}
 */
export function namedGoal(name, like) {
  const { width, height } = like;
  const cells = Array.from({ length: width * height }, (_, cell) => cell);
  if (name === "first") return { ...like, tiles: cells };
  const tiles = [...cells];
  for (const [i, cell] of (name === "snail" ? spiral(width, height) : cells).entries())
    tiles[cell] = (i + 1) % cells.length;
  return { ...like, tiles };
}

/**
 * The text of a named goal for a board's own tiles. They go in rising order round its walls.
 * @param {string} name
 * @param {import("./notation.js").Written} board
 */
export function namedGoalFor(name, { width, height, words }) {
  const tiles = words.filter((word) => word !== "0" && word !== "=").sort(byLabel);
  if (new Set(tiles).size < tiles.length)
    throw new Error("a tile is there more than once, which needs a goal written out");
  const inOrder = name === "first" ? ["0", ...tiles] : [...tiles, "0"];
  const goal = [...words];
  for (const cell of name === "snail" ? spiral(width, height) : words.keys())
    if (words[cell] !== "=") goal[cell] = inOrder.shift() ?? "0";
  return Array.from({ length: height }, (_, row) => goal.slice(row * width, (row + 1) * width).join(" ")).join("/");
}

/**
 * The cells, clockwise and inwards from the top left.
 * @param {number} width
 * @param {number} height
 */
function spiral(width, height) {
  const cells = [];
  const strides = [1, width, -1, -width];
  for (let turn = 0, cell = -1; cells.length < width * height; turn++) {
    const leg = (turn % 2 === 0 ? width : height - 1) - Math.floor(turn / 2);
    for (let i = 0; i < leg; i++) {
      cell += strides[turn % 4] ?? 0;
      cells.push(cell);
    }
  }
  return cells;
}

/**
 * A goal's name, or "".
 * @param {Board} goal
 */
export const goalName = (goal) => GOAL_NAMES.find((name) => equal(goal, namedGoal(name, goal))) ?? "";

/**
 * A goal as a request or a link gives it. A name goes on to suit a board of another size, but would lose any labels.
 * @param {Board} goal
 */
export const goalText = (goal) => (!goal.labels && goalName(goal)) || format(goal);

/**
 * The same kind of goal in another size. A goal with no name gives `last`, in its own partition.
 * @param {Board} goal
 * @param {{ width: number, height: number }} size
 */
export function resizeGoal(goal, size) {
  if (goalName(goal)) return namedGoal(goalName(goal), size);
  const switched = goalName(relabel(goal));
  const resized = namedGoal(switched || "last", size);
  return switched ? relabel(resized) : inPartitionOf(goal, resized);
}

/**
 * @param {Board} other
 * @param {Board} board is relabelled if the two partitions differ
 */
export const inPartitionOf = (other, board) => (partition(board) === partition(other) ? board : relabel(board));

/**
 * A tile takes the goal's blank to its cell, along the row and then the column.
 * The blank picks a random goal of the same partition, which is not the board.
 * @param {import("./board.js").Pair} puzzle
 * @param {number} cell
 */
export function pressGoal({ board, goal }, cell) {
  const blank = goal.tiles.indexOf(0);
  if (cell === blank) {
    for (;;) {
      const random = inPartitionOf(goal, shuffled(goal));
      if (!equal(random, goal) && !equal(random, board)) return random;
    }
  }
  const across = (cell % goal.width) - (blank % goal.width);
  const down = Math.floor(cell / goal.width) - Math.floor(blank / goal.width);
  return slide(goal, (across > 0 ? "L" : "R").repeat(Math.abs(across)) + (down > 0 ? "U" : "D").repeat(Math.abs(down)));
}

/** @param {Board} board */
function shuffled(board) {
  const left = [...board.tiles];
  return { ...board, tiles: board.tiles.flatMap(() => left.splice(Math.random() * left.length, 1)) };
}
