// Boards and moves. A move is a letter of UDLR: the way a tile slides into the blank.

/** @typedef {{ readonly width: number, readonly height: number, readonly tiles: readonly number[] }} Board */

/** @typedef {{ board: Board, goal: Board }} Pair */

export const MIN_SIDE = 2;
export const MAX_SIDE = 20;

/**
 * Reads the API's form, "1 2 3/4 0 6/7 5 8".
 * @param {unknown} text
 * @returns {Board}
 */
export function parse(text) {
  if (typeof text !== "string" || text.length > 20000 || !/^[\d /]+$/.test(text))
    throw new Error("that is not a board");
  const rows = text
    .replace(/\/$/, "")
    .split("/")
    .map((row) => row.trim().split(/ +/).map(Number));
  const width = rows[0]?.length ?? 0;
  const tiles = rows.flat();
  if (rows.some((row) => row.length !== width)) throw new Error("the rows differ in length");
  if (new Set(tiles).size !== tiles.length || tiles.some((tile) => tile >= tiles.length)) {
    throw new Error(`the tiles are not each of 0 to ${tiles.length - 1} once`);
  }
  return { width, height: rows.length, tiles };
}

/** @param {Board} board */
export const rows = ({ width, height, tiles }) =>
  Array.from({ length: height }, (_, y) => tiles.slice(y * width, (y + 1) * width));

/** @param {Board} board */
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
export const equal = (a, b) => sizeOf(a) === sizeOf(b) && a.tiles.every((tile, cell) => tile === b.tiles[cell]);

/**
 * Throws unless the two have one size, and the game has that size.
 * @param {Board} board
 * @param {Board} goal
 */
export function checkPlayable(board, goal) {
  if (sizeOf(board) !== sizeOf(goal)) throw new Error("board and goal differ in size");
  if (!isPlayable(board)) throw new Error(`the game's sides go from ${MIN_SIDE} to ${MAX_SIDE}`);
}

/** @param {Board} board */
export const isPlayable = ({ width, height }) =>
  Math.min(width, height) >= MIN_SIDE && Math.max(width, height) <= MAX_SIDE;

/**
 * @param {Board} board
 * @param {number} blank
 * @param {string} move
 */
function neighbour({ width, tiles }, blank, move) {
  if (move === "U" && blank + width < tiles.length) return blank + width;
  if (move === "D" && blank >= width) return blank - width;
  if (move === "L" && blank % width < width - 1) return blank + 1;
  if (move === "R" && blank % width > 0) return blank - 1;
  return -1;
}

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
 * The moves that pressing a cell makes: none unless it is in line with the blank.
 * @param {Board} board
 * @param {number} cell
 */
export function press({ width, tiles }, cell) {
  const blank = tiles.indexOf(0);
  const across = (cell % width) - (blank % width);
  const down = Math.floor(cell / width) - Math.floor(blank / width);
  if (across === 0) return (down > 0 ? "U" : "D").repeat(Math.abs(down));
  return down === 0 ? (across > 0 ? "L" : "R").repeat(Math.abs(across)) : "";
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
 * Exchanges the labels 1 and 2, which leads to the other partition.
 * @param {Board} board
 */
export const relabel = (board) => exchange(board, board.tiles.indexOf(1), board.tiles.indexOf(2));

/**
 * The half of all arrangements that a board is in. A move is one exchange and one step of the
 * blank, so it keeps the parity of their sum. Blue is the half of 1 2 … 0.
 * @param {Board} board
 */
export function partition({ width, height, tiles }) {
  const blank = tiles.indexOf(0);
  const steps = width - 1 - (blank % width) + (height - 1 - Math.floor(blank / width));
  return isOdd(tiles.map((tile) => (tile || tiles.length) - 1)) === (steps % 2 === 1) ? "blue" : "green";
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
