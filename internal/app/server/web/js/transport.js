// How the page reaches the engine: over HTTP. The static site has a file of its own in place of this one.

/** @typedef {(route: string, body: string, signal: AbortSignal) => Promise<Response>} Send */

export const UNREACHABLE = "the server cannot be reached";

/**
 * Waits until requests for a route can be sent.
 * @param {string} _route
 * @returns {Promise<Send>}
 */
export async function connect(_route) {
  const headers = { "Content-Type": "application/json" };
  return (route, body, signal) => fetch(`api/v1/${route}`, { method: "POST", headers, body, signal });
}
