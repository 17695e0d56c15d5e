// Asks the engine for the distances that a game still lacks: of its start and of its
// present stop. Play never waits for that, and at most two searches are under way.

import { readings } from "../api.js";
import { MAX_MOVES } from "./link.js";
import { requestFor } from "./rules.js";

/** @typedef {import("./stop.js").Stop} Stop */

// A search that play has left behind may live this long, since its news carries
// forward. Were it dropped at each move, fast play would never get an answer.
const PATIENCE_MS = 300;
const RETRY_MS = 1000;
// The engine ends the search of a large board after 2 s.
const SLOW_MS = 4000;

export class Needle {
  /** @type {Map<Stop, { since: number, controller: AbortController }>} */
  #searches = new Map();
  #timer = 0;
  #restUntil = 0;
  #closed = false;
  /** @type {unknown} why the last search failed, or that it is slow; null if all is well */
  failure = null;

  /**
   * @param {import("./game.js").Game} game
   * @param {() => void} onNews
   */
  constructor(game, onNews) {
    this.game = game;
    this.onNews = onNews;
  }

  close() {
    this.#closed = true;
    clearTimeout(this.#timer);
    for (const { controller } of this.#searches.values()) controller.abort();
  }

  /** Whether a distance is still to come. */
  get waiting() {
    return [this.game.start, this.game.now].some((stop) => this.#lacks(stop));
  }

  /** Starts and ends searches to suit the game as it stands. */
  follow() {
    if (this.#closed) return;
    const { start, now } = this.game;
    const time = performance.now();
    let wait = this.#restUntil - time;
    if (wait <= 0) this.#search(start);
    for (const [stop, { since, controller }] of this.#searches) {
      if (stop === start || stop === now) continue;
      if (time - since < PATIENCE_MS) wait = Math.max(wait, since + PATIENCE_MS - time);
      else controller.abort();
    }
    clearTimeout(this.#timer);
    if (wait > 0) this.#timer = setTimeout(() => this.follow(), wait);
    else this.#search(now);
  }

  /** @param {Stop} stop */
  #lacks(stop) {
    return this.game.solvable && !stop.exact && !stop.searched;
  }

  /** @param {unknown} failure */
  #report(failure) {
    this.failure = failure;
    if (!this.#closed) this.onNews();
  }

  /** @param {Stop} stop */
  async #search(stop) {
    if (!this.#lacks(stop) || this.#searches.has(stop)) return;
    const controller = new AbortController();
    this.#searches.set(stop, { since: performance.now(), controller });
    const { game } = this;
    const { rules } = game;
    const known = (stop.upper ?? 0) > MAX_MOVES ? "" : rules.writeMoves(stop.solution);
    const request = { ...requestFor(game.at(stop)), lower_bound: stop.lower, known };
    const slow = setTimeout(() => this.#report(this.failure ?? "the engine is slow to answer"), SLOW_MS);
    let failure = null;
    try {
      for await (const line of readings(rules.routes, request, controller.signal)) {
        game.learn(stop, line.lower_bound, line.length === null ? null : rules.readMoves(line.moves));
        stop.searched = line.done;
        game.hard ||= line.done && !stop.exact;
        game.solvable &&= !line.unsolvable;
        this.#report(null);
      }
    } catch (error) {
      failure = controller.signal.aborted ? this.failure : error;
    }
    clearTimeout(slow);
    this.#searches.delete(stop);
    if (!stop.searched && !controller.signal.aborted) this.#restUntil = performance.now() + RETRY_MS;
    this.#report(failure);
    this.follow();
  }
}
