// The game in play, and the requests that replace it. It draws nothing: it calls its listeners.

import { ask, Latest, Refusal } from "../api.js";
import { reason } from "../words.js";
import { format, sizeOf } from "./board.js";
import { Game } from "./game.js";
import { readLink, writeLink } from "./link.js";
import { Needle } from "./needle.js";
import { addRun } from "./records.js";
import { loadGame, resume, saveGame } from "./save.js";
import { settings } from "./settings.js";

/**
 * start: a new game. change: the player did something. news: only the bounds or the trouble changed.
 * @typedef {"start" | "change" | "news" | "win"} Happening
 * @typedef {import("../api.js").Puzzle} Puzzle
 */

export class Table {
  /** @type {Game | null} */ game = null;
  /** @type {number | null} the slider's distance; null is fully shuffled */ level = 10;
  dealing = false;
  #trouble = "";
  /** @type {Needle | null} */ #needle = null;
  /** @type {((game: Game, what: Happening) => void)[]} */ #listeners = [];
  #replacing = new Latest();
  #presses = Promise.resolve();

  /** @param {(game: Game, what: Happening) => void} listener */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /** What the player should know has gone wrong, or "". */
  get trouble() {
    const failure = this.#needle?.failure;
    return this.#trouble || (failure ? `The needle waits: ${reason(failure)}.` : "");
  }

  /** Opens the address's link, or else the saved game, or else a new 3×3. */
  async open() {
    const save = this.game ? null : loadGame();
    let trouble = "";
    if (save) this.level = save.level;
    try {
      const link = readLink(location.hash);
      const puzzle = link && { board: format(link.board), goal: format(link.goal) };
      if (puzzle && JSON.stringify(puzzle) !== JSON.stringify(save?.puzzle)) return await this.play(puzzle);
    } catch (error) {
      trouble = `That link cannot be played: ${reason(error)}.`;
    }
    try {
      if (save) await this.play(save.puzzle, (game) => resume(game, save));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
    if (!this.game) await this.deal("3x3");
    if (!this.game) throw new Error(this.#trouble);
    this.#report(trouble);
  }

  /**
   * @param {Puzzle} puzzle
   * @param {(game: Game) => void} [prepare]
   */
  async play(puzzle, prepare) {
    this.dealing = false;
    const game = new Game(await ask("game/open", puzzle, this.#replacing.start()));
    prepare?.(game);
    this.#begin(game);
  }

  /**
   * Deals at the slider's level, for the present goal or for the usual goal of a size.
   * @param {string} [size]
   */
  async deal(size) {
    const signal = this.#replacing.start();
    const distance = this.level ?? undefined;
    this.dealing = true;
    this.#tell("news");
    try {
      await this.#presses;
      const target = size ? { size } : { goal: this.game?.position.goal };
      const game = new Game(await ask("game/deal", { ...target, distance }, signal));
      game.shuffled = !distance && game.position.shuffled_stop;
      if (!game.shuffled) this.level = game.start.lower;
      this.#begin(game);
    } catch (error) {
      if (signal.aborted) return;
      this.dealing = false;
      this.#report(`No board was dealt: ${reason(error)}.`);
    }
  }

  /** @param {number} cell */
  pressGoal(cell) {
    this.#queue(async (game) => {
      const asked = game.puzzle;
      let position = await ask("game/goal", { ...asked, cell });
      // The player may have slid on meanwhile, and the count starts from the board as it stands.
      while (game.puzzle.board !== position.board)
        position = await ask("game/open", { ...game.puzzle, goal: position.goal });
      if (game === this.game) this.#begin(new Game(position));
    });
  }

  switchPartition() {
    this.#queue(async (game) => {
      const { board, goal } = game.position;
      game.relabel(await ask("game/partition", { board, goal }));
      this.#link();
      this.change(() => {});
    });
  }

  /**
   * Changes the game, then saves it and books a win.
   * @param {(game: Game) => unknown} action
   */
  change(action) {
    const game = this.game;
    if (!game) return;
    action(game);
    game.informed ||= !settings.needleHidden && game.stops.length > 1 && !game.finished;
    const won = game.won && !game.finished;
    if (won) this.#finish(game);
    this.#trouble = "";
    this.save();
    this.#needle?.follow();
    this.#tell("change");
    if (won) this.#tell("win");
  }

  save() {
    if (this.game) saveGame(this.game, this.level);
  }

  /** @param {Game} game */
  #finish(game) {
    game.finished = true;
    if (game.aided) return;
    const level = game.start.exact && !game.shuffled ? game.start.lower : null;
    addRun(sizeOf(game.goal), { ms: game.elapsed, steps: game.made, level, fair: !game.informed });
  }

  /**
   * Each press builds on the one before, so they go in turn; and they overrule a deal under way.
   * @param {(game: Game) => Promise<void>} press
   */
  #queue(press) {
    this.#replacing.abort();
    this.dealing = false;
    this.#presses = this.#presses
      .then(() => (this.game ? press(this.game) : undefined))
      .catch((error) => this.#report(`That did not work: ${reason(error)}.`));
  }

  /** @param {Game} game */
  #begin(game) {
    this.#needle?.close();
    this.game = game;
    this.dealing = false;
    this.#trouble = "";
    this.#needle = new Needle(game, () => this.#tell("news"));
    this.#needle.follow();
    this.#link();
    this.save();
    this.#tell("start");
  }

  #link() {
    if (this.game) history.replaceState(null, "", writeLink(this.game.start.board, this.game.goal));
  }

  /** @param {string} trouble */
  #report(trouble) {
    this.#trouble = trouble;
    this.#tell("news");
  }

  /** @param {Happening} what */
  #tell(what) {
    for (const listener of this.#listeners) if (this.game) listener(this.game, what);
  }
}
