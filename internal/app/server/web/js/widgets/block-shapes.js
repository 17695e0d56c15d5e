// The drawings of sliding blocks, in SVG. A cell is 1 wide.

import { html, styled, svg } from "../dom.js";
import { boxOf, offsetOf, pointOf } from "../model/layout.js";

/**
 * @typedef {import("../model/board.js").Board} Board
 * @typedef {import("../model/layout.js").Piece} Piece
 */

/** How far a piece's core lies within its cells. blocks.css strokes it back out, which rounds any shape's corners. */
const INSET = 0.16;

/** @type {(board: Board, cells: number[]) => (x: number, y: number) => boolean} */
const coverOf = (board, cells) => (x, y) => x >= 0 && x < board.width && cells.includes(x + y * board.width);

/** @type {(board: Board, cells: number[]) => string} A rectangle for each cell, each two neighbours, and each square of four. */
function core(board, cells) {
  const covers = coverOf(board, cells);
  const rectangles = cells.map((cell) => {
    const { x, y } = pointOf(board, cell);
    /** @type {(w: number, h: number) => string} */
    const rectangle = (w, h) => `M${x + INSET},${y + INSET}h${w - 2 * INSET}v${h - 2 * INSET}h${2 * INSET - w}z`;
    const [right, below] = [covers(x + 1, y), covers(x, y + 1)];
    if (right && below && covers(x + 1, y + 1)) return rectangle(2, 2);
    return rectangle(right ? 2 : 1, 1) + rectangle(1, below ? 2 : 1);
  });
  return rectangles.join("");
}

/** @type {(board: Board, cells: number[]) => import("../model/layout.js").Point} Its middle, or the middle of the nearest cell. */
function labelPoint(board, cells) {
  const { x, y, w, h } = boxOf(board, cells);
  const middle = { x: x + w / 2, y: y + h / 2 };
  if (cells.length === w * h) return middle;
  const centres = cells.map((cell) => ({ x: pointOf(board, cell).x + 0.5, y: pointOf(board, cell).y + 0.5 }));
  /** @param {import("../model/layout.js").Point} point */
  const away = (point) => Math.hypot(point.x - middle.x, point.y - middle.y);
  return centres.reduce((best, point) => (away(point) < away(best) ? point : best));
}

/**
 * @param {Board} board
 * @param {Piece} piece
 * @param {"button" | "div"} tag
 * @returns {HTMLElement}
 */
export function drawPiece(board, { label, cells }, tag) {
  const { x, y, w, h } = boxOf(board, cells);
  const layers = ["edge", "face", "keyline", "inlay"].map((layer) =>
    svg("path", { class: layer, d: core(board, cells) }),
  );
  const at = labelPoint(board, cells);
  const text = styled(html("span", {}, label), { left: at.x - x, top: at.y - y, letters: [...label].length });
  const picture = svg("svg", { viewBox: `${x} ${y} ${w} ${h}`, "aria-hidden": "true" }, ...layers);
  const form = cells.length < w * h ? "bent" : w === h ? "square" : w > h ? "wide" : "tall";
  return styled(html(tag, { class: `block ${form}` }, picture, text), { w, h });
}

/**
 * The border of some cells.
 * @param {Board} board
 * @param {number[]} cells
 */
export function outline(board, cells) {
  const covers = coverOf(board, cells);
  const sides = cells.flatMap((cell) => {
    const { x, y } = pointOf(board, cell);
    return [
      covers(x, y - 1) ? "" : `M${x},${y}h1`,
      covers(x, y + 1) ? "" : `M${x},${y + 1}h1`,
      covers(x - 1, y) ? "" : `M${x},${y}v1`,
      covers(x + 1, y) ? "" : `M${x + 1},${y}v1`,
    ];
  });
  return svg("path", { class: "target", d: sides.join("") });
}

/**
 * An arrow along a piece's path. It starts at the piece's front, so that the label stays clear.
 * @param {Board} board
 * @param {Piece} piece
 * @param {string} path
 */
export function arrow(board, { cells }, path) {
  const { w, h } = boxOf(board, cells);
  const [at, first, last] = [labelPoint(board, cells), offsetOf(path.charAt(0)), offsetOf(path.slice(-1))];
  const lead = cells.length === w * h ? { x: (first.x * (w - 1)) / 2, y: (first.y * (h - 1)) / 2 } : { x: 0, y: 0 };
  const start = `M${at.x + lead.x + 0.33 * first.x},${at.y + lead.y + 0.33 * first.y}l${0.67 * first.x},${0.67 * first.y}`;
  const rest = [...path.slice(1)].map((way) => `l${offsetOf(way).x},${offsetOf(way).y}`);
  const [x, y] = [0.18 * last.x, 0.18 * last.y];
  const d = `${start}${rest.join("")}m${y - x},${x - y}l${x - y},${y - x}l${-x - y},${-x - y}`;
  return [svg("path", { class: "arrow-edge", d }), svg("path", { class: "arrow", d })];
}
