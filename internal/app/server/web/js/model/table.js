// The game in play, and what replaces it. It draws nothing: it calls its listeners.

import { note } from "../address.js";
import { Latest, Unreachable, whenBack } from "../api.js";
import { reason } from "../words.js";
import { askRange, boardOfTheDay, builtInGame, dealGame } from "./dealing.js";
import { Game } from "./game.js";
import { askRules, findRules, sourceIn } from "./library.js";
import { gamesOf, readLink, readPuzzle, spellGame, writeLink } from "./link.js";
import { Needle } from "./needle.js";
import { addWin, archiveWaiting, followRecords, hasRun } from "./records.js";
import { isSolved, sameInEitherPartition, samePuzzle } from "./rules.js";
import {
  caughtUp,
  lastOnScreen,
  loadSave,
  markAided,
  migrateSave,
  pruneSaves,
  restore,
  saveGame,
  savesOf,
} from "./save.js";
import { followSettings, settings } from "./settings.js";
import { askToPersist, storageFails, textOr, watchOtherTabs } from "./storage.js";
import { Timekeeper } from "./timekeeper.js";
import { noteTry, triedElsewhere } from "./tried.js";

/**
 * start: another game. change: the player did something. news: only the bounds, a setting or the trouble changed.
 * @typedef {"start" | "change" | "news" | "win"} Happening
 * @typedef {import("./rules.js").Puzzle} Puzzle
 * @typedef {import("./dealing.js").Target} Target
 */

/** How long a first visit waits for a deal, before it takes the built-in game. */
const FIRST_DEAL_MS = 300;
/** The distance of the first deal of a permutation puzzle. Few people see further in one that is new to them. */
const FIRST_DISTANCE = 3;
/** A game of so many steps would be missed, if the browser erased it. */
const LONG_GAME = 200;

export class Table {
  /** @type {Game | null} */ game = null;
  /** @type {import("./dealing.js").Range} the last that the engine gave */ range = { max: 31, shuffled: false };
  /** @type {{ distance: number | null } | null} the deal under way; a null distance is fully shuffled */ dealing =
    null;
  /** An unfinished game has just made way for this one. */
  displaced = false;
  timekeeper = new Timekeeper(() => this.#catchUp());
  /** @type {{ what: string, error: unknown } | null} */ #failed = null;
  /** @type {Needle | null} */ #needle = null;
  /** @type {((game: Game, what: Happening) => void)[]} */ #listeners = [];
  /** @type {import("../address.js").Place | null} */ #place = null;
  #deals = new Latest();
  /** The puzzle and goal that the range is for, or has been asked for. */
  #rangeKey = "";
  /** The game was dealt in this tab, and has not been changed. */
  #justDealt = false;

  constructor() {
    migrateSave();
    archiveWaiting();
    watchOtherTabs((name) => name === `game.${this.game?.id}` && !document.hidden && this.#catchUp());
    followRecords(() => this.#lookForRun());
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
   * The group that a run of the game in play is filed under.
   * @returns {import("./runs.js").Group}
   */
  get group() {
    if (!this.game) return { size: "", level: null };
    const { rules, goal, start, shuffled } = this.game;
    const size = rules.group(goal);
    if (shuffled || (this.range.shuffled && start.lower > this.range.max)) return { size, level: "shuffled" };
    return { size, level: start.exact ? start.lower : null };
  }

  /**
   * Opens the game that a place remembers, or else that of its link, or else the last on screen, or else a new 3×3.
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
        await this.choose(rules, false);
        if (this.game) return;
        throw this.#failed?.error;
      }
      if (fields) return this.#openLink(readPuzzle(fields), fields.shuffled === "1");
    } catch (cause) {
      if (cause instanceof DOMException && cause.name === "AbortError") return;
      error = cause;
    }
    if (!this.resume(this.game?.id ?? lastOnScreen()?.facts.id ?? "", false)) await this.#dealFirst();
    if (error) this.#fail("That link cannot be played", error);
  }

  /**
   * @param {Puzzle} puzzle
   * @param {boolean} shuffled
   */
  #openLink(puzzle, shuffled) {
    const save = this.#latestSaveOf(puzzle);
    if (save) this.#resumeAs(save, puzzle, shuffled, false);
    else this.#begin(Object.assign(new Game(puzzle), { shuffled }), false);
  }

  /**
   * The latest game of a board and goal. The one in play comes first, since Back may have led to it from a later attempt.
   * @param {Puzzle} puzzle
   */
  #latestSaveOf(puzzle) {
    const saves = savesOf(puzzle);
    return saves.find(({ facts }) => facts.id === this.game?.id) ?? saves[0];
  }

  async #dealFirst() {
    const fallback = builtInGame();
    const waited = new Promise((resolve) => setTimeout(resolve, FIRST_DEAL_MS));
    await Promise.race([this.deal(fallback.start.lower, fallback), waited]);
    if (!this.game) this.#begin(fallback, false, true);
  }

  /**
   * Returns to a recent game as it stood, and reports whether there was one.
   * @param {string} id
   * @param {boolean} push a new entry onto the history
   */
  resume(id, push = true) {
    const save = loadSave(id);
    if (this.game?.id === id) this.#begin(caughtUp(this.game), false);
    else if (save) this.#begin(restore(save), push);
    return this.game?.id === id;
  }

  /**
   * Returns to a recent game, in the partition of a puzzle that it began on.
   * @param {import("./save.js").Save} save
   * @param {Puzzle} puzzle
   * @param {boolean} shuffled it is now known to have been
   * @param {boolean} push
   */
  #resumeAs(save, puzzle, shuffled, push) {
    this.resume(save.facts.id, push);
    if (!samePuzzle(save.puzzle, puzzle)) this.switchPartition();
    if (!shuffled || save.facts.shuffled) return;
    this.change((game) => Object.assign(game, { shuffled }));
    this.#noteAddress(false);
  }

  /**
   * Returns to the latest game of a board and goal if it is still to be won.
   * Else it begins one, which keeps the help that the latest had, as a restart does.
   * @param {Puzzle} puzzle
   */
  play(puzzle, shuffled = false) {
    const save = this.#latestSaveOf(puzzle);
    if (save && save.state !== "won") return this.#resumeAs(save, puzzle, shuffled, true);
    const game = new Game(puzzle);
    game.shuffled = shuffled || save?.facts.shuffled === true;
    game.aided = save?.facts.aided === true;
    this.#begin(game, true);
  }

  /**
   * A level is there to be learnt. So unless a game of it is under way, it begins afresh, with no help.
   * @param {Puzzle} puzzle
   */
  playLevel(puzzle, push = true) {
    const save = this.#latestSaveOf(puzzle);
    if (save?.state === "unfinished") this.#resumeAs(save, puzzle, false, push);
    else this.#begin(new Game(puzzle), push);
  }

  /**
   * Turns to a permutation puzzle: to its own start if that is to be solved, and else to an easy deal.
   * @param {import("./permutation.js").PermutationRules} rules
   * @param {boolean} push a new entry onto the history
   */
  async choose(rules, push = true) {
    const puzzle = { rules, board: rules.start, goal: rules.goal(false) };
    if (isSolved(puzzle)) await this.deal(FIRST_DISTANCE, puzzle, push);
    else this.playLevel(puzzle, push);
  }

  /**
   * @param {number | null} distance null is fully shuffled
   * @param {Target | null} target
   */
  deal(distance, target = this.game, push = true) {
    return this.#dealBy(distance, async (signal) => {
      if (!target) return;
      const { game, range } = await dealGame(target, distance, signal);
      [this.range, this.#rangeKey] = [range, rangeKey(game)];
      // Boards that were dealt and passed over do not fill the history.
      this.#begin(game, push && this.game !== null && !this.#justDealt, true);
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

  /** What undo would take back now that it has no move left, or "". */
  get undoable() {
    const { game } = this;
    const origin = game?.made === 0 && game.origin ? loadSave(game.origin) : null;
    if (!game || !origin) return "";
    return sameInEitherPartition(game.puzzle, origin.puzzle) ? "restart" : "goal";
  }

  undo() {
    if (!this.undoable) return this.change((game) => game.goTo(game.made - 1));
    this.resume(this.game?.origin ?? "");
    // That makes it the latest game of its board again.
    if (this.game) this.#save(this.game);
  }

  /** Begins another attempt. Undo leads back. */
  restart() {
    this.#catchUp();
    this.timekeeper.stop();
    this.change((game) => game.restart());
    if (this.game) this.timekeeper.keep(this.game);
    this.#noteAddress(true);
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
   * @param {Puzzle} shown
   */
  reveal(shown) {
    this.#catchUp();
    for (const puzzle of gamesOf(shown)) this.#noteHelp(puzzle);
  }

  /** @param {Puzzle} puzzle */
  #noteHelp(puzzle) {
    noteTry(puzzle, "");
    markAided(puzzle);
    const { game } = this;
    if (!game || game.finished || game.aided || isSolved(puzzle)) return;
    if (game.stops.some((stop) => samePuzzle(game.at(stop), puzzle)))
      this.change(() => Object.assign(game, { aided: true }));
  }

  /** Takes note that another view shows the game's board. It can be studied there while the clock rests, which is not fair. */
  lend() {
    this.#catchUp();
    const { game } = this;
    if (game?.begun && !game.finished && !game.informed) this.change(() => Object.assign(game, { informed: true }));
  }

  /**
   * Changes the game, then saves it and books a win.
   * @param {(game: Game) => unknown} action
   */
  change(action) {
    const { game } = this;
    if (!game || this.#catchUp()) return;
    const { now, begun, aided } = game;
    action(game);
    const moved = game.now !== now;
    const won = moved && game.won;
    if (moved) this.#cancelDeal();
    if (game.begun && !begun) noteTry(game.puzzle, game.id);
    if (won && !game.finished) this.#finish(game);
    [this.#failed, this.displaced, this.#justDealt] = [null, false, false];
    this.#save(game);
    if (game.aided && !aided) markAided(game.puzzle);
    if (game.made >= LONG_GAME) askToPersist();
    this.#askEngine();
    this.#tell("change");
    if (won) this.#tell("win");
  }

  /** @param {Game} game */
  #finish(game) {
    this.#checkFairness(game);
    game.informed ||= triedElsewhere(game);
    game.finished = true;
    if (!game.aided) addWin(game, this.group.level);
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

  /** A board that has a run is no first try, even if that is too long ago for the list of tried boards. */
  async #lookForRun() {
    const { game } = this;
    if (!game || game.informed || game.finished || !(await hasRun(game.puzzle, game.id))) return;
    game.informed = true;
    this.#tell("news");
  }

  /** Takes over what another tab has done with this game, and reports whether that has changed its moves. */
  #catchUp() {
    const latest = this.game && caughtUp(this.game);
    if (!latest || latest === this.game) return false;
    this.#begin(latest, false);
    return true;
  }

  /**
   * @param {Game} game
   * @param {boolean} push a new entry onto the history
   */
  #begin(game, push, dealt = false) {
    const last = this.game ? loadSave(this.game.id) : lastOnScreen();
    this.displaced = last?.state === "unfinished" && last.facts.id !== game.id && !game.begun;
    this.timekeeper.keep(game);
    this.#cancelDeal();
    this.#needle?.close();
    [this.game, this.#failed, this.#justDealt] = [game, null, dealt];
    if (!game.finished) game.informed ||= triedElsewhere(game);
    this.#lookForRun();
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
    this.#place = { link: writeLink(spellGame(this.game)), memory: { id: this.game.id } };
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
