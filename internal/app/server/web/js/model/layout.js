// Boards of sliding blocks: their text, their pieces, and where a piece can go.
// A board numbers its own labels, so the cells of a board and its goal are compared by their words.

import { format, OPEN, sizeOf, WALL, wordsOf } from "./board.js";
import { byLabel, split } from "./notation.js";

/**
 * @typedef {import("./board.js").Board} Board
 * @typedef {"tiles" | "blocks" | "cars"} Pieces As `--pieces` has them. Each of the tiles is one cell.
 * @typedef {{ label: string, cells: number[] }} Piece Its cells are in reading order.
 * @typedef {{ x: number, y: number }} Point
 */

/** The engine's limits. */
const [MAX_CELLS, MAX_LABEL] = [256, 16];

export const EMPTY = ".";
const SIGNS = new Map(Object.entries({ "=": WALL, "?": OPEN, [EMPTY]: 0 }));

/** @type {Record<string, Point>} */
const STEPS = { U: { x: 0, y: -1 }, D: { x: 0, y: 1 }, L: { x: -1, y: 0 }, R: { x: 1, y: 0 } };

/**
 * @param {import("./notation.js").Written} written
 * @returns {Board}
 */
export function layoutOf({ words, width, height }) {
  const labels = [EMPTY, ...[...new Set(words)].filter((word) => !SIGNS.has(word)).sort(byLabel)];
  return { width, height, tiles: words.map((word) => SIGNS.get(word) ?? labels.indexOf(word)), labels };
}

/**
 * Reads "A A B/. = B", or "AAB/.=B" with a character for each cell.
 * @param {unknown} text
 * @param {Pieces} pieces
 */
export function parseLayout(text, pieces) {
  if (typeof text !== "string") throw new Error("that is not a board");
  const spaced = /[ ,]/.test(text) ? text.replaceAll(",", " ").trim() : [...text].join(" ");
  const { words, ...size } = split(spaced, MAX_LABEL);
  if (words.length > MAX_CELLS) throw new Error(`a board of ${pieces} may have ${MAX_CELLS} cells`);
  const blanks = pieces === "tiles" ? ["_", "0"] : ["_"];
  return layoutOf({ ...size, words: words.map((word) => (blanks.includes(word) ? EMPTY : word)) });
}

/**
 * Leaves out the spaces if each label is one letter.
 * @param {Board} board
 */
export const packed = (board) =>
  wordsOf(board).every((word) => /^[A-Za-z.=?]$/.test(word)) ? format(board).replaceAll(" ", "") : format(board);

/** @type {(board: { width: number }, cell: number) => Point} */
export const pointOf = ({ width }, cell) => ({ x: cell % width, y: Math.floor(cell / width) });

/**
 * How far a path leads.
 * @param {string} path
 * @returns {Point}
 */
export function offsetOf(path) {
  const steps = [...path].flatMap((way) => STEPS[way] ?? []);
  return { x: steps.reduce((sum, { x }) => sum + x, 0), y: steps.reduce((sum, { y }) => sum + y, 0) };
}

/**
 * The same as a difference of cells.
 * @type {(board: { width: number }, path: string) => number}
 */
export const shiftOf = ({ width }, path) => offsetOf(path).x + width * offsetOf(path).y;

/**
 * The smallest rectangle round some cells.
 * @param {{ width: number }} board
 * @param {number[]} cells
 */
export function boxOf(board, cells) {
  const points = cells.map((cell) => pointOf(board, cell));
  const [columns, rows] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [x, y] = [Math.min(...columns), Math.min(...rows)];
  return { x, y, w: Math.max(...columns) - x + 1, h: Math.max(...rows) - y + 1 };
}

/**
 * In the order of their first cells.
 * @param {Board} board
 * @param {Pieces} pieces
 * @returns {Piece[]}
 */
export function piecesOf(board, pieces) {
  const words = wordsOf(board);
  /** @type {Map<number, Piece>} */
  const found = new Map();
  for (const [cell, tile] of board.tiles.entries()) {
    if (tile <= 0) continue;
    const key = pieces === "tiles" ? cell : tile;
    const piece = found.get(key) ?? { label: words[cell] ?? "", cells: [] };
    piece.cells.push(cell);
    found.set(key, piece);
  }
  return [...found.values()];
}

/**
 * Whether a piece can go one cell further, after a path has shifted it.
 * @param {Board} board
 * @param {Piece} piece
 * @param {number} shift
 * @param {string} way
 */
export function canStep(board, { cells }, shift, way) {
  const step = offsetOf(way);
  return cells.every((cell) => {
    const from = pointOf(board, cell + shift);
    const [x, y] = [from.x + step.x, from.y + step.y];
    const to = x + y * board.width;
    return x >= 0 && x < board.width && (board.tiles[to] === 0 || cells.includes(to));
  });
}

/**
 * @param {Board} board
 * @param {Piece} piece
 * @param {number} shift
 * @returns {Board}
 */
export function shifted(board, { cells }, shift) {
  const tiles = [...board.tiles];
  for (const cell of cells) tiles[cell] = 0;
  for (const cell of cells) tiles[cell + shift] = board.tiles[cell] ?? 0;
  return { ...board, tiles };
}

/**
 * The same text for the same shape, wherever it lies.
 * @param {Board} board
 * @param {Piece} piece
 */
export function shapeOf(board, { cells }) {
  const box = boxOf(board, cells);
  return cells.map((cell) => `${pointOf(board, cell).x - box.x},${pointOf(board, cell).y - box.y}`).join(" ");
}

/**
 * The goal of cars that are given none: A is at the right edge.
 * @param {Board} board
 */
export function exitGoal(board) {
  const cells = piecesOf(board, "cars").find(({ label }) => label === "A")?.cells;
  if (!cells) throw new Error("it names no goal, and has no car A");
  const { x, w } = boxOf(board, cells);
  const words = board.tiles.map((_, cell) => (cells.includes(cell - (board.width - x - w)) ? "A" : "?"));
  return layoutOf({ ...board, words });
}

/**
 * Throws unless a board and a goal belong together.
 * @param {Board} board
 * @param {Board} goal
 * @param {Pieces} pieces
 */
export function checkGoal(board, goal, pieces) {
  if (sizeOf(board) !== sizeOf(goal)) throw new Error("board and goal differ in size");
  if (board.tiles.includes(OPEN)) throw new Error("only a goal can leave a cell open");
  if (goal.tiles.some((tile, cell) => tile === WALL && board.tiles[cell] !== WALL))
    throw new Error("board and goal differ in their walls");
  const left = piecesOf(board, pieces).map(({ label }) => label);
  for (const { label } of piecesOf(goal, pieces)) {
    if (!left.includes(label)) throw new Error(`the goal has ${label} more often than the board`);
    left.splice(left.indexOf(label), 1);
  }
}
