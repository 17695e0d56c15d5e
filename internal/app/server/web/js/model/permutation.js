// The rules of a puzzle whose moves permute its cells. The engine has read its definition, and lists them.
//
// Its boards hold a number for each piece: the index of its label times TURNS, plus its orientation.

import { equal, isOdd } from "./board.js";
import { FAMILIES, UNKNOWN_FAMILY } from "./families.js";
import { hashOf } from "./hash.js";

/**
 * @typedef {import("./board.js").Board} Board
 * @typedef {import("./rules.js").Rules} Rules
 * @typedef {import("../api.js").Listing} Listing
 * @typedef {{ puzzle: string } | { definition: string }} Source a built-in name, or the text of a file
 * @typedef {Listing["moves"][number] & { cells: number[] }} Move with the cells that it changes, in order
 * @typedef {{ label: string, turn: number | null }} Piece a null turn is any orientation
 */

/** More orientations than any piece has. The last stands for any. */
const TURNS = 2048;
const ANY_TURN = TURNS - 1;
/** In a goal this label accepts every piece. On a board it is a piece that no goal names. */
export const ANY = "?";

/** @param {number} tile */
const labelIndex = (tile) => Math.floor(tile / TURNS);

/** @param {string} text */
const toBase64 = (text) =>
  btoa(String.fromCharCode(...new TextEncoder().encode(text))).replace(
    /[+/=]/g,
    (c) => ({ "+": "-", "/": "_" })[c] ?? "",
  );

/** @param {string} text */
export const fromBase64 = (text) =>
  new TextDecoder().decode(
    Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0)),
  );

/** @implements {Rules} */
export class PermutationRules {
  kind = /** @type {const} */ ("permutation");
  alternates = false;
  noPartition = "";
  routes = /** @type {const} */ ("puzzle/game");
  /** @type {string[]} by index. Each set of cells has labels of its own. */ #labels = [];
  /** @type {Map<string, number>} by set and label */ #indices = new Map();
  /** @type {number[]} the set of each cell */ #sets;
  /** @type {number[]} the indices of the labels that a switch of partition exchanges, if it has any */ #exchange;
  /** @type {{ blue: Board[], green: Board[] }} a puzzle with no partitions has only blue ones */ #goals;
  /** Both partitions have goals of their own. */
  #goalsStay;
  /** @type {import("./rules.js").Spelling} */ #spelling;

  /**
   * @param {Source} source
   * @param {Listing} listing
   */
  constructor(source, listing) {
    this.source = source;
    this.listing = listing;
    const builtIn = "puzzle" in source ? listing.name : "";
    /** Names the puzzle in storage. */
    this.key = hashOf(JSON.stringify(source));
    // A link reads a comma as a space.
    this.#spelling =
      "puzzle" in source ? { puzzle: source.puzzle.replaceAll(",", " ") } : { definition: toBase64(source.definition) };
    /** The built-in name's two parts. */
    this.family = builtIn.split(":")[0] ?? "";
    this.size = builtIn.split(":")[1] ?? "";
    this.words = (FAMILIES.get(this.family) ?? UNKNOWN_FAMILY).words;

    /** The lengths of the rows in which a board is written. With no width, each is a set. */
    this.rows = listing.start.split("/").map((row) => row.split(" ").length);
    this.width = listing.width || Math.max(...this.rows);
    this.#sets = this.rows.flatMap((length, row) => Array(length).fill(listing.width ? 0 : row));
    this.start = this.#read(listing.start, true);
    /** @type {Map<string, Move>} */
    this.moves = new Map(listing.moves.map((move) => [move.name, { ...move, cells: changedCells(move) }]));

    const goals = listing.goals.map((goal) => this.#read(goal, true));
    this.#exchange = (listing.exchange ?? []).map((cell) => labelIndex(this.start.tiles[cell] ?? 0));
    const [blue = [], green = []] = [false, true].map((far) => goals.filter((goal) => this.#isGreen(goal) === far));
    this.#goalsStay = blue.length > 0 && green.length > 0;
    this.#goals = this.#goalsStay ? { blue, green } : { blue: goals, green: goals.map((goal) => this.relabel(goal)) };
  }

  /**
   * The goal that stands for those of the puzzle as it was defined, or for those after a switch of partition.
   * @param {boolean} switched
   */
  goal(switched) {
    return (switched && this.#exchange.length > 0 ? this.#goals.green : this.#goals.blue)[0] ?? this.start;
  }

  /**
   * The goal of a game that begins at a board. Where each partition has goals of its own, the board chooses.
   * @type {(board: Board, switched: boolean) => Board}
   */
  goalFor(board, switched) {
    return this.goal(this.#goalsStay ? this.#isGreen(board) : switched);
  }

  /** @param {Board} goal */
  #switched(goal) {
    return !equal(goal, this.goal(false));
  }

  /** @param {Board} goal */
  goals(goal) {
    return this.#switched(goal) ? this.#goals.green : this.#goals.blue;
  }

  /** @type {(board: Board, cell: number) => Piece} */
  pieceAt({ tiles }, cell) {
    const tile = tiles[cell] ?? 0;
    return { label: this.#labels[labelIndex(tile)] ?? ANY, turn: tile % TURNS === ANY_TURN ? null : tile % TURNS };
  }

  /** @type {(board: Board, cell: number) => string} */
  textAt(board, cell) {
    const { label, turn } = this.pieceAt(board, cell);
    return turn === 0 ? label : `${label}:${turn ?? ANY}`;
  }

  /**
   * Whether a goal accepts the piece in a cell.
   * @type {(board: Board, goal: Board, cell: number) => boolean}
   */
  accepts(board, goal, cell) {
    const [piece, wanted] = [this.pieceAt(board, cell), this.pieceAt(goal, cell)];
    return wanted.label === ANY || (piece.label === wanted.label && (wanted.turn ?? piece.turn) === piece.turn);
  }

  /** @type {Rules["matches"]} */
  matches(board, goal) {
    return board.tiles.every((_, cell) => this.accepts(board, goal, cell));
  }

  /** @type {Rules["allows"]} */
  allows(_, move) {
    return this.moves.has(move);
  }

  /** @type {Rules["after"]} */
  after(board, moves) {
    let { tiles } = board;
    for (const name of moves) {
      const move = this.moves.get(name);
      if (!move) throw new Error(`the puzzle has no move ${name.slice(0, 40)}`);
      const before = tiles;
      tiles = move.from.map((from, cell) => this.#turned(before[from] ?? 0, move.twists[cell] ?? 0, cell));
    }
    return { ...board, tiles };
  }

  /** @type {(tile: number, twist: number, cell: number) => number} */
  #turned(tile, twist, cell) {
    const turn = tile % TURNS;
    if (twist === 0 || turn === ANY_TURN || this.#labels[labelIndex(tile)] === ANY) return tile;
    return tile - turn + ((turn + twist) % (this.listing.orientations[cell] ?? 1));
  }

  /** @type {Rules["inverse"]} */
  inverse(move) {
    return this.moves.get(move)?.inverse ?? "";
  }

  /** @type {Rules["bound"]} */
  bound({ board, goal }) {
    if (this.partition(board) !== this.partition(goal)) return null;
    return this.goals(goal).some((each) => this.matches(board, each)) ? 0 : 1;
  }

  hard() {
    return false;
  }

  multiTile() {
    return null;
  }

  /** @param {Board} board */
  #isGreen({ tiles }) {
    // All labels differ, so the start has them in the order of their indices.
    return this.#exchange.length > 0 && isOdd(tiles.map(labelIndex));
  }

  /** @type {Rules["partition"]} */
  partition(board) {
    if (this.#exchange.length === 0) return "";
    return this.#isGreen(board) ? "green" : "blue";
  }

  /** @type {Rules["relabel"]} */
  relabel(board) {
    const tiles = board.tiles.map((tile) => {
      const at = this.#exchange.indexOf(labelIndex(tile));
      return at < 0 ? tile : (this.#exchange[1 - at] ?? 0) * TURNS + (tile % TURNS);
    });
    return { ...board, tiles };
  }

  /** @type {Rules["goalAcross"]} */
  goalAcross(goal) {
    return this.#goalsStay ? this.goal(!this.#switched(goal)) : null;
  }

  /** @type {Rules["target"]} */
  target(goal) {
    // A game keeps the rules that it was saved with, which may have no rotations.
    return { ...this.source, switched: this.#switched(goal), upright: !this.listing.rotated };
  }

  /** @type {Rules["format"]} */
  format(board) {
    const pieces = board.tiles.map((_, cell) => this.textAt(board, cell));
    return this.rows.map((length) => pieces.splice(0, length).join(" ")).join("/");
  }

  /** @type {Rules["parse"]} */
  parse(text) {
    if (typeof text !== "string") throw new Error("that is not a board");
    const board = this.#read(text, false);
    /** @param {Board} each */
    const stock = ({ tiles }) => String(tiles.map(labelIndex).sort());
    if (stock(board) !== stock(this.start)) throw new Error("the board does not have the puzzle's pieces");
    return board;
  }

  /**
   * @param {string} text
   * @param {boolean} defining new labels are added, and not refused
   * @returns {Board}
   */
  #read(text, defining) {
    const pieces = text.trim().split(/[ /]+/);
    if (pieces.length !== this.#sets.length) throw new Error(`the board must have ${this.#sets.length} pieces`);
    const tiles = pieces.map((piece, cell) => {
      const [label = "", turn = "0"] = piece.split(":");
      const key = `${this.#sets[cell]} ${label}`;
      if (defining && !this.#indices.has(key)) this.#indices.set(key, this.#labels.push(label) - 1);
      const [index, turns = 1] = [this.#indices.get(key), this.listing.orientations[cell]];
      if (index === undefined || !(turn === ANY || (/^\d+$/.test(turn) && Number(turn) < turns)))
        throw new Error(`the puzzle has no piece ${piece.slice(0, 40)}`);
      return index * TURNS + (turn !== ANY ? Number(turn) : turns > 1 ? ANY_TURN : 0);
    });
    return { width: this.width, height: this.rows.length, tiles };
  }

  /** @type {Rules["writeMoves"]} */
  writeMoves(moves) {
    return moves.join(" ");
  }

  /** @type {Rules["readMoves"]} */
  readMoves(text) {
    // Stored games have "f12^" for a move f12 that looks like a power of f1.
    return text
      .split(" ")
      .filter(Boolean)
      .map((name) => (this.moves.has(name) ? name : name.replace(/\^('?)$/, "$1")));
  }

  /** @type {Rules["spell"]} */
  spell({ board, goal }) {
    return { ...this.#spelling, board: this.format(board), switched: this.#switched(goal) ? "1" : undefined };
  }

  /** @type {Rules["identity"]} */
  identity({ board, goal }) {
    return `${this.group()}>${this.format(this.#switched(goal) && !this.#goalsStay ? this.relabel(board) : board)}`;
  }

  group() {
    return this.family ? this.listing.name : `own:${this.key}:${this.listing.name}`;
  }

  /** @type {Rules["describe"]} */
  describe(board, name) {
    const move = this.moves.get(name);
    return move ? (FAMILIES.get(this.family) ?? UNKNOWN_FAMILY).describe(move, this, board) : name;
  }
}

/** @param {Listing["moves"][number]} move */
const changedCells = ({ from, twists }) =>
  from.flatMap((source, cell) => (source !== cell || twists[cell] ? cell : []));
