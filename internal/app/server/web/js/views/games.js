// The list of recent games.

import { visit } from "../address.js";
import { button, byId, dialog, html, onPress, setIcon } from "../dom.js";
import { partition, sizeOf } from "../model/board.js";
import { allSaves, removeSave } from "../model/save.js";
import { BoardView } from "../widgets/board.js";
import { count, duration, moment, sizeName } from "../words.js";

/** A larger board has no thumbnail: its tiles would be specks. */
const MOST_DRAWN_CELLS = 49;

/** @param {import("../model/table.js").Table} table */
export function mountGames(table) {
  const games = dialog("games");

  /** @param {import("../model/save.js").Save} save */
  function row({ puzzle, now, state, made, ms, facts }) {
    const size = sizeName(sizeOf(now));
    const thumbnail = html("div");
    if (now.tiles.length <= MOST_DRAWN_CELLS) new BoardView(thumbnail, "Board").show(now, puzzle.goal);
    const standing = partition(now) !== partition(puzzle.goal) ? "unsolvable" : state;
    const open = button("", () => {
      games.close();
      table.resume(facts.id);
      visit("play");
    });
    open.append(
      html("div", { class: "stage", "data-partition": partition(now) }, thumbnail),
      html("b", {}, `${size}, ${standing}`),
      html("span", {}, `${count(made, "step")} in ${duration(ms, 1)}`),
      html("small", {}, moment(facts.played)),
    );
    const forget = () => {
      if (state === "unfinished" && !confirm(`Delete this unfinished ${size} game?`)) return;
      removeSave(facts.id);
      fill();
    };
    return html(
      "li",
      {},
      open,
      setIcon(button("", forget, { class: "round", "aria-label": `Delete this ${size} game` }), "delete"),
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
