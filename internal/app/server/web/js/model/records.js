// The unaided wins, for each size or other puzzle, oldest first. They are read afresh each time, so that tabs keep each other's runs.

import { replayLink } from "./link.js";
import { fields, isCount, load, store, textOr, versioned } from "./storage.js";
import { fingerprint } from "./tried.js";

/**
 * The distance at the start; "shuffled" for a fully shuffled board; null if it was not proven.
 * @typedef {number | "shuffled" | null} Level
 *
 * @typedef {object} Run
 * @property {string} id of its game
 * @property {number} date in milliseconds since 1970; 0 if it is not known
 * @property {number} ms
 * @property {number} steps
 * @property {number | null} multi the steps in the multi-tile count
 * @property {Level} level
 * @property {boolean} fair it was a first try, and the needle was hidden throughout
 * @property {string} puzzle its fingerprint, or ""
 * @property {string} replay its link's fragment, or ""
 *
 * @typedef {Map<string, Run[]>} Records
 */

const VERSION = 2;
/** Of each size, so many of the latest runs are kept, and so many of their replays. Bests keep both. */
const KEPT = { runs: 500, replays: 20 };

/**
 * @param {unknown} value
 * @param {number} index in its list
 * @returns {Run[]} the run, or nothing if it is damaged
 */
function readRun(value, index) {
  const { id, date, ms, steps, multi, level, fair, puzzle, replay } = fields(Object(value));
  if (!isCount(ms) || !isCount(steps)) return [];
  // A run of version 1 has no id, and null as the level of a shuffled board.
  const shuffled = level === "shuffled" || id === undefined;
  /** @type {Run} */
  const run = {
    id: textOr(id, `${index}_${ms}_${steps}`),
    date: isCount(date) ? date : 0,
    ms,
    steps,
    multi: isCount(multi) ? multi : null,
    level: isCount(level) ? level : shuffled ? "shuffled" : null,
    fair: fair === true,
    puzzle: textOr(puzzle),
    replay: textOr(replay),
  };
  return [run];
}

/**
 * @param {import("./storage.js").Fields} stored
 * @returns {Records}
 */
function read({ sizes }) {
  const lists = Object.entries(fields(sizes)).filter(([size]) => /^(\d+x\d+$|[a-z])/.test(size));
  return new Map(lists.map(([size, runs]) => [size, Array.isArray(runs) ? runs.flatMap(readRun) : []]));
}

/** @returns {Records} */
export const allRecords = () => load("records", VERSION, read) ?? new Map();

/** @param {Records} records */
const written = (records) => ({ version: VERSION, sizes: Object.fromEntries(records) });

/** @param {string} size */
export const runsOf = (size) => allRecords().get(size) ?? [];

/**
 * Adds the runs that are not there yet, and returns how many of them are kept.
 * @param {Records} more
 */
export function addRuns(more) {
  const records = allRecords();
  let added = 0;
  for (const [size, runs] of more) {
    const old = new Set(records.get(size));
    const byId = new Map([...runs, ...old].map((run) => [run.id, run]));
    const merged = new Set([...old, ...byId.values()]);
    const kept = pruned([...merged].sort((a, b) => a.date - b.date));
    const oldIds = new Set([...old].map((run) => run.id));
    added += kept.filter((run) => !oldIds.has(run.id)).length;
    records.set(size, kept);
  }
  store("records", written(records));
  return added;
}

/** @param {Run[]} runs */
function pruned(runs) {
  const slowestFirst = runs.toSorted((a, b) => b.ms - a.ms);
  const bests = new Set(new Map(slowestFirst.map((run) => [`${run.level} ${run.fair}`, run])).values());
  return runs.flatMap((run, i) => {
    const age = runs.length - i;
    if (bests.has(run) || age <= KEPT.replays) return run;
    return age <= KEPT.runs ? { ...run, replay: "" } : [];
  });
}

/**
 * @param {import("./game.js").Game} game that has just been won
 * @param {Level} level
 */
export function addWin(game, level) {
  const { id, rules, elapsed, made, moves, informed, puzzle } = game;
  const counts = { ms: elapsed, steps: made, multi: rules.multiTile(moves) };
  const run = {
    id,
    date: Date.now(),
    ...counts,
    level,
    fair: !informed,
    puzzle: fingerprint(puzzle),
    replay: replayLink(game),
  };
  addRuns(new Map([[rules.group(game.goal), [run]]]));
}

/**
 * Whether another game has a run on the same board and goal.
 * @param {import("./game.js").Game} game
 */
export function wonBefore({ id, rules, puzzle, goal }) {
  const key = fingerprint(puzzle);
  return runsOf(rules.group(goal)).some((run) => run.puzzle === key && run.id !== id);
}

/**
 * @param {string} size
 * @param {string} id
 */
export function removeRun(size, id) {
  const others = runsOf(size).filter((run) => run.id !== id);
  store("records", written(allRecords().set(size, others)));
}

export const exportRecords = () => `${JSON.stringify(written(allRecords()))}\n`;

/**
 * Adds the runs of an exported file. Returns how many it lists, how many are sound, and how many were new.
 * @param {string} text
 */
export function importRecords(text) {
  const stored = versioned(text, VERSION);
  if (!stored.sizes) throw new Error("it lists no runs");
  const records = read(stored);
  const listed = Object.values(fields(stored.sizes)).flat().length;
  return { listed, sound: [...records.values()].flat().length, added: addRuns(records) };
}

/** @param {Run[]} runs */
export const best = (runs) => (runs.length ? runs.reduce((least, run) => Math.min(least, run.ms), Infinity) : null);

/**
 * The speed solvers' average: the mean of the last n runs without the fastest and the slowest.
 * @param {Run[]} runs
 * @param {number} n
 */
export function average(runs, n) {
  if (runs.length < n) return null;
  const times = runs
    .slice(-n)
    .map((run) => run.ms)
    .sort((a, b) => a - b);
  return times.slice(1, -1).reduce((sum, ms) => sum + ms) / (n - 2);
}
