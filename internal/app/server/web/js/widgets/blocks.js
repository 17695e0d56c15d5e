// Draws sliding blocks, and lets the player drag them. The cells lie beneath the pieces, and the goal's outline and a hint above.

import { announce, calm, html, styled, svg } from "../dom.js";
import { equal, OPEN, sizeOf, WALL, wordsOf } from "../model/board.js";
import { boxOf, offsetOf, piecesOf, pointOf, shapeOf, shiftOf } from "../model/layout.js";
import { WAYS } from "../words.js";
import { arrow, drawPiece, outline } from "./block-shapes.js";

/**
 * @typedef {import("../model/board.js").Board} Board
 * @typedef {import("../model/layout.js").Piece} Piece
 * @typedef {import("../model/layout.js").Point} Point
 * @typedef {Piece & { element: HTMLElement }} Block
 *
 * @typedef {object} Drag
 * @property {Block} block
 * @property {PointerEvent} start
 * @property {string} path that the block has gone so far
 */

/** @type {(offset: Point) => string} */
const translation = ({ x, y }) => `calc(${x} * var(--cell)) calc(${y} * var(--cell))`;

/** @type {(board: Board, cell: number) => string} */
const placeName = (board, cell) => `row ${pointOf(board, cell).y + 1}, column ${pointOf(board, cell).x + 1}`;

/** @type {(board: Board, piece: Piece) => string} */
function spokenPiece(board, { label, cells }) {
  const { w, h } = boxOf(board, cells);
  const shape = cells.length < w * h ? `${cells.length} cells within ${w} by ${h}` : `${w} wide, ${h} high`;
  return `${label}, ${cells.length > 1 ? `${shape}, ` : ""}${placeName(board, cells[0] ?? 0)}`;
}

export class BlocksView {
  /** More outlines of the goal than this would hide the board. */
  mostTargets = 3;
  /** @type {Board | null} */ #board = null;
  /** @type {Board | null} */ #goal = null;
  /** @type {Block[]} in the order of the Tab key */ #blocks = [];
  /** @type {HTMLElement | null} the block that the arrow keys slide */ #chosen = null;
  /** @type {Drag | null} */ #drag = null;
  #floor = html("div", { class: "floor" });
  #targets = svg("g");
  #hint = svg("g");
  #overlay = svg("svg", { class: "overlay", "aria-hidden": "true" }, this.#targets, this.#hint);
  #onMove;

  /**
   * @param {HTMLElement} element
   * @param {string} name for screen readers
   * @param {import("../model/blocks.js").BlocksRules} rules
   * @param {import("./pieces.js").Options} options
   */
  constructor(element, name, rules, { onMove }) {
    this.element = element;
    this.name = name;
    this.rules = rules;
    this.#onMove = onMove;
    /** Its box is that of the cells. */
    this.field = html("div", { class: "field" }, this.#floor, this.#overlay);
    element.className = "board layout";
    element.role = onMove ? "group" : "img";
    element.append(this.field);
    element.addEventListener("pointermove", (event) => this.#follow(event));
    element.addEventListener("pointerup", (event) => this.#drop(event, true));
    element.addEventListener("pointercancel", (event) => this.#drop(event, false));
  }

  /**
   * @param {Board} board it may be the goal itself
   * @param {Board} goal
   */
  show(board, goal) {
    const before = this.#board;
    if (before && this.#goal && equal(before, board) && equal(this.#goal, goal)) return;
    [this.#board, this.#goal] = [board, goal];
    if (this.#drag) this.#release(this.#drag);
    styled(this.element, { columns: board.width, rows: board.height });
    this.#overlay.setAttribute("viewBox", `0 0 ${board.width} ${board.height}`);
    this.#placeBlocks(before && sizeOf(before) === sizeOf(board) ? before : null, board);
    this.#drawFloor(board, goal);
    this.#colour(board, goal);
    const empty = [...board.tiles.keys()].filter((cell) => board.tiles[cell] === 0);
    const parts = piecesOf(board, this.rules.pieces).map((piece) => spokenPiece(board, piece));
    if (empty.length > 0) parts.push(`empty: ${empty.map((cell) => placeName(board, cell)).join("; ")}`);
    this.element.ariaLabel = `${this.name}, ${board.width} wide, ${board.height} high: ${parts.join("; ")}`;
  }

  /**
   * A piece keeps its element, and so the keyboard's focus.
   * @param {Board | null} before of the same size
   * @param {Board} board
   */
  #placeBlocks(before, board) {
    const pieces = piecesOf(board, this.rules.pieces);
    const old = new Set(this.#blocks);
    /** @type {(piece: Piece, moved: boolean) => Block | undefined} */
    const take = (piece, moved) => {
      const block = [...old].find(
        (each) =>
          before &&
          each.label === piece.label &&
          (moved ? shapeOf(before, each) === shapeOf(board, piece) : `${each.cells}` === `${piece.cells}`),
      );
      if (block) old.delete(block);
      return block;
    };
    const resting = pieces.map((piece) => take(piece, false));
    const blocks = pieces.map((piece, i) => {
      const was = resting[i] ?? take(piece, true);
      const element = was?.element ?? this.#newBlock(board, piece);
      if (before && was && !resting[i]) this.#glide(before, was, (piece.cells[0] ?? 0) - (was.cells[0] ?? 0));
      const { x, y } = boxOf(board, piece.cells);
      return { ...piece, element: styled(element, { x, y }) };
    });
    for (const { element } of old) element.remove();
    const order = [...this.field.children];
    this.#blocks = blocks.sort((a, b) => order.indexOf(a.element) - order.indexOf(b.element));
    for (const block of this.#onMove ? blocks : []) {
      const ways = [..."UDLR"].filter((way) => this.rules.canStep(board, block, 0, way)).map((way) => WAYS[way]);
      block.element.ariaLabel = `${spokenPiece(board, block)}, ${ways.length ? `can go ${ways.join(" or ")}` : "stuck"}`;
      block.element.tabIndex = ways.length ? 0 : -1;
    }
  }

  /** @type {(board: Board, piece: Piece) => HTMLElement} */
  #newBlock(board, piece) {
    const element = drawPiece(board, piece, this.#onMove ? "button" : "div");
    this.#overlay.before(element);
    if (!this.#onMove) return element;
    for (const type of ["focus", "click"]) element.addEventListener(type, () => this.#choose(element));
    element.addEventListener("pointerdown", (start) => {
      const block = this.#blocks.find((each) => each.element === element);
      if (!block || start.button !== 0 || this.#drag) return;
      this.#choose(element);
      this.#drag = { block, start, path: "" };
      for (const animation of element.getAnimations()) animation.cancel();
      element.setPointerCapture(start.pointerId);
    });
    return element;
  }

  /**
   * A block comes along its path, or from where it was dropped.
   * @type {(before: Board, block: Block, shift: number) => void}
   */
  #glide(before, block, shift) {
    if (calm.matches || block.element.style.translate) return;
    const [from, to] = [pointOf(before, block.cells[0] ?? 0), pointOf(before, (block.cells[0] ?? 0) + shift)];
    const path = this.rules.reach(before, block).get(shift) ?? "";
    const passed = Array.from({ length: Math.max(1, path.length) }, (_, i) => offsetOf(path.slice(0, i)));
    const translate = passed.map(({ x, y }) => translation({ x: from.x + x - to.x, y: from.y + y - to.y }));
    const duration = path ? Math.min(340, 90 + 60 * path.length) : 320;
    block.element.animate({ translate: [...translate, "0 0"] }, { duration, easing: "cubic-bezier(.3,.5,.3,1)" });
  }

  /**
   * A press on an empty cell brings the chosen block there, for those who cannot drag.
   * @type {(board: Board, goal: Board) => void}
   */
  #drawFloor(board, goal) {
    const cells = board.tiles.map((tile, cell) => {
      if (tile === WALL || (tile === OPEN && goal.layout?.tiles[cell] === WALL))
        return html("div", { class: "cell" }, html("span", { class: "tile wall" }));
      if (tile !== 0 || !this.#onMove) return html("div", { class: tile === OPEN ? "cell any" : "cell" });
      const name = `Empty, ${placeName(board, cell)}`;
      const element = html("button", { type: "button", class: "cell", tabindex: -1, "aria-label": name });
      element.addEventListener("click", () => this.#bring(board, cell));
      return element;
    });
    this.#floor.replaceChildren(...cells);
  }

  /**
   * Where the goal places only a few pieces, those stand out, and their places are outlined.
   * @type {(board: Board, goal: Board) => void}
   */
  #colour(board, goal) {
    const [wanted, words] = [piecesOf(goal, this.rules.pieces), wordsOf(goal)];
    const few = goal.tiles.includes(OPEN) && wanted.length <= this.mostTargets;
    for (const { label, cells, element } of this.#blocks) {
      const places = [...words.keys()].filter((cell) => words[cell] === label);
      const home =
        this.rules.pieces === "tiles" ? words[cells[0] ?? 0] === label : places.every((cell) => cells.includes(cell));
      element.classList.toggle("key", few && places.length > 0);
      element.classList.toggle("home", !few && places.length > 0 && home);
    }
    const outlined = few && !board.tiles.includes(OPEN) ? wanted : [];
    this.#targets.replaceChildren(...outlined.map(({ cells }) => outline(goal, cells)));
  }

  /**
   * Picks out a move's piece, with an arrow along its path; "" picks none.
   * @param {string} move
   */
  point(move) {
    const trip = this.#board && this.rules.trip(this.#board, move);
    for (const { cells, element } of this.#blocks)
      element.classList.toggle("marked", cells[0] === trip?.piece.cells[0]);
    this.#hint.replaceChildren(...(trip && this.#board ? arrow(this.#board, trip.piece, trip.path) : []));
  }

  /** @param {HTMLElement} element */
  #choose(element) {
    this.#chosen?.classList.remove("chosen");
    this.#chosen = element;
    element.classList.add("chosen");
  }

  /** @type {(board: Board, block: Block, path: string | undefined) => void} */
  #send(board, block, path) {
    if (path) this.#onMove?.(...this.rules.movesAlong(board, block, path));
  }

  /**
   * Slides the chosen block by a cell. If that cannot go this way, the next that can is chosen.
   * @param {string} way of an arrow key
   */
  onArrow(way) {
    const board = this.#board;
    if (!board) return;
    const at = this.#blocks.findIndex(({ element }) => element === this.#chosen);
    const inTurn = [...this.#blocks.slice(Math.max(0, at)), ...this.#blocks];
    const block = inTurn.find((each) => this.rules.canStep(board, each, 0, way));
    if (!block) announce(`No piece can go ${WAYS[way]}.`);
    else if (block.element === this.#chosen) this.#send(board, block, way);
    else block.element.focus();
  }

  /**
   * Takes the chosen block by the shortest way onto a cell.
   * @type {(board: Board, cell: number) => void}
   */
  #bring(board, cell) {
    const block = this.#blocks.find(({ element }) => element === this.#chosen);
    const onto = block && [...this.rules.reach(board, block)].find(([shift]) => block.cells.includes(cell - shift));
    if (block && onto) this.#send(board, block, onto[1]);
    else announce("First choose a piece that can come here.");
  }

  /**
   * The block goes from cell to cell while that brings it nearer to the pointer, and then leans towards it.
   * @param {PointerEvent} event
   */
  #follow({ pointerId, clientX, clientY }) {
    const [drag, board] = [this.#drag, this.#board];
    if (!drag || !board || pointerId !== drag.start.pointerId) return;
    const unit = this.field.getBoundingClientRect().width / board.width;
    const aim = { x: (clientX - drag.start.clientX) / unit, y: (clientY - drag.start.clientY) / unit };
    let pull = this.#strongestPull(board, drag, aim);
    while (pull.by > 0.5) {
      drag.path += pull.way;
      pull = this.#strongestPull(board, drag, aim);
    }
    const [at, lean] = [offsetOf(drag.path), offsetOf(pull.way)];
    drag.block.element.style.translate = translation({ x: at.x + pull.by * lean.x, y: at.y + pull.by * lean.y });
  }

  /**
   * Of the ways that are free, the one in which the pointer is farthest ahead of the block, and by how many cells.
   * @type {(board: Board, drag: Drag, aim: Point) => { way: string, by: number }}
   */
  #strongestPull(board, { block, path }, aim) {
    const at = offsetOf(path);
    return [..."UDLR"]
      .filter((way) => this.rules.canStep(board, block, shiftOf(board, path), way))
      .map((way) => ({ way, by: offsetOf(way).x * (aim.x - at.x) + offsetOf(way).y * (aim.y - at.y) }))
      .reduce((best, pull) => (pull.by > best.by ? pull : best), { way: "", by: 0 });
  }

  /**
   * Only where the block ends counts, and not the detours of the hand.
   * @param {PointerEvent} event
   * @param {boolean} meant
   */
  #drop({ pointerId }, meant) {
    const [drag, board] = [this.#drag, this.#board];
    if (!drag || !board || pointerId !== drag.start.pointerId) return;
    const { block, path } = drag;
    const from = block.element.getBoundingClientRect();
    this.#drag = null;
    if (meant) this.#send(board, block, this.rules.reach(board, block).get(shiftOf(board, path)));
    this.#release(drag);
    const to = block.element.getBoundingClientRect();
    if (!calm.matches) block.element.animate({ translate: [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"] }, 90);
  }

  /** @param {Drag} drag */
  #release({ block }) {
    this.#drag = null;
    block.element.style.translate = "";
  }
}
