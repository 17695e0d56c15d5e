// Draws a board. The cells stay put, in reading order, and take the presses; the
// tiles move from cell to cell, and glide there from wherever they were seen last.

import { calm, html, styled } from "../dom.js";
import { equal, labelOf, OPEN, press, sizeOf, slide, source, WALL, wordsOf } from "../model/board.js";

/** @typedef {import("../model/board.js").Board} Board */

/**
 * Numbers the fringes: each is a row and a column, from the corner that is farthest from the goal's blank.
 * @param {Board} goal
 * @returns {(column: number, row: number) => number}
 */
function fringes({ width, height, tiles }) {
  const blank = tiles.includes(0) ? tiles.indexOf(0) : tiles.length - 1;
  /** @type {(at: number, blankAt: number, side: number) => number} */
  const fromFarEdge = (at, blankAt, side) => (2 * blankAt < side - 1 ? side - 1 - at : at);
  return (column, row) =>
    Math.min(fromFarEdge(column, blank % width, width), fromFarEdge(row, Math.floor(blank / width), height));
}

/**
 * For each cell, the cell on an earlier board of its size that its tile comes from; -1 for a new tile.
 * @param {Board} before
 * @param {Board} board
 */
function origins(before, board) {
  const [old, words, blank] = [wordsOf(before), wordsOf(board), before.tiles.indexOf(0)];
  const moves = blank < 0 ? "" : press(before, board.tiles.indexOf(0));
  if (moves && equal(slide(before, moves), board)) {
    // Identical tiles slide in a line like any others, so the cells' own numbers are slid.
    const numbered = { ...before, tiles: before.tiles.map((tile, cell) => tile && cell + 1) };
    return slide(numbered, moves).tiles.map((number) => number - 1);
  }
  const leaving = old.map((word, cell) => (word === words[cell] ? "" : word));
  return words.map((word, cell) => {
    const from = word === old[cell] ? cell : leaving.indexOf(word);
    if (from >= 0 && from !== cell) leaving[from] = "";
    return from;
  });
}

/** @type {Record<string, string>} */
const SPOKEN = { 0: "blank", "=": "wall", "?": "any" };

/** @param {string} word */
const spoken = (word) => (Object.hasOwn(SPOKEN, word) ? SPOKEN[word] : word);

/** @type {(board: Board, tile: number) => HTMLElement | undefined} */
function newTile(board, tile) {
  if (tile === 0) return undefined;
  const [label, kind] = [labelOf(board, tile), tile === WALL ? " wall" : tile === OPEN ? " open" : ""];
  const element = html("span", { class: `tile${kind}` }, html("span", {}, label));
  if (!/^\d{1,3}$/.test(label) && [...label].length > 1)
    styled(element, { letters: [...label].length }).classList.add("word");
  return element;
}

export class BoardView {
  /** @type {Board | null} */ board = null;
  /** @type {HTMLElement[]} */ cells = [];
  /** @type {(HTMLElement | undefined)[]} by cell */ #tiles = [];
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
    const from = resized ? board.tiles.map(() => -1) : origins(before, board);
    const old = this.#tiles;
    this.#tiles = from.map((cell, to) => old[cell] ?? newTile(board, board.tiles[to] ?? 0));
    const changed = from.flatMap((cell, to) => (cell === to ? [] : to));
    this.#place(board, changed, !resized && !calm.matches);
    this.#colour(board, goal, resized || goal !== oldGoal ? board.tiles.keys() : changed);
    const words = wordsOf(board).map((word, cell) => `${cell && cell % board.width === 0 ? ";" : ""} ${spoken(word)}`);
    this.element.ariaLabel = `${this.name}:${words.join("")}`;
  }

  /**
   * Identical tiles look alike: each shows the part of a picture that the first of them has in the goal.
   * @param {Board} board
   * @param {Board} goal
   * @param {Iterable<number>} cells
   */
  #colour(board, goal, cells) {
    const fringe = fringes(goal);
    for (const cell of cells) {
      const [tile, number = 0] = [this.#tiles[cell], board.tiles[cell]];
      if (!tile || number <= 0) continue;
      const home = goal.tiles.indexOf(number);
      const [column, row] = [home % goal.width, Math.floor(home / goal.width)];
      tile.classList.toggle("home", goal.tiles[cell] === number);
      tile.classList.toggle("spare", home < 0);
      styled(tile, { "home-column": column, "home-row": row, fringe: fringe(column, row) });
    }
  }

  /**
   * Picks out the tile on a cell; -1 picks none.
   * @param {number} cell
   * @param {string} way if there is one, an arrow shows it
   */
  mark(cell, way = "") {
    this.#marked?.classList.remove("marked");
    this.#marked?.removeAttribute("data-way");
    this.#marked = this.#tiles[cell];
    this.#marked?.classList.add("marked");
    if (way) this.#marked?.setAttribute("data-way", way);
  }

  /**
   * Picks out the tile to push for one move, or for several the same way, with an arrow; "" picks none.
   * @param {string} moves
   */
  point(moves) {
    const way = moves.charAt(0);
    this.mark(this.board ? source(slide(this.board, moves.slice(1)), way) : -1, way);
  }

  /** @param {Board} board */
  #build({ width, height, tiles }) {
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
  #place(board, changed, glide) {
    const { width, tiles } = board;
    // All measuring comes before all changing, so that the page is laid out once.
    const trips = changed.map((cell) => {
      const [tile, target] = [this.#tiles[cell], this.cells[cell]];
      if (!glide || !tile?.isConnected || !target) return { cell, tile, target, x: 0, y: 0 };
      const [from, to] = [tile.getBoundingClientRect(), target.getBoundingClientRect()];
      const x = from.x + from.width / 2 - to.x - to.width / 2;
      return { cell, tile, target, x, y: from.y + from.height / 2 - to.y - to.height / 2 };
    });
    const timing = { duration: changed.length > Math.max(4, width) ? 320 : 140, easing: "cubic-bezier(.2,.7,.3,1)" };
    for (const { cell, tile, target, x, y } of trips) {
      target?.replaceChildren(...(tile ? [tile] : []));
      if (target && this.onPress) {
        target.ariaLabel = `${spoken(labelOf(board, tiles[cell] ?? 0))}, row ${Math.floor(cell / width) + 1}, column ${(cell % width) + 1}`;
      }
      if (x || y) tile?.animate({ translate: [`${x}px ${y}px`, "0 0"] }, timing);
    }
  }
}
