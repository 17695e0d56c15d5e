// The rules of sliding blocks: Klotski, cars in their lanes, and tiles with several blanks.
// A move is a piece's name and its path, as in "A:DDR". It is always just one move of the metric.

import { WAYS } from "../words.js";
import { format, multiTile, OPEN, reverse, sizeOf, WALL, wordsOf } from "./board.js";
import { hashOf } from "./hash.js";
import {
  boxOf,
  canStep,
  checkGoal,
  exitGoal,
  packed,
  parseLayout,
  piecesOf,
  pointOf,
  shapeOf,
  shifted,
  shiftOf,
} from "./layout.js";

/**
 * @typedef {import("./board.js").Board} Board
 * @typedef {import("./layout.js").Piece} Piece
 * @typedef {import("./layout.js").Pieces} Pieces
 * @typedef {import("./rules.js").Rules} Rules
 */

/** @type {Pieces[]} */
const PIECES = ["tiles", "blocks", "cars"];
const DEFAULT_METRICS = { tiles: "single", blocks: "piece", cars: "slide" };

/** @type {Map<string, { move: RegExp, task: string }>} by name: the path of one move, and how a player is told */
export const METRICS = new Map([
  ["single", { move: /[UDLR]/g, task: "Each cell that a piece goes is a step." }],
  ["slide", { move: /U+|D+|L+|R+/g, task: "Each straight slide is a step." }],
  ["piece", { move: /[UDLR]+/g, task: "One piece’s whole trip is one step." }],
]);

/** @implements {Rules} */
export class BlocksRules {
  kind = /** @type {const} */ ("blocks");
  alternates = false;
  noPartition = "";
  routes = /** @type {const} */ ("game");
  format = format;
  #oneMove;

  /**
   * @param {Pieces} pieces
   * @param {string} metric
   */
  constructor(pieces, metric) {
    const counting = METRICS.get(metric);
    if (!counting) throw new Error("its metric is not single, slide or piece");
    this.pieces = pieces;
    this.metric = metric;
    this.#oneMove = counting.move;
    this.words = { verb: "Slide", past: "slid", task: `Drag the ${pieces} to match the goal. ${counting.task}` };
  }

  /**
   * The ways in which a piece may go: a long car keeps to its lane.
   * @param {Board} board
   * @param {Piece} piece
   */
  #ways(board, { cells }) {
    const { w, h } = boxOf(board, cells);
    if (this.pieces !== "cars" || w === h) return "UDLR";
    return w > h ? "LR" : "UD";
  }

  /**
   * Each place that a piece can reach while the others rest, by its shift, with a path of the fewest moves.
   * @param {Board} board
   * @param {Piece} piece
   */
  reach(board, piece) {
    const paths = new Map([[0, ""]]);
    const ways = this.#ways(board, piece);
    for (const [from, before] of paths) {
      for (const way of ways) {
        let [shift, path] = [from, before];
        while (canStep(board, piece, shift, way)) {
          [shift, path] = [shift + shiftOf(board, way), path + way];
          if (!paths.has(shift)) paths.set(shift, path);
          if (this.metric !== "slide") break;
        }
      }
    }
    return paths;
  }

  /** @type {(board: Board, piece: Piece, shift: number, way: string) => boolean} */
  canStep(board, piece, shift, way) {
    return this.#ways(board, piece).includes(way) && canStep(board, piece, shift, way);
  }

  /**
   * The moves that take a piece along a path.
   * @type {(board: Board, piece: Piece, path: string) => string[]}
   */
  movesAlong(board, piece, path) {
    let shift = 0;
    return (path.match(this.#oneMove) ?? []).map((part) => {
      const name = this.#nameOf(board, piece, shift);
      shift += shiftOf(board, part);
      return `${name}:${part}`;
    });
  }

  /**
   * A piece's label or, if that repeats, the cell on which it is after a shift.
   * @type {(board: Board, piece: Piece, shift: number) => string}
   */
  #nameOf(board, { label, cells }, shift) {
    if (wordsOf(board).filter((word) => word === label).length === cells.length) return label;
    const { x, y } = pointOf(board, (cells[0] ?? 0) + shift);
    return `r${y + 1}c${x + 1}`;
  }

  /**
   * A move's piece and path, or null if it cannot be made.
   * @param {Board} board
   * @param {string} move
   */
  trip(board, move) {
    const [, name, path = ""] = /^(.+):([UDLR]+)$/.exec(move) ?? [];
    const piece = piecesOf(board, this.pieces).find((each) => this.#nameOf(board, each, 0) === name);
    if (!piece || path.match(this.#oneMove)?.length !== 1) return null;
    let shift = 0;
    for (const way of path) {
      if (!this.canStep(board, piece, shift, way)) return null;
      shift += shiftOf(board, way);
    }
    return { piece, path, shift };
  }

  /** @type {(board: Board, move: string) => { piece: Piece, path: string, shift: number }} */
  #allowedTrip(board, move) {
    const trip = this.trip(board, move);
    if (!trip) throw new Error(`the move ${move.slice(0, 40)} cannot be made`);
    return trip;
  }

  /** @type {Rules["allows"]} */
  allows(board, move) {
    return this.trip(board, move) !== null;
  }

  /** @type {Rules["after"]} */
  after(start, moves) {
    return moves.reduce((board, move) => {
      const { piece, shift } = this.#allowedTrip(board, move);
      return shifted(board, piece, shift);
    }, start);
  }

  /** @type {Rules["inverse"]} */
  inverse(move, board) {
    const { piece, path, shift } = this.#allowedTrip(board, move);
    return `${this.#nameOf(board, piece, shift)}:${[...path].reverse().map(reverse).join("")}`;
  }

  /** @type {NonNullable<Rules["merge"]>} */
  merge(board, first, second) {
    if (this.metric === "single") return null;
    const { piece, shift } = this.#allowedTrip(board, first);
    const next = this.#allowedTrip(shifted(board, piece, shift), second);
    if (next.piece.cells[0] !== (piece.cells[0] ?? 0) + shift) return null;
    const moves = this.movesAlong(board, piece, this.reach(board, piece).get(shift + next.shift) ?? "");
    return moves.length > 1 ? null : (moves[0] ?? "");
  }

  /** @type {Rules["goals"]} */
  goals(goal) {
    return [goal];
  }

  /** @type {Rules["matches"]} */
  matches(board, goal) {
    const words = wordsOf(board);
    return wordsOf(goal).every((word, cell) => goal.tiles[cell] === OPEN || word === words[cell]);
  }

  /** @type {Rules["bound"]} */
  bound({ board, goal }) {
    return Number(!this.matches(board, goal));
  }

  hard() {
    return false;
  }

  multiTile() {
    return null;
  }

  /** @type {Rules["partition"]} */
  partition() {
    return "";
  }

  /** @type {Rules["relabel"]} */
  relabel(board) {
    return board;
  }

  goalAcross() {
    return null;
  }

  /** @type {Rules["target"]} */
  target(goal) {
    return { pieces: this.pieces, metric: this.metric, board: format(goal.layout ?? goal), goal: format(goal) };
  }

  /** @type {Rules["parse"]} */
  parse(text) {
    return parseLayout(text, this.pieces);
  }

  /** @type {Rules["writeMoves"]} */
  writeMoves(moves) {
    return moves.join(" ");
  }

  /** @type {Rules["readMoves"]} */
  readMoves(text) {
    return text.split(" ").filter(Boolean);
  }

  /** @type {Rules["spell"]} */
  spell({ board, goal }) {
    return { pieces: this.pieces, board: packed(board), goal: packed(goal), metric: this.metric };
  }

  /** @type {Rules["identity"]} */
  identity({ board, goal }) {
    return [this.pieces, this.metric, format(board), format(goal)].join(">");
  }

  /**
   * Runs belong together if they have the same goal, walls and shapes, and cars in the same lanes.
   * @type {Rules["group"]}
   */
  group(goal) {
    const board = goal.layout ?? goal;
    const stock = piecesOf(board, this.pieces).map((piece) => {
      const { x, y } = boxOf(board, piece.cells);
      const ways = this.#ways(board, piece);
      return `${shapeOf(board, piece)} ${ways === "LR" ? y : ways === "UD" ? x : ""}`;
    });
    const walls = board.tiles.map((tile) => Number(tile === WALL)).join("");
    return `${this.pieces}:${hashOf([this.metric, format(goal), walls, ...stock.sort()].join(">"))}:${sizeOf(goal)}`;
  }

  /** @type {Rules["describe"]} */
  describe(board, move) {
    const trip = this.trip(board, move);
    if (!trip) return move;
    const legs = multiTile(trip.path).map((leg) => `${WAYS[leg.charAt(0)]}${leg.length > 1 ? ` ${leg.length}` : ""}`);
    const { x, y } = pointOf(board, trip.piece.cells[0] ?? 0);
    const place = this.#nameOf(board, trip.piece, 0) === trip.piece.label ? "" : ` in row ${y + 1}, column ${x + 1}`;
    return `${trip.piece.label}${place} ${legs.join(", then ")}`;
  }
}

/** @type {Map<string, BlocksRules>} One puzzle has one object, by which its games are compared. */
const known = new Map();

/**
 * Reads the fields of a link, a save or an answer.
 * @param {{ pieces?: unknown, metric?: unknown, board?: unknown, goal?: unknown }} fields
 * @returns {import("./rules.js").Puzzle & { rules: BlocksRules }}
 */
export function blocksPuzzle(fields) {
  const pieces = PIECES.find((each) => each === fields.pieces);
  if (!pieces) throw new Error("its pieces are not tiles, blocks or cars");
  const metric = String(fields.metric || DEFAULT_METRICS[pieces]);
  const rules = known.get(`${pieces} ${metric}`) ?? new BlocksRules(pieces, metric);
  known.set(`${pieces} ${metric}`, rules);
  const board = parseLayout(fields.board, pieces);
  if (!fields.goal && pieces !== "cars") throw new Error("it names no goal");
  const goal = fields.goal ? parseLayout(fields.goal, pieces) : exitGoal(board);
  checkGoal(board, goal, pieces);
  return { rules, board, goal: { ...goal, layout: board } };
}
