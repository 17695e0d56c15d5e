// A board's text may bring a goal of its own, while the page shows another beside it.

import { ask, Refusal } from "./api.js";
import { goalText } from "./model/goals.js";
import { pairIn } from "./model/notation.js";

/**
 * The engine's reading of a request, or null if it has none.
 * @param {{ board: string, goal?: string }} request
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
 * Returns the goal that was pasted with a board, or "" if there is none. It is refused if the user chose another.
 * @param {string} text of the board
 * @param {string} chosen the user's goal, or ""
 * @param {AbortSignal} signal
 */
export async function pastedGoal(text, chosen, signal) {
  const alone = await reading({ board: text }, signal);
  if (alone?.pieces) return chosen ? "" : alone.goal; // cars need none
  if (!alone?.goal_given) return "";
  const { goal } = pairIn(alone);
  if (!chosen) return goalText(goal);
  // The engine refuses two goals that differ, but not one that the text's format only implies.
  if (await reading({ board: text, goal: chosen }, signal)) return chosen;
  throw new Refusal(
    `goal: there are two goals. The board's text has ${goalText(goal)}, and you chose ${chosen}. ` +
      "Empty the goal's field, or take the goal out of the board's text.",
  );
}
