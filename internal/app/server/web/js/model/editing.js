// The editor's changes to a board and its goal. After each the two still belong together.

import { labelOf, wordsOf } from "./board.js";
import { namedGoalFor } from "./goals.js";
import { byLabel, pairOf, split } from "./notation.js";
import { isVariant } from "./variant.js";

/**
 * @typedef {import("./board.js").Pair} Pair
 * @typedef {keyof Pair} Side
 * @typedef {Record<Side, string[]>} Draft the labels of the cells, with 0 for the blank, = for a wall and ? for an open cell
 *
 * @typedef {object} Tool
 * @property {string} note how it is used
 * @property {1 | 2} presses
 * @property {(draft: Draft, side: Side, first: number, last: number) => void} apply to the cells that were pressed
 */

/** @param {string} word */
const isTile = (word) => !["0", "=", "?"].includes(word);

/** @type {(words: string[], a: number, b: number) => void} */
function swap(words, a, b) {
  [words[a], words[b]] = [words[b] ?? "", words[a] ?? ""];
}

/** @param {Draft} draft */
function unusedLabel({ board }) {
  let number = 1;
  while (board.includes(`${number}`)) number++;
  return `${number}`;
}

/**
 * What the goal leaves to its open cells: tiles in rising order, and then the blank.
 * @param {Draft} draft
 */
function spares({ board, goal }) {
  const left = [...board.filter((word) => word !== "0").sort(byLabel), "0"];
  for (const word of goal) if (left.includes(word)) left.splice(left.indexOf(word), 1);
  return left;
}

/** @type {(draft: Draft, cell: number) => void} Gives an open cell the spare that is next in order. */
function close(draft, cell) {
  const before = draft.goal.slice(0, cell).filter((word) => word === "?").length;
  if (draft.goal[cell] === "?") draft.goal[cell] = spares(draft)[before] ?? "0";
}

/** @type {Tool["apply"]} A wall moves on both sides. */
function exchange(draft, side, a, b) {
  const wall = draft[side][a] === "=" || draft[side][b] === "=";
  for (const words of wall ? [draft.board, draft.goal] : [draft[side]]) swap(words, a, b);
}

/** @type {Tool["apply"]} The tile that belongs on the cell leaves the puzzle, or a new one comes. */
function toggleWall(draft, _, cell) {
  const { board, goal } = draft;
  if (board[cell] === "=") {
    goal[cell] = unusedLabel(draft);
    board[cell] = goal[cell];
    return;
  }
  const other = goal.findLastIndex((word, at) => word !== "=" && at !== cell);
  if (other < 0) return;
  close(draft, cell);
  if (goal[cell] === "0") {
    close(draft, other);
    swap(goal, cell, other);
  }
  if (board[cell] !== goal[cell]) swap(board, cell, board.indexOf(goal[cell] ?? ""));
  [board[cell], goal[cell]] = ["=", "="];
}

/** @type {Tool["apply"]} The second tile becomes like the first, or unlike it if it was alike. */
function copy(draft, side, from, to) {
  const [label = "0", old = "0"] = [draft[side][from], draft[side][to]];
  if (!isTile(label) || !isTile(old)) return;
  const [word, other] = [label === old ? unusedLabel(draft) : label, side === "board" ? draft.goal : draft.board];
  if (side === "goal" || !spares(draft).includes(old)) other[other[to] === old ? to : other.lastIndexOf(old)] = word;
  draft[side][to] = word;
}

/** @type {Tool["apply"]} A press on the board opens the goal's cell for that tile. */
function toggleOpen(draft, side, pressed) {
  const cell = side === "goal" ? pressed : draft.goal.lastIndexOf(draft.board[pressed] ?? "");
  if (draft.goal[cell] === "?") close(draft, cell);
  else if (cell >= 0 && draft.goal[cell] !== "=") draft.goal[cell] = "?";
}

/**
 * A goal in the order of a name. It keeps its walls, its labels, its identical tiles, and the tiles that it leaves open.
 * @type {(pair: Pair, name: string) => Pair["goal"]}
 */
export function arranged(pair, name) {
  const draft = { board: wordsOf(pair.board), goal: wordsOf(pair.goal) };
  const [open, labels] = [spares(draft), draft.board.filter(isTile).sort(byLabel)];
  const { width, height } = pair.board;
  let number = 0;
  const numbers = draft.board.map((word) => (isTile(word) ? `${++number}` : word));
  const words = split(`${namedGoalFor(name, { width, height, words: numbers })}/`).words.map((word) => {
    const label = isTile(word) ? (labels[Number(word) - 1] ?? word) : word;
    if (!open.includes(label)) return label;
    open.splice(open.indexOf(label), 1);
    return "?";
  });
  const tiles = new Map(
    [pair.board, pair.goal].flatMap((each) => each.tiles.map((tile) => [labelOf(each, tile), tile])),
  );
  return { ...pair.goal, tiles: words.map((word) => tiles.get(word) ?? 0) };
}

/** @type {Record<string, Tool>} */
export const TOOLS = {
  exchange: { presses: 2, apply: exchange, note: "Press two tiles: they change places." },
  wall: { presses: 1, apply: toggleWall, note: "Press a cell to make it a wall, or a wall to remove it." },
  copy: { presses: 2, apply: copy, note: "Press two tiles: the second becomes like the first, or unlike it again." },
  open: { presses: 1, apply: toggleOpen, note: "Press a cell of the goal to let any tile end there, or to close it." },
};

/** @type {(pair: Pair, tool: Tool, side: Side, first: number, last: number) => Pair} */
export function edit(pair, tool, side, first, last) {
  const draft = { board: wordsOf(pair.board), goal: wordsOf(pair.goal) };
  tool.apply(draft, side, first, last);
  // A board that has become an ordinary one must count from 1, unless its tiles are letters.
  const distinct = [...new Set(draft.goal.filter(isTile))].sort(byLabel);
  const ordinary = distinct.length === draft.goal.length - 1 && draft.goal.includes("0");
  const renumbered = ordinary && isVariant(pair.goal) && !distinct.every((word) => /^[a-z]$/i.test(word));
  const { width, height } = pair.board;
  /** @param {string[]} words */
  const written = (words) => ({
    width,
    height,
    words: renumbered ? words.map((word) => `${distinct.indexOf(word) + 1}`) : words,
  });
  return pairOf(written(draft.board), written(draft.goal));
}
