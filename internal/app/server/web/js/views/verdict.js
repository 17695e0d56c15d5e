// The words and pictures of the Solver's answer.

import { button, byId, html } from "../dom.js";
import { exchange, labelOf } from "../model/board.js";
import { asGame } from "../model/link.js";
import { slides } from "../model/sliding.js";
import { Figure } from "../widgets/figure.js";

/** @typedef {import("../model/rules.js").Puzzle} Puzzle */

export class VerdictCard {
  #board = new Figure(byId("answer-start"), "As entered");
  #goal = new Figure(byId("answer-goal"), "Goal");

  /** @param {(board: import("../model/board.js").Board) => void} onRepair is given a board that can be solved */
  constructor(onRepair) {
    this.onRepair = onRepair;
  }

  /**
   * @param {Puzzle | null} puzzle that the words are about
   * @param {string} title
   * @param {string} text
   * @param {boolean} no
   */
  say(puzzle, title, text, no = false) {
    byId("answer-title").textContent = title;
    byId("answer-text").textContent = text;
    byId("answer").classList.toggle("no", no);
    for (const id of ["answer-repair", "answer-reason", "answer-working"]) byId(id).hidden = true;
    byId("answer-fixes").replaceChildren();
    byId("answer-actions").hidden = !puzzle;
    byId("solver-play").hidden = !puzzle || !asGame(puzzle);
    byId("solver-search").hidden = !puzzle || !slides(puzzle.rules);
    this.#board.show(null);
    this.#goal.showGoal(puzzle);
  }

  /**
   * @param {Puzzle} puzzle
   * @param {import("../api.js").Verdict} verdict
   */
  show(puzzle, verdict) {
    const { solvable, reason = "", explanation = "" } = verdict;
    if (solvable === false) this.#showUnsolvable(puzzle, verdict);
    else this.say(puzzle, solvable ? "Solvable" : "Not decided", reason);
    // Its paragraphs come broken into lines for a terminal; its tables are indented, and must not wrap.
    const lines = explanation.replaceAll(/(?<=^\S.*)\n(?=\S)/gm, " ").split(/(?<=\n)/);
    byId("answer-working").replaceChildren(
      ...lines.map((line) => (line.startsWith(" ") ? html("span", {}, line) : line)),
    );
    byId("answer-working").hidden = !explanation;
  }

  /**
   * A puzzle that was only ever slid is solvable, so a slip in entering it is the likelier cause.
   * @param {Puzzle} puzzle
   * @param {import("../api.js").Verdict} verdict
   */
  #showUnsolvable(puzzle, { pieces = "tiles", reason = "", swap }) {
    const { board } = puzzle;
    const advice = `Check these ${pieces} against your puzzle first, and the goal too. Most often it is a slip.`;
    this.say(puzzle, "Unsolvable", advice, true);
    this.#board.show(puzzle);
    byId("solver-search").hidden = true;
    Object.assign(byId("answer-reason"), { textContent: reason, hidden: false });
    if (!swap) return;
    const names = swap.map((tile) => labelOf(board, tile)).join(" and ");
    const repair = `If they are right, no sliding will solve it. Lift the tiles ${names} out of the puzzle, and put each in the other’s place.`;
    Object.assign(byId("answer-repair"), { textContent: repair, hidden: false });
    const repaired = exchange(board, board.tiles.indexOf(swap[0]), board.tiles.indexOf(swap[1]));
    byId("answer-fixes").append(button(`I have exchanged ${names}`, () => this.onRepair(repaired)));
  }
}
