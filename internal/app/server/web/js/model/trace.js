// A search that the server has run, as it stood at any step. Step k is the k-th
// expansion; one more step after the last shows the outcome.

import { slide } from "./board.js";
import { pairIn, parse } from "./notation.js";

/**
 * @typedef {object} Traced
 * @property {number | null} parent
 * @property {string} move
 * @property {string} [board] of a root
 * @property {number} g
 * @property {number} h
 * @property {number} f
 * @property {number} bound
 * @property {number} born
 * @property {number | null} expanded
 * @property {number | null} dropped
 *
 * @typedef {object} Counts
 * @property {string[]} [labels]
 * @property {boolean} solvable
 * @property {string} [reason]
 * @property {string} algorithm
 * @property {string | null} heuristic
 * @property {number | null} weight
 * @property {number} expanded
 * @property {number} generated
 * @property {number} peak_frontier
 * @property {string | null} stopped
 * @property {Traced[]} tree
 * @property {number[]} ends
 * @property {number[]} generated_before
 *
 * @typedef {import("../api.js").Solution & Counts} Answer
 * @typedef {Omit<Traced, "board"> & { id: number, round: number, board: import("./board.js").Board, above: Node | undefined, below: Node[] }} Node
 * @typedef {"expanded" | "frontier" | "dropped"} Status
 */

export class Trace {
  /** @type {Node[]} */ all = [];
  /** @type {Node[]} those that exist at this step, parents first */ nodes = [];
  /** @type {Node[]} by the step that expands them */ #turns = [];
  step = 0;

  /** @param {Answer} answer */
  constructor(answer) {
    this.answer = answer;
    const { board: start, goal } = pairIn(answer);
    this.board = start;
    this.goal = goal;
    this.last = answer.expanded + 1;
    this.deepening = ["iddfs", "idastar"].includes(answer.algorithm);
    let round = 0;
    for (const [id, traced] of answer.tree.entries()) {
      const above = this.all[traced.parent ?? -1];
      if (!above && id > 0 && this.deepening) round++;
      const board = above ? slide(above.board, traced.move) : { ...start, ...parse(traced.board) };
      /** @type {Node} */
      const node = { ...traced, id, round, board, above, below: [] };
      above?.below.push(node);
      this.all.push(node);
      if (node.expanded) this.#turns[node.expanded] = node;
    }
    this.go(0);
  }

  /** @param {number} step */
  go(step) {
    this.step = Math.max(0, Math.min(this.last, step));
    const round = this.current?.round;
    this.nodes = this.all.filter((node) => node.round === round && node.born <= this.step);
  }

  get done() {
    return this.step === this.last;
  }

  /** The node that this step is about. */
  get current() {
    if (this.done) return this.all[this.answer.ends[0] ?? -1] ?? this.#turns.at(-1) ?? this.all[0];
    return this.#turns[this.step] ?? this.all[0];
  }

  get expanded() {
    return Math.min(this.step, this.answer.expanded);
  }

  get generated() {
    return this.answer.generated_before[this.step] ?? this.answer.generated;
  }

  /** @param {Node} node */
  children = (node) => node.below.filter((child) => child.born <= this.step);

  /**
   * @param {Node} node
   * @returns {Status}
   */
  status(node) {
    if ((node.expanded ?? Infinity) <= this.step) return "expanded";
    return (node.dropped ?? Infinity) <= this.step ? "dropped" : "frontier";
  }

  /** The nodes that wait, the next first. A deepening search keeps only its path. */
  frontier() {
    if (this.deepening) return lineage(this.current);
    const waiting = this.nodes.filter((node) => this.status(node) === "frontier");
    if (this.answer.algorithm === "dfs") return waiting.sort((a, b) => b.born - a.born);
    return this.answer.heuristic ? waiting.sort((a, b) => a.f - b.f || a.h - b.h) : waiting;
  }

  /** The solution's nodes, from the start to the goal, once the search is done. */
  path() {
    const [there, back] = this.done ? this.answer.ends.map((end) => lineage(this.all[end])) : [];
    return [...(there?.reverse() ?? []), ...(back ?? [])];
  }
}

/**
 * A node and its ancestors.
 * @param {Node | undefined} node
 */
export function lineage(node) {
  const line = [];
  for (let at = node; at; at = at.above) line.push(at);
  return line;
}
