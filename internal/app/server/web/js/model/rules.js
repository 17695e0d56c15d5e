// What the game must know of a kind of puzzle. sliding.js, blocks.js and permutation.js give such objects.

import { equal } from "./board.js";

/**
 * @typedef {import("./board.js").Board} Board
 * @typedef {{ rules: Rules, board: Board, goal: Board }} Puzzle
 * @typedef {Record<string, string | undefined>} Spelling the fields of a link or a save
 *
 * @typedef {object} Words
 * @property {string} verb begins a hint, as in "Slide 4 up"
 * @property {string} past its past tense
 * @property {string} task what a new game asks for
 *
 * @typedef {object} Rules
 * @property {"sliding" | "blocks" | "permutation"} kind
 * @property {boolean} alternates Every move changes the distance by exactly 1.
 * @property {(board: Board, move: string) => boolean} allows
 * @property {(board: Board, moves: readonly string[]) => Board} after Throws at a move that is not allowed.
 * @property {(move: string, from: Board) => string} inverse "" for a one-way move
 * @property {(from: Board, first: string, second: string) => string | null} [merge] The one move that two in a row
 *   count as: "" if the second takes the first back, and null if they stay two.
 * @property {(goal: Board) => Board[]} goals All that win a game for this goal, which is the first of them.
 * @property {(board: Board, goal: Board) => boolean} matches
 * @property {(puzzle: Puzzle) => number | null} bound A lower bound on the distance; null if it is plainly unsolvable.
 * @property {(board: Board) => boolean} hard The engine is not expected to prove its distance.
 * @property {(moves: readonly string[]) => number | null} multiTile The moves in that count, if it applies.
 *
 * @property {(board: Board) => "blue" | "green" | ""} partition "" if the arrangements do not fall into two halves
 * @property {string} noPartition Why not, for the player; or "".
 * @property {(board: Board) => Board} relabel Exchanges two labels, which leads to the other half.
 * @property {(goal: Board) => Board | null} goalAcross The other half's own goal; null if the goal is relabelled too.
 *
 * @property {"game" | "puzzle/game"} routes The folder of the engine's routes.
 * @property {(goal: Board) => object} target The fields of a request that name the puzzle and its goal.
 * @property {(board: Board) => string} format
 * @property {(text: unknown) => Board} parse
 * @property {(moves: readonly string[]) => string} writeMoves
 * @property {(text: string) => string[]} readMoves
 * @property {(puzzle: Puzzle) => Spelling} spell link.js reads it back.
 * @property {(puzzle: Puzzle) => string} identity The same text for the same problem, in either partition.
 * @property {(goal: Board) => string} group Names the runs that are kept together; families.js has its title.
 *
 * @property {Words} words
 * @property {(board: Board, move: string) => string} describe A move from a board, as it follows the verb.
 */

/**
 * The goal that a board is on, if any.
 * @param {Puzzle} puzzle
 */
export const reachedGoal = ({ rules, board, goal }) => rules.goals(goal).find((each) => rules.matches(board, each));

/** @param {Puzzle} puzzle */
export const isSolved = (puzzle) => reachedGoal(puzzle) !== undefined;

/**
 * @param {Puzzle} puzzle
 * @param {readonly string[]} moves
 * @returns {Puzzle}
 */
export const played = ({ rules, board, goal }, moves) => ({ rules, board: rules.after(board, moves), goal });

/** @type {(a: Puzzle, b: Puzzle) => boolean} */
export const samePuzzle = (a, b) => a.rules === b.rules && equal(a.board, b.board) && equal(a.goal, b.goal);

/**
 * Whether two puzzles are the same but for the partition switch.
 * @type {(a: Puzzle, b: Puzzle) => boolean}
 */
export function sameInEitherPartition(a, b) {
  const { rules, board, goal } = a;
  if (samePuzzle(a, b)) return true;
  if (rules !== b.rules || !rules.partition(goal) || rules.goalAcross(goal)) return false;
  return samePuzzle({ rules, board: rules.relabel(board), goal: rules.relabel(goal) }, b);
}

/**
 * The fields of a request about a board.
 * @param {Puzzle} puzzle
 */
export const requestFor = ({ rules, board, goal }) => ({ ...rules.target(goal), board: rules.format(board) });
