import { reverse, slide } from "./board.js";

/**
 * What is proven of a distance. The upper bound is null until a solution is known.
 * @typedef {{ lower: number, upper: number | null }} Bounds
 */

/**
 * A solution as a linked list. Neighbouring stops share all but one link, so a long
 * game on a large board does not hold thousands of copies of thousands of moves.
 * @typedef {{ move: string, rest: Path | null, length: number }} Path
 */

/** @type {Path} */
const ARRIVED = { move: "", rest: null, length: 0 };

/** @type {(rest: Path, move: string) => Path} */
const prepend = (rest, move) => ({ move, rest, length: rest.length + 1 });

/** @param {string} moves */
export const pathOf = (moves) => [...moves].reduceRight(prepend, ARRIVED);

/**
 * One board on a game's way, with what is known of its distance. Knowledge belongs
 * to a stop and not to the moment, so an answer that comes late is never stale.
 */
export class Stop {
  /** The moves from the start to here. */
  made = 0;
  lower = 0;
  /** @type {Path | null} the shortest solution known */ path = null;
  /** The engine has given it all the time that it will. */
  searched = false;
  /** @type {number | null} the game's clock when it was last reached; saves of version 1 lack it */ time = null;

  /**
   * @param {import("./board.js").Board} board
   * @param {Stop | null} before
   * @param {string} move from before to here
   */
  constructor(board, before = null, move = "") {
    this.board = board;
    this.before = before;
    this.move = move;
    if (before) this.made = before.made + 1;
  }

  get upper() {
    return this.path?.length ?? null;
  }

  get exact() {
    return this.lower === this.upper;
  }

  /** The moves of the shortest solution known, or "". */
  get solution() {
    let moves = "";
    for (let link = this.path; link; link = link.rest) moves += link.move;
    return moves;
  }

  /** @param {string} move */
  next(move) {
    const next = new Stop(slide(this.board, move), this, move);
    next.learnFrom(this, move);
    if (this.before && move === reverse(this.move)) next.learn(this.before.lower, this.before.path);
    return next;
  }

  /**
   * Keeps what is news, and reports whether there was any.
   * @param {number} lower
   * @param {Path | null} path
   */
  learn(lower, path) {
    const higher = lower > this.lower;
    const shorter = path !== null && path.length < (this.upper ?? Infinity);
    if (higher) this.lower = lower;
    if (shorter) this.path = path;
    return higher || shorter;
  }

  /**
   * A move changes the distance by exactly 1, so a neighbour's bounds give bounds here.
   * @param {Stop} neighbour
   * @param {string} move from the neighbour to here
   */
  learnFrom({ lower, path }, move) {
    if (path === null) return this.learn(lower - 1, null);
    return this.learn(path.length === 0 ? 1 : lower - 1, path.move === move ? path.rest : prepend(path, reverse(move)));
  }
}
