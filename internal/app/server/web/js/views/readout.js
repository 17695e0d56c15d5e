// What the game says of itself: the gauge, the signs, the partition and the message.

import { announce, byId, setIcon, styled } from "../dom.js";
import { source } from "../model/board.js";
import { settings } from "../model/settings.js";
import { Gauge } from "../widgets/gauge.js";
import { count, duration, span, spokenSpan, WAYS } from "../words.js";

/** @typedef {import("../model/game.js").Game} Game */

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
    const { partition, max_distance } = game.position;
    const farthest = game.stops.reduce((most, stop) => Math.max(most, stop.lower), max_distance);
    this.#gauge.show(hidden ? null : game.now, game.start, farthest);
    showSigns(game, hidden);

    document.documentElement.dataset.partition = partition;
    byId("partition-name").textContent = partition === "green" ? "Green" : "Blue";
    setIcon(byId("hide-needle"), settings.needleHidden ? "eye-shut" : "eye").ariaPressed = String(
      settings.needleHidden,
    );

    const { trouble, dealing } = this.table;
    const message = trouble || (dealing ? "Dealing…" : remark(game, hint, hidden));
    byId("message-text").textContent = message;
    byId("message").classList.toggle("trouble", trouble !== "");
    byId("open-review").hidden = !game.won;

    if (game.made !== this.#made) this.#undone = game.made < this.#made && what !== "start";
    this.#made = game.made;
    // A narrowing band is not read out at each change, only once it rests.
    if (what === "news" && !trouble && !game.now.exact && !game.now.searched) return;
    const spoken = trouble || hint || game.won ? message : narrate(game, hidden, this.#undone);
    if (spoken !== this.#spoken || what === "start") announce(spoken);
    this.#spoken = spoken;
  }
}

/**
 * @param {Game} game
 * @param {boolean} hidden
 */
function showSigns({ now, start, made }, hidden) {
  const remaining = hidden ? "?" : span(now);
  byId("remaining").textContent = remaining;
  byId("remaining").classList.toggle("band", !hidden && !now.exact);
  byId("made").textContent = String(made);
  styled(byId("top-sign"), { letters: `${remaining}:${made}`.length });
  byId("lower-sign").textContent = span(start);
}

/**
 * @param {Game} game
 * @param {string} hint
 * @param {boolean} hidden
 */
function remark({ now, start, made, won, elapsed, informed, aided }, hint, hidden) {
  if (won)
    return `Solved in ${count(made, "step")}${made === start.lower ? ", the fewest possible" : ""}. Time ${duration(elapsed)}.`;
  if (hint) {
    const advice = `Slide ${now.board.tiles[source(now.board, hint)]} ${WAYS[hint]}`;
    return now.exact ? `${advice}.` : `${advice}: the best way known, not proven.`;
  }
  if (hidden)
    return informed || aided ? "The needle is hidden. Deal anew for a fair run." : "A fair run: the needle is hidden.";
  if (now.upper === 0) return "The board is on its goal. Deal, or change the goal.";
  if (!now.exact && (now.searched || now.board.tiles.length > 16))
    return "Not proven: the distance lies within the band.";
  if (made === 0) return "Slide the tiles to match the goal.";
  if (!start.exact || !now.exact) return "";
  const lost = made + now.lower - start.lower;
  return lost > 0 ? `${count(lost, "step")} over the shortest way.` : "Still on a shortest way.";
}

/**
 * @param {Game} game
 * @param {boolean} hidden
 * @param {boolean} undone
 */
function narrate({ now, made, position }, hidden, undone) {
  const distance = hidden ? "" : `${spokenSpan(now)} to go, `;
  const boards = `${byId("board").ariaLabel}. ${byId("goal").ariaLabel}`;
  if (!now.before) return `${boards}. ${distance}${position.partition} partition.`;
  const step = undone ? "Undone" : `${now.board.tiles[now.before.board.tiles.indexOf(0)]} ${WAYS[now.move]}`;
  return `${step}. ${distance}${made} made.`;
}
