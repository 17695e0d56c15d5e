// The game's view: the two boards, the tools and the keys.

import { byId, dialog, enable, onPress } from "../dom.js";
import { OPEN, press } from "../model/board.js";
import { pressGoal } from "../model/goals.js";
import { PermutationRules } from "../model/permutation.js";
import { changeSettings, settings } from "../model/settings.js";
import { slides, sliding } from "../model/sliding.js";
import { ARROWS, addCursor, addHover, addSwipe } from "../widgets/board-input.js";
import { PuzzleView } from "../widgets/puzzle.js";
import { Coach } from "./coach.js";
import { Readout } from "./readout.js";

/** @typedef {import("../model/game.js").Game} Game */

/** @type {Record<string, string>} the button that each key presses */
const KEYS = {
  z: "undo",
  y: "redo",
  r: "restart",
  h: "hint",
  w: "watch",
  s: "step",
  n: "deal",
  p: "partition",
  f: "hide-needle",
};

/**
 * @param {import("../model/table.js").Table} table
 * @returns {import("../main.js").View}
 */
export function mountPlay(table) {
  const coach = new Coach(table);
  const readout = new Readout(table);

  /** @param {() => void} action the player's own, which ends any coaching */
  function act(action) {
    coach.stop();
    action();
  }

  /** @param {string[]} moves */
  const make = (moves) => moves.length && act(() => table.change((game) => moves.every((move) => game.make(move))));
  /** @param {string} moves */
  const slide = (moves) => make([...moves]);

  const board = new PuzzleView(byId("board"), "Board", {
    onPress: (cell) => table.game && slide(press(table.game.now.board, cell)),
    onMove: (...moves) => make(moves),
  });
  const goal = new PuzzleView(byId("goal"), "Goal", {
    onPress(cell) {
      const puzzle = table.game?.at(table.game.now);
      if (puzzle?.rules === sliding) table.changeGoal({ ...puzzle, goal: pressGoal(puzzle, cell) });
    },
  });
  board.tiles.element.tabIndex = 0;
  addSwipe(board.tiles, slide, () => !settings.hover);
  addHover(board.tiles, slide, () => settings.hover);
  addCursor(goal.tiles);
  addKeys((way) => (board.pieces ? board.pieces.onArrow(way) : slide(way)));
  mountLargeGoal(table);

  onPress("undo", () => act(() => table.undo()));
  onPress("redo", () => act(() => table.change((game) => game.goTo(game.made + 1))));
  onPress("restart", () => act(() => table.restart()));
  onPress("partition", () => table.switchPartition());
  onPress("hide-needle", () => {
    // The change saves that the needle was seen.
    table.change(() => changeSettings({ needleHidden: !settings.needleHidden }));
  });

  table.listen((game, what) => {
    const aim = goalInView(game);
    board.show({ ...game.at(game.now), goal: aim.goal });
    board.tiles.cells[0]?.setAttribute("tabindex", "-1");
    board.point(coach.hint);
    board.element.classList.toggle("dealing", table.dealing !== null);
    board.element.classList.toggle("won", game.won);
    goal.show(aim);
    byId("goal-note").textContent = goalNote(game);
    enable("undo", game.made > 0 || table.undoable !== "");
    enable("redo", game.made < game.stops.length - 1);
    enable("restart", game.begun);
    for (const id of ["hint", "watch", "step"]) enable(id, game.solvable && game.now.upper !== 0);
    readout.show(game, coach.hint, what);
  });

  function leave() {
    coach.stop();
    table.timekeeper.setShown(false);
  }
  return { enter: () => table.timekeeper.setShown(true), leave };
}

/**
 * The nearest goal, as a board. While the needle is hidden it is that of the start, which gives nothing away.
 * @param {Game} game
 */
function goalInView(game) {
  const goal = game.nearestGoal(settings.needleHidden && !game.won ? game.start : game.now);
  return { rules: game.rules, board: goal, goal };
}

/** @param {Game} game */
function goalNote({ rules, goal, now }) {
  const { length } = rules.goals(goal);
  if (rules instanceof PermutationRules && rules.listing.rotated) return "It may end any way up";
  if (length > 1) return `${now.exact && !settings.needleHidden ? "The nearest" : "One"} of ${length} goals`;
  if (goal.tiles.includes(OPEN)) return slides(rules) ? "Any tile may end on a ?" : "A ? is any piece";
  return rules === sliding ? "Press to change the goal" : "";
}

/** @param {import("../model/table.js").Table} table */
function mountLargeGoal(table) {
  const large = dialog("large-goal");
  const view = new PuzzleView(byId("large-goal-board"), "Goal");
  onPress("enlarge-goal", () => {
    if (table.game) view.show(goalInView(table.game));
    large.showModal();
  });
}

/** @param {(way: string) => void} onArrow */
function addKeys(onArrow) {
  // After a press by pointer the arrow keys belong to the board again, not to the slider or the goal.
  byId("play").addEventListener("click", ({ detail, target }) => {
    if (detail > 0 && target instanceof HTMLElement) target.blur();
  });
  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.altKey || byId("play").hidden || document.querySelector("dialog[open]")) return;
    const key = event.key.toLowerCase();
    const command = event.ctrlKey || event.metaKey;
    const way = ARROWS[event.key];
    if (way && !command && !(event.target instanceof HTMLInputElement)) onArrow(way);
    else if (command && key === "z") byId(event.shiftKey ? "redo" : "undo").click();
    else if (event.ctrlKey && key === "y") byId("redo").click();
    else if (!command && settings.letterKeys && KEYS[key]) byId(KEYS[key]).click();
    else return;
    event.preventDefault();
  });
}
