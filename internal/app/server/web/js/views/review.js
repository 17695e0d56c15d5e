// The review after a win.

import { visit } from "../address.js";
import { ask, Latest } from "../api.js";
import { byId, dialog, enable, onPress, setTerms } from "../dom.js";
import { multiTile, sizeOf, source } from "../model/board.js";
import { replayLink, spell } from "../model/link.js";
import { runsOf } from "../model/records.js";
import { judge } from "../model/review.js";
import { BoardView } from "../widgets/board.js";
import { drawChart } from "../widgets/chart.js";
import { count, duration, pace, reason, span, WAYS } from "../words.js";

/**
 * @typedef {import("../model/game.js").Game} Game
 * @typedef {import("../model/review.js").Judgement} Judgement
 */

// Long enough for the board's cheer.
const DELAY_MS = 1000;

/** @param {import("../model/table.js").Table} table */
export function mountReview(table) {
  const review = dialog("review");
  const marks = new Marks();
  const latest = new Latest();
  let timer = 0;
  /** @type {(() => void) | null} draws the open review again, once the engine has answered or failed */
  let redraw = null;
  let drawnFor = "";

  /** @param {Game} game */
  async function open(game) {
    clearTimeout(timer);
    if (!game.won || byId("play").hidden || document.querySelector("dialog[open]")) return;
    redraw = null;
    showFigures(game, judge(game, null));
    marks.clear(game);
    byId("review-text").textContent = "Going over the game…";
    byId("review-harder").hidden = !game.start.exact || game.start.lower >= table.range.max;
    byId("review-replay").hidden = !replayLink(game);
    review.showModal();
    byId("review-next").focus({ preventScroll: true });
    review.scrollTop = 0;

    const signal = latest.start();
    let failure = "";
    const answer = await ask("game/review", { ...spell(game.puzzle), moves: game.moves }, signal).catch((error) => {
      failure = ` No more is proven: ${reason(error)}.`;
      return null;
    });
    if (signal.aborted) return;
    redraw = () => {
      const judgement = judge(game, answer);
      drawnFor = span(game.start);
      showFigures(game, judgement);
      marks.show(game, judgement);
      byId("review-text").textContent = summary(judgement) + failure;
    };
    redraw();
  }

  /** @type {(id: string, action: (game: Game) => void) => void} */
  const onLeave = (id, action) =>
    onPress(id, () => {
      review.close();
      if (table.game) action(table.game);
    });

  review.addEventListener("close", () => review.open || latest.abort());
  onPress("open-review", () => table.game && open(table.game));
  onLeave("review-replay", (game) => visit("replay", replayLink(game)));
  onLeave("review-again", () => table.restart());
  onLeave("review-next", () => byId("deal").click());
  onLeave("review-harder", ({ start }) => table.deal(start.lower + 1));
  table.listen((game, what) => {
    if (what === "start" || what === "win") clearTimeout(timer);
    if (what === "start") review.close();
    if (what === "win") timer = setTimeout(() => open(game), DELAY_MS);
    if (what === "news" && review.open && span(game.start) !== drawnFor) redraw?.();
  });
}

/**
 * @param {Game} game
 * @param {Judgement} judgement
 */
function showFigures({ id, made, moves, elapsed, aided, goal }, { needed, wasted }) {
  const runs = runsOf(sizeOf(goal));
  // A second win after an undo has the game's id, and a later time than its run.
  const own = runs.find((run) => run.id === id && run.ms === elapsed && run.level !== null);
  const rivals = runs.filter((run) => run !== own && run.level === own?.level);
  const record = rivals.length > 0 && rivals.every((run) => run.ms > elapsed);
  byId("review-title").textContent = aided ? "Solved, with help" : made === needed.lower ? "Perfect!" : "Solved";
  setTerms("review-figures", [
    ["made", String(made)],
    ["needed", span(needed)],
    ["wasted", span(wasted)],
    [record ? "new best time" : "time", duration(elapsed)],
  ]);
  byId("review-pace").textContent =
    `${pace(made, elapsed)} steps a second · ${count(multiTile(moves).length, "multi-tile move")}`;
}

/** @param {Judgement} judgement */
function summary({ marks, wasted }) {
  if (wasted.upper === 0) return "Every step led towards the goal.";
  const steps = wasted.lower === wasted.upper ? count(wasted.lower, "step") : `${span(wasted)} steps`;
  const tally = `${steps} led away from the goal, at a cost of two each.`;
  if (marks.length === wasted.upper) return `${tally} Press a red mark to see the better move.`;
  return `${tally} Red marks show ${marks.length}; any others lie within the shaded band.`;
}

/** The chart, and the wasted step that is picked on it. */
class Marks {
  #board = new BoardView(byId("review-board"), "The board before that step");
  #at = -1;
  /** @type {(index: number) => void} */ #pick = () => {};

  constructor() {
    onPress("review-earlier", () => this.#pick(this.#at - 1));
    onPress("review-later", () => this.#pick(this.#at + 1));
  }

  /** @param {Game} game */
  clear({ start, goal }) {
    this.#board.show(start.board, goal);
    this.#board.mark(-1);
    byId("review-chart").replaceChildren();
    this.#stand(-1, 0);
  }

  /**
   * @param {Game} game
   * @param {Judgement} judgement
   */
  show(game, { points, marks }) {
    this.clear(game);
    this.#pick = (index) => {
      const step = marks[index] ?? 0;
      const { before, move = "" } = game.stops[step] ?? {};
      if (!before) return;
      const better = points[step - 1]?.move ?? "";
      /** @param {string} way */
      const words = (way) => `${before.board.tiles[source(before.board, way)]} ${WAYS[way]}`;
      this.#board.show(before.board, game.goal);
      this.#board.point(better);
      byId("review-text").textContent =
        `Step ${step} slid ${words(move)}, away from the goal. Better: ${words(better)}.`;
      for (const [i, dot] of dots.entries()) dot.ariaPressed = String(i === index);
      this.#stand(index, marks.length);
    };
    const dots = drawChart(byId("review-chart"), points, marks, this.#pick);
    this.#stand(-1, marks.length);
  }

  /**
   * @param {number} at the mark that is picked, or -1
   * @param {number} marks
   */
  #stand(at, marks) {
    this.#at = at;
    byId("review-marks").hidden = marks === 0;
    byId("review-mark").textContent = at < 0 ? count(marks, "mark") : `${at + 1} of ${marks}`;
    enable("review-earlier", at > 0);
    enable("review-later", at < marks - 1);
  }
}
