// The timer, and the bests beside it.

import { Latest } from "../api.js";
import { byId, setTerms, setText } from "../dom.js";
import { followRecords } from "../model/records.js";
import { settings } from "../model/settings.js";
import { duration } from "../words.js";
import { FIGURES, figuresOf, nameOf, rate } from "./records.js";

/** @param {import("../model/table.js").Table} table */
export function mountTimer(table) {
  const latest = new Latest();
  let shown = "";

  function tick() {
    const { game } = table;
    if (!game) return;
    setText("timer", duration(game.elapsed, 1));
    byId("pace").hidden = !settings.pace;
    if (!settings.pace) return;
    setText("pace", rate(game.made, game.elapsed, game.rules.multiTile(game.moves.slice(0, game.made))));
  }

  async function showBests() {
    const signal = latest.start();
    const { group } = table;
    if (nameOf(group) !== shown) {
      shown = nameOf(group);
      byId("bests-title").textContent = shown;
      // The figures have their room before they come, or the goal above them would move under a finger.
      setTerms(
        "bests",
        FIGURES.map((name) => [name, "…"]),
      );
    }
    const { all } = await figuresOf(group);
    if (signal.aborted) return;
    setTerms(
      "bests",
      FIGURES.map((name, i) => [name, duration(group.level === null ? null : (all[i] ?? null))]),
    );
  }

  setInterval(tick, 100);
  table.listen(() => {
    tick();
    if (nameOf(table.group) !== shown) showBests();
  });
  followRecords(showBests);
}
