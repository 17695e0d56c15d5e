// The saved game. It holds no distances: they are proven afresh.

import { checkPlayable, parse, slide } from "./board.js";
import { isCount, load, store } from "./storage.js";

/** @typedef {import("./game.js").Game} Game */

const MAX_MOVES = 100000;

/** @param {import("./storage.js").Fields} stored */
function read(stored) {
  const { board, goal, moves, made, ms, level } = stored;
  checkPlayable(parse(board), parse(goal));
  if (typeof moves !== "string" || moves.length > MAX_MOVES) throw new Error("bad moves");
  if (!isCount(made) || made > moves.length || !isCount(ms)) throw new Error("bad counts");
  slide(parse(board), moves);
  /** @param {string} name */
  const flag = (name) => stored[name] === true;
  return {
    puzzle: { board: String(board), goal: String(goal) },
    moves,
    made,
    ms,
    level: isCount(level) && level > 0 ? level : null,
    flags: { shuffled: flag("shuffled"), aided: flag("aided"), informed: flag("informed"), finished: flag("finished") },
  };
}

/** @typedef {ReturnType<typeof read>} Save */

export const loadGame = () => load("game", read);

/**
 * @param {Game} game
 * @param {number | null} level the slider's; null is fully shuffled
 */
export function saveGame(game, level) {
  const { position, moves, made, elapsed, shuffled, aided, informed, finished } = game;
  const { board, goal } = position;
  store("game", { board, goal, moves, made, ms: elapsed, level, shuffled, aided, informed, finished });
}

/**
 * Brings a new game of the save's board to where the save was.
 * @param {Game} game
 * @param {Save} save
 */
export function resume(game, save) {
  for (const move of save.moves) game.slide(move);
  Object.assign(game, save.flags);
  game.setClock(save.ms, false);
  game.goTo(save.made);
}
