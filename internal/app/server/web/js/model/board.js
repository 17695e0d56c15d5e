// Boards and moves. A move is a letter of UDLR: the way a tile slides into the blank.

/**
 * A tile is a number above 0, and the blank is 0. Only a variant has walls or open cells.
 * @typedef {object} Board
 * @property {number} width
 * @property {number} height
 * @property {readonly number[]} tiles row by row
 * @property {readonly string[]} [labels] by tile, if the tiles are not shown as their numbers
 * @property {Board} [layout] A goal of sliding blocks shows only some pieces. This board has them all.
 */

/** @typedef {{ board: Board, goal: Board }} Pair */

export const MIN_SIDE = 2;
export const MAX_SIDE = 20;

/** A wall never moves. On a goal's open cell any tile may end, or the blank if the goal does not place it. */
export const [WALL, OPEN] = [-1, -2];

/** @type {(board: Board, tile: number) => string} */
export const labelOf = ({ labels }, tile) => (tile === WALL ? "=" : tile === OPEN ? "?" : labels?.[tile] || `${tile}`);

/** @param {Board} board */
export const wordsOf = (board) => board.tiles.map((tile) => labelOf(board, tile));

/**
 * The labels, row by row.
 * @param {Board} board
 */
export function rows(board) {
  const words = wordsOf(board);
  return Array.from({ length: board.height }, (_, y) => words.slice(y * board.width, (y + 1) * board.width));
}

/**
 * Writes the API's form, "1 2 3/4 0 6/7 5 8".
 * @param {Board} board
 */
export const format = (board) =>
  rows(board)
    .map((row) => row.join(" "))
    .join("/") + (board.height === 1 ? "/" : "");

/** @param {{ width: number, height: number }} board */
export const sizeOf = (board) => `${board.width}x${board.height}`;

/**
 * @param {Board} a
 * @param {Board} b
 */
export const equal = (a, b) =>
  sizeOf(a) === sizeOf(b) && a.tiles.every((tile, cell) => tile === b.tiles[cell]) && `${a.labels}` === `${b.labels}`;

/** @param {Board} board */
export const isPlayable = ({ width, height }) =>
  Math.min(width, height) >= MIN_SIDE && Math.max(width, height) <= MAX_SIDE;

/**
 * @param {Board} board
 * @param {number} blank
 * @param {string} move
 */
function neighbour({ width, tiles }, blank, move) {
  let cell = -1;
  if (move === "U" && blank + width < tiles.length) cell = blank + width;
  if (move === "D" && blank >= width) cell = blank - width;
  if (move === "L" && blank % width < width - 1) cell = blank + 1;
  if (move === "R" && blank % width > 0) cell = blank - 1;
  return tiles[cell] === WALL ? -1 : cell;
}

/**
 * The cells beside a cell that are not walls.
 * @param {Board} board
 * @param {number} cell
 */
export const neighbours = (board, cell) =>
  [..."UDLR"].map((move) => neighbour(board, cell, move)).filter((next) => next >= 0);

/**
 * The cell of the tile that a move slides, or -1 if there is none.
 * @param {Board} board
 * @param {string} move
 */
export const source = (board, move) => neighbour(board, board.tiles.indexOf(0), move);

/**
 * @param {Board} board
 * @param {Iterable<string>} moves
 * @returns {Board}
 */
export function slide(board, moves) {
  const tiles = [...board.tiles];
  let blank = tiles.indexOf(0);
  for (const move of moves) {
    const cell = neighbour(board, blank, move);
    if (cell < 0) throw new Error(`no tile can slide ${move}`);
    tiles[blank] = tiles[cell] ?? 0;
    tiles[cell] = 0;
    blank = cell;
  }
  return { ...board, tiles };
}

/**
 * The moves that pressing a cell makes: none unless it is in line with the blank, with no wall between.
 * @param {Board} board
 * @param {number} cell
 */
export function press(board, cell) {
  const blank = board.tiles.indexOf(0);
  for (const move of "UDLR") {
    for (let at = blank, moves = ""; at >= 0; at = neighbour(board, at, move), moves += move)
      if (at === cell) return moves;
  }
  return "";
}

/** @param {string} move */
export const reverse = (move) => "DURL".charAt("UDLR".indexOf(move));

/**
 * Lifts out the tiles of two cells and exchanges them.
 * @param {Board} board
 * @param {number} a
 * @param {number} b
 * @returns {Board}
 */
export const exchange = (board, a, b) => ({
  ...board,
  tiles: board.tiles.with(a, board.tiles[b] ?? 0).with(b, board.tiles[a] ?? 0),
});

/**
 * The tiles in rising order, without the blank.
 * @param {Board} board
 */
export const stockOf = ({ tiles }) => tiles.filter((tile) => tile > 0).sort((a, b) => a - b);

/**
 * Exchanges the two lowest labels, usually 1 and 2, which leads to the other partition.
 * @param {Board} board
 */
export function relabel(board) {
  const [first = 0, second = 0] = stockOf(board);
  return exchange(board, board.tiles.indexOf(first), board.tiles.indexOf(second));
}

/**
 * The half of all arrangements that a board is in, if its tiles all differ. A move is one exchange
 * and one step of the blank, so it keeps the parity of their sum. Blue is the half of 1 2 … 0.
 * @param {Board} board
 */
export function partition(board) {
  const { width, tiles } = board;
  const ranks = new Map([...stockOf(board), 0].map((tile, rank) => [tile, rank]));
  const [blank, last] = [tiles.indexOf(0), tiles.findLastIndex((tile) => tile !== WALL)];
  const steps = (blank % width) + Math.floor(blank / width) + (last % width) + Math.floor(last / width);
  return isOdd(tiles.flatMap((tile) => ranks.get(tile) ?? [])) === (steps % 2 === 1) ? "blue" : "green";
}

/**
 * Whether a permutation takes an odd number of exchanges to sort.
 * @param {readonly number[]} permutation
 */
export function isOdd(permutation) {
  const seen = new Set();
  let cycles = 0;
  for (const first of permutation.keys()) {
    if (!seen.has(first)) cycles++;
    for (let at = first; !seen.has(at); at = permutation[at] ?? first) seen.add(at);
  }
  return (permutation.length - cycles) % 2 === 1;
}

/**
 * The sum of each tile's rows and columns from its cell in the goal: a lower bound on the distance.
 * @param {Board} board
 * @param {Board} goal
 */
export function manhattan({ width, tiles }, goal) {
  return tiles.reduce((sum, tile, cell) => {
    const home = tile ? goal.tiles.indexOf(tile) : cell;
    return (
      sum + Math.abs((cell % width) - (home % width)) + Math.abs(Math.floor(cell / width) - Math.floor(home / width))
    );
  }, 0);
}

/**
 * Groups moves into multi-tile moves: "LLU" is "LL" and "U".
 * @param {string} moves
 * @returns {string[]}
 */
export const multiTile = (moves) => moves.match(/U+|D+|L+|R+/g) ?? [];
