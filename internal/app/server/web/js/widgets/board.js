// Draws a board. The cells stay put, in reading order, and take the presses; the
// tiles move from cell to cell, and glide there from wherever they were seen last.

import { html, styled } from "../dom.js";
import { equal, rows, sizeOf, source } from "../model/board.js";

/** @typedef {import("../model/board.js").Board} Board */

const calm = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Numbers the fringes: each is a row and a column, from the corner that is farthest from the goal's blank.
 * @param {Board} goal
 * @returns {(column: number, row: number) => number}
 */
function fringes({ width, height, tiles }) {
  const blank = tiles.indexOf(0);
  /** @type {(at: number, blankAt: number, side: number) => number} */
  const fromFarEdge = (at, blankAt, side) => (2 * blankAt < side - 1 ? side - 1 - at : at);
  return (column, row) =>
    Math.min(fromFarEdge(column, blank % width, width), fromFarEdge(row, Math.floor(blank / width), height));
}

export class BoardView {
  /** @type {Board | null} */ board = null;
  /** @type {HTMLElement[]} */ cells = [];
  /** @type {HTMLElement[]} by number; the blank's is never shown */ #tiles = [];
  /** @type {Board | null} */ #goal = null;
  /** @type {HTMLElement | undefined} */ #marked;

  /**
   * @param {HTMLElement} element
   * @param {string} name for screen readers
   * @param {(cell: number) => void} [onPress] without it the board is only a picture
   */
  constructor(element, name, onPress) {
    this.element = element;
    this.name = name;
    this.onPress = onPress;
    element.classList.add("board");
    element.role = onPress ? "group" : "img";
  }

  /**
   * @param {Board} board
   * @param {Board} goal tiles on their cell in it are coloured
   */
  show(board, goal) {
    const [before, oldGoal] = [this.board, this.#goal];
    if (before && oldGoal && equal(before, board) && equal(oldGoal, goal)) return;
    const resized = !before || sizeOf(before) !== sizeOf(board);
    if (resized) this.#build(board);
    this.board = board;
    this.#goal = goal;
    const changed = board.tiles.flatMap((tile, cell) => (resized || before.tiles[cell] !== tile ? [cell] : []));
    this.#place(board, changed, !resized && !calm.matches);
    const fringe = fringes(goal);
    goal.tiles.forEach((number, home) => {
      const tile = this.#tiles[number];
      tile?.classList.toggle("home", board.tiles[home] === number);
      if (tile && (resized || goal !== oldGoal)) {
        const [column, row] = [home % goal.width, Math.floor(home / goal.width)];
        styled(tile, { "home-column": column, "home-row": row, fringe: fringe(column, row) });
      }
    });
    const spoken = rows(board).map((row) => row.map((tile) => tile || "blank").join(" "));
    this.element.ariaLabel = `${this.name}: ${spoken.join("; ")}`;
  }

  /**
   * Picks out the tile on a cell; -1 picks none.
   * @param {number} cell
   * @param {string} way if there is one, an arrow shows it
   */
  mark(cell, way = "") {
    this.#marked?.classList.remove("marked");
    this.#marked?.removeAttribute("data-way");
    this.#marked = this.#tiles[this.board?.tiles[cell] ?? -1];
    this.#marked?.classList.add("marked");
    if (way) this.#marked?.setAttribute("data-way", way);
  }

  /**
   * Picks out the tile that a move slides, with an arrow; "" picks none.
   * @param {string} move
   */
  point(move) {
    this.mark(this.board ? source(this.board, move) : -1, move);
  }

  /** @param {Board} board */
  #build({ width, height, tiles }) {
    this.#tiles = tiles.map((_, n) => html("span", { class: "tile" }, html("span", {}, String(n))));
    this.cells = tiles.map((_, cell) => {
      if (!this.onPress) return html("div", { class: "cell" });
      const element = html("button", { class: "cell", type: "button", tabindex: cell ? -1 : 0 });
      element.addEventListener("click", () => this.onPress?.(cell));
      return element;
    });
    styled(this.element, { columns: width, rows: height }).replaceChildren(...this.cells);
    this.element.classList.toggle("dense", Math.max(width, height) > 6);
    this.element.classList.toggle("three-digits", tiles.length > 100);
  }

  /**
   * @param {Board} board
   * @param {number[]} changed the cells that have another tile
   * @param {boolean} glide
   */
  #place({ width, tiles }, changed, glide) {
    // All measuring comes before all changing, so that the page is laid out once.
    const trips = changed.map((cell) => {
      const number = tiles[cell];
      const [tile, target] = [number ? this.#tiles[number] : undefined, this.cells[cell]];
      if (!glide || !tile || !target) return { cell, tile, target, x: 0, y: 0 };
      const [from, to] = [tile.getBoundingClientRect(), target.getBoundingClientRect()];
      const x = from.x + from.width / 2 - to.x - to.width / 2;
      return { cell, tile, target, x, y: from.y + from.height / 2 - to.y - to.height / 2 };
    });
    const timing = { duration: changed.length > Math.max(4, width) ? 320 : 140, easing: "cubic-bezier(.2,.7,.3,1)" };
    for (const { cell, tile, target, x, y } of trips) {
      target?.replaceChildren(...(tile ? [tile] : []));
      if (target && this.onPress) {
        target.ariaLabel = `${tiles[cell] || "blank"}, row ${Math.floor(cell / width) + 1}, column ${(cell % width) + 1}`;
      }
      if (x || y) tile?.animate({ translate: [`${x}px ${y}px`, "0 0"] }, timing);
    }
  }
}
