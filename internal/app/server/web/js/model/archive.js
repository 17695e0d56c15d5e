// All the runs, in IndexedDB. What the game asks while it is played is the start of a range of keys,
// so it takes as long with 100,000 runs as with a hundred. Each function rejects if the database is full or off.

import { rankOf } from "./runs.js";
import { attempt } from "./storage.js";

/**
 * @typedef {import("./runs.js").Run} Run
 * @typedef {import("./runs.js").Group} Group
 * @typedef {{ run: Run, fastest: IDBValidKey }} Entry a run, with its key in the index of that name
 */

const NAME = "taquin.runs";
const VERSION = 1;
/** Most work takes a few milliseconds, unless something holds it up. */
const HELD_UP_MS = 500;
/** So many runs are added at a time, and between those the page answers its player. */
const BATCH = 250;

/** @type {(group: Group) => IDBValidKey[]} */
const groupKey = ({ size, level }) => [size, String(level)];

/** @type {(group: Group, fair: boolean) => IDBValidKey[]} */
const listKey = (group, fair) => [...groupKey(group), Number(fair)];

/** @type {(run: Run) => IDBValidKey[]} The latest run of a list comes first. */
const keyOf = (run) => [...listKey(run, run.fair), -run.date, -rankOf(run), run.id];

/** @type {(run: Run) => string} The same text for the same run. */
export const nameOfRun = (run) => JSON.stringify(keyOf(run));

/** @type {(start: IDBValidKey[]) => IDBKeyRange} An array sorts after every number and text. */
const startingWith = (start) => IDBKeyRange.bound(start, [...start, []]);

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function open() {
  const opening = indexedDB.open(NAME, VERSION);
  opening.onupgradeneeded = () => {
    const store = opening.result.createObjectStore("runs");
    store.createIndex("fastest", "fastest");
    store.createIndex("puzzle", "run.puzzle");
  };
  return resultOf(opening);
}

// A page that the browser has frozen for Back while it was at work on the database can hold up all others.
// The browser discards a frozen page that is sent a message.
const otherPages = new BroadcastChannel(NAME);
otherPages.onmessage = () => {};

/**
 * Does some work whole or not at all. No connection stays open, so none can go stale or block another tab.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => Promise<T>} work
 */
async function transact(mode, work) {
  const heldUp = setInterval(() => otherPages.postMessage(null), HELD_UP_MS);
  try {
    const database = await open();
    const transaction = database.transaction("runs", mode, { durability: "strict" });
    database.close(); // once the transaction has ended
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const working = work(transaction.objectStore("runs"));
    working.catch(() => attempt(() => transaction.abort()));
    const [result] = await Promise.all([working, ended]);
    return result;
  } finally {
    clearInterval(heldUp);
  }
}

/** @type {(request: IDBRequest<Entry[]>) => Promise<Run[]>} */
const runsFrom = async (request) => (await resultOf(request)).map(({ run }) => run);

/**
 * Adds the runs that are not there yet, and returns how many those are.
 * @param {Run[]} runs
 */
export const add = (runs) =>
  transact("readwrite", async (store) => {
    /** @param {Run} run */
    function addOne(run) {
      const request = store.add({ run, fastest: [...listKey(run, run.fair), run.ms] }, keyOf(run));
      // A run that is there already does not end the transaction. Any other error does.
      request.addEventListener("error", (event) => request.error?.name === "ConstraintError" && event.preventDefault());
      return resultOf(request);
    }
    let added = 0;
    for (let from = 0; from < runs.length; from += BATCH) {
      const results = await Promise.allSettled(runs.slice(from, from + BATCH).map(addOne));
      added += results.filter(({ status }) => status === "fulfilled").length;
    }
    return added;
  });

/** @param {Run} run */
export const remove = (run) => transact("readwrite", async (store) => resultOf(store.delete(keyOf(run))));

/**
 * The first fair runs of a group, and as many of the others.
 * @param {Group} group
 * @param {import("./runs.js").Order} order
 * @param {number} most
 */
export const first = (group, order, most) =>
  transact("readonly", async (store) => {
    const source = order === "fastest" ? store.index("fastest") : store;
    const lists = [true, false].map((fair) => runsFrom(source.getAll(startingWith(listKey(group, fair)), most)));
    return (await Promise.all(lists)).flat();
  });

/** @type {(puzzle: string, most: number) => Promise<Run[]>} */
export const ofPuzzle = (puzzle, most) =>
  transact("readonly", async (store) => runsFrom(store.index("puzzle").getAll(puzzle, most)));

/** @type {(group: Group, fair: boolean) => Promise<number>} It takes longer with more runs. */
export const count = (group, fair) =>
  transact("readonly", async (store) => resultOf(store.count(startingWith(listKey(group, fair)))));

export const all = () => transact("readonly", async (store) => runsFrom(store.getAll()));

/** A run of each group. */
export const oneOfEachGroup = () =>
  transact("readonly", async (store) => {
    /** @type {Run[]} */
    const found = [];
    for (;;) {
      const last = found.at(-1);
      const [next] = await runsFrom(store.getAll(last && IDBKeyRange.lowerBound([...groupKey(last), []]), 1));
      if (!next) return found;
      found.push(next);
    }
  });
