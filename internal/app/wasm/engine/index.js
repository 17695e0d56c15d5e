// The package's functions. The build adds their types to index.d.ts, from the Go structs of the routes.

import { engineFor } from "#engine";

export { TaquinError } from "./client.js";

/**
 * Keeps what JSON would lose or refuse, for the engine to read or to reject.
 * @param {string} _key
 * @param {unknown} value
 */
function plain(_key, value) {
  if (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value))) return String(value);
  return ArrayBuffer.isView(value) ? Object.values(value) : value;
}

/** @param {string} route */
function caller(route) {
  /** @type {(request?: object, options?: { signal?: AbortSignal } | AbortSignal) => Promise<unknown>} */
  return async (request = {}, options) => {
    let json = "";
    await engineFor(route).call({
      route,
      body: JSON.stringify(request, plain),
      signal: options instanceof AbortSignal ? options : options?.signal,
      onAnswer(answer) {
        json = answer;
      },
    });
    return JSON.parse(json);
  };
}

export const solve = caller("solve");
export const check = caller("check");
export const verify = caller("verify");
export const scramble = caller("scramble");
export const puzzleSolve = caller("puzzle/solve");
export const puzzleInfo = caller("puzzle/info");
export const puzzleScramble = caller("puzzle/scramble");
