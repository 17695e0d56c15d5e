// A puzzle of sliding blocks while it is being drawn. Each change is a stroke from one cell to another, and a press is a stroke that stays.

import { boxOf, EMPTY, pointOf } from "./layout.js";
import { fieldsOf, isCount } from "./storage.js";

/**
 * @typedef {{ width: number, height: number, board: string[], goal: string[] }} Sketch the words of the cells
 * @typedef {(sketch: Sketch, from: number, to: number) => Sketch} Stroke
 */

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/** @type {(words: string[], label: string) => number[]} */
const cellsOf = (words, label) => [...words.keys()].filter((cell) => words[cell] === label);

/** @param {string} word */
const isPiece = (word) => ![EMPTY, "=", "?"].includes(word);

/** @type {(sketch: Sketch, labels: string[]) => Sketch} The goal no longer places these pieces. */
const unplaced = (sketch, labels) => ({
  ...sketch,
  goal: sketch.goal.map((word) => (labels.includes(word) ? "?" : word)),
});

/** @type {(sketch: Sketch, labels: string[]) => Sketch} */
const without = (sketch, labels) => ({
  ...unplaced(sketch, labels),
  board: sketch.board.map((word) => (labels.includes(word) ? EMPTY : word)),
});

/** @type {(sketch: Sketch, from: number, to: number) => number[]} The rectangle with these two corners. */
function spanned(sketch, from, to) {
  const box = boxOf(sketch, [from, to]);
  return [...sketch.board.keys()].filter((cell) => {
    const { x, y } = pointOf(sketch, cell);
    return x >= box.x && x < box.x + box.w && y >= box.y && y < box.y + box.h;
  });
}

/** @param {Sketch} sketch A to Z, and then A2 and so on. */
function unusedLabel({ board }) {
  for (let round = 1; ; round++) {
    const label = [...LETTERS]
      .map((letter) => (round > 1 ? letter + round : letter))
      .find((each) => !board.includes(each));
    if (label) return label;
  }
}

/** @type {Stroke} Draws a piece on the empty cells that are joined to the first, adds them to a piece, or removes a piece. */
function drawPiece(sketch, from, to) {
  const pressed = sketch.board[from] ?? "=";
  if (pressed === "=") return sketch;
  if (isPiece(pressed) && from === to) return without(sketch, [pressed]);
  const label = isPiece(pressed) ? pressed : unusedLabel(sketch);
  const free = spanned(sketch, from, to).filter((cell) => [EMPTY, label].includes(sketch.board[cell] ?? ""));
  const joined = new Set([from]);
  for (const cell of joined) {
    for (const next of free) if (spanned(sketch, cell, next).length === 2) joined.add(next);
  }
  return { ...unplaced(sketch, [label]), board: sketch.board.map((word, cell) => (joined.has(cell) ? label : word)) };
}

/** @type {Stroke} Walls up empty cells or, from a wall, removes walls. */
function drawWall(sketch, from, to) {
  const [old, word] = sketch.board[from] === "=" ? ["=", EMPTY] : [EMPTY, "="];
  const cells = spanned(sketch, from, to).filter((cell) => sketch.board[cell] === old);
  const covered = cells.map((cell) => sketch.goal[cell] ?? "?");
  return {
    ...unplaced(sketch, covered),
    board: sketch.board.map((each, cell) => (cells.includes(cell) ? word : each)),
  };
}

/** @type {Stroke} Gives a piece its place in the goal, as near to the stroke's end as the edges allow. A press takes that back. */
function placePiece(sketch, from, to) {
  const label = sketch.board[from] ?? EMPTY;
  if (!isPiece(label)) return sketch;
  if (from === to && sketch.goal.includes(label)) return unplaced(sketch, [label]);
  const cells = cellsOf(sketch.board, label);
  const [box, start, end] = [boxOf(sketch, cells), pointOf(sketch, from), pointOf(sketch, to)];
  const x = Math.max(-box.x, Math.min(end.x - start.x, sketch.width - box.x - box.w));
  const y = Math.max(-box.y, Math.min(end.y - start.y, sketch.height - box.y - box.h));
  const place = cells.map((cell) => cell + x + y * sketch.width);
  if (place.some((cell) => sketch.board[cell] === "=")) return sketch;
  const { goal } = unplaced(sketch, [label, ...place.map((cell) => sketch.goal[cell] ?? "?")]);
  return { ...sketch, goal: goal.map((word, cell) => (place.includes(cell) ? label : word)) };
}

/** @type {Record<string, { stroke: Stroke, note: string }>} */
export const PENS = {
  piece: {
    stroke: drawPiece,
    note: "Drag from corner to corner to draw a piece. Drag out of a piece to add to it, or press it to remove it.",
  },
  wall: { stroke: drawWall, note: "Press an empty cell to make it a wall, or a wall to remove it." },
  goal: { stroke: placePiece, note: "Drag each piece that matters to where it must end. Press it to take that back." },
};

/** @type {(width: number, height: number) => Sketch} */
export const emptySketch = (width, height) => ({
  width,
  height,
  board: Array(width * height).fill(EMPTY),
  goal: Array(width * height).fill("?"),
});

/**
 * Reads a sketch from a draft, or returns null.
 * @param {unknown} value
 * @returns {Sketch | null}
 */
export function readSketch(value) {
  const { width, height, board, goal } = fieldsOf(value);
  if (!isCount(width) || !isCount(height) || !Array.isArray(board) || !Array.isArray(goal)) return null;
  const whole = board.length === width * height && goal.length === board.length;
  return whole ? { width, height, board: board.map(String), goal: goal.map(String) } : null;
}

/** @type {(sketch: Sketch, width: number, height: number) => Sketch} What no longer fits whole is left out. */
export function resized(sketch, width, height) {
  /** @param {string[]} words */
  const cut = (words) =>
    words.filter(
      (word, cell) => isPiece(word) && (pointOf(sketch, cell).x >= width || pointOf(sketch, cell).y >= height),
    );
  const kept = unplaced(without(sketch, cut(sketch.board)), cut(sketch.goal));
  const fresh = emptySketch(width, height);
  /** @param {"board" | "goal"} side */
  const copied = (side) =>
    fresh[side].map((word, cell) => {
      const { x, y } = pointOf(fresh, cell);
      return (x < sketch.width && kept[side][x + y * sketch.width]) || word;
    });
  return { width, height, board: copied("board"), goal: copied("goal") };
}
