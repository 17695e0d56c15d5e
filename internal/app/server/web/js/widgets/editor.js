import { byId, find } from "../dom.js";
import { exchange, rows } from "../model/board.js";
import { BoardView } from "./board.js";
import { addCursor } from "./board-input.js";

/** @typedef {import("../model/board.js").Board} Board */

/** A board that can be typed, or rearranged by pressing two cells. The text is the truth. */
export class Editor {
  #picked = -1;
  /** @type {Board | null} */ #goal = null;

  /**
   * @param {string} id of the board; its text area is ID-text
   * @param {string} name
   * @param {(typed: boolean) => void} onEdit
   */
  constructor(id, name, onEdit) {
    this.onEdit = onEdit;
    this.text = find(`${id}-text`, HTMLTextAreaElement);
    this.view = new BoardView(byId(id), name, (cell) => this.#press(cell));
    addCursor(this.view);
    this.text.addEventListener("input", () => {
      this.#outdate();
      onEdit(true);
    });
  }

  /** Until the text has been read, the tiles are those of an earlier board, and must not overwrite it. */
  #outdate() {
    this.#pick(-1);
    this.view.element.inert = true;
  }

  /**
   * Takes text from elsewhere. A board in the API's form is laid out in rows.
   * @param {string} text
   */
  enter(text) {
    this.#outdate();
    this.text.value = /^\d[\d ]*(\/[\d ]+)+$/.test(text) ? text.replaceAll("/", "\n") : text;
  }

  /** @param {Board} board */
  write(board) {
    this.#outdate();
    const digits = String(board.tiles.length - 1).length;
    const lines = rows(board).map((row) => row.map((tile) => String(tile).padStart(digits)).join(" "));
    this.text.value = lines.join("\n") + (board.height === 1 ? "/" : "");
  }

  /**
   * @param {Board} board
   * @param {Board} goal
   */
  show(board, goal) {
    this.#goal = goal;
    this.view.show(board, goal);
    this.view.element.inert = false;
    this.#pick(-1);
  }

  /** @param {number} cell */
  #press(cell) {
    const { board } = this.view;
    if (!board || this.#picked === cell) return this.#pick(-1);
    if (this.#picked < 0) return this.#pick(cell);
    const exchanged = exchange(board, this.#picked, cell);
    this.write(exchanged);
    // At once, or the cell would turn inert and lose the keyboard's focus.
    this.show(exchanged, this.#goal ?? exchanged);
    this.onEdit(false);
  }

  /** @param {number} cell */
  #pick(cell) {
    this.view.cells[this.#picked]?.removeAttribute("aria-current");
    this.view.cells[cell]?.setAttribute("aria-current", "true");
    this.view.mark(cell);
    this.#picked = cell;
  }
}
