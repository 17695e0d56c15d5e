// The recent games. Each has an entry of its own, so that tabs do not overwrite each other's.

import { Game } from "./game.js";
import { keepRules, pruneRules } from "./library.js";
import { readGaps, readPuzzle, spell, writeGaps } from "./link.js";
import { isSolved, played, samePuzzle } from "./rules.js";
import { isCount, load, names, remove, store, textOr } from "./storage.js";
import { fingerprint, noteTry } from "./tried.js";

const VERSION = 2;
/** How many games of each state are kept. */
const KEPT = { unfinished: 100, won: 20, untouched: 20 };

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
  /** @type {keyof typeof KEPT} */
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

/** @param {import("./rules.js").Puzzle} puzzle at the start */
export const latestSave = (puzzle) => allSaves().find((save) => samePuzzle(save.puzzle, puzzle));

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

/** Removes the oldest games of each state that has too many, and the rules that no game needs. */
export function pruneSaves() {
  const room = { ...KEPT };
  const saves = allSaves();
  for (const { state, facts } of saves) if (room[state]-- <= 0) removeSave(facts.id);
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
