import { isSolved, played, reachedGoal } from "./rules.js";
import { pathOf, Stop } from "./stop.js";

const newId = () => Math.random().toString(36).slice(2);

/** One attempt at one board: its stops, those that were undone included, and its clock. */
export class Game {
  /** Names the attempt in saves, records and the history, in every tab. */
  id = newId();
  /** The game that this one came from by a restart or a change of goal, or "". */
  origin = "";
  /** When the player last changed it, in milliseconds since 1970. */
  played = 0;
  made = 0;
  /** It was dealt fully shuffled, not at a distance. */
  shuffled = false;
  /** The solver showed or made a step. */
  aided = false;
  /** The needle was seen after a step, or the board was studied off the clock or tried in another game. */
  informed = false;
  /** It has been won; a second win after an undo is not a second run. */
  finished = false;
  #elapsed = 0;
  /** @type {number | null} */ #runningSince = null;

  /** @param {import("./rules.js").Puzzle} puzzle */
  constructor(puzzle) {
    const { rules, board, goal } = puzzle;
    const bound = rules.bound(puzzle);
    this.rules = rules;
    this.goal = goal;
    /** Unless the rules show it at once, the needle finds out that it is not. */
    this.solvable = bound !== null;
    /** A proof is not to be waited for: the board is large, or a search has ended without one. */
    this.hard = rules.hard(board);
    this.start = new Stop(board, isSolved(puzzle));
    this.stops = [this.start];
    if (bound !== null) this.learn(this.start, bound, this.start.solved ? [] : null);
  }

  get now() {
    return this.stops[this.made] ?? this.start;
  }

  /** The puzzle as it was at the start. */
  get puzzle() {
    return this.at(this.start);
  }

  /**
   * @param {Stop} stop
   * @returns {import("./rules.js").Puzzle}
   */
  at({ board }) {
    return { rules: this.rules, board, goal: this.goal };
  }

  /**
   * Of several goals, the one that a stop's best known solution reaches.
   * @param {Stop} stop
   */
  nearestGoal(stop) {
    if (this.rules.goals(this.goal).length === 1) return this.goal;
    const known = this.stops.slice(0, stop.made + 1).findLast(({ path }) => path) ?? stop;
    return reachedGoal(played(this.at(known), known.solution)) ?? this.goal;
  }

  /** All the moves, those that can be redone included. */
  get moves() {
    return this.stops.slice(1).map((stop) => stop.move);
  }

  /** The clock at each move that is made, or null if it is not known for all. */
  get times() {
    const times = this.stops.slice(1, this.made + 1).map((stop) => stop.time);
    return times.every((time) => time !== null) ? times : null;
  }

  get begun() {
    return this.stops.length > 1;
  }

  /** A game that starts on its goal is free play, and cannot be won. */
  get won() {
    return this.now.solved && !this.start.solved;
  }

  get elapsed() {
    return Math.round(this.#elapsed + (this.#runningSince === null ? 0 : performance.now() - this.#runningSince));
  }

  get running() {
    return this.#runningSince !== null;
  }

  /**
   * Sets the clock, which runs only from the first move to a win.
   * @param {number} elapsed
   * @param {boolean} running
   */
  setClock(elapsed, running) {
    this.#elapsed = elapsed;
    this.#runningSince = running && this.begun && !this.won ? performance.now() : null;
  }

  /**
   * Makes a move, and reports whether it could be made. Where the rules count it and the last as one, it replaces that.
   * @param {string} move
   */
  make(move) {
    const { rules, now } = this;
    if (this.won || !rules.allows(now.board, move)) return false;
    const merged = (now.before && rules.merge?.(now.before.board, now.move, move)) ?? null;
    if (merged !== null) {
      this.stops.length = this.made + 1;
      this.goTo(this.made - 1);
    }
    if (merged !== "") this.#append(merged ?? move);
    return true;
  }

  /** @param {string} move */
  #append(move) {
    const { rules, now } = this;
    const after = played(this.at(now), [move]);
    const next = new Stop(after.board, isSolved(after), now, move, rules.inverse(move, now.board));
    next.learnFrom(now, move, next.back);
    if (now.before && move === now.back) next.learn(now.before.lower, now.before.path);
    this.stops.length = this.made + 1;
    this.stops.push(next);
    this.goTo(this.made + 1);
  }

  /**
   * Undoes or redoes moves.
   * @param {number} made
   */
  goTo(made) {
    const [from, elapsed] = [this.made, this.elapsed];
    this.made = Math.max(0, Math.min(made, this.stops.length - 1));
    for (const reached of this.stops.slice(from + 1, this.made + 1)) reached.time = elapsed;
    if (this.now.solved) this.learn(this.now, 0, []);
    if (this.won || this.#runningSince === null) this.setClock(elapsed, true);
  }

  /** Begins another attempt. The save of the old one stays. */
  restart() {
    this.origin = this.id;
    this.id = newId();
    this.informed ||= this.begun;
    this.finished = false;
    this.stops.length = 1;
    this.made = 0;
    this.setClock(0, false);
  }

  /** Moves board and goal to the other partition. Moves and distances stay as they are. */
  switchPartition() {
    this.goal = this.rules.relabel(this.goal);
    for (const stop of this.stops) stop.board = this.rules.relabel(stop.board);
  }

  /**
   * Takes news of one stop, which may have been undone since, and passes it along the way.
   * @param {Stop} stop
   * @param {number} lower
   * @param {readonly string[] | null} solution
   */
  learn(stop, lower, solution) {
    let news = stop.learn(lower, solution === null ? null : pathOf(solution));
    for (let at = stop; news; at = at.before ?? at) {
      this.#passForward(at);
      news = at.before?.learnFrom(at, at.back, at.move) ?? false;
    }
  }

  /** @param {Stop} from */
  #passForward(from) {
    let [at, next] = [from, this.stops[from.made + 1]];
    while (next?.before === at && next.learnFrom(at, next.move, next.back))
      [at, next] = [next, this.stops[next.made + 1]];
  }
}
