// The splits in the review: each row or fringe of a game that is won, beside the fewest moves for it.

import { ask, Latest } from "../api.js";
import { button, byId, choices, find, html, onPress, setIcon, setText, tableRow } from "../dom.js";
import { played, requestFor } from "../model/rules.js";
import { slides } from "../model/sliding.js";
import { Player } from "../widgets/player.js";
import { PuzzleView } from "../widgets/puzzle.js";
import { count, duration, reason, span } from "../words.js";

/**
 * @typedef {import("../model/game.js").Game} Game
 * @typedef {import("../api.js").Split} Split
 */

const METRICS = [
  { metric: "single", unit: "step" },
  { metric: "multi", unit: "multi-tile move" },
];
/** The engine's time for each metric, on a board that it cannot prove at once. */
const SECONDS = 4;
const MOST_CELLS = 1024;

export class Splits {
  #panel = find("splits", HTMLDetailsElement);
  #board = new PuzzleView(byId("splits-board"), "The shorter way through that stage");
  #latest = new Latest();
  #by = "fringes";
  /** @type {Game | null} */ #game = null;
  /** @type {{ from: import("../model/rules.js").Puzzle, moves: string[], made: number } | null} */ #way = null;
  #player = new Player(byId("splits-watch"), () => this.#step());

  constructor() {
    const mark = choices("splits-by", (by) => {
      this.#by = by;
      mark(by);
      this.#load();
    });
    mark(this.#by);
    this.#panel.addEventListener("toggle", () => this.#load());
    onPress("splits-watch", () => this.#player.toggle());
  }

  /** @param {Game | null} game that is won, or null once its review is closed */
  show(game) {
    this.#game = game && slides(game.rules) && game.goal.tiles.length <= MOST_CELLS ? game : null;
    this.#panel.hidden = !this.#game;
    this.#load();
  }

  async #load() {
    const [game, signal] = [this.#game, this.#latest.start()];
    this.#player.pause();
    byId("splits-way").hidden = true;
    byId("splits-rows").replaceChildren();
    if (!game || !this.#panel.open) return;
    setText("splits-status", "Working out each stage…");
    const moves = game.rules.writeMoves(game.moves.slice(0, game.made));
    const request = { ...requestFor(game.puzzle), moves, move_style: "tile", splits: this.#by, time: SECONDS };
    /** @type {Split[][]} */
    const byMetric = [];
    try {
      for (const { metric } of METRICS) {
        byMetric.push((await ask("verify", { ...request, metric }, signal)).splits);
        if (signal.aborted) return;
        this.#fill(game, byMetric);
      }
      setText("splits-status", "Each stage has the moves made, and then the fewest. Press a shorter way to see it.");
    } catch (error) {
      if (!signal.aborted) setText("splits-status", `The stages are not known: ${reason(error)}.`);
    }
  }

  /**
   * @param {Game} game
   * @param {Split[][]} byMetric as far as the engine has answered
   */
  #fill(game, byMetric) {
    const [single = []] = byMetric;
    const { times } = game;
    const clock = (/** @type {number} */ made) => times?.[made - 1] ?? 0;
    const rows = single.map(({ name, from, to }, stage) =>
      tableRow(
        name,
        duration(times && clock(to) - clock(from - 1)),
        ...METRICS.map(({ unit }, i) => this.#cell(game, byMetric[i]?.slice(0, stage + 1), unit)),
      ),
    );
    byId("splits-rows").replaceChildren(...rows);
  }

  /**
   * @param {Game} game
   * @param {Split[] | undefined} splits up to the one to show
   * @param {string} unit
   */
  #cell(game, splits, unit) {
    const split = splits?.at(-1);
    if (!splits || !split) return "…";
    const { name, length, best, lower_bound: lower, better } = split;
    const fewest = span({ lower, upper: best });
    if (best === length) return `${length} · ${fewest}`;
    const start = game.stops[splits.slice(0, -1).reduce((made, { moves }) => made + moves.length, 0)] ?? game.start;
    const label = `${name} in ${count(best, unit)}`;
    const watch = () => {
      this.#way = { from: game.at(start), moves: game.rules.readMoves(better), made: -1 };
      setText("splits-text", `The shorter way: ${label}, not ${length}.`);
      byId("splits-way").hidden = false;
      byId("splits-way").scrollIntoView({ block: "nearest" });
      this.#player.pause();
      this.#player.toggle();
    };
    const shorter = setIcon(button(fewest, watch, { "aria-label": `Watch ${label}` }), "play");
    return html("div", {}, `${length} · `, shorter);
  }

  /** Shows the next board of the way, which begins again after its end. Returns the steps that are left. */
  #step() {
    const way = this.#way;
    if (!way) return 0;
    way.made = (way.made + 1) % (way.moves.length + 1);
    this.#board.show(played(way.from, way.moves.slice(0, way.made)));
    return way.moves.length - way.made;
  }
}
