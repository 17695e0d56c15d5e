import { caughtUp, noteOnScreen, saveGame } from "./save.js";

/** @typedef {import("./game.js").Game} Game */

/** Runs a game's clock while the game is in sight, and saves the clock whenever it stops, however the tab came by the game. */
export class Timekeeper {
  /** @type {Game | null} */ #game = null;
  /** The tab shows the game's view. */
  #shown = false;

  /** @param {() => void} catchUp takes over what other tabs have done, before the clock runs again */
  constructor(catchUp) {
    this.catchUp = catchUp;
    document.addEventListener("visibilitychange", () => this.#follow());
    addEventListener("pagehide", () => this.stop());
    // Of two windows side by side, the one that the player leaves hands its time to the other.
    addEventListener("blur", () => this.#game?.running && saveGame(caughtUp(this.#game)));
    addEventListener("focus", () => this.#follow());
  }

  get #inSight() {
    return this.#shown && !document.hidden;
  }

  /** @param {boolean} shown */
  setShown(shown) {
    this.#shown = shown;
    this.#follow();
  }

  /**
   * Turns to a game, which may be a later state of the same one.
   * @param {Game} game
   */
  keep(game) {
    if (game.id !== this.#game?.id) this.stop();
    this.#game = game;
    game.setClock(game.elapsed, this.#inSight);
    if (this.#inSight) noteOnScreen(game);
  }

  stop() {
    if (!this.#game?.running) return;
    this.#game.setClock(this.#game.elapsed, false);
    saveGame(caughtUp(this.#game));
  }

  #follow() {
    if (!this.#inSight) return this.stop();
    this.catchUp();
    if (this.#game) this.keep(this.#game);
  }
}
