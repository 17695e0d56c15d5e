import { byId, choices, find } from "../dom.js";
import { equal, rows } from "../model/board.js";
import { edit, TOOLS } from "../model/editing.js";
import { slides, slidingPuzzle } from "../model/sliding.js";
import { addCursor } from "./board-input.js";
import { PuzzleView } from "./puzzle.js";

/**
 * @typedef {import("../model/board.js").Board} Board
 * @typedef {import("../model/board.js").Pair} Pair
 * @typedef {import("../model/rules.js").Puzzle} Puzzle
 */

/** One board, as text and as tiles. The text is the truth. */
class Field {
  /** The cell of a tool's first press, or -1. */
  picked = -1;
  /** Whether the text is the user's own, and not one that the page put there. */
  chosen = false;

  /**
   * @param {string} id of the board; its text area is ID-text
   * @param {string} name
   * @param {(cell: number) => void} onPress
   * @param {() => void} onType
   */
  constructor(id, name, onPress, onType) {
    this.text = find(`${id}-text`, HTMLTextAreaElement);
    this.picture = new PuzzleView(byId(id), name, { onPress });
    this.view = this.picture.tiles;
    addCursor(this.view);
    this.text.addEventListener("input", () => {
      this.#outdate();
      this.chosen = true;
      onType();
    });
  }

  /** Until the text has been read, the tiles are those of an earlier board, and must not overwrite it. */
  #outdate() {
    this.pick(-1);
    this.picture.element.inert = true;
  }

  /**
   * Takes text from elsewhere. A board in the API's form is laid out in rows.
   * @param {string} text
   */
  enter(text) {
    this.#outdate();
    this.chosen = false;
    this.text.value = /^[^/\n]+ [^/\n]+(\/[^/\n]+)+$/.test(text) ? text.replaceAll("/", "\n") : text;
  }

  /** @param {Board} board */
  write(board) {
    this.#outdate();
    this.chosen = true;
    const words = rows(board);
    const widest = Math.max(...words.flat().map((word) => word.length));
    const lines = words.map((row) => row.map((word) => word.padStart(widest)).join(" "));
    this.text.value = lines.join("\n") + (board.height === 1 ? "/" : "");
  }

  /** @param {Puzzle} puzzle */
  show(puzzle) {
    if (this.view.board && !equal(this.view.board, puzzle.board)) this.pick(-1);
    this.picture.show(puzzle);
    this.picture.element.inert = false;
  }

  /** @param {number} cell */
  pick(cell) {
    this.view.cells[this.picked]?.removeAttribute("aria-current");
    this.view.cells[cell]?.setAttribute("aria-current", "true");
    this.view.mark(cell);
    this.picked = cell;
  }
}

/** The Solver's board and goal, which can be typed, or changed by pressing their cells with a tool. */
export class Editor {
  /** @type {Pair | null} null for sliding blocks, which the tools do not change */ pair = null;
  #tool = TOOLS.exchange;
  #showTool = choices("solver-tools", (name) => this.#take(name));

  /** @param {(typed: boolean) => void} onEdit */
  constructor(onEdit) {
    this.onEdit = onEdit;
    const onType = () => onEdit(true);
    this.board = new Field("solver-board", "Board", (cell) => this.#press("board", cell), onType);
    this.goal = new Field("solver-goal", "Goal", (cell) => this.#press("goal", cell), onType);
    this.#take("exchange");
  }

  /** @param {Puzzle} puzzle that the texts have been read as */
  show(puzzle) {
    this.pair = slides(puzzle.rules) ? puzzle : null;
    this.board.show(puzzle);
    this.goal.show({ ...puzzle, board: puzzle.goal });
  }

  /** @param {string} name */
  #take(name) {
    this.#tool = TOOLS[name];
    this.#showTool(name);
    byId("solver-tool-note").textContent = this.#tool?.note ?? "";
    for (const field of [this.board, this.goal]) field.pick(-1);
  }

  /**
   * @param {keyof Pair} side
   * @param {number} cell
   */
  #press(side, cell) {
    const [{ pair }, tool, { picked }] = [this, this.#tool, this[side]];
    if (!pair || !tool || this.board.view.element.inert || this.goal.view.element.inert) return;
    if (tool.presses === 2 && (picked < 0 || picked === cell)) return this[side].pick(picked < 0 ? cell : -1);
    const edited = edit(pair, tool, side, picked < 0 ? cell : picked, cell);
    this[side].pick(-1);
    // A goal that has not changed keeps its name.
    for (const each of /** @type {const} */ (["board", "goal"]))
      if (!equal(edited[each], pair[each])) this[each].write(edited[each]);
    // At once, or the cell would turn inert and lose the keyboard's focus.
    this.show(slidingPuzzle(edited));
    this.onEdit(false);
  }
}
