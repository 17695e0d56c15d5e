import { byId, choices, find } from "../dom.js";
import { equal, format, sizeOf } from "../model/board.js";
import { arranged, edit, TOOLS } from "../model/editing.js";
import { GOAL_NAMES, goalText } from "../model/goals.js";
import { slides, slidingPuzzle } from "../model/sliding.js";
import { textOr } from "../model/storage.js";
import { isVariant } from "../model/variant.js";
import { addCursor } from "./board-input.js";
import { PuzzleView } from "./puzzle.js";

/**
 * @typedef {import("../model/board.js").Board} Board
 * @typedef {import("../model/board.js").Pair} Pair
 * @typedef {import("../model/rules.js").Puzzle} Puzzle
 * @typedef {"typed" | "pressed" | "replaced"} Edit
 */

/**
 * Lays a board in the API's form out in rows and columns. Any other text stays as it is.
 * @param {string} text
 */
function inRows(text) {
  if (!/^[^/\n]+ [^/\n]+(\/[^/\n]+)+$/.test(text)) return text;
  const rows = text.split("/").map((row) => row.trim().split(/ +/));
  const widest = rows.flat().reduce((most, word) => Math.max(most, word.length), 0);
  return rows.map((row) => row.map((word) => word.padStart(widest)).join(" ")).join("\n");
}

/** One board, as text and as tiles. The text is the truth. */
class Field {
  /** What the engine reads: the text as it was typed, or before it was laid out. In rows, letters can pass for a header. */
  source = "";
  /** The cell of a tool's first press, or -1. */
  picked = -1;
  /** Whether the text is the user's own, and not one that the page put there. */
  chosen = false;
  /** Whether it is just as the user typed or pasted it. */
  typed = false;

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
      [this.source, this.chosen, this.typed] = [this.text.value, true, true];
      onType();
    });
  }

  /** Until the text has been read, the tiles are those of an earlier board, and must not overwrite it. */
  #outdate() {
    this.pick(-1);
    this.picture.element.inert = true;
  }

  /** Whether the tiles are those of the text. */
  get read() {
    return !this.picture.element.inert;
  }

  /**
   * Takes text from elsewhere.
   * @param {string} source
   * @param {string} shown
   */
  enter(source, shown = inRows(source)) {
    this.#outdate();
    [this.source, this.text.value, this.chosen, this.typed] = [source, shown, false, false];
  }

  /** @param {Board} board */
  write(board) {
    this.enter(format(board));
    this.chosen = true;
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
  #showOrder = choices("solver-presets", (name) => this.#arrange(name));
  /** The text of a goal that a named one has taken the place of, or "". */
  #ownGoal = "";

  /** @param {(edit: Edit) => void} onEdit */
  constructor(onEdit) {
    this.onEdit = onEdit;
    const onType = () => onEdit("typed");
    this.board = new Field("solver-board", "Board", (cell) => this.#press("board", cell), onType);
    this.goal = new Field("solver-goal", "Goal", (cell) => this.#press("goal", cell), onType);
    this.#take("exchange");
    // No tool works out of sight.
    const panel = find("solver-editor", HTMLDetailsElement);
    panel.addEventListener("toggle", () => panel.open || this.#take("exchange"));
  }

  /** What restore needs. */
  get memory() {
    const { board, goal } = this;
    const shown = { boardText: board.text.value, goalText: goal.text.value };
    const authors = { typed: board.typed, chosen: goal.chosen };
    return { board: board.source, goal: goal.source, ...shown, ...authors, ownGoal: this.#ownGoal };
  }

  /** @param {import("../model/storage.js").Fields} memory */
  restore(memory) {
    this.board.enter(textOr(memory.board), textOr(memory.boardText));
    this.goal.enter(textOr(memory.goal), textOr(memory.goalText));
    this.board.typed = memory.typed === true;
    this.goal.chosen = memory.chosen === true;
    this.#ownGoal = textOr(memory.ownGoal);
  }

  /** @param {Puzzle} puzzle from elsewhere, whose goal is not the user's choice */
  take({ rules, board, goal }) {
    this.board.write(board);
    this.goal.enter(slides(rules) ? goalText(goal) : format(goal));
    this.#ownGoal = "";
  }

  /** @param {Board} board of a real puzzle. Its goal is the usual one, unless the user has chosen one here that suits it. */
  takeReal(board) {
    const { pair, goal } = this;
    const suits =
      pair && goal.read && !isVariant(pair.goal) && !pair.goal.labels && sizeOf(pair.goal) === sizeOf(board);
    if (!goal.chosen || !(suits || GOAL_NAMES.includes(goal.source.trim()))) goal.enter("last");
    this.board.write(board);
    this.#ownGoal = "";
  }

  /** The name of the order that the goal is in, or "". */
  get #order() {
    const { pair, goal } = this;
    const text = goal.source.trim();
    if (GOAL_NAMES.includes(text)) return text;
    return (pair && goal.read && GOAL_NAMES.find((name) => equal(arranged(pair, name), pair.goal))) || "";
  }

  /** Marks the button of the goal as it stands. */
  showOrder() {
    this.#showOrder(this.#order);
    byId("solver-own-goal").hidden = !this.#ownGoal;
  }

  /** @param {string} name of an order, or "own" for the goal that there was before */
  #arrange(name) {
    const { pair, goal } = this;
    const [order, own] = [this.#order, this.#ownGoal];
    if (name === order && goal.read && this.board.read) {
      goal.chosen = true;
      return;
    }
    if (!order) this.#ownGoal = goal.source.trim();
    if (name === "own") {
      goal.enter(own);
      this.#ownGoal = "";
    } else if (pair && this.board.read && goal.read && (isVariant(pair.goal) || pair.goal.labels)) {
      goal.write(arranged(pair, name));
    } else {
      goal.enter(name);
    }
    goal.chosen = true;
    this.onEdit("replaced");
  }

  /** @param {Puzzle} puzzle that the texts have been read as */
  show(puzzle) {
    this.pair = slides(puzzle.rules) ? puzzle : null;
    this.board.show(puzzle);
    this.goal.show({ ...puzzle, board: puzzle.goal });
    this.showOrder();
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
    if (!pair || !tool || !this.board.read || !this.goal.read) return;
    if (tool.presses === 2 && (picked < 0 || picked === cell)) return this[side].pick(picked < 0 ? cell : -1);
    const edited = edit(pair, tool, side, picked < 0 ? cell : picked, cell);
    this[side].pick(-1);
    // The board's text may hold the old goal. A goal that has not changed keeps its name.
    this.board.write(edited.board);
    if (!equal(edited.goal, pair.goal)) this.goal.write(edited.goal);
    // At once, or the cell would turn inert and lose the keyboard's focus.
    this.show(slidingPuzzle(edited));
    this.onEdit("pressed");
  }
}
