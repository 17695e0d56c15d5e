// Leads through one solution in the Solver. Its moves change only if the user takes a shorter one that is offered.

import { ask, Latest } from "../api.js";
import { byId, enable, onPress, setText } from "../dom.js";
import { played, requestFor } from "../model/rules.js";
import { shortcut, stepsOf } from "../model/solution.js";
import { count, reason } from "../words.js";
import { Playback } from "./playback.js";

/**
 * @typedef {import("../model/solution.js").Problem} Problem
 * @typedef {import("../model/solution.js").Solution} Solution
 */

/** Five times as long as the engine's first search of a large board. */
const FURTHER_SECONDS = 10;

export class Guide {
  /** @type {{ problem: Problem, solution: Solution } | null} */ followed = null;
  /** @type {string[]} the moves of the other solutions that have been found */ #others = [];
  /** @type {string | null} the moves on offer, at this step */ #offer = null;
  #searching = false;
  /** What came of the last search, while nothing is on offer. */
  #outcome = "";
  #latest = new Latest();
  #playback = new Playback(() => this.#update());

  /**
   * @param {import("./verdict.js").VerdictCard} card
   * @param {() => void} onChange of the solution's step, bound or moves
   */
  constructor(card, onChange) {
    this.card = card;
    this.onChange = onChange;
    onPress("shorter", () => {
      if (!this.followed) return;
      if (this.#offer === null) return void this.lookFurther(this.followed.solution.step);
      this.followed.solution.moves = this.#offer;
      this.#outcome = "The steps that you had made stay as they were.";
      this.#play(this.followed);
      byId("playback-step").focus({ preventScroll: true });
    });
  }

  /**
   * @param {Problem} problem
   * @param {Solution} solution is kept up to date
   */
  show(problem, solution) {
    this.hide();
    this.followed = { problem, solution };
    this.card.say(problem, "", "");
    this.#play(this.followed);
  }

  hide() {
    this.#latest.abort();
    [this.followed, this.#others, this.#searching, this.#outcome] = [null, [], false, ""];
    this.#playback.hide();
  }

  pause() {
    this.#playback.pause();
  }

  /** @param {{ problem: Problem, solution: Solution }} followed */
  #play({ problem, solution }) {
    this.#playback.show(problem, solution.moves, solution.step);
  }

  /**
   * Searches on from the board after so many steps, unless the solution is proven shortest.
   * @param {number} from
   */
  async lookFurther(from) {
    if (!this.followed) return;
    const { problem, solution } = this.followed;
    const { rules, metric } = problem;
    const steps = stepsOf(problem, solution.moves);
    if (steps.length <= solution.lowerBound) return;
    const done = steps.slice(0, from).flat();
    const signal = this.#latest.start();
    this.#searching = true;
    this.#update();
    try {
      const request = { ...requestFor(played(problem, done)), metric: metric || undefined, time: FURTHER_SECONDS };
      const found = await ask("solve", request, signal);
      if (found.length !== null) this.#others.push(rules.writeMoves([...done, ...rules.readMoves(found.moves)]));
      if (from === 0) solution.lowerBound = Math.max(solution.lowerBound, found.lower_bound);
      this.#outcome = "No shorter way from here is known.";
    } catch (error) {
      if (signal.aborted) return;
      this.#outcome = `No answer: ${reason(error)}.`;
    }
    this.#searching = false;
    this.#update();
  }

  #update() {
    if (!this.followed) return;
    const { problem, solution } = this.followed;
    solution.step = this.#playback.at;
    /** @param {string} moves */
    const lengthOf = (moves) => stepsOf(problem, moves).length;
    const unit = problem.metric === "multi" ? "multi-tile move" : "step";
    const length = lengthOf(solution.moves);
    const proven = length <= solution.lowerBound;
    const bound = solution.lowerBound > 0 ? `: no solution has fewer than ${solution.lowerBound}` : "";
    setText("answer-title", count(length, unit));
    setText("answer-text", proven ? "Proven shortest." : `Not proven shortest${bound}.`);

    const shorter = this.#others.flatMap((other) => shortcut(problem, solution, other) ?? []);
    this.#offer = shorter.sort((a, b) => lengthOf(a) - lengthOf(b))[0] ?? null;
    const offer = this.#offer === null ? "" : `A shorter way is found: ${count(lengthOf(this.#offer), unit)} in all.`;
    byId("further").hidden = proven;
    byId("shorter").textContent = offer ? "Take it" : "Look for a shorter way";
    enable("shorter", offer !== "" || (!this.#searching && solution.step < length));
    setText("further-text", offer || (this.#searching ? "Looking for a shorter way…" : this.#outcome));
    this.onChange();
  }
}
