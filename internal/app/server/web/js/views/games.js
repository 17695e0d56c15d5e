// The list of recent games.

import { visit } from "../address.js";
import { button, byId, dialog, html, onPress } from "../dom.js";
import { titleOf } from "../model/families.js";
import { allSaves, removeSave, restore, saveGame } from "../model/save.js";
import { deleteTool } from "../widgets/delete-tool.js";
import { PuzzleView } from "../widgets/puzzle.js";
import { count, duration, moment } from "../words.js";

/** A larger board has no thumbnail: its tiles would be specks. */
const MOST_DRAWN_CELLS = 49;

/** @param {import("../model/table.js").Table} table */
export function mountGames(table) {
  const games = dialog("games");

  /** @param {import("../model/save.js").Save} save */
  function row(save) {
    const { now, state, made, ms, facts } = save;
    const { rules, board, goal } = now;
    const size = titleOf(rules.group(goal));
    const thumbnail = html("div");
    const stage = html("div", { class: "stage", "data-partition": rules.partition(board) || "blue" }, thumbnail);
    if (board.tiles.length <= MOST_DRAWN_CELLS) new PuzzleView(thumbnail, "Board").show(now);
    const standing = rules.bound(now) === null ? "unsolvable" : state;
    const open = button("", () => {
      games.close();
      table.resume(facts.id);
      visit("play");
    });
    open.append(
      stage,
      html("b", {}, `${size}, ${standing}`),
      html("span", {}, `${count(made, "step")} in ${duration(ms, 1)}`),
      html("small", {}, moment(facts.played)),
    );
    const keep = () => saveGame(restore(save));
    return html(
      "li",
      {},
      open,
      deleteTool(`this ${size} game`, () => removeSave(facts.id), keep),
    );
  }

  function fill() {
    const others = allSaves().filter(({ state, facts }) => state !== "untouched" && facts.id !== table.game?.id);
    byId("games-list").replaceChildren(...others.map(row));
    byId("games-none").hidden = others.length > 0;
  }

  for (const id of ["open-games", "offer-games"]) {
    onPress(id, () => {
      fill();
      games.showModal();
    });
  }
}
