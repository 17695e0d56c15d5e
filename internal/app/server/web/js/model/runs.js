// A run, and the JSON that lists runs: an exported file, or the entry taquin.records.

import { fields, fieldsOf, isCount, textOr } from "./storage.js";

/**
 * The distance at the start; "shuffled" for a fully shuffled board; null if it was not proven.
 * @typedef {number | "shuffled" | null} Level
 * @typedef {{ size: string, level: Level }} Group the runs that are compared with each other
 *
 * @typedef {object} Run a win without help
 * @property {string} size of a sliding board, or the name of another puzzle: see `Rules.group`
 * @property {string} id of its game
 * @property {number} date in milliseconds since 1970; 0 if it is not known
 * @property {number} ms
 * @property {number} steps
 * @property {number | null} multi the steps in the multi-tile count
 * @property {Level} level
 * @property {boolean} fair it was a first try, and the needle was hidden throughout
 * @property {string} puzzle its fingerprint, or ""
 * @property {string} replay its link's fragment, or ""
 */

export const VERSION = 2;

/**
 * @param {string} size
 * @param {unknown} value
 * @param {number} index in its list
 * @returns {Run[]} the run, or nothing if it is damaged
 */
function readRun(size, value, index) {
  const { id, date, ms, steps, multi, level, fair, puzzle, replay } = fieldsOf(value);
  if (!isCount(ms) || !isCount(steps)) return [];
  // A run of version 1 has no id, and null as the level of a shuffled board.
  const shuffled = level === "shuffled" || id === undefined;
  /** @type {Run} */
  const run = {
    size,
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
 * The runs that are not damaged.
 * @param {import("./storage.js").Fields} stored of version 1 or 2
 */
export function readRuns({ sizes }) {
  return Object.entries(fields(sizes)).flatMap(([size, list]) =>
    /^(\d+x\d+$|[a-z])/.test(size) && Array.isArray(list) ? list.flatMap((run, i) => readRun(size, run, i)) : [],
  );
}

/** @param {Run[]} runs */
export function writeRuns(runs) {
  /** @type {Map<string, Omit<Run, "size">[]>} */
  const sizes = new Map();
  for (const { size, ...run } of runs.toSorted(ORDERS.latest).reverse()) {
    if (!sizes.has(size)) sizes.set(size, []);
    sizes.get(size)?.push(run);
  }
  return { version: VERSION, sizes: Object.fromEntries(sizes) };
}

/**
 * Runs of version 1 have no date. Their order is that of their list, with which their ids begin.
 * @param {Run} run
 */
export const rankOf = ({ date, id }) => (date ? 0 : Number(/^\d{1,9}(?=_)/.exec(id)?.[0] ?? 0));

/** @type {Record<"latest" | "fastest", (a: Run, b: Run) => number>} */
export const ORDERS = {
  latest: (a, b) => b.date - a.date || rankOf(b) - rankOf(a),
  fastest: (a, b) => a.ms - b.ms,
};

/** @typedef {keyof typeof ORDERS} Order */

/**
 * The speed solvers' average: the mean of the last n runs without the fastest and the slowest.
 * @param {Run[]} runs the latest first
 * @param {number} n
 */
export function average(runs, n) {
  if (runs.length < n) return null;
  const counted = runs.slice(0, n).sort(ORDERS.fastest).slice(1, -1);
  return counted.reduce((sum, { ms }) => sum + ms, 0) / counted.length;
}
