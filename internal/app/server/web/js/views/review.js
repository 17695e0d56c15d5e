// The review after a win.

import { ask, Latest } from "../api.js";
import { byId, dialog, onPress, setTerms } from "../dom.js";
import { sizeOf, source } from "../model/board.js";
import { runsOf } from "../model/records.js";
import { BoardView } from "../widgets/board.js";
import { drawChart } from "../widgets/chart.js";
import { count, duration, reason, span, WAYS } from "../words.js";

/** @typedef {import("../model/game.js").Game} Game */

// Long enough for the board's cheer.
const DELAY_MS = 1000;

/** @param {import("../model/table.js").Table} table */
export function mountReview(table) {
  const review = dialog("review");
  const board = new BoardView(byId("review-board"), "The board before that step");
  const latest = new Latest();
  let timer = 0;

  /** @param {Game} game */
  async function open(game) {
    clearTimeout(timer);
    if (!game.won || byId("play").hidden || document.querySelector("dialog[open]")) return;
    showFigures(game, "…");
    board.show(game.start.board, game.goal);
    board.mark(-1);
    byId("review-chart").replaceChildren();
    byId("review-text").textContent = "Going over the game…";
    byId("review-harder").hidden = !game.start.exact || game.start.lower >= game.position.max_distance;
    review.showModal();
    byId("review-next").focus();
    const signal = latest.start();
    try {
      const request = { board: game.position.board, goal: game.position.goal, moves: game.moves };
      showReview(game, await ask("game/review", request, signal), board);
    } catch (error) {
      if (!signal.aborted) byId("review-text").textContent = `There is no review: ${reason(error)}.`;
    }
  }

  /** @type {(id: string, action: () => void) => void} */
  const onLeave = (id, action) =>
    onPress(id, () => {
      review.close();
      action();
    });

  review.addEventListener("close", () => review.open || latest.abort());
  onPress("open-review", () => table.game && open(table.game));
  onLeave("review-again", () => table.change((game) => game.restart()));
  onLeave("review-next", () => byId("deal").click());
  onLeave("review-harder", () => {
    table.level = (table.game?.start.lower ?? 0) + 1;
    table.deal();
  });
  table.listen((game, what) => {
    if (what === "start") {
      clearTimeout(timer);
      review.close();
    }
    if (what === "win") timer = setTimeout(() => open(game), DELAY_MS);
  });
}

/**
 * @param {Game} game
 * @param {string} wasted
 */
function showFigures({ made, start, elapsed, aided, goal }, wasted) {
  const runs = runsOf(sizeOf(goal));
  const rivals = runs.slice(0, -1).filter((run) => run.level === runs.at(-1)?.level);
  const record = !aided && rivals.length > 0 && rivals.every((run) => run.ms > elapsed);
  byId("review-title").textContent = aided ? "Solved, with help" : made === start.lower ? "Perfect!" : "Solved";
  setTerms("review-figures", [
    ["made", String(made)],
    ["needed", span(start)],
    ["wasted", wasted],
    [record ? "new best time" : "time", duration(elapsed)],
  ]);
}

/**
 * @param {Game} game
 * @param {import("../api.js").Review} review
 * @param {BoardView} board
 */
function showReview(game, { distances, wasted }, board) {
  const bounds = distances.map(({ lower_bound, length }) => ({ lower: lower_bound, upper: length }));
  const proven = bounds.every(({ lower, upper }) => lower === upper);
  const doubt = proven ? "" : " Within the shaded band, steps cannot be judged.";
  showFigures(game, `${wasted.length}${proven ? "" : "+"}`);

  /** @param {number} index */
  function pick(index) {
    const waste = wasted[index];
    const after = waste && game.stops[waste.step];
    if (!waste || !after?.before) return;
    const before = after.before.board;
    /** @param {string} move */
    const words = (move) => `${before.tiles[source(before, move)]} ${WAYS[move]}`;
    board.show(before, game.goal);
    board.point(waste.better);
    byId("review-text").textContent =
      `Step ${waste.step} slid ${words(after.move)}, away from the goal. Better: ${words(waste.better)}.`;
    for (const [i, mark] of marks.entries()) mark.ariaPressed = String(i === index);
  }

  const marks = drawChart(
    byId("review-chart"),
    bounds,
    wasted.map(({ step }) => step),
    pick,
  );
  const verdict = proven ? "Every step led towards the goal." : "No step is proven to be wasted.";
  const tally = `${count(wasted.length, "step")} led away from the goal, at a cost of two each. Press a red mark to see the better move.`;
  byId("review-text").textContent = (wasted.length ? tally : verdict) + doubt;
}
