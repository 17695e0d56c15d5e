// The list of recent games.

import { visit } from "../address.js";
import { button, byId, dialog, html, onPress } from "../dom.js";
import { titleOf } from "../model/families.js";
import { allSaves, removeSave, restore, saveGame } from "../model/save.js";
import { deleteTool } from "../widgets/delete-tool.js";
import { thumbnail } from "../widgets/figure.js";
import { count, duration, moment } from "../words.js";

/** @param {import("../model/table.js").Table} table */
export function mountGames(table) {
  const games = dialog("games");

  /** @param {import("../model/save.js").Save} save */
  function row(save) {
    const { now, state, made, ms, facts } = save;
    const { rules, goal } = now;
    const size = titleOf(rules.group(goal));
    const standing = rules.bound(now) === null ? "unsolvable" : state;
    const open = button("", () => {
      games.close();
      table.resume(facts.id);
      visit("play");
    });
    open.append(
      thumbnail(now),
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
