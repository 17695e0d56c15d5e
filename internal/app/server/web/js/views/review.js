// The review after a win.

import { visit } from "../address.js";
import { ask, Latest } from "../api.js";
import { byId, dialog, enable, onPress, setTerms } from "../dom.js";
import { LEVELS } from "../model/levels.js";
import { replayLink } from "../model/link.js";
import { isNewBest } from "../model/records.js";
import { judge } from "../model/review.js";
import { requestFor } from "../model/rules.js";
import { drawChart } from "../widgets/chart.js";
import { PuzzleView } from "../widgets/puzzle.js";
import { count, duration, pace, reason, span } from "../words.js";
import { Splits } from "./splits.js";

/**
 * @typedef {import("../model/game.js").Game} Game
 * @typedef {import("../model/review.js").Judgement} Judgement
 */

// Long enough for the board's cheer.
const DELAY_MS = 1000;

/** @param {Game} game */
function nextLevel({ rules, goal }) {
  const group = rules.group(goal);
  return LEVELS.find(({ puzzle }, i) => LEVELS[i - 1]?.group === group && puzzle.rules.kind === rules.kind);
}

/** @param {import("../model/table.js").Table} table */
export function mountReview(table) {
  const review = dialog("review");
  const marks = new Marks();
  const splits = new Splits();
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
    let best = false;
    showFigures(game, judge(game, null), best);
    marks.clear(game);
    byId("review-text").textContent = "Going over the game…";
    byId("review-onward").hidden = !nextLevel(game);
    byId("review-onward").textContent = `On to “${nextLevel(game)?.title}”`;
    byId("review-harder").hidden =
      nextLevel(game) !== undefined || !game.start.exact || game.start.lower >= table.range.max;
    byId("review-replay").hidden = !replayLink(game);
    splits.show(game);
    review.showModal();
    byId("review-next").focus({ preventScroll: true });
    review.scrollTop = 0;

    const signal = latest.start();
    isNewBest(game, table.group.level).then((is) => {
      best = is;
      if (!best || signal.aborted) return;
      if (redraw) redraw();
      else showFigures(game, judge(game, null), best);
    });
    let failure = "";
    const request = { ...requestFor(game.puzzle), moves: game.rules.writeMoves(game.moves) };
    const answer = await ask(`${game.rules.routes}/review`, request, signal).catch((error) => {
      failure = ` No more is proven: ${reason(error)}.`;
      return null;
    });
    if (signal.aborted) return;
    redraw = () => {
      const judgement = judge(game, answer);
      drawnFor = span(game.start);
      showFigures(game, judgement, best);
      marks.show(game, judgement);
      byId("review-text").textContent = summary(judgement, game.rules.alternates) + failure;
    };
    redraw();
  }

  /** @type {(id: string, action: (game: Game) => void) => void} */
  const onLeave = (id, action) =>
    onPress(id, () => {
      review.close();
      if (table.game) action(table.game);
    });

  review.addEventListener("close", () => {
    if (review.open) return;
    latest.abort();
    splits.show(null);
  });
  onPress("open-review", () => table.game && open(table.game));
  onLeave("review-replay", (game) => visit("replay", replayLink(game)));
  onLeave("review-again", () => table.restart());
  onLeave("review-next", () => byId("deal").click());
  onLeave("review-onward", (game) => table.playLevel(nextLevel(game)?.puzzle ?? game.puzzle));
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
 * @param {boolean} best its time is a new record
 */
function showFigures({ rules, made, moves, elapsed, aided }, { needed, wasted }, best) {
  byId("review-title").textContent = aided ? "Solved, with help" : made === needed.lower ? "Perfect!" : "Solved";
  setTerms("review-figures", [
    ["made", String(made)],
    ["needed", span(needed)],
    ["wasted", span(wasted)],
    [best ? "new best time" : "time", duration(elapsed)],
  ]);
  const multi = rules.multiTile(moves);
  byId("review-pace").textContent =
    `${pace(made, elapsed)} steps a second${multi === null ? "" : ` · ${count(multi, "multi-tile move")}`}`;
}

/**
 * @param {Judgement} judgement
 * @param {boolean} alternates
 */
function summary({ marks, wasted }, alternates) {
  if (wasted.upper === 0) return "Every step led towards the goal.";
  const steps = wasted.lower === wasted.upper ? count(wasted.lower, "step") : `${span(wasted)} steps`;
  const tally = `${steps} led ${alternates ? "away from the goal, at a cost of two each" : "no nearer to the goal"}.`;
  if (marks.length === wasted.upper) return `${tally} Press a red mark to see the better move.`;
  return `${tally} Red marks show ${marks.length}; any others lie within the shaded band.`;
}

/** The chart, and the wasted step that is picked on it. */
class Marks {
  #board = new PuzzleView(byId("review-board"), "The board before that step", { pointing: true });
  #at = -1;
  /** @type {(index: number) => void} */ #pick = () => {};

  constructor() {
    onPress("review-earlier", () => this.#pick(this.#at - 1));
    onPress("review-later", () => this.#pick(this.#at + 1));
  }

  /** @param {Game} game */
  clear(game) {
    this.#showAt(game, game.start, "");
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
      const { rules } = game;
      const away = (points[step]?.lower ?? 0) > (points[step - 1]?.upper ?? 0);
      const made = `${rules.words.past} ${rules.describe(before.board, move)}`;
      this.#showAt(game, before, better);
      byId("review-text").textContent =
        `Step ${step} ${made}, ${away ? "away from" : "no nearer to"} the goal. Better: ${rules.describe(before.board, better)}.`;
      for (const [i, dot] of dots.entries()) dot.ariaPressed = String(i === index);
      this.#stand(index, marks.length);
    };
    const dots = drawChart(byId("review-chart"), points, marks, this.#pick);
    this.#stand(-1, marks.length);
  }

  /**
   * @param {Game} game
   * @param {import("../model/stop.js").Stop} stop
   * @param {string} move to point out, or ""
   */
  #showAt(game, stop, move) {
    this.#board.show({ ...game.at(stop), goal: game.nearestGoal(stop) });
    this.#board.point(move);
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
