// The player's runs, the same in every tab.
//
// A new run is first written to the entry taquin.records, since that takes no time, and a tab may be closed at any
// moment. It waits there until the archive has it. Earlier releases kept all runs in that entry, and theirs go the same way.

import * as archive from "./archive.js";
import { replayLink } from "./link.js";
import { ORDERS, readRuns, VERSION, writeRuns } from "./runs.js";
import { askToPersist, fields, load, remove, store, versioned } from "./storage.js";
import { fingerprint } from "./tried.js";

/**
 * @typedef {import("./runs.js").Run} Run
 * @typedef {import("./runs.js").Group} Group
 * @typedef {import("./game.js").Game} Game
 */

/** @type {(() => void)[]} */
const listeners = [];
const otherTabs = new BroadcastChannel("taquin.records");

/**
 * Calls a listener after each change of the runs, here or in another tab.
 * @param {() => void} listener
 */
export function followRecords(listener) {
  listeners.push(listener);
  otherTabs.addEventListener("message", listener);
}

function tell() {
  for (const listener of listeners) listener();
  otherTabs.postMessage(null);
}

const waiting = () => load("records", VERSION, readRuns) ?? [];

/** @param {Run[]} runs */
function stopWaiting(runs) {
  const gone = new Set(runs.map(archive.nameOfRun));
  const before = waiting();
  const left = before.filter((run) => !gone.has(archive.nameOfRun(run)));
  if (left.length === before.length) return false;
  if (left.length > 0) store("records", writeRuns(left));
  else remove("records");
  return true;
}

/** Moves the waiting runs into the archive. If it refuses them, they wait for the next run or visit. */
export async function archiveWaiting() {
  const runs = waiting();
  if (runs.length === 0) return;
  askToPersist();
  const added = await archive.add(runs).catch(() => null);
  if (added !== null) stopWaiting(runs);
  tell();
}

/** @param {Run} run */
export function addRun(run) {
  store("records", writeRuns([...waiting(), run]));
  archiveWaiting();
}

/**
 * @param {Game} game that has just been won
 * @param {import("./runs.js").Level} level
 */
export function addWin(game, level) {
  const { id, rules, goal, elapsed, made, moves, informed, puzzle } = game;
  addRun({
    size: rules.group(goal),
    id,
    date: Date.now(),
    ms: elapsed,
    steps: made,
    multi: rules.multiTile(moves),
    level,
    fair: !informed,
    puzzle: fingerprint(puzzle),
    replay: replayLink(game),
  });
}

/** @param {Run} run */
export async function removeRun(run) {
  const waited = stopWaiting([run]);
  await archive.remove(run).catch((error) => waited || Promise.reject(error));
  tell();
}

let unreadable = false;

/** Whether the last question to the archive failed, so that its answer held only the runs that wait. */
export const archiveFails = () => unreadable;

/**
 * Joins the archive's answer and the waiting runs that belong to it.
 * @param {Promise<Run[]>} asked
 * @param {(run: Run) => boolean} belongs
 */
async function joined(asked, belongs) {
  const more = waiting().filter(belongs);
  const archived = await asked.catch(() => null);
  unreadable = archived === null;
  return [...new Map([...more, ...(archived ?? [])].map((run) => [archive.nameOfRun(run), run])).values()];
}

/** @type {(group: Group) => (run: Run) => boolean} */
const inGroup = (group) => (run) => run.size === group.size && run.level === group.level;

/**
 * The first runs of a group, and the first of its fair ones.
 * @param {Group} group
 * @param {import("./runs.js").Order} order
 * @param {number} most
 */
export async function firstRuns(group, order, most) {
  const runs = (await joined(archive.first(group, order, most), inGroup(group))).sort(ORDERS[order]);
  return { all: runs.slice(0, most), fair: runs.filter((run) => run.fair).slice(0, most) };
}

/** @param {Group} group */
export async function countRuns(group) {
  const more = waiting().filter(inGroup(group));
  /** @param {boolean} fair */
  const counted = async (fair) =>
    (await archive.count(group, fair).catch(() => 0)) + more.filter((run) => run.fair === fair).length;
  const [fair, others] = await Promise.all([counted(true), counted(false)]);
  return { all: fair + others, fair };
}

/** @returns {Promise<Group[]>} each group that has runs, some more than once */
export const allGroups = () => joined(archive.oneOfEachGroup(), () => true);

/**
 * Whether a board and goal have a run.
 * @param {import("./rules.js").Puzzle} puzzle
 * @param {string} besides the id of a game whose run does not count
 */
export async function hasRun(puzzle, besides = "") {
  const key = fingerprint(puzzle);
  const runs = await joined(archive.ofPuzzle(key, 2), (run) => run.puzzle === key);
  return runs.some((run) => run.id !== besides);
}

/**
 * Whether a game's run has beaten all others of its group. A second win after an undo has a later time than the run.
 * @param {Game} game
 * @param {import("./runs.js").Level} level
 */
export async function isNewBest({ id, rules, goal, elapsed }, level) {
  const [best, second] = (await firstRuns({ size: rules.group(goal), level }, "fastest", 2)).all;
  return level !== null && best?.id === id && best.ms === elapsed && second !== undefined && second.ms > elapsed;
}

export const exportRecords = async () => `${JSON.stringify(writeRuns(await joined(archive.all(), () => true)))}\n`;

/**
 * Adds the runs of an exported file, all or none. Returns how many it lists, how many are sound, and how many were new.
 * @param {string} text
 */
export async function importRecords(text) {
  const stored = versioned(text, VERSION);
  if (!stored.sizes) throw new Error("it lists no runs");
  const runs = readRuns(stored);
  await archiveWaiting();
  askToPersist();
  const added = await archive.add(runs).catch((cause) => {
    throw new Error("the browser's storage is full or off", { cause });
  });
  tell();
  return { listed: Object.values(fields(stored.sizes)).flat().length, sound: runs.length, added };
}
