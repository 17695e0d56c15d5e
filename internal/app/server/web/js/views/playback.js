import { byId, enable, find, html, onPress, setRange } from "../dom.js";
import { slide } from "../model/board.js";
import { BoardView } from "../widgets/board.js";
import { Player } from "../widgets/player.js";

/** @typedef {{ board: import("../model/board.js").Board, goal: import("../model/board.js").Board, moves: string }} Solved */

/** Plays a solution back in the solver view. */
export class Playback {
  /** @type {Solved | null} */ #solved = null;
  #at = 0;
  #view = new BoardView(byId("playback-board"), "The board at this step");
  #position = find("playback-position", HTMLInputElement);
  #player = new Player(byId("playback-play"), () => this.#seek(this.#left > 0 ? this.#at + 1 : 0));

  constructor() {
    /** @param {number} step */
    const stopAt = (step) => {
      this.pause();
      this.#seek(step);
    };
    onPress("playback-play", () => this.#player.toggle());
    onPress("playback-back", () => stopAt(this.#at - 1));
    onPress("playback-step", () => stopAt(this.#at + 1));
    this.#position.addEventListener("input", () => stopAt(this.#position.valueAsNumber));
  }

  pause() {
    this.#player.pause();
  }

  /** @param {Solved | null} solved */
  show(solved) {
    this.pause();
    this.#solved = solved;
    byId("playback").hidden = !solved;
    this.#seek(0);
  }

  get #left() {
    return (this.#solved?.moves.length ?? 0) - this.#at;
  }

  /**
   * Shows the board after so many steps, and returns how many are left.
   * @param {number} step
   */
  #seek(step) {
    if (!this.#solved) return 0;
    const { board, goal, moves } = this.#solved;
    const done = moves.slice(0, step);
    this.#at = step;
    this.#view.show(slide(board, done), goal);
    setRange(this.#position, step, moves.length);
    byId("playback-moves").replaceChildren(done.slice(0, -1), html("mark", {}, done.slice(-1)), moves.slice(step));
    enable("playback-back", step > 0);
    enable("playback-step", this.#left > 0);
    return this.#left;
  }
}
