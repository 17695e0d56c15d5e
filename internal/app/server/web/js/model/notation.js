// Reads sliding boards in the form of links, saves and the API: "1 2 3/4 0 6/7 5 8", or "A A B/= 0 ?".

import { labelOf, OPEN, sizeOf, WALL } from "./board.js";
import { isVariant } from "./variant.js";

/**
 * @typedef {import("./board.js").Board} Board
 * @typedef {{ width: number, height: number, words: string[] }} Written
 */

const MOST_CHARACTERS = { board: 20000, label: 12 };

const SIGNS = new Map(Object.entries({ "=": WALL, "?": OPEN, 0: 0 }));

/** @param {string} word */
const isNumber = (word) => /^\d{1,6}$/.test(word);

/**
 * @param {unknown} text
 * @param {number} longest label
 * @returns {Written}
 */
export function split(text, longest = MOST_CHARACTERS.label) {
  if (typeof text !== "string" || text.length > MOST_CHARACTERS.board || !text.includes("/"))
    throw new Error("that is not a board");
  const rows = text
    .replace(/\/$/, "")
    .split("/")
    .map((row) => row.trim().split(/ +/));
  const [width, words] = [rows[0]?.length ?? 0, rows.flat()];
  if (rows.some((row) => row.length !== width) || words.includes("")) throw new Error("the rows differ in length");
  if (words.some((word) => [...word].length > longest)) throw new Error(`a label has more than ${longest} characters`);
  return { width, height: rows.length, words };
}

/**
 * Reads a board that the engine has written, whose tiles are numbers.
 * @param {unknown} text
 * @returns {Board}
 */
export function parse(text) {
  const { words, ...size } = split(text);
  return { ...size, tiles: words.map((word) => SIGNS.get(word) ?? Number(word)) };
}

/**
 * Reads the board and goal of an answer, with its labels. Here 0 is always the blank, so labels that call a tile so are dropped.
 * @param {{ board: string, goal: string, labels?: string[] }} answer
 * @returns {import("./board.js").Pair}
 */
export function pairIn({ board, goal, labels = [] }) {
  const names = labels.slice(1);
  const kept = names.length > 0 && !names.includes("0") ? { labels: ["", ...names] } : {};
  return { board: { ...parse(board), ...kept }, goal: { ...parse(goal), ...kept } };
}

/**
 * Reads a board and its goal, and throws unless they belong together.
 * @param {unknown} board
 * @param {unknown} goal
 */
export const parsePair = (board, goal) => pairOf(split(board), split(goal));

/**
 * Numbers stay as they are, unless there are other labels. Then all are numbered in their order, and the boards keep them.
 * @param {Written} start
 * @param {Written} end
 * @returns {import("./board.js").Pair}
 */
export function pairOf(start, end) {
  const names = [...new Set([...start.words, ...end.words])].filter((word) => !SIGNS.has(word));
  const labels = names.every(isNumber) ? null : ["", ...names.sort(byLabel)];
  /** @type {(written: Written) => Board} */
  const numbered = ({ words, ...size }) => ({
    ...size,
    tiles: words.map((word) => SIGNS.get(word) ?? labels?.indexOf(word) ?? Number(word)),
  });
  const [board, goal] = [numbered(start), numbered(end)];
  if (!isVariant(goal) && !board.tiles.includes(WALL)) for (const each of [board, goal]) checkOrdinary(each);
  const pair = labels ? { board: { ...board, labels }, goal: { ...goal, labels } } : { board, goal };
  checkFit(pair);
  return pair;
}

/** @type {(a: string, b: string) => number} The same order in every language, since a board's partition follows from it. */
export const byLabel = (a, b) => a.length - b.length || Number(a > b) - Number(a < b);

/** @param {Board} board */
function checkOrdinary({ tiles }) {
  if (new Set(tiles).size !== tiles.length || tiles.some((tile) => tile < 0 || tile >= tiles.length))
    throw new Error(`the tiles are not each of 0 to ${tiles.length - 1} once`);
}

/** @param {import("./board.js").Pair} pair */
function checkFit({ board, goal }) {
  if (sizeOf(board) !== sizeOf(goal)) throw new Error("board and goal differ in size");
  if (board.tiles.includes(OPEN)) throw new Error("only a goal can leave a cell open");
  if (board.tiles.filter((tile) => tile === 0).length !== 1)
    throw new Error("the board must have one blank, written 0");
  if (board.tiles.some((tile, cell) => (tile === WALL) !== (goal.tiles[cell] === WALL)))
    throw new Error("board and goal differ in their walls");
  const left = [...board.tiles];
  for (const tile of goal.tiles.filter((each) => each !== OPEN)) {
    if (!left.includes(tile)) throw new Error(`the goal has tile ${labelOf(goal, tile)} more often than the board`);
    left.splice(left.indexOf(tile), 1);
  }
}
