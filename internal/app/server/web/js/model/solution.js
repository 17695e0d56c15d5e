// A solution that someone follows on a real puzzle, step by step.

import { multiTile } from "./board.js";
import { isSolved, played } from "./rules.js";
import { fieldsOf, isCount } from "./storage.js";

/**
 * @typedef {import("./rules.js").Puzzle} Puzzle
 * @typedef {Puzzle & { metric: string }} Problem In the metric "multi" a slide of several tiles is one step.
 *
 * @typedef {object} Solution
 * @property {string} moves as the puzzle's rules write them
 * @property {number} lowerBound in steps
 * @property {number} step how many are done
 */

/**
 * The moves of each step.
 * @type {(problem: Problem, moves: string) => string[][]}
 */
export const stepsOf = ({ rules, metric }, moves) =>
  metric === "multi" ? multiTile(moves).map((step) => [...step]) : rules.readMoves(moves).map((move) => [move]);

/** @type {(puzzle: Puzzle, moves: string) => boolean} */
export function solves(puzzle, moves) {
  try {
    return isSolved(played(puzzle, puzzle.rules.readMoves(moves)));
  } catch {
    return false;
  }
}

/**
 * Reads what a view has remembered, or returns null.
 * @param {unknown} value
 * @returns {Solution | null}
 */
export function readSolution(value) {
  const { moves, lowerBound, step } = fieldsOf(value);
  return typeof moves === "string" && isCount(lowerBound) && isCount(step) ? { moves, lowerBound, step } : null;
}

/**
 * Joins the steps that are done to another solution of the same board: they are taken back to where the two part.
 * Returns the moves of the whole if it is shorter, and begins with just those steps; and else null.
 * @type {(problem: Problem, solution: Solution, other: string) => string | null}
 */
export function shortcut(problem, { moves, step }, other) {
  const { rules } = problem;
  const steps = stepsOf(problem, moves);
  const [done, onward] = [steps.slice(0, step).flat(), rules.readMoves(other)];
  const parting = done.findIndex((move, i) => move !== onward[i]);
  const shared = parting < 0 ? done.length : parting;
  let board = rules.after(problem.board, done.slice(0, shared));
  const back = done.slice(shared).map((move) => {
    const inverse = rules.inverse(move, board);
    board = rules.after(board, [move]);
    return inverse;
  });
  const joined = rules.writeMoves([...done, ...back.reverse(), ...onward.slice(shared)]);
  const whole = stepsOf(problem, joined);
  return whole.length < steps.length && whole.slice(0, step).flat().length === done.length ? joined : null;
}
