// What the game says of itself: the gauge, the signs, the partition and the message.

import { announce, byId, setIcon, styled } from "../dom.js";
import { levelOf } from "../model/levels.js";
import { settings } from "../model/settings.js";
import { sliding } from "../model/sliding.js";
import { Gauge } from "../widgets/gauge.js";
import { count, duration, span, spokenSpan } from "../words.js";

/** @typedef {import("../model/game.js").Game} Game */

const KEPT = "Your last game is kept.";

export class Readout {
  #gauge = new Gauge(byId("gauge"));
  #spoken = "";
  #made = 0;
  #undone = false;

  /** @param {import("../model/table.js").Table} table */
  constructor(table) {
    this.table = table;
  }

  /**
   * @param {Game} game
   * @param {string} hint
   * @param {import("../model/table.js").Happening} what
   */
  show(game, hint, what) {
    const hidden = settings.needleHidden && !game.won;
    const colour = game.rules.partition(game.goal);
    const farthest = game.stops.reduce((most, stop) => Math.max(most, stop.lower), this.table.range.max);
    this.#gauge.show(
      hidden || !game.solvable ? null : game.now,
      game.start,
      farthest,
      game.solvable ? "needle hidden" : "unsolvable",
    );
    showSigns(game, hidden);

    document.documentElement.dataset.partition = colour || "blue";
    byId("partition").hidden = !colour;
    byId("no-partition").hidden = !game.rules.noPartition;
    byId("no-partition-reason").textContent = game.rules.noPartition;
    byId("partition-name").textContent = colour === "green" ? "Green" : "Blue";
    setIcon(byId("hide-needle"), settings.needleHidden ? "eye-shut" : "eye").ariaPressed = String(
      settings.needleHidden,
    );

    const { trouble, dealing } = this.table;
    const arrival = hint ? "" : arrivalOf(game, this.table);
    const message = trouble || (dealing ? "Dealing…" : arrival || remark(game, hint, hidden));
    byId("message-text").textContent = message;
    byId("message").classList.toggle("trouble", trouble !== "");
    byId("open-review").hidden = !game.won;
    byId("offer-games").hidden = message !== KEPT;

    if (game.made !== this.#made) this.#undone = game.made < this.#made && what !== "start";
    this.#made = game.made;
    // A narrowing band is not read out at each change, only once it rests.
    if (what === "news" && !trouble && game.solvable && !game.now.exact && !game.now.searched) return;
    const spoken = trouble || hint || game.won ? message : narrate(game, hidden, this.#undone);
    if (spoken !== this.#spoken || what === "start") announce(spoken);
    this.#spoken = spoken;
  }
}

/**
 * @param {Game} game
 * @param {boolean} hidden
 */
function showSigns({ now, start, made, solvable }, hidden) {
  const remaining = !solvable ? "∞" : hidden ? "?" : span(now);
  byId("remaining").textContent = remaining;
  byId("remaining").classList.toggle("band", solvable && !hidden && !now.exact);
  byId("made").textContent = String(made);
  styled(byId("top-sign"), { letters: `${remaining}:${made}`.length });
  byId("lower-sign").textContent = solvable ? span(start) : "∞";
}

/**
 * What there is to say of how a game came, or "".
 * @param {Game} game
 * @param {import("../model/table.js").Table} table
 */
function arrivalOf({ rules, solvable, begun, start, goal }, table) {
  const [here, there] = [rules.partition(start.board), rules.partition(goal)];
  if (here !== there) return `Unsolvable: the board is ${here} and the goal ${there}. No move changes that.`;
  if (!solvable)
    return `Unsolvable: no moves lead from this board to ${rules.kind === "permutation" ? "a goal" : "the goal. The Solver says why"}.`;
  const undoable = begun ? "" : table.undoable;
  if (undoable === "goal") return "The goal has changed. Undo takes that back.";
  if (undoable && !levelOf(rules.group(goal))) return "Restarted. Undo takes that back.";
  return table.displaced && !levelOf(rules.group(goal)) ? KEPT : "";
}

/**
 * @param {Game} game
 * @param {string} hint
 * @param {boolean} hidden
 */
function remark({ rules, goal, now, start, made, won, hard, elapsed, informed, aided }, hint, hidden) {
  if (won)
    return `Solved in ${count(made, "step")}${made === start.lower ? ", the fewest possible" : ""}. Time ${duration(elapsed)}.`;
  if (hint) {
    const advice = `${rules.words.verb} ${rules.describe(now.board, hint)}`;
    return now.exact ? `${advice}.` : `${advice}: the best way known, not proven.`;
  }
  if (hidden)
    return informed || aided ? "The needle is hidden. Deal anew for a fair run." : "A fair run: the needle is hidden.";
  if (now.upper === 0)
    return `The board is on its goal. Deal${rules === sliding ? ", or change the goal" : " a new one"}.`;
  const level = levelOf(rules.group(goal));
  if (level?.kind === "lessons") return ""; // a method seldom takes the shortest way
  if (level && made === 0) return level.tip;
  if (!now.exact && (now.searched || hard)) return "Not proven: the distance lies within the band.";
  if (made === 0) return rules.words.task;
  if (!start.exact || !now.exact) return "";
  const lost = made + now.lower - start.lower;
  return lost > 0 ? `${count(lost, "step")} over the shortest way.` : "Still on a shortest way.";
}

/**
 * @param {Game} game
 * @param {boolean} hidden
 * @param {boolean} undone
 */
function narrate({ rules, now, made, goal, solvable }, hidden, undone) {
  const distance = !solvable ? "Unsolvable, " : hidden ? "" : `${spokenSpan(now)} to go, `;
  if (!now.before) {
    const boards = [...byId("play").querySelectorAll(".stage > :is(.board, .pieces):not([hidden])")];
    const half = rules.partition(goal) ? `${rules.partition(goal)} partition` : "none made";
    return `${boards.map((each) => each.ariaLabel).join(". ")}. ${distance}${half}.`;
  }
  const step = undone ? "Undone" : rules.describe(now.before.board, now.move);
  return `${step}. ${distance}${made} made.`;
}
