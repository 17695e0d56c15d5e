import { html } from "../dom.js";
import { PuzzleView } from "./puzzle.js";

/** A larger board has no thumbnail: its tiles would be specks. */
const MOST_DRAWN_CELLS = 49;

/**
 * A small picture of a board, for a button.
 * @param {import("../model/rules.js").Puzzle} puzzle
 */
export function thumbnail(puzzle) {
  const picture = html("div");
  const stage = html("div", { class: "stage" }, picture);
  if (puzzle.board.tiles.length <= MOST_DRAWN_CELLS) new PuzzleView(picture, "Board").show(puzzle);
  return stage;
}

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
    if (puzzle) this.#view.show(puzzle);
  }

  /** @param {import("../model/rules.js").Puzzle | null} puzzle */
  showGoal(puzzle) {
    this.show(puzzle && { ...puzzle, board: puzzle.goal });
  }
}
