// The recent games. Each has an entry of its own, so that tabs do not overwrite each other's.

import { Game } from "./game.js";
import { keepRules, pruneRules } from "./library.js";
import { readGaps, readPuzzle, spell, writeGaps } from "./link.js";
import { isSolved, played, sameInEitherPartition } from "./rules.js";
import { isCount, load, names, remove, store, textOr } from "./storage.js";
import { fingerprint, noteTry } from "./tried.js";

const VERSION = 2;
/** How many games of each state are kept. An untouched game that Undo leads back to counts as an origin. */
const KEPT = { unfinished: 100, won: 20, untouched: 20, origin: 500 };

/**
 * @param {string} id
 * @param {import("./storage.js").Fields} stored of version 1 or 2
 */
function read(id, stored) {
  const { made, ms, shortest } = stored;
  const puzzle = readPuzzle(stored);
  if (typeof stored.moves !== "string") throw new Error("bad moves");
  const moves = puzzle.rules.readMoves(stored.moves);
  if (!isCount(made) || made > moves.length || !isCount(ms)) throw new Error("bad counts");
  const now = played(puzzle, moves.slice(0, made));
  played(now, moves.slice(made));
  const proof = typeof shortest === "string" ? puzzle.rules.readMoves(shortest) : null;
  if (proof !== null && !isSolved(played(puzzle, proof))) throw new Error("a bad solution");
  /** @type {"untouched" | "unfinished" | "won"} */
  const state = moves.length === 0 ? "untouched" : isSolved(now) ? "won" : "unfinished";
  /** @param {string} name */
  const flag = (name) => stored[name] === true;
  const facts = {
    id,
    origin: textOr(stored.origin),
    played: isCount(stored.played) ? stored.played : 0,
    shuffled: flag("shuffled"),
    aided: flag("aided"),
    informed: flag("informed"),
    finished: flag("finished"),
  };
  return { puzzle, now, state, moves, made, ms, times: readGaps(stored.gaps, made), shortest: proof, facts };
}

/** @typedef {ReturnType<typeof read>} Save */

/** @param {string} id */
export const loadSave = (id) => load(`game.${id}`, VERSION, (stored) => read(id, stored));

/** @param {string} id */
export const removeSave = (id) => remove(`game.${id}`);

/** All the saves, the latest played first. */
export const allSaves = () =>
  names()
    .flatMap((name) => (/^game\.(?!unread$)\w+$/.test(name) && loadSave(name.slice("game.".length))) || [])
    .sort((a, b) => b.facts.played - a.facts.played);

/**
 * The games that began on a board and goal, in either partition, the latest played first.
 * @param {import("./rules.js").Puzzle} puzzle
 */
export const savesOf = (puzzle) => allSaves().filter((save) => sameInEitherPartition(puzzle, save.puzzle));

/** @param {Game} game */
export function noteOnScreen({ id }) {
  store("screen", { version: 1, id });
}

/** The game that was on screen last, in any tab, or else the one that was played last. */
export const lastOnScreen = () => loadSave(load("screen", 1, ({ id }) => textOr(id)) ?? "") ?? allSaves()[0];

/** @param {Game} game */
export function saveGame(game) {
  const { id, rules, origin, puzzle, start, moves, made, times, elapsed, shuffled, aided, informed, finished } = game;
  keepRules(rules);
  return store(`game.${id}`, {
    version: VERSION,
    ...spell(puzzle),
    moves: rules.writeMoves(moves),
    made,
    ms: elapsed,
    gaps: times && writeGaps(times),
    shortest: start.exact ? rules.writeMoves(start.solution) : null,
    ...{ origin, played: game.played, shuffled, aided, informed, finished },
  });
}

/**
 * Returns a save's game as it stood.
 * @param {Save} save
 */
export function restore({ puzzle, moves, made, ms, times, shortest, facts }) {
  const game = Object.assign(new Game(puzzle), facts);
  if (shortest !== null) game.learn(game.start, shortest.length, shortest);
  for (const move of moves) game.make(move);
  game.goTo(made);
  for (const stop of game.stops) stop.time = times?.[stop.made - 1] ?? null;
  game.setClock(ms, false);
  return game;
}

/**
 * Joins a game and its save, which another tab may have written. The moves are those of the later change.
 * The clock and the flags only ever grow, so they grow to the greater of the two, whichever tab has only looked on.
 * @param {Game} game
 * @returns {Game} the same object, unless the save has later moves
 */
export function caughtUp(game) {
  const save = loadSave(game.id);
  if (!save) return game;
  const latest = save.facts.played > game.played ? restore(save) : game;
  // Two tabs wrote at the same moment, and the one that only looked on came last.
  if (save.facts.played < game.played) saveGame(game);
  const elapsed = Math.max(game.elapsed, save.ms);
  if (!latest.won && elapsed > latest.elapsed) latest.setClock(elapsed, latest.running);
  for (const flag of /** @type {const} */ (["aided", "informed"])) latest[flag] = game[flag] || save.facts[flag];
  return latest;
}

/**
 * A solution that was shown for a board helps every game of it that is still to be won.
 * @param {import("./rules.js").Puzzle} puzzle
 */
export function markAided(puzzle) {
  for (const save of savesOf(puzzle)) {
    if (!save.facts.finished && !save.facts.aided) saveGame(Object.assign(restore(save), { aided: true }));
  }
}

/** Removes the oldest games of each state that has too many, and the rules that no game needs. */
export function pruneSaves() {
  const room = { ...KEPT };
  const saves = allSaves();
  const origins = new Set(saves.map(({ facts }) => facts.origin));
  for (const { state, facts } of saves) {
    const kind = state === "untouched" && origins.has(facts.id) ? "origin" : state;
    if (room[kind]-- <= 0) removeSave(facts.id);
  }
  pruneRules(saves.map(({ puzzle }) => puzzle.rules));
}

/** Moves the single saved game of version 1, if there is one, among the recent games. */
export function migrateSave() {
  const save = load("game", 1, (stored) => read("", stored));
  if (!save) return;
  // Tabs that start together must arrive at the same id.
  const game = Object.assign(restore(save), { id: `${fingerprint(save.puzzle)}_${save.ms}`, played: Date.now() });
  if (game.begun) noteTry(game.puzzle, game.id);
  if (loadSave(game.id) || saveGame(game)) remove("game");
}
