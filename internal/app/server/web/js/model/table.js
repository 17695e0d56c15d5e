// The game in play, and what replaces it. It draws nothing: it calls its listeners.

import { note } from "../address.js";
import { Latest, Unreachable, whenBack } from "../api.js";
import { reason } from "../words.js";
import { askRange, boardOfTheDay, builtInGame, dealGame } from "./dealing.js";
import { Game } from "./game.js";
import { askRules, findRules, sourceIn } from "./library.js";
import { readLink, readPuzzle, spell, writeLink } from "./link.js";
import { Needle } from "./needle.js";
import { addWin, wonBefore } from "./records.js";
import { isSolved, samePuzzle } from "./rules.js";
import { allSaves, latestSave, loadSave, migrateSave, pruneSaves, restore, saveGame } from "./save.js";
import { followSettings, settings } from "./settings.js";
import { storageFails, textOr, watchOtherTabs } from "./storage.js";
import { noteTry, triedElsewhere } from "./tried.js";

/**
 * start: another game. change: the player did something. news: only the bounds, a setting or the trouble changed.
 * @typedef {"start" | "change" | "news" | "win"} Happening
 * @typedef {"dealt" | "opened" | "played"} Use how this tab came by the game, until the player changes it here
 * @typedef {import("./rules.js").Puzzle} Puzzle
 * @typedef {import("./dealing.js").Target} Target
 */

/** How long a first visit waits for a deal, before it takes the built-in game. */
const FIRST_DEAL_MS = 300;
/** The distance of the first deal of a permutation puzzle. Few people see further in one that is new to them. */
const FIRST_DISTANCE = 3;

export class Table {
  /** @type {Game | null} */ game = null;
  /** @type {import("./dealing.js").Range} the last that the engine gave */ range = { max: 31, shuffled: false };
  /** @type {{ distance: number | null } | null} the deal under way; a null distance is fully shuffled */ dealing =
    null;
  /** An unfinished game has just made way for this one. */
  displaced = false;
  /** @type {{ what: string, error: unknown } | null} */ #failed = null;
  /** @type {Needle | null} */ #needle = null;
  /** @type {((game: Game, what: Happening) => void)[]} */ #listeners = [];
  /** @type {import("../address.js").Place | null} */ #place = null;
  #deals = new Latest();
  /** The puzzle and goal that the range is for, or has been asked for. */
  #rangeKey = "";
  /** @type {Use} */ #use = "opened";

  constructor() {
    migrateSave();
    watchOtherTabs((name) => name === `game.${this.game?.id}` && !document.hidden && this.#catchUp());
    document.addEventListener("visibilitychange", () => (document.hidden ? this.#putAside() : this.#takeUp()));
    addEventListener("pagehide", () => this.#putAside());
    followSettings(() => this.#tell("news"));
    whenBack(() => {
      if (this.#failed?.error instanceof Unreachable) this.#failed = null;
      if (this.#needle) this.#needle.failure = null;
      this.#tell("news");
      this.#askEngine();
    });
  }

  /** @param {(game: Game, what: Happening) => void} listener */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /** What the player should know has gone wrong, or "". */
  get trouble() {
    if (this.#failed) return `${this.#failed.what}: ${reason(this.#failed.error)}.`;
    if (storageFails()) return "Not saved: the browser's storage is full or off.";
    return this.#needle?.failure && this.#needle.waiting ? `The needle waits: ${reason(this.#needle.failure)}.` : "";
  }

  /**
   * The level of the game in play, which its run will be filed under.
   * @returns {import("./records.js").Level}
   */
  get level() {
    const { start, shuffled } = this.game ?? {};
    if (shuffled || (start && this.range.shuffled && start.lower > this.range.max)) return "shuffled";
    return start?.exact ? start.lower : null;
  }

  /**
   * Opens the game that a place remembers, or else that of its link, or else the last played, or else a new 3×3.
   * @param {import("../address.js").Place} place
   */
  async open(place) {
    if (place === this.#place) return;
    const id = textOr(place.memory.id);
    if (id && this.resume(id, false)) return;
    let error = null;
    try {
      const fields = readLink(place.link);
      const source = fields && sourceIn(fields);
      const rules = source && (findRules(source) ?? (await askRules(source, this.#deals.start())));
      if (rules && !fields.board) {
        await this.choose(rules);
        if (this.game) return;
        throw this.#failed?.error;
      }
      const puzzle = fields && readPuzzle(fields);
      if (puzzle && !this.resume(latestSave(puzzle)?.facts.id ?? "", false)) this.#begin(new Game(puzzle), false);
      if (puzzle) return;
    } catch (cause) {
      if (cause instanceof DOMException && cause.name === "AbortError") return;
      error = cause;
    }
    if (!this.resume(this.game?.id ?? allSaves()[0]?.facts.id ?? "", false)) await this.#dealFirst();
    if (error) this.#fail("That link cannot be played", error);
  }

  async #dealFirst() {
    const fallback = builtInGame();
    const waited = new Promise((resolve) => setTimeout(resolve, FIRST_DEAL_MS));
    await Promise.race([this.deal(fallback.start.lower, fallback), waited]);
    if (!this.game) this.#begin(fallback, false, "dealt");
  }

  /**
   * Returns to a recent game as it stood, and reports whether there was one.
   * @param {string} id
   * @param {boolean} push a new entry onto the history
   */
  resume(id, push = true) {
    const save = loadSave(id);
    if (this.game?.id === id) this.#begin(this.game, false);
    else if (save) this.#begin(restore(save), push);
    return this.game?.id === id;
  }

  /**
   * Returns to the latest game of a board and goal if it is still to be won, or else begins one.
   * @param {Puzzle} puzzle
   */
  play(puzzle, shuffled = false) {
    const save = latestSave(puzzle);
    if (save && save.state !== "won") this.resume(save.facts.id);
    else this.#begin(Object.assign(new Game(puzzle), { shuffled }), true);
  }

  /**
   * Turns to a permutation puzzle: to its own start if that is to be solved, and else to an easy deal.
   * @param {import("./permutation.js").PermutationRules} rules
   */
  async choose(rules) {
    const puzzle = { rules, board: rules.start, goal: rules.goal(false) };
    if (isSolved(puzzle)) await this.deal(FIRST_DISTANCE, puzzle);
    else this.play(puzzle);
  }

  /**
   * @param {number | null} distance null is fully shuffled
   * @param {Target | null} target
   */
  deal(distance, target = this.game) {
    return this.#dealBy(distance, async (signal) => {
      if (!target) return;
      const { game, range } = await dealGame(target, distance, signal);
      [this.range, this.#rangeKey] = [range, rangeKey(game)];
      // Boards that were dealt and passed over do not fill the history.
      this.#begin(game, this.game !== null && this.#use !== "dealt", "dealt");
    });
  }

  playBoardOfTheDay() {
    return this.#dealBy(null, async (signal) => this.play(await boardOfTheDay(signal), true));
  }

  /**
   * Runs a deal. Whatever else the player does to the game meanwhile cancels it.
   * @param {number | null} distance
   * @param {(signal: AbortSignal) => Promise<void>} deal
   */
  async #dealBy(distance, deal) {
    const signal = this.#deals.start();
    [this.dealing, this.#failed] = [{ distance }, null];
    this.#tell("news");
    try {
      await deal(signal);
    } catch (error) {
      if (signal.aborted) return;
      this.dealing = null;
      this.#fail("No board was dealt", error);
    }
  }

  #cancelDeal() {
    this.#deals.abort();
    this.dealing = null;
  }

  /**
   * Starts the count afresh for another goal. Undo leads back.
   * @param {Puzzle} puzzle
   */
  changeGoal(puzzle) {
    if (this.game) this.#begin(Object.assign(new Game(puzzle), { origin: this.game.id }), true);
  }

  /** Whether undo would take back a change of goal. */
  get canUndoGoal() {
    return this.game?.made === 0 && this.game.origin !== "" && loadSave(this.game.origin) !== null;
  }

  undo() {
    if (this.canUndoGoal) this.resume(this.game?.origin ?? "");
    else this.change((game) => game.goTo(game.made - 1));
  }

  restart() {
    this.#putAside();
    this.change((game) => game.restart());
    this.#noteAddress(false);
    pruneSaves();
  }

  /** The game goes on, unless the other partition has goals of its own. */
  switchPartition() {
    if (!this.game?.rules.partition(this.game.goal)) return;
    const { rules, now } = this.game;
    const goal = rules.goalAcross(this.game.goal);
    if (goal) return this.changeGoal({ rules, board: rules.relabel(now.board), goal });
    this.#cancelDeal();
    this.change((game) => game.switchPartition());
    this.#noteAddress(false);
  }

  /**
   * Takes note that a solution has been shown. Its board is no first try, and a game that has passed it had help.
   * @param {Puzzle} puzzle
   */
  reveal(puzzle) {
    noteTry(puzzle, "");
    const { game } = this;
    if (!game || game.finished || game.aided || isSolved(puzzle)) return;
    if (game.stops.some((stop) => samePuzzle(game.at(stop), puzzle)))
      this.change(() => Object.assign(game, { aided: true }));
  }

  /**
   * Changes the game, then saves it and books a win.
   * @param {(game: Game) => unknown} action
   */
  change(action) {
    const { game } = this;
    if (!game || this.#catchUp()) return;
    const { now, begun } = game;
    action(game);
    const moved = game.now !== now;
    const won = moved && game.won;
    if (moved) this.#cancelDeal();
    if (game.begun && !begun) noteTry(game.puzzle, game.id);
    if (won && !game.finished) this.#finish(game);
    [this.#failed, this.displaced, this.#use] = [null, false, "played"];
    this.#save(game);
    this.#askEngine();
    this.#tell("change");
    if (won) this.#tell("win");
  }

  /** @param {Game} game */
  #finish(game) {
    this.#checkFairness(game);
    game.informed ||= triedElsewhere(game) || wonBefore(game);
    game.finished = true;
    if (!game.aided) addWin(game, this.level);
  }

  /** @param {Game} game */
  #checkFairness(game) {
    game.informed ||= !settings.needleHidden && game.begun && !game.finished;
  }

  /** @param {Game} game */
  #save(game) {
    this.#checkFairness(game);
    game.played = Math.max(Date.now(), game.played + 1);
    saveGame(game);
  }

  /** Takes over what another tab has done with this game, and reports whether it has done anything. */
  #catchUp() {
    const save = this.#newerSave();
    if (save) this.#begin(restore(save), false);
    return save !== null;
  }

  #newerSave() {
    const save = this.game && loadSave(this.game.id);
    return save && this.game && save.facts.played > this.game.played ? save : null;
  }

  /** Stops the clock, and saves it unless this tab has only looked on. */
  #putAside() {
    if (!this.game) return;
    this.game.setClock(this.game.elapsed, false);
    if (this.#use === "played" && !this.#newerSave()) saveGame(this.game);
  }

  #takeUp() {
    if (!this.#catchUp()) this.game?.setClock(this.game.elapsed, true);
  }

  /**
   * @param {Game} game
   * @param {boolean} push a new entry onto the history
   * @param {Use} use
   */
  #begin(game, push, use = "opened") {
    const last = this.game ? loadSave(this.game.id) : allSaves()[0];
    this.displaced = last?.state === "unfinished" && last.facts.id !== game.id && !game.begun;
    this.#putAside();
    this.#cancelDeal();
    this.#needle?.close();
    [this.game, this.#failed, this.#use] = [game, null, use];
    if (!game.begun) game.informed ||= triedElsewhere(game) || wonBefore(game);
    game.setClock(game.elapsed, !document.hidden);
    if (game.played === 0) {
      this.#save(game);
      pruneSaves();
    }
    this.#needle = new Needle(game, () => this.#tell("news"));
    this.#askEngine();
    this.#noteAddress(push);
    this.#tell("start");
  }

  /** Asks for whatever the game still lacks: distances, and the slider's range for its goal. */
  async #askEngine() {
    this.#needle?.follow();
    const { game } = this;
    if (!game || rangeKey(game) === this.#rangeKey) return;
    const key = rangeKey(game);
    this.#rangeKey = key;
    const range = await askRange(game).catch(() => null);
    if (key !== this.#rangeKey) return;
    if (range) this.range = range;
    else this.#rangeKey = "";
    this.#tell("news");
  }

  /** @param {boolean} push */
  #noteAddress(push) {
    if (!this.game) return;
    this.#place = { link: writeLink(spell(this.game.puzzle)), memory: { id: this.game.id } };
    note("play", this.#place, push);
  }

  /**
   * @param {string} what
   * @param {unknown} error
   */
  #fail(what, error) {
    this.#failed = { what, error };
    this.#tell("news");
  }

  /** @param {Happening} what */
  #tell(what) {
    if (!this.game) return;
    this.#checkFairness(this.game);
    for (const listener of this.#listeners) listener(this.game, what);
  }
}

/** @param {Target} target */
const rangeKey = ({ rules, goal }) => JSON.stringify(rules.target(goal));
