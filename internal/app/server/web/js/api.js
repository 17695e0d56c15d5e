// The server's routes, as far as the page uses them. docs/api.md describes them.

/**
 * @typedef {{ board: string, goal: string }} Puzzle
 * @typedef {{ lower_bound: number, length: number | null, moves: string }} Reading
 * @typedef {Puzzle & Reading & { goal_name: string, partition: string, max_distance: number, shuffled_stop: boolean }} Position
 * @typedef {{ step: number, better: string }} Waste
 * @typedef {{ distances: { lower_bound: number, length: number }[], wasted: Waste[] }} Review
 * @typedef {Puzzle & Reading & { optimal: boolean }} Solution
 * @typedef {Puzzle & { solvable: boolean, reason: string, swap: [number, number] | null, explanation?: string }} Verdict
 *
 * @typedef {object} Answers
 * @property {Verdict} check
 * @property {Solution} solve
 * @property {import("./model/trace.js").Answer} search
 * @property {{ boards: Puzzle[] }} scramble
 */

/** @typedef {Answers & Record<`game/${"open" | "deal" | "goal" | "partition"}`, Position> & { "game/review": Review }} Routes */

/** The server understood the request, and will never grant it. */
export class Refusal extends Error {}

/**
 * @param {string} route
 * @param {object} request
 * @param {AbortSignal | null} signal
 */
async function post(route, request, signal) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(`api/v1/${route}`, {
    method: "POST",
    headers,
    body: JSON.stringify(request),
    signal,
  }).catch((cause) => Promise.reject(new Error("the server cannot be reached", { cause })));
  if (response.ok) return response;
  const { detail = `the server answered ${response.status}` } = await response.json().catch(() => ({}));
  throw response.status === 422 ? new Refusal(detail) : new Error(detail);
}

/**
 * @template {keyof Routes} Route
 * @param {Route} route
 * @param {object} request
 * @param {AbortSignal | null} signal
 * @returns {Promise<Routes[Route]>}
 */
export const ask = async (route, request, signal = null) => (await post(route, request, signal)).json();

/**
 * Yields the bounds on a board's distance as they narrow.
 * @param {object} request
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Reading & { done: boolean }>}
 */
export async function* readings(request, signal) {
  const reader = (await post("game/gauge", request, signal)).body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const lines = (rest + chunk.value).split("\n");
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
