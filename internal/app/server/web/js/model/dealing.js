// Where new games come from.

import { ask } from "../api.js";
import { exchange } from "./board.js";
import { Game } from "./game.js";
import { namedGoal } from "./goals.js";
import { readPuzzle } from "./link.js";
import { parse } from "./notation.js";
import { sliding } from "./sliding.js";

/**
 * The slider's last distance, and whether one more stop deals fully shuffled boards.
 * @typedef {{ max: number, shuffled: boolean }} Range
 * @typedef {Omit<import("./rules.js").Puzzle, "board">} Target
 */

/** @param {import("../api.js").Slider} slider */
const rangeOf = ({ max_distance, shuffled_stop }) => ({ max: max_distance, shuffled: shuffled_stop });

/** @param {Target} target */
export async function askRange({ rules, goal }) {
  return rangeOf(await ask(`${rules.routes}/slider`, rules.target(goal)));
}

/**
 * @param {Target} target
 * @param {number | null} distance null is fully shuffled
 * @param {AbortSignal} signal
 */
export async function dealGame({ rules, goal }, distance, signal) {
  const dealt = await ask(`${rules.routes}/deal`, { ...rules.target(goal), distance: distance ?? undefined }, signal);
  const game = new Game({ rules, board: { ...goal, ...rules.parse(dealt.board) }, goal }); // the goal has the labels
  game.learn(game.start, dealt.lower_bound, dealt.length === null ? null : rules.readMoves(dealt.moves));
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
  return { rules: sliding, board: exchange(goal, 13, 14), goal };
}

/** A first game that needs no engine: its Manhattan distance proves its solution shortest. */
export function builtInGame() {
  const board = parse("0 3 6/2 1 4/7 5 8");
  const game = new Game({ rules: sliding, board, goal: namedGoal("last", board) });
  game.learn(game.start, 0, [..."ULLDRRULUL"]);
  return game;
}
