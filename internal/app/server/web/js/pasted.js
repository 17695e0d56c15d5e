// A board's text may bring a goal of its own, while the page shows another beside it.

import { ask, Refusal } from "./api.js";
import { goalText } from "./model/goals.js";
import { pairIn } from "./model/notation.js";

/**
 * @typedef {{ board: string, goal?: string, pieces?: string }} Texts the fields of a request
 *
 * @typedef {object} Authors which texts are the user's own, and were not put there by the page
 * @property {boolean} typed the board
 * @property {boolean} chosen the goal
 */

/**
 * The engine's reading of a request, or null if it has none.
 * @param {Texts} request
 * @param {AbortSignal} signal
 */
async function reading(request, signal) {
  try {
    return await ask("check", request, signal);
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}

/**
 * Returns the board's own goal if that is to replace the one shown, and else "". The request then needs no goal.
 *
 * A goal that the user chose always stays, and is refused if the board's text has another.
 * Any other gives way to a goal in that text, and to the default goal of a typed board that it does not fit.
 * @param {Texts} texts
 * @param {Authors} authors
 * @param {AbortSignal} signal
 */
export async function boardsOwnGoal(texts, { typed, chosen }, signal) {
  const stays = chosen && texts.goal;
  // To read blocks is to search them, so it is not done in vain. The engine itself refuses two goals for them.
  if (texts.pieces && (stays || !typed)) return "";
  const alone = await reading({ ...texts, goal: undefined }, signal);
  if (!alone) return "";
  if (alone.pieces) return stays ? "" : alone.goal;

  const own = goalText(pairIn(alone).goal);
  if (!stays && alone.goal_given) return own;
  if (!stays) return typed && !(await reading(texts, signal)) ? own : "";
  // The engine refuses two goals that differ, but not one that the text's format only implies, as Tatham's does.
  if (!alone.goal_given || (await reading(texts, signal))) return "";
  throw new Refusal(
    `goal: there are two goals. The board's text has ${own}, and you chose ${texts.goal}. ` +
      "Empty the goal's field, or take the goal out of the board's text.",
  );
}
