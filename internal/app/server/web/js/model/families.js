// The built-in puzzles that have a widget of their own: their titles, their sizes, and the words for their moves.

import { sizeName } from "../words.js";
import { levelOf } from "./levels.js";

/**
 * @typedef {import("./permutation.js").Move} Move
 * @typedef {import("./permutation.js").PermutationRules} PermutationRules
 *
 * @typedef {object} Family
 * @property {string} title
 * @property {string} summary
 * @property {string[]} sizes that the chooser offers: what follows the colon in the built-in name
 * @property {import("./rules.js").Words} words
 * @property {(move: Move, rules: PermutationRules, board: import("./board.js").Board) => string} describe
 */

/** @param {Move} move */
export const isReversed = ({ name }) => name.endsWith("'");

/** @param {Move} move */
const sense = (move) => (isReversed(move) ? "anticlockwise" : "clockwise");

/** @type {Family["describe"]} */
function shift(move, { width }) {
  const [first = 0] = move.cells;
  if (move.name.startsWith("R")) return `row ${Math.floor(first / width) + 1} ${isReversed(move) ? "left" : "right"}`;
  return `column ${(first % width) + 1} ${isReversed(move) ? "up" : "down"}`;
}

/** @type {Map<string, Family>} by the name that the command line has for it */
export const FAMILIES = new Map([
  [
    "magic-square",
    {
      title: "Magic square",
      summary:
        "Shift rows and columns until each of them, and both diagonals, add up to 15. Several squares do, and the needle points to the nearest.",
      sizes: [""],
      words: { verb: "Shift", past: "shifted", task: "Drag rows and columns until every line adds up to 15." },
      describe: shift,
    },
  ],
  [
    "loopover",
    {
      title: "Loopover",
      summary: "Drag a row or a column. What leaves at one edge comes back at the other. Also known as Sixteen.",
      sizes: ["3x3", "4x3", "4x4", "5x5"],
      words: { verb: "Shift", past: "shifted", task: "Drag rows and columns to match the goal." },
      describe: shift,
    },
  ],
  [
    "twiddle",
    {
      title: "Twiddle",
      summary: "Turn any block of four tiles by a quarter, either way.",
      sizes: ["3x2", "3x3", "4x3", "4x4"],
      words: { verb: "Turn", past: "turned", task: "Turn blocks of four to match the goal." },
      describe: (move, rules, board) =>
        `the block ${move.cells.map((cell) => rules.textAt(board, cell)).join(" ")} ${sense(move)}`,
    },
  ],
  [
    "pancake",
    {
      title: "Pancakes",
      summary: "Slip the spatula under a pancake, and flip it with all that lie on it. The smallest belongs on top.",
      sizes: ["5", "7", "9", "14"],
      words: { verb: "Flip", past: "flipped", task: "Press a pancake to flip it with those above." },
      describe: (move) => `the top ${move.name.slice(1)}`,
    },
  ],
  [
    "topspin",
    {
      title: "TopSpin",
      summary: "Reverse any four neighbours in a ring, until the numbers run clockwise from the top.",
      sizes: ["8,4", "10,4", "12,4", "20,4"],
      words: { verb: "Reverse", past: "reversed", task: "Reverse runs of beads to match the goal." },
      describe: (move, rules, board) =>
        runOf(move, rules)
          .map((cell) => rules.textAt(board, cell))
          .join(" "),
    },
  ],
  [
    "wreath",
    {
      title: "Hungarian rings",
      summary: "Two rings of beads cross twice. Turn them until each has its own colour, with gold where they cross.",
      sizes: ["8", "10", "14", "20"],
      words: { verb: "Turn", past: "turned", task: "Drag the rings round to match the goal." },
      describe: (move) => `the ${move.name.startsWith("L") ? "left" : "right"} ring ${sense(move)}`,
    },
  ],
]);

/** @type {Pick<Family, "words" | "describe">} for any other puzzle */
export const UNKNOWN_FAMILY = {
  words: { verb: "Make", past: "was", task: "Press the moves to match the goal." },
  describe: (move) => move.name,
};

/**
 * The cells that a move of TopSpin reverses, clockwise.
 * @param {Move} move
 * @param {PermutationRules} rules
 */
export function runOf(move, { moves, size, start }) {
  const [first, length] = [[...moves.values()].indexOf(move), Number(size.split(",")[1])];
  return Array.from({ length }, (_, i) => (first + i) % start.tiles.length);
}

/**
 * A size as the player reads it. TopSpin's usual four go without saying.
 * @param {string} family
 * @param {string} size
 */
export const sizeTitle = (family, size) => (family === "topspin" ? size.replace(/,4$/, "") : sizeName(size));

const CUSTOM_KINDS = new Map(Object.entries({ variant: "Custom", tiles: "Tiles", blocks: "Blocks", cars: "Cars" }));

/**
 * The two parts of the title of a group of runs. A group is a sliding board's size,
 * a built-in name, own:HASH:NAME for a definition, variant:HASH:SIZE for the goal of a variant,
 * or PIECES:HASH:SIZE for sliding blocks.
 * @param {string} group
 */
export function partsOf(group) {
  const [first = "", second = "", ...rest] = group.split(":");
  if (/^\d+x\d+$/.test(group)) return { kind: "", size: sizeName(group) };
  if (first === "own") return { kind: rest.join(":"), size: `#${second.slice(-3)}` };
  const level = levelOf(group);
  if (level) return { kind: level.kind === "lessons" ? "Lesson" : "Level", size: level.title };
  const custom = CUSTOM_KINDS.get(first);
  if (custom) return { kind: `${custom} #${second.slice(-3)}`, size: sizeName(rest.join()) };
  return { kind: FAMILIES.get(first)?.title ?? first, size: sizeTitle(first, second) };
}

/** @param {string} group */
export function titleOf(group) {
  const { kind, size } = partsOf(group);
  return levelOf(group) ? `${kind} “${size}”` : [kind, size].filter(Boolean).join(" ");
}
