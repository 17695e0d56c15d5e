import { equal, format, parse, reverse, slide, source } from "./board.js";
import { Stop } from "./stop.js";

/** @typedef {import("../api.js").Position} Position */

/** One attempt at one board: its stops, those that were undone included, and its clock. */
export class Game {
  made = 0;
  /** It was dealt fully shuffled, not at a distance. */
  shuffled = false;
  /** The solver showed or made a step. */
  aided = false;
  /** The needle was seen after a step, or the board was tried before. */
  informed = false;
  /** It has been won; a second win after an undo is not a second run. */
  finished = false;
  #elapsed = 0;
  /** @type {number | null} */ #runningSince = null;

  /** @param {Position} position */
  constructor(position) {
    this.position = position;
    this.goal = parse(position.goal);
    this.start = new Stop(parse(position.board));
    this.stops = [this.start];
    this.learn(this.start, position);
  }

  get now() {
    return this.stops[this.made] ?? this.start;
  }

  /** All the moves, those that can be redone included. */
  get moves() {
    return this.stops.map((stop) => stop.move).join("");
  }

  /** A game that starts on its goal is free play, and cannot be won. */
  get won() {
    return equal(this.now.board, this.goal) && !equal(this.start.board, this.goal);
  }

  get elapsed() {
    return Math.round(this.#elapsed + (this.#runningSince === null ? 0 : performance.now() - this.#runningSince));
  }

  /**
   * @param {number} elapsed
   * @param {boolean} running
   */
  setClock(elapsed, running) {
    this.#elapsed = elapsed;
    this.#runningSince = running ? performance.now() : null;
  }

  /** The board as it stands and the goal, in the API's form. */
  get puzzle() {
    return { board: format(this.now.board), goal: this.position.goal };
  }

  /**
   * Makes a move, and reports whether it could be made.
   * @param {string} move
   */
  slide(move) {
    if (this.won || source(this.now.board, move) < 0) return false;
    this.stops.length = this.made + 1;
    this.stops.push(this.now.next(move));
    this.goTo(this.made + 1);
    return true;
  }

  /**
   * Undoes or redoes moves.
   * @param {number} made
   */
  goTo(made) {
    this.made = Math.max(0, Math.min(made, this.stops.length - 1));
    if (equal(this.now.board, this.goal)) this.learn(this.now, { lower_bound: 0, length: 0, moves: "" });
    this.setClock(this.elapsed, this.stops.length > 1 && !this.won && !this.finished);
  }

  restart() {
    this.informed ||= this.stops.length > 1;
    this.finished = false;
    this.stops.length = 1;
    this.made = 0;
    this.setClock(0, false);
  }

  /**
   * Takes the start and goal with other labels. Moves and distances stay as they are.
   * @param {Position} position
   */
  relabel(position) {
    this.position = position;
    this.goal = parse(position.goal);
    for (const stop of this.stops)
      stop.board = stop.before ? slide(stop.before.board, stop.move) : parse(position.board);
  }

  /**
   * Takes news of one stop, which may have been undone since, and passes it along the way.
   * @param {Stop} stop
   * @param {import("../api.js").Reading} reading
   */
  learn(stop, { lower_bound, length, moves }) {
    let news = stop.learn(lower_bound, length === null ? null : moves);
    if (!news) return;
    for (let at = stop; news && at.before; at = at.before) news = at.before.learnFrom(at, reverse(at.move));
    for (const later of this.stops) if (later.before) later.learnFrom(later.before, later.move);
  }
}
