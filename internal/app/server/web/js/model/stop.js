import { reverse, slide } from "./board.js";

/**
 * What is proven of a distance. The upper bound is null until a solution is known.
 * @typedef {{ lower: number, upper: number | null }} Bounds
 */

/**
 * One board on a game's way, with what is known of its distance. Knowledge belongs
 * to a stop and not to the moment, so an answer that comes late is never stale.
 */
export class Stop {
  lower = 0;
  /** @type {string | null} the shortest solution known */ solution = null;
  /** The server has given it all the time that it will. */
  searched = false;

  /**
   * @param {import("./board.js").Board} board
   * @param {Stop | null} before
   * @param {string} move from before to here
   */
  constructor(board, before = null, move = "") {
    this.board = board;
    this.before = before;
    this.move = move;
  }

  get upper() {
    return this.solution?.length ?? null;
  }

  get exact() {
    return this.lower === this.upper;
  }

  /** @param {string} move */
  next(move) {
    const next = new Stop(slide(this.board, move), this, move);
    next.learnFrom(this, move);
    if (this.before && move === reverse(this.move)) next.learn(this.before.lower, this.before.solution);
    return next;
  }

  /**
   * Keeps what is news, and reports whether there was any.
   * @param {number} lower
   * @param {string | null} solution
   */
  learn(lower, solution) {
    const higher = lower > this.lower;
    const shorter = solution !== null && solution.length < (this.upper ?? Infinity);
    if (higher) this.lower = lower;
    if (shorter) this.solution = solution;
    return higher || shorter;
  }

  /**
   * A move changes the distance by exactly 1, so a neighbour's bounds give bounds here.
   * @param {Stop} neighbour
   * @param {string} move from the neighbour to here
   */
  learnFrom({ lower, solution }, move) {
    if (solution === null) return this.learn(lower - 1, null);
    return this.learn(
      solution === "" ? 1 : lower - 1,
      solution.startsWith(move) ? solution.slice(1) : reverse(move) + solution,
    );
  }
}
