// Copies a wooden puzzle of sliding blocks with one finger, or with the keyboard.

import { byId, choices, dialog, enable, find, html, onPress, styled } from "../dom.js";
import { BlocksRules } from "../model/blocks.js";
import { MIN_SIDE, wordsOf } from "../model/board.js";
import { draftOf, keepDraft } from "../model/draft.js";
import { layoutOf, offsetOf, pointOf } from "../model/layout.js";
import { emptySketch, PENS, readSketch, resized } from "../model/sketch.js";
import { textOr } from "../model/storage.js";
import { BlocksView } from "../widgets/blocks.js";
import { ARROWS } from "../widgets/board-input.js";

/**
 * @typedef {import("../model/board.js").Pair} Pair
 * @typedef {import("../model/sketch.js").Sketch} Sketch
 */

/** On a phone, smaller cells are hard to hit. */
const MAX_SIDE = 11;
/** So many changes can be taken back. */
const MOST_UNDONE = 30;

/** @type {(sketch: Sketch) => Pair} */
const pairOf = ({ width, height, board, goal }) => ({
  board: layoutOf({ width, height, words: board }),
  goal: layoutOf({ width, height, words: goal }),
});

/** What is drawn stays in the tab's draft. */
export class Drawing {
  #draft = draftOf("drawing");
  #sketch = readSketch(this.#draft.sketch) ?? emptySketch(4, 5);
  /** The sketch before each change that has not gone to the Solver yet. */
  #earlier = [this.#draft.earlier].flat().flatMap((each) => readSketch(each) ?? []);
  #pen = "piece";
  #cursor = 0;
  /** The first cell of the stroke under way, or -1. */
  #from = -1;
  #dialog = dialog("drawing");
  #view = new BlocksView(byId("drawing-board"), "Your puzzle", new BlocksRules("blocks", "piece"), {});
  #marker = html("div", { id: "drawing-cursor" });
  #columns = find("drawing-columns", HTMLSelectElement);
  #rows = find("drawing-rows", HTMLSelectElement);
  #pieces = find("drawing-pieces", HTMLSelectElement);
  #showPen = choices("drawing-pens", (pen) => this.#take(pen));

  /** @param {(pair: Pair, pieces: string) => void} onDone */
  constructor(onDone) {
    const { element, field } = this.#view;
    this.#view.mostTargets = Infinity;
    field.append(this.#marker);
    Object.assign(element, { role: "application", tabIndex: 0 });
    element.addEventListener("keydown", (event) => this.#onKey(event));
    for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"]))
      element.addEventListener(type, (event) => this.#onPointer(event));

    for (const select of [this.#columns, this.#rows]) {
      for (let side = MIN_SIDE; side <= MAX_SIDE; side++) select.append(html("option", {}, String(side)));
      select.addEventListener("change", () =>
        this.#replace(resized(this.#sketch, Number(this.#columns.value), Number(this.#rows.value))),
      );
    }
    onPress("drawing-clear", () => this.#replace(emptySketch(this.#sketch.width, this.#sketch.height)));
    onPress("drawing-undo", () => this.#begin(this.#earlier.pop() ?? this.#sketch, this.#pen));
    onPress("drawing-done", () => {
      if (!this.#hasGoal) return this.#take("goal");
      this.#earlier = [];
      this.#dialog.close();
      this.#keep();
      onDone(pairOf(this.#sketch), this.#pieces.value);
    });
    this.#pieces.value = this.#draft.pieces === "cars" ? "cars" : "blocks";
    this.#pieces.addEventListener("change", () => this.#keep());
    this.#dialog.addEventListener("close", () => this.#keep());
  }

  /** Opens the dialog again if a reload has closed it. */
  resume() {
    if (this.#draft.open !== true) return;
    this.#dialog.showModal();
    this.#begin(this.#sketch, textOr(this.#draft.pen, "piece"));
  }

  /** @param {import("../model/rules.js").Puzzle | null} puzzle is the one to change, unless a drawing is under way */
  open(puzzle) {
    const rules = puzzle?.rules;
    if (puzzle && this.#earlier.length === 0 && rules instanceof BlocksRules && rules.pieces !== "tiles") {
      const { width, height } = puzzle.board;
      const goal = wordsOf(puzzle.goal).map((word) => (word === "=" ? "?" : word));
      this.#pieces.value = rules.pieces;
      if (Math.max(width, height) <= MAX_SIDE) this.#sketch = { width, height, board: wordsOf(puzzle.board), goal };
    }
    this.#dialog.showModal();
    this.#begin(this.#sketch, "piece");
  }

  #keep() {
    const [sketch, earlier, pen] = [this.#sketch, this.#earlier, this.#pen];
    keepDraft("drawing", { sketch, earlier, pen, pieces: this.#pieces.value, open: this.#dialog.open });
  }

  /** @param {Sketch} sketch */
  #change(sketch) {
    if (JSON.stringify(sketch) === JSON.stringify(this.#sketch)) return;
    this.#earlier = [...this.#earlier, this.#sketch].slice(-MOST_UNDONE);
    this.#sketch = sketch;
    this.#keep();
  }

  /** @param {Sketch} sketch */
  #replace(sketch) {
    this.#change(sketch);
    this.#begin(sketch, "piece");
  }

  get #hasGoal() {
    return this.#sketch.goal.some((word) => word !== "?");
  }

  /** @type {(sketch: Sketch, pen: string) => void} */
  #begin(sketch, pen) {
    [this.#sketch, this.#cursor] = [sketch, 0];
    this.#columns.value = String(sketch.width);
    this.#rows.value = String(sketch.height);
    this.#take(pen);
  }

  /** @param {string} pen */
  #take(pen) {
    [this.#pen, this.#from] = [pen, -1];
    this.#showPen(pen);
    byId("drawing-text").textContent = PENS[pen]?.note ?? "";
    this.#keep();
    this.#draw();
  }

  /** The sketch as it will be if the stroke under way ends at the cursor. */
  get #stroked() {
    return (this.#from >= 0 && PENS[this.#pen]?.stroke(this.#sketch, this.#from, this.#cursor)) || this.#sketch;
  }

  #endStroke() {
    this.#change(this.#stroked);
    this.#from = -1;
  }

  #draw() {
    // A piece is not shown as removed until the press is known to be no drag.
    const onPiece = this.#pen === "piece" && this.#from === this.#cursor && this.#sketch.board[this.#from] !== ".";
    const sketch = onPiece ? this.#sketch : this.#stroked;
    const { board, goal } = pairOf(sketch);
    this.#view.show(board, goal);
    styled(this.#marker, pointOf(sketch, this.#cursor));
    byId("drawing-done").textContent = this.#hasGoal ? "Solve" : "Next: the goal";
    enable("drawing-undo", this.#earlier.length > 0);
    enable("drawing-done", this.#hasGoal || (this.#pen !== "goal" && board.tiles.some((tile) => tile > 0)));
  }

  /** @param {import("../model/layout.js").Point} point may lie beyond the edge */
  #moveCursor({ x, y }) {
    const { width, height } = this.#sketch;
    /** @type {(at: number, side: number) => number} */
    const within = (at, side) => Math.max(0, Math.min(Math.floor(at), side - 1));
    this.#cursor = within(x, width) + width * within(y, height);
  }

  /** @param {PointerEvent} event */
  #onPointer({ type, button, isPrimary, pointerId, clientX, clientY }) {
    const begins = type === "pointerdown" && button === 0;
    if (!isPrimary || !(begins || this.#view.element.hasPointerCapture(pointerId))) return;
    const { x, y, width } = this.#view.field.getBoundingClientRect();
    const unit = width / this.#sketch.width;
    this.#moveCursor({ x: (clientX - x) / unit, y: (clientY - y) / unit });
    if (begins) {
      this.#from = this.#cursor;
      this.#view.element.setPointerCapture(pointerId);
    }
    if (type === "pointerup") this.#endStroke();
    if (type === "pointercancel") this.#from = -1;
    this.#draw();
  }

  /** @param {KeyboardEvent} event The arrows move the cursor, and Enter begins a stroke or ends it. */
  #onKey(event) {
    const way = ARROWS[event.key];
    if (!way && event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    const [at, step] = [pointOf(this.#sketch, this.#cursor), offsetOf(way ?? "")];
    if (way) this.#moveCursor({ x: at.x + step.x, y: at.y + step.y });
    else if (this.#from < 0) this.#from = this.#cursor;
    else this.#endStroke();
    this.#draw();
    const { x, y } = pointOf(this.#sketch, this.#cursor);
    const word = this.#stroked.board[this.#cursor] ?? "";
    const spoken = word === "." ? "Empty" : word === "=" ? "Wall" : word;
    byId("drawing-status").textContent =
      `${spoken}, row ${y + 1}, column ${x + 1}${this.#from < 0 ? "" : ", dragging"}`;
  }
}
