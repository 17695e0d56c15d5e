// How numbers are put to the player.

/**
 * @param {number} n
 * @param {string} noun
 */
export const count = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;

/**
 * A distance as far as it is proven: "17", "15–21" or "15+".
 * @param {import("./model/stop.js").Bounds} bounds
 */
export function span({ lower, upper }) {
  if (upper === null) return lower > 0 ? `${lower}+` : "?";
  return lower === upper ? `${lower}` : `${lower}–${upper}`;
}

/**
 * The same for reading aloud.
 * @param {import("./model/stop.js").Bounds} bounds
 */
export function spokenSpan({ lower, upper }) {
  if (upper === null) return lower > 0 ? `at least ${count(lower, "step")}` : "an unknown number of steps";
  return lower === upper ? count(lower, "step") : `between ${lower} and ${upper} steps`;
}

/**
 * A time as "7.4" or "1:07.4", and "–" for none.
 * @param {number | null} ms
 */
export function duration(ms, decimals = 2) {
  if (ms === null) return "–";
  const unit = 10 ** (3 - decimals);
  const whole = Math.floor(ms / unit) * unit;
  const seconds = ((whole % 60000) / 1000).toFixed(decimals);
  return whole < 60000 ? seconds : `${Math.floor(whole / 60000)}:${seconds.padStart(decimals + 3, "0")}`;
}

/**
 * Steps a second, and "–" if no time has passed.
 * @param {number} steps
 * @param {number} ms
 */
export const pace = (steps, ms) => (ms > 0 ? ((1000 * steps) / ms).toFixed(1) : "–");

/**
 * A date with its time of day, and "" for 0.
 * @param {number} date in milliseconds since 1970
 */
export const moment = (date) =>
  date ? new Date(date).toLocaleString(undefined, { dateStyle: "short", timeStyle: "short" }) : "";

/** @param {string} size */
export const sizeName = (size) => size.replace("x", "×");

/** @param {unknown} error */
export const reason = (error) => String(error instanceof Error ? error.message : error).replace(/\.$/, "");

/** @type {Record<string, string>} */
export const WAYS = { U: "up", D: "down", L: "left", R: "right" };
