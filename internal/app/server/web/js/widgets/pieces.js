// Draws a permutation puzzle in its shape, with a handle or a button for each move.

import { calm, html, setIcon, styled } from "../dom.js";
import { equal } from "../model/board.js";
import { ANY } from "../model/permutation.js";
import { addDrag, nextTo } from "./pieces-input.js";
import { shapeOf } from "./shapes.js";

/**
 * @typedef {import("../model/board.js").Board} Board
 * @typedef {import("../model/permutation.js").Move} Move
 * @typedef {import("./shapes.js").Point} Point
 *
 * @typedef {object} Options
 * @property {(...moves: string[]) => void} [onMove] Without it the puzzle is only a picture.
 * @property {boolean} [pointing] A picture has room to point out a move.
 */

const ARC_FRAMES = 8;

/** The colours that pieces.css has. Alike pieces take them in this order, unless their label names one. */
const COLOURS = ["white", "red", "green", "yellow", "orange", "blue", "purple", "pink", "brown", "grey"];
/** @type {Map<string, string>} */
const OTHER_NAMES = new Map(Object.entries({ gold: "yellow", silver: "grey", gray: "grey", violet: "purple" }));

/**
 * A colour for each label. A puzzle whose pieces all differ has none.
 * @param {import("../model/permutation.js").PermutationRules} rules
 * @returns {Map<string, string>}
 */
function coloursOf(rules) {
  if (rules.family === "wreath") return new Map(Object.entries({ A: "red", B: "blue", C: "yellow" }));
  const labels = rules.start.tiles.map((_, cell) => rules.pieceAt(rules.start, cell).label);
  const kinds = [...new Set(labels)].filter((label) => label !== ANY);
  const named = kinds.map((label) => OTHER_NAMES.get(label.toLowerCase()) ?? label.toLowerCase());
  const alike =
    new Set(rules.start.tiles.filter((_, cell) => labels[cell] !== ANY)).size <
    labels.filter((label) => label !== ANY).length;
  if (!alike && !named.every((name) => COLOURS.includes(name))) return new Map();
  const spare = COLOURS.filter((colour) => !named.includes(colour));
  const colours = named.map((name) => (COLOURS.includes(name) ? name : spare.shift()));
  return colours.includes(undefined) ? new Map() : new Map(kinds.map((label, i) => [label, colours[i] ?? ""]));
}

/**
 * The offsets of a piece from its end, on an arc that turns by an angle.
 * @type {(from: Point, to: Point, angle: number) => Point[]}
 */
function arc(from, to, angle) {
  const [x, y] = [from.x - to.x, from.y - to.y];
  return Array.from({ length: ARC_FRAMES + 1 }, (_, i) => {
    const left = 1 - i / ARC_FRAMES;
    const length = angle === 0 ? left : Math.sin((angle * left) / 2) / Math.sin(angle / 2);
    const [cos, sin] = [Math.cos((angle * (1 - left)) / 2), Math.sin((angle * (1 - left)) / 2)];
    return { x: length * (x * cos - y * sin), y: length * (x * sin + y * cos) };
  });
}

/** @type {(element: HTMLElement, box: Point & { w?: number, h?: number }) => HTMLElement} */
const placed = (element, { x, y, w = 1, h = 1 }) => styled(element, { x, y, w, h });

export class PiecesView {
  /** @type {Board | null} */ #board = null;
  /** @type {Board | null} */ #goal = null;
  /** @type {Map<string, HTMLElement>} by move */ #handles = new Map();
  /** @type {Move | undefined} the last that was made here. Alike pieces can make two moves look the same. */ #made;
  #cells;
  #sums;
  #colours;
  #onMove;

  /**
   * @param {HTMLElement} element
   * @param {string} name for screen readers
   * @param {import("../model/permutation.js").PermutationRules} rules
   * @param {Options} options
   */
  constructor(element, name, rules, { onMove, pointing }) {
    this.element = element;
    this.name = name;
    this.rules = rules;
    this.shape = shapeOf(rules);
    this.#onMove = onMove;
    this.#colours = coloursOf(rules);

    const { style, width, height, cells, trays } = this.shape;
    /** @type {Partial<import("./shapes.js").Shape>} A bare picture has nothing around its pieces. */
    const { margin = 0, footer = 0, sums = [], handles = [] } = onMove || pointing ? this.shape : {};
    this.#cells = cells.map((cell) => placed(html("div", { class: "piece" }), cell));
    /** Its box is the shape's. */
    this.field = html("div", { class: "field" }, ...this.#cells);
    const beneath = trays.map((tray) => placed(html("div", { class: "tray" }), tray));
    const frame = html("div", { class: `frame ${style}` }, ...beneath, this.field);
    this.#sums = sums.map((line) => ({ ...line, element: placed(html("span", { class: "sum" }), line) }));
    frame.append(...this.#sums.map((sum) => sum.element));
    const letters = Math.max(...cells.map((_, cell) => [...rules.pieceAt(rules.start, cell).label].length));
    styled(frame, { width, height, letters, footer, columns: width + 2 * margin, rows: height + 2 * margin + footer });
    element.className = "pieces";
    element.role = onMove ? "group" : "img";
    element.append(html("div", { class: "stage" }, frame));

    for (const { move, icon, angle = 0, mirrored, ...box } of handles) {
      const handle = setIcon(this.#addHandle(move, mirrored ? "handle mirrored" : "handle"), icon);
      frame.append(styled(placed(handle, box), { angle: `${angle}deg` }));
    }
    if (!onMove) return;
    if (handles.length === 0) this.#addButtons();
    if (this.shape.dragged) addDrag(this, frame);
  }

  #addButtons() {
    const buttons = [...this.rules.moves.values()].map((move) => {
      const button = this.#addHandle(move, "");
      button.append(html("span", {}, move.name));
      return button;
    });
    this.element.append(html("div", { class: "move-buttons" }, ...buttons));
  }

  /** @type {(move: Move, classes: string) => HTMLElement} */
  #addHandle(move, classes) {
    const attributes = { type: "button", "data-move": move.name, tabindex: this.#handles.size ? -1 : 0 };
    const handle = this.#onMove ? html("button", attributes) : html("span");
    handle.className = classes;
    this.#handles.set(move.name, handle);
    if (!this.#onMove) return handle;
    handle.addEventListener("click", () => this.make(move));
    handle.addEventListener(
      "pointerenter",
      (event) => "pointerType" in event && event.pointerType === "mouse" && this.#pick("reached", move),
    );
    handle.addEventListener("focus", () => handle.matches(":focus-visible") && this.#pick("reached", move));
    for (const type of ["pointerleave", "blur"]) handle.addEventListener(type, () => this.#pick("reached", undefined));
    return handle;
  }

  /** @param {Move} move */
  make(move) {
    this.#made = move;
    this.#onMove?.(move.name);
  }

  /**
   * Takes the keyboard's focus to the handle that lies that way.
   * @param {string} way of an arrow key
   */
  onArrow(way) {
    const handles = [...this.#handles.values()];
    const focused = handles.find((handle) => handle.matches(":focus"));
    const next = focused ? (nextTo(focused, handles, way) ?? focused) : handles.find(({ tabIndex }) => tabIndex === 0);
    for (const handle of handles) handle.tabIndex = handle === next ? 0 : -1;
    next?.focus();
  }

  /**
   * @param {Board} board
   * @param {Board} goal pieces that it accepts are coloured
   */
  show(board, goal) {
    const [{ rules }, before] = [this, this.#board];
    if (before === board && this.#goal && equal(this.#goal, goal)) return;
    [this.#board, this.#goal] = [board, goal];
    for (const [cell, element] of this.#cells.entries()) this.#draw(element, board, goal, cell);
    this.#drawSums(board, goal);
    for (const [move, handle] of this.#onMove ? this.#handles : []) {
      handle.ariaLabel = `${rules.words.verb} ${rules.describe(board, move)}`;
    }
    this.element.ariaLabel = `${this.name}: ${rules.format(board).replaceAll("/", "; ")}`;
    if (!before || calm.matches || before === board) return;
    const candidates = equal(before, board) ? [this.#made] : [this.#made, ...rules.moves.values()];
    const move = candidates.find((each) => each && equal(rules.after(before, [each.name]), board));
    this.#made = undefined;
    if (move) this.#glide(move);
  }

  /** @type {(element: HTMLElement, board: Board, goal: Board, cell: number) => void} */
  #draw(element, board, goal, cell) {
    const { label, turn } = this.rules.pieceAt(board, cell);
    const turns = this.rules.listing.orientations[cell] ?? 1;
    const tile = element.querySelector("span") ?? element.appendChild(html("span", { class: "tile" }));
    const open = this.rules.pieceAt(goal, cell).label === ANY;
    tile.classList.toggle("home", !open && this.rules.accepts(board, goal, cell));
    tile.classList.toggle("open", label === ANY);
    tile.classList.toggle("oriented", turns > 1 && turn !== null && label !== ANY);
    tile.dataset.colour = this.#colours.get(label) ?? "";
    tile.replaceChildren(html("span", {}, label));
    styled(tile, { angle: `${(turn ?? 0) / turns}turn`, order: cell / board.tiles.length });
    styled(element, { w: this.shape.pieceWidth?.(label) ?? 1 });
  }

  /** @type {(board: Board, goal: Board) => void} A sum that is the goal's is coloured. */
  #drawSums(board, goal) {
    for (const { name, cells, element } of this.#sums) {
      /** @param {Board} each */
      const sum = (each) => cells.reduce((total, cell) => total + Number(this.rules.pieceAt(each, cell).label), 0);
      element.replaceChildren(html("span", { class: "unseen" }, `${name}: `), String(sum(board)));
      element.classList.toggle("home", sum(board) === sum(goal));
    }
  }

  /** @param {Move} move that has just been made */
  #glide(move) {
    const { cells, width, turn, entry } = this.shape;
    const unit = this.field.offsetWidth / width;
    const angle = turn?.(move) ?? 0;
    const timing = { duration: this.shape.dragged ? 160 : 340, easing: "cubic-bezier(.3,.5,.3,1)" };
    for (const cell of move.cells) {
      const [from, to] = [cells[move.from[cell] ?? cell], cells[cell]];
      if (!from || !to) continue;
      const offsets = arc(entry?.(from, to) ?? from, to, angle);
      this.#cells[cell]?.animate({ translate: offsets.map(({ x, y }) => `${x * unit}px ${y * unit}px`) }, timing);
    }
  }

  /**
   * Picks out a move's handle and its pieces; "" picks none.
   * @param {string} move
   */
  point(move) {
    this.#pick("marked", this.rules.moves.get(move));
    for (const [name, handle] of this.#handles) handle.classList.toggle("marked", name === move);
  }

  /** @type {(mark: string, move: Move | undefined) => void} */
  #pick(mark, move) {
    for (const [cell, element] of this.#cells.entries())
      element.classList.toggle(mark, move?.cells.includes(cell) ?? false);
  }
}
