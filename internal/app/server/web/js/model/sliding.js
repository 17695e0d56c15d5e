// The rules of the sliding puzzle, and of its variants.

import { WAYS } from "../words.js";
import {
  equal,
  format,
  labelOf,
  manhattan,
  multiTile,
  partition,
  relabel,
  reverse,
  sizeOf,
  slide,
  source,
} from "./board.js";
import { hashOf } from "./hash.js";
import { parse } from "./notation.js";
import { freeCells, isVariant, meets, whyNoPartitions } from "./variant.js";

/**
 * @typedef {import("./board.js").Board} Board
 * @typedef {import("./rules.js").Rules} Rules
 */

/** Up to this many cells, walls aside, the engine proves any distance within moments. */
const PROVEN_CELLS = 16;

/** @param {Board} board The engine is sent numbers, and answers in them. */
const unlabelled = ({ width, height, tiles }) => format({ width, height, tiles });

/** @type {Rules} */
export const sliding = {
  kind: "sliding",
  alternates: true,
  allows: (board, move) => source(board, move) >= 0,
  after: slide,
  inverse: reverse,
  goals: (goal) => [goal],
  matches: equal,
  bound: ({ board, goal }) => (partition(board) === partition(goal) ? manhattan(board, goal) : null),
  hard: (board) => freeCells(board).length > PROVEN_CELLS,
  multiTile: (moves) => multiTile(moves.join("")).length,

  partition,
  noPartition: "",
  relabel,
  goalAcross: () => null,

  routes: "game",
  target: (goal) => ({ goal: unlabelled(goal) }),
  format: unlabelled,
  parse,
  writeMoves: (moves) => moves.join(""),
  readMoves: (text) => [...text],
  spell: ({ board, goal }) => ({ board: format(board), goal: format(goal) }),
  identity: ({ board, goal }) =>
    (partition(goal) === "blue" ? [board, goal] : [relabel(board), relabel(goal)]).map(unlabelled).join(">"),
  group: sizeOf,

  words: { verb: "Slide", past: "slid", task: "Slide the tiles to match the goal." },
  describe: (board, move) => `${labelOf(board, board.tiles[source(board, move)] ?? 0)} ${WAYS[move]}`,
};

/**
 * @param {string} noPartition
 * @param {boolean} placesBlank
 * @returns {Rules}
 */
function variantRules(noPartition, placesBlank) {
  /** @type {Rules["partition"]} */
  const half = noPartition ? () => "" : partition;
  /** @type {(board: Board, goal: Board) => string} as it is when the goal is blue */
  const inBlue = (board, goal) => format(half(goal) === "green" ? relabel(board) : board);
  return {
    ...sliding,
    // A blank that may end on either of two neighbouring cells can be as far from the goal after a move as before.
    alternates: placesBlank,
    matches: meets,
    bound: ({ board, goal }) => (half(board) === half(goal) ? Number(!meets(board, goal)) : null),
    partition: half,
    noPartition,
    identity: ({ board, goal }) => `${inBlue(board, goal)}>${inBlue(goal, goal)}`,
    group: (goal) => `variant:${hashOf(inBlue(goal, goal))}:${sizeOf(goal)}`,
  };
}

/** @type {Map<string, Rules>} One puzzle has one object, by which its games are compared. */
const variants = new Map();

/**
 * A sliding board and its goal, with the rules that the goal calls for.
 * @param {import("./board.js").Pair} pair
 * @returns {import("./rules.js").Puzzle}
 */
export function slidingPuzzle({ board, goal }) {
  if (!isVariant(goal)) return { rules: sliding, board, goal };
  const traits = /** @type {const} */ ([whyNoPartitions(goal), goal.tiles.includes(0)]);
  const rules = variants.get(`${traits}`) ?? variantRules(...traits);
  variants.set(`${traits}`, rules);
  return { rules, board, goal };
}

/** @param {Rules} rules */
export const slides = ({ kind }) => kind === "sliding";
