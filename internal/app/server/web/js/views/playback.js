import { button, byId, enable, find, html, onPress, setRange } from "../dom.js";
import { played } from "../model/rules.js";
import { stepsOf } from "../model/solution.js";
import { Player } from "../widgets/player.js";
import { PuzzleView } from "../widgets/puzzle.js";

/** @typedef {import("../model/rules.js").Puzzle} Puzzle */

/** The list holds a page of steps, since a large board's solution has many thousands. */
const PAGE = 100;

/**
 * A step's last tile is the one to push: it takes the others along.
 * @param {Puzzle} puzzle
 * @param {string[]} step one move, or several tiles the same way
 */
const describe = ({ rules, board }, step) => rules.describe(rules.after(board, step.slice(1)), step[0] ?? "");

/** The numbered steps of a solution in the solver view, and the board before each. */
export class Playback {
  /** The steps that are done. */
  at = 0;
  /** @type {Puzzle | null} */ #puzzle = null;
  /** @type {string[][]} */ #steps = [];
  #page = -1;
  #view = new PuzzleView(byId("playback-board"), "The board before this step");
  #list = byId("playback-steps");
  #position = find("playback-position", HTMLInputElement);
  #player = new Player(byId("playback-play"), () => this.#seek(this.#left > 0 ? this.at + 1 : 0));

  /** @param {() => void} onStep */
  constructor(onStep) {
    this.onStep = onStep;
    onPress("playback-play", () => this.#player.toggle());
    onPress("playback-back", () => this.#stopAt(this.at - 1));
    for (const id of ["playback-step", "playback-stage"]) onPress(id, () => this.#stopAt(this.at + 1));
    this.#position.addEventListener("input", () => this.#stopAt(this.#position.valueAsNumber));
  }

  pause() {
    this.#player.pause();
  }

  hide() {
    this.pause();
    [this.#puzzle, this.at] = [null, 0];
    byId("playback").hidden = true;
  }

  /**
   * @param {import("../model/solution.js").Problem} problem
   * @param {string} moves
   * @param {number} at
   */
  show(problem, moves, at) {
    [this.#puzzle, this.#steps, this.#page] = [problem, stepsOf(problem, moves), -1];
    byId("playback").hidden = false;
    byId("playback-moves").textContent = moves;
    this.#stopAt(at);
  }

  get #left() {
    return this.#steps.length - this.at;
  }

  /** @param {number} step */
  #stopAt(step) {
    this.pause();
    this.#seek(step);
  }

  /**
   * Shows the board after so many steps, and returns how many are left.
   * @param {number} done
   */
  #seek(done) {
    if (!this.#puzzle) return 0;
    this.at = Math.max(0, Math.min(done, this.#steps.length));
    const now = played(this.#puzzle, this.#steps.slice(0, this.at).flat());
    const step = this.#steps[this.at];
    const along = step && step.length > 1 ? ` (${step.length} tiles)` : "";
    this.#view.show(now);
    this.#view.point(step?.join("") ?? "");
    byId("playback-next").textContent = step
      ? `Step ${this.at + 1} of ${this.#steps.length}: slide ${describe(now, step)}${along}`
      : "That was the last step.";
    this.#showList(this.#puzzle);
    setRange(this.#position, this.at, this.#steps.length);
    enable("playback-back", this.at > 0);
    enable("playback-step", this.#left > 0);
    this.onStep();
    return this.#left;
  }

  /** @param {Puzzle} start */
  #showList(start) {
    const first = PAGE * Math.floor(Math.min(this.at, this.#steps.length - 1) / PAGE);
    if (first !== this.#page) {
      let now = played(start, this.#steps.slice(0, first).flat());
      const items = this.#steps.slice(first, first + PAGE).map((step, i) => {
        const item = button(describe(now, step), () => this.#stopAt(first + i));
        item.prepend(html("small", {}, `${first + i + 1}. `));
        now = played(now, step);
        return html("li", {}, item);
      });
      this.#list.replaceChildren(...items);
      this.#page = first;
    }
    for (const [i, item] of [...this.#list.querySelectorAll("button")].entries()) {
      item.ariaCurrent = first + i === this.at ? "step" : null;
      if (item.ariaCurrent) this.#list.scrollTop = item.offsetTop - item.offsetHeight;
    }
  }
}
