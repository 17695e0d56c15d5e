// Makes the package's functions. The build writes index.js, with one for each route, and adds their types to index.d.ts.

import { engineFor } from "#engine";

/**
 * Keeps what JSON would lose or refuse, for the engine to read or to reject.
 * @param {string} _key
 * @param {unknown} value
 */
function plain(_key, value) {
  if (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value))) return String(value);
  return ArrayBuffer.isView(value) ? Object.values(value) : value;
}

/** @typedef {{ signal?: AbortSignal, onAnswer?: (answer: unknown) => void }} Options */

/** @param {string} route */
export function caller(route) {
  /** @type {(request?: object, options?: Options | AbortSignal) => Promise<unknown>} */
  return async (request = {}, options = {}) => {
    /** @type {Options} */
    const { signal, onAnswer } = options instanceof AbortSignal ? { signal: options } : { ...options };
    /** @type {unknown} */
    let last;
    await engineFor(route).call({
      route,
      body: JSON.stringify(request, plain),
      signal,
      onAnswer(json) {
        last = JSON.parse(json);
        onAnswer?.(last);
      },
    });
    return last;
  };
}
