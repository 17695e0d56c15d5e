// The times of unaided wins, for each size, oldest first.

import { fields, isCount, load, store } from "./storage.js";

/**
 * @typedef {object} Run
 * @property {number} ms
 * @property {number} steps
 * @property {number | null} level the distance at the start; null if it was fully shuffled or not proven
 * @property {boolean} fair the needle was hidden throughout
 */

const KEPT = 500;

/**
 * @param {unknown} value
 * @returns {Run[]} the run, or nothing if it is damaged
 */
function readRun(value) {
  const { ms, steps, level, fair } = fields(Object(value));
  return isCount(ms) && isCount(steps)
    ? [{ ms, steps, level: isCount(level) ? level : null, fair: fair === true }]
    : [];
}

// Reading afresh each time keeps two tabs from overwriting each other's runs.
const readAll = () => load("records", (stored) => fields(stored.sizes)) ?? {};

/** @param {string} size */
export function runsOf(size) {
  const runs = readAll()[size];
  return Array.isArray(runs) ? runs.flatMap(readRun) : [];
}

/**
 * Adds a run. Of the old ones, only those that hold a record are kept.
 * @param {string} size
 * @param {Run} run
 */
export function addRun(size, run) {
  const runs = [...runsOf(size), run];
  const holdsRecord = (/** @type {Run} */ old) =>
    !runs.some((other) => other.level === old.level && other.fair === old.fair && other.ms < old.ms);
  const kept = runs.filter((old, i) => i >= runs.length - KEPT || holdsRecord(old));
  store("records", { sizes: { ...readAll(), [size]: kept } });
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
