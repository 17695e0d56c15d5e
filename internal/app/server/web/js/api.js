// The engine's routes, as far as the page uses them. docs/api.md describes them.

import { connect, UNREACHABLE } from "./transport.js";

/**
 * @typedef {{ board: string, goal: string }} Puzzle
 * @typedef {{ lower_bound: number, length: number | null, moves: string }} Reading
 * @typedef {{ max_distance: number, shuffled_stop: boolean }} Slider
 * @typedef {{ step: number, better: string }} Waste
 * @typedef {{ distances: { lower_bound: number, length: number, move: string }[], wasted: Waste[] }} Review
 * @typedef {{ name: string, from: number, to: number, length: number, best: number, lower_bound: number, moves: string, better: string }} Split
 * @typedef {Verdict & Reading & { optimal: boolean }} Solution
 * @typedef {Puzzle & { pieces?: string, solvable: boolean | null, reason?: string, swap?: [number, number] | null, explanation?: string, labels?: string[], goal_given?: boolean }} Verdict
 *
 * @typedef {object} Listing A permutation puzzle's rules.
 * @property {string} name
 * @property {number} width
 * @property {number[]} orientations
 * @property {string} start
 * @property {string[]} goals
 * @property {boolean} [rotated] the goals include each way to hold the puzzle
 * @property {{ name: string, from: number[], twists: number[], inverse: string | null }[]} moves
 * @property {number[] | null} exchange
 *
 * @typedef {object} Answers
 * @property {Verdict} check
 * @property {Solution} solve
 * @property {{ splits: Split[] }} verify
 * @property {import("./model/trace.js").Answer} search
 * @property {{ boards: Puzzle[] }} scramble
 */

/**
 * @typedef {import("./model/rules.js").Rules["routes"]} Folder
 * @typedef {Record<`${Folder}/slider`, Slider> & Record<`${Folder}/deal`, Slider & Reading & { board: string }>} Deals
 * @typedef {Answers & Deals & Record<`${Folder}/review`, Review> & { "puzzle/game/rules": Listing }} Routes
 */

/** The engine understood the request, and will never grant it. */
export class Refusal extends Error {}

/** No request gets through. `whenBack` tells when one does again. */
export class Unreachable extends Error {}

/**
 * The seconds that a route may take, by the last part of its name: a little more than the engine gives its search (docs/api.md).
 * A deal is given up sooner, since a player is waiting.
 * @type {Record<string, number>}
 */
const SECONDS = { solve: 35, search: 35, gauge: 35, review: 15, verify: 15, deal: 15 };
const USUAL_SECONDS = 10;
const PROBE_MS = 2000;

/** @type {(() => void)[]} */
const waiting = [];
/** The timer of the next probe while the engine is unreachable, and else 0. */
let probe = 0;

/**
 * Calls a listener each time that the engine answers after having been unreachable.
 * @param {() => void} listener
 */
export function whenBack(listener) {
  waiting.push(listener);
}

/** @param {boolean} reached */
function noteReach(reached) {
  const back = reached && probe !== 0;
  clearTimeout(probe);
  probe = reached ? 0 : setTimeout(sendProbe, PROBE_MS);
  if (back) for (const listener of waiting) listener();
}

function sendProbe() {
  ask("check", { board: "1 2/3 0" }).catch(() => probe && noteReach(false));
}

/**
 * Sends a request, and yields the text of the answer as it comes, all within the route's time.
 * @param {string} route
 * @param {object} request
 * @param {AbortSignal | null} signal
 */
async function* post(route, request, signal) {
  const seconds = SECONDS[route.replace(/.*\//, "")] ?? USUAL_SECONDS;
  /** @type {AbortSignal | undefined} */
  let deadline;
  /** @param {unknown} cause */
  function fail(cause) {
    if (signal?.aborted) return Promise.reject(cause);
    if (deadline?.aborted) return Promise.reject(new Error(`the engine did not answer within ${seconds} s`));
    noteReach(false);
    return Promise.reject(new Unreachable(UNREACHABLE, { cause }));
  }

  const send = await connect(route).catch(fail);
  deadline = AbortSignal.timeout(1000 * seconds);
  const limit = AbortSignal.any(signal ? [signal, deadline] : [deadline]);
  const response = await send(route, JSON.stringify(request), limit).catch(fail);
  noteReach(true);
  if (!response.ok) {
    const { detail = `the server answered ${response.status}` } = await response.json().catch(() => ({}));
    throw response.status === 422 ? new Refusal(detail) : new Error(detail);
  }
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  while (reader) {
    const { done, value } = await reader.read().catch(fail);
    if (done) return;
    yield value;
  }
}

/**
 * @template {keyof Routes} Route
 * @param {Route} route
 * @param {object} request
 * @param {AbortSignal | null} signal
 * @returns {Promise<Routes[Route]>}
 */
export async function ask(route, request, signal = null) {
  let text = "";
  for await (const part of post(route, request, signal)) text += part;
  signal?.throwIfAborted();
  return JSON.parse(text);
}

/**
 * Yields the bounds on a board's distance as they narrow.
 * @param {Folder} folder
 * @param {object} request
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Reading & { done: boolean, unsolvable?: boolean }>}
 */
export async function* readings(folder, request, signal) {
  let rest = "";
  for await (const part of post(`${folder}/gauge`, request, signal)) {
    const lines = (rest + part).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) yield JSON.parse(line);
  }
}

/** Work of which only the latest counts: each start aborts the one before. */
export class Latest {
  #controller = new AbortController();

  abort() {
    this.#controller.abort();
  }

  start() {
    this.abort();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }
}
