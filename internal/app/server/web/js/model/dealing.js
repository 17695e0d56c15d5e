// Where new games come from.

import { ask } from "../api.js";
import { exchange, format, parse } from "./board.js";
import { Game } from "./game.js";
import { namedGoal } from "./goals.js";
import { readPuzzle } from "./link.js";

/**
 * The slider's last distance, and whether one more stop deals fully shuffled boards.
 * @typedef {{ max: number, shuffled: boolean }} Range
 * @typedef {import("./board.js").Board} Board
 */

/** @param {import("../api.js").Position} position */
const rangeOf = ({ max_distance, shuffled_stop }) => ({ max: max_distance, shuffled: shuffled_stop });

/** @param {Board} goal */
export const askRange = async (goal) => rangeOf(await ask("game/open", { board: format(goal), goal: format(goal) }));

/**
 * @param {Board} goal
 * @param {number | null} distance null is fully shuffled
 * @param {AbortSignal} signal
 */
export async function dealGame(goal, distance, signal) {
  const dealt = await ask("game/deal", { goal: format(goal), distance: distance ?? undefined }, signal);
  const game = new Game(readPuzzle(dealt));
  game.learn(game.start, dealt.lower_bound, dealt.length === null ? null : dealt.moves);
  game.shuffled = distance === null && dealt.shuffled_stop;
  return { game, range: rangeOf(dealt) };
}

/**
 * Today's 4×4, the same for everyone: the player's date is its seed.
 * @param {AbortSignal} signal
 */
export async function boardOfTheDay(signal) {
  const now = new Date();
  const seed = new Date(now.getTime() - now.getTimezoneOffset() * 60000).toISOString().slice(0, 10);
  const { boards } = await ask("scramble", { size: "4x4", seed, generator: "v1" }, signal);
  return readPuzzle(boards[0] ?? {});
}

/** Sam Loyd's puzzle, which has the 14 and the 15 exchanged and cannot be solved. */
export function loydsPuzzle() {
  const goal = namedGoal("last", { width: 4, height: 4 });
  return { board: exchange(goal, 13, 14), goal };
}

/** A first game that needs no engine: its Manhattan distance proves its solution shortest. */
export function builtInGame() {
  const game = new Game({ board: parse("0 3 6/2 1 4/7 5 8"), goal: namedGoal("last", { width: 3, height: 3 }) });
  game.learn(game.start, 0, "ULLDRRULUL");
  return game;
}
