// The game's view: the two boards, the tools and the keys.

import { byId, dialog, enable, onPress } from "../dom.js";
import { partition, press } from "../model/board.js";
import { pressGoal } from "../model/goals.js";
import { changeSettings, settings } from "../model/settings.js";
import { BoardView } from "../widgets/board.js";
import { ARROWS, addCursor, addHover, addSwipe } from "../widgets/board-input.js";
import { Coach } from "./coach.js";
import { Readout } from "./readout.js";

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

  /** @param {string} moves */
  const slide = (moves) => moves && act(() => table.change((game) => [...moves].every((move) => game.slide(move))));

  const board = new BoardView(byId("board"), "Board", (cell) => table.game && slide(press(table.game.now.board, cell)));
  const goal = new BoardView(byId("goal"), "Goal", (cell) => {
    const puzzle = table.game && { board: table.game.now.board, goal: table.game.goal };
    if (puzzle) table.changeGoal({ ...puzzle, goal: pressGoal(puzzle, cell) });
  });
  board.element.tabIndex = 0;
  addSwipe(board, slide, () => !settings.hover);
  addHover(board, slide, () => settings.hover);
  addCursor(goal);
  addKeys(slide);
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
    board.show(game.now.board, game.goal);
    board.cells[0]?.setAttribute("tabindex", "-1");
    board.point(coach.hint);
    board.element.classList.toggle("dealing", table.dealing !== null);
    board.element.classList.toggle("won", game.won);
    board.element.dataset.partition = partition(game.start.board);
    goal.show(game.goal, game.goal);
    enable("undo", game.made > 0 || table.canUndoGoal);
    enable("redo", game.made < game.stops.length - 1);
    enable("restart", game.begun);
    for (const id of ["hint", "watch", "step"]) enable(id, game.solvable && game.now.upper !== 0);
    readout.show(game, coach.hint, what);
  });
  return { enter: (place) => table.open(place), leave: () => coach.stop() };
}

/** @param {import("../model/table.js").Table} table */
function mountLargeGoal(table) {
  const large = dialog("large-goal");
  const view = new BoardView(byId("large-goal-board"), "Goal");
  onPress("enlarge-goal", () => {
    if (table.game) view.show(table.game.goal, table.game.goal);
    large.showModal();
  });
}

/** @param {(move: string) => void} slide */
function addKeys(slide) {
  // After a press by pointer the arrow keys belong to the board again, not to the slider or the goal.
  byId("play").addEventListener("click", ({ detail, target }) => {
    if (detail > 0 && target instanceof HTMLElement) target.blur();
  });
  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.altKey || byId("play").hidden || document.querySelector("dialog[open]")) return;
    const key = event.key.toLowerCase();
    const command = event.ctrlKey || event.metaKey;
    const move = ARROWS[event.key];
    if (move && !command && !(event.target instanceof HTMLInputElement)) slide(move);
    else if (command && key === "z") byId(event.shiftKey ? "redo" : "undo").click();
    else if (event.ctrlKey && key === "y") byId("redo").click();
    else if (!command && settings.letterKeys && KEYS[key]) byId(KEYS[key]).click();
    else return;
    event.preventDefault();
  });
}
