// Ways to work a board, beyond pressing its cells.

import { press } from "../model/board.js";

/** @typedef {import("./board.js").BoardView} BoardView */

/** @type {Record<string, string>} */
export const ARROWS = { ArrowUp: "U", ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R" };

const SWIPE_PIXELS = 18;

/**
 * A swipe slides one tile that way, or the line up to the tile on which it began.
 * @param {BoardView} view
 * @param {(moves: string) => void} onSwipe
 * @param {() => boolean} wanted
 */
export function addSwipe(view, onSwipe, wanted) {
  /** @type {PointerEvent | null} */
  let start = null;
  let swiped = false;
  view.element.addEventListener("pointerdown", (event) => {
    start = event.button === 0 && wanted() ? event : null;
    swiped = false;
  });
  addEventListener("pointermove", (event) => {
    if (!start || !view.board || event.pointerId !== start.pointerId || !event.buttons) return;
    const [x, y] = [event.clientX - start.clientX, event.clientY - start.clientY];
    if (Math.hypot(x, y) < SWIPE_PIXELS) return;
    const way = Math.abs(x) > Math.abs(y) ? (x > 0 ? "R" : "L") : y > 0 ? "D" : "U";
    const cell = start.target instanceof HTMLElement ? view.cells.indexOf(start.target) : -1;
    const line = cell < 0 ? "" : press(view.board, cell);
    start = null;
    swiped = true;
    onSwipe(line.startsWith(way) ? line : way);
  });
  addEventListener("pointerup", () => {
    start = null;
  });
  // A swipe that ends on the cell where it began is not also a press.
  view.element.addEventListener("click", (event) => swiped && event.detail > 0 && event.stopPropagation(), true);
}

/**
 * A pointer that passes over a cell, or a finger that is drawn over it, presses it.
 * @param {BoardView} view
 * @param {(moves: string) => void} onHover
 * @param {() => boolean} wanted
 */
export function addHover(view, onHover, wanted) {
  let last = -1;
  view.element.addEventListener("pointermove", ({ clientX, clientY }) => {
    // A touch keeps the target on which it began, so the cell is found by the point.
    const under = wanted() ? document.elementFromPoint(clientX, clientY) : null;
    const cell = under instanceof HTMLElement ? view.cells.indexOf(under) : -1;
    if (cell >= 0 && cell !== last && view.board) onHover(press(view.board, cell));
    last = cell;
  });
  view.element.addEventListener("pointerleave", () => {
    last = -1;
  });
}

/**
 * The arrow keys move the focus from cell to cell.
 * @param {BoardView} view
 */
export function addCursor(view) {
  view.element.addEventListener("keydown", (event) => {
    const width = view.board?.width ?? 0;
    const step = { ArrowUp: -width, ArrowDown: width, ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step || event.altKey || !(event.target instanceof HTMLElement)) return;
    event.preventDefault();
    const next = view.cells[view.cells.indexOf(event.target) + step];
    if (!next) return;
    for (const cell of view.cells) cell.tabIndex = cell === next ? 0 : -1;
    next.focus();
  });
}
