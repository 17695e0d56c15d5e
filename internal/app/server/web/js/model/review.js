// The course of a game that is won, from all that the game and the engine's review have proven.

/** @typedef {{ lower: number, upper: number, move: string }} Point a distance, and how its solution begins */

/**
 * @param {import("./game.js").Game} game
 * @param {import("../api.js").Review | null} answer null if the engine has given none
 */
export function judge({ stops, made }, answer) {
  /** @type {Point[]} */
  const points = stops.map(({ lower, path }, i) => {
    const told = answer?.distances[i];
    const own = { length: path?.length ?? made - i, move: path?.move ?? "" };
    const { length, move } = told && told.length < own.length ? told : own;
    const proven = Math.max(lower, told?.lower_bound ?? 0);
    // All the solutions of one board have the same parity.
    return { lower: proven + ((length - proven) % 2), upper: length, move };
  });
  /** The steps, from 1, that are proven to have led away from the goal. */
  const marks = points.flatMap(({ lower }, step) => (lower > (points[step - 1]?.upper ?? Infinity) ? step : []));
  const needed = points[0] ?? { lower: 0, upper: 0 };
  // Each step away costs two, so the distance at the start tells how many there were, if not which.
  const wasted = { lower: Math.max(marks.length, (made - needed.upper) / 2), upper: (made - needed.lower) / 2 };
  return { points, marks, needed, wasted };
}

/** @typedef {ReturnType<typeof judge>} Judgement */
