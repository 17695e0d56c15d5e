import { html } from "../dom.js";
import { BlocksRules } from "../model/blocks.js";
import { PermutationRules } from "../model/permutation.js";
import { BlocksView } from "./blocks.js";
import { BoardView } from "./board.js";
import { PiecesView } from "./pieces.js";

/** Shows any puzzle, in the widget of its kind. The other widget's element is hidden. */
export class PuzzleView {
  /** @type {PiecesView | BlocksView | null} unless a sliding board is shown */ pieces = null;
  #options;

  /**
   * @param {HTMLElement} element for sliding boards; that for the others comes after it, with the id ID-pieces
   * @param {string} name for screen readers
   * @param {{ onPress?: (cell: number) => void } & import("./pieces.js").Options} options onPress is for sliding boards
   */
  constructor(element, name, options = {}) {
    this.tiles = new BoardView(element, name, options.onPress);
    this.#options = options;
  }

  /** The element that is in sight. */
  get element() {
    return (this.pieces ?? this.tiles).element;
  }

  /** @param {import("../model/rules.js").Puzzle} puzzle pieces that suit its goal have the colour of the board's partition */
  show({ rules, board, goal }) {
    if (this.pieces?.rules !== rules) {
      this.pieces?.element.remove();
      this.pieces = rules instanceof PermutationRules || rules instanceof BlocksRules ? this.#addPieces(rules) : null;
      this.tiles.element.hidden = this.pieces !== null;
    }
    (this.pieces ?? this.tiles).show(board, goal);
    this.element.dataset.partition = rules.partition(board) || "blue";
  }

  /** @param {PermutationRules | BlocksRules} rules */
  #addPieces(rules) {
    const { element: sibling, name } = this.tiles;
    const element = html("div", sibling.id ? { id: `${sibling.id}-pieces` } : {});
    sibling.after(element);
    if (rules instanceof BlocksRules) return new BlocksView(element, name, rules, this.#options);
    return new PiecesView(element, name, rules, this.#options);
  }

  /**
   * Picks out a move; "" picks none.
   * @param {string} move
   */
  point(move) {
    (this.pieces ?? this.tiles).point(move);
  }
}
