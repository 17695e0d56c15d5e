// The rules of the sliding puzzle.

import { WAYS } from "../words.js";
import {
  equal,
  format,
  manhattan,
  multiTile,
  parse,
  partition,
  relabel,
  reverse,
  sizeOf,
  slide,
  source,
} from "./board.js";

/** Up to this many cells the engine proves any distance within moments. */
const PROVEN_CELLS = 16;

/** @type {import("./rules.js").Rules} */
export const sliding = {
  alternates: true,
  allows: (board, move) => source(board, move) >= 0,
  after: slide,
  inverse: reverse,
  goals: (goal) => [goal],
  matches: equal,
  bound: ({ board, goal }) => (partition(board) === partition(goal) ? manhattan(board, goal) : null),
  hard: (board) => board.tiles.length > PROVEN_CELLS,
  multiTile: (moves) => multiTile(moves.join("")).length,

  partition,
  relabel,
  goalAcross: () => null,

  routes: "game",
  target: (goal) => ({ goal: format(goal) }),
  format,
  parse,
  writeMoves: (moves) => moves.join(""),
  readMoves: (text) => [...text],
  spell: ({ board, goal }) => ({ board: format(board), goal: format(goal) }),
  identity: ({ board, goal }) =>
    (partition(goal) === "blue" ? [board, goal] : [relabel(board), relabel(goal)]).map(format).join(">"),
  group: sizeOf,

  words: { verb: "Slide", past: "slid", task: "Slide the tiles to match the goal." },
  describe: (board, move) => `${board.tiles[source(board, move)]} ${WAYS[move]}`,
};
