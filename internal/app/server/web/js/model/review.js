// The course of a game that is won, from all that the game and the engine's review have proven.

/** @typedef {{ lower: number, upper: number, move: string }} Point a distance, and how its solution begins */

/**
 * @param {import("./game.js").Game} game
 * @param {import("../api.js").Review | null} answer null if the engine has given none
 */
export function judge({ rules, stops, made }, answer) {
  /** @type {Point[]} */
  const points = stops.map(({ lower, path }, i) => {
    const told = answer?.distances[i];
    const own = { length: path?.length ?? made - i, move: path?.move ?? "" };
    const { length, move } = told && told.length < own.length ? told : own;
    const proven = Math.max(lower, told?.lower_bound ?? 0);
    // Where moves alternate, all the solutions of one board have the same parity.
    return { lower: rules.alternates ? proven + ((length - proven) % 2) : proven, upper: length, move };
  });
  /** The steps, from 1, that are proven to have led no nearer to the goal. */
  const marks = points.flatMap(({ lower }, step) => (lower >= (points[step - 1]?.upper ?? Infinity) ? step : []));
  const needed = points[0] ?? { lower: 0, upper: 0 };
  // A step away costs two where moves alternate, so the distance at the start tells how many there were, if not which.
  // Elsewhere it costs one or more, and those that are proven to have led nearer limit the count too.
  const nearer = points.filter(({ upper }, step) => upper < (points[step - 1]?.lower ?? 0)).length;
  const wasted = rules.alternates
    ? { lower: Math.max(marks.length, (made - needed.upper) / 2), upper: (made - needed.lower) / 2 }
    : { lower: Math.max(marks.length, Math.sign(made - needed.upper)), upper: made - Math.max(needed.lower, nearer) };
  return { points, marks, needed, wasted };
}

/** @typedef {ReturnType<typeof judge>} Judgement */
