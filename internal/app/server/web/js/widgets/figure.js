import { html } from "../dom.js";
import { PuzzleView } from "./puzzle.js";

/** A small picture of a board, with its name under it. */
export class Figure {
  #view;

  /**
   * @param {HTMLElement} element a figure, which is hidden while it has no board
   * @param {string} name
   */
  constructor(element, name) {
    const picture = html("div", { id: `${element.id}-board` });
    element.append(html("div", { class: "stage" }, picture), html("figcaption", { class: "caption" }, name));
    element.hidden = true;
    this.element = element;
    this.#view = new PuzzleView(picture, name);
  }

  /** @param {import("../model/rules.js").Puzzle | null} puzzle */
  show(puzzle) {
    this.element.hidden = !puzzle;
    if (!puzzle) return;
    this.element.dataset.partition = puzzle.rules.partition(puzzle.goal) || "blue";
    this.#view.show(puzzle);
  }

  /** @param {import("../model/rules.js").Puzzle | null} puzzle */
  showGoal(puzzle) {
    this.show(puzzle && { ...puzzle, board: puzzle.goal });
  }
}
