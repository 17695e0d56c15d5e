// Asks the server for the distances that a game still lacks: of its start and of its
// present stop. Play never waits for that, and at most two searches are under way.

import { readings } from "../api.js";
import { format } from "./board.js";

/** @typedef {import("./stop.js").Stop} Stop */

// A search that play has left behind may live this long, since its news carries
// forward. Were it dropped at each move, fast play would never get an answer.
const PATIENCE_MS = 300;
const RETRY_MS = 1000;

export class Needle {
  /** @type {Map<Stop, { since: number, controller: AbortController }>} */
  #searches = new Map();
  #timer = 0;
  #restUntil = 0;
  #closed = false;
  /** @type {unknown} why the last search failed; null if it did not */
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
  async #search(stop) {
    if (stop.exact || stop.searched || this.#searches.has(stop)) return;
    const controller = new AbortController();
    this.#searches.set(stop, { since: performance.now(), controller });
    const { goal } = this.game.position;
    const request = { board: format(stop.board), goal, lower_bound: stop.lower, known: stop.solution ?? "" };
    try {
      for await (const reading of readings(request, controller.signal)) {
        this.failure = null;
        this.game.learn(stop, reading);
        stop.searched = reading.done;
        if (!this.#closed) this.onNews();
      }
    } catch (error) {
      if (!controller.signal.aborted) this.failure = error;
    }
    this.#searches.delete(stop);
    if (this.#closed) return;
    if (!stop.searched && !controller.signal.aborted) this.#restUntil = performance.now() + RETRY_MS;
    this.onNews();
    this.follow();
  }
}
