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

/** @param {readonly string[]} moves */
export const pathOf = (moves) => moves.reduceRight(prepend, ARRIVED);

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
   * @param {boolean} solved the board is on a goal
   * @param {Stop | null} before
   * @param {string} move from before to here
   * @param {string} back the move from here to before; "" after a one-way move
   */
  constructor(board, solved, before = null, move = "", back = "") {
    this.board = board;
    this.solved = solved;
    this.back = back;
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

  /** The moves of the shortest solution known, or none. */
  get solution() {
    const moves = [];
    for (let link = this.path; link?.rest; link = link.rest) moves.push(link.move);
    return moves;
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
   * A move lowers the distance by at most 1. So a move from a neighbour gives a lower
   * bound here, and a move to it a solution. A one-way move gives only one of the two.
   * @param {Stop} neighbour
   * @param {string} here the move from the neighbour to here, or ""
   * @param {string} there the move from here to the neighbour, or ""
   */
  learnFrom({ lower, path, solved }, here, there) {
    const bound = solved && !this.solved ? 1 : here ? lower - 1 : 0;
    if (here && path?.move === here) return this.learn(bound, path.rest);
    return this.learn(bound, path && there ? prepend(path, there) : null);
  }
}
