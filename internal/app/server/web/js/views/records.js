// The timer, the bests beside it, and the table of records.

import { byId, dialog, html, onPress, setTerms } from "../dom.js";
import { sizeOf } from "../model/board.js";
import { average, best, runsOf } from "../model/records.js";
import { count, duration } from "../words.js";
import { sizeName } from "./dealer.js";

/** @typedef {import("../model/records.js").Run} Run */

/** @type {[string, (runs: Run[]) => string][]} */
const FIGURES = [
  ["Best", (runs) => duration(best(runs))],
  ["Average of 5", (runs) => duration(average(runs, 5))],
  ["Average of 12", (runs) => duration(average(runs, 12))],
  ["Runs", (runs) => String(runs.length)],
];

/** @param {import("../model/table.js").Table} table */
export function mountRecords(table) {
  const records = dialog("records");

  function tick() {
    const text = duration(table.game?.elapsed ?? 0, 1);
    if (byId("timer").textContent !== text) byId("timer").textContent = text;
  }

  setInterval(tick, 100);
  table.listen((game, what) => {
    tick();
    if (what !== "start" && what !== "win") return;
    const runs = runsOf(sizeOf(game.goal));
    setTerms(
      "bests",
      FIGURES.slice(0, 3).map(([name, figure]) => [name, figure(runs)]),
    );
  });

  onPress("open-records", () => {
    if (!table.game) return;
    const { level } = table;
    const size = sizeOf(table.game.goal);
    const all = runsOf(size);
    const columns = [all, all.filter((run) => run.level === level), all.filter((run) => run.fair)];
    const heads = ["Seconds", "All", level === null ? "Shuffled" : count(level, "step"), "Fair"];
    const rows = FIGURES.map(([name, figure]) =>
      html("tr", {}, html("th", { scope: "row" }, name), ...columns.map((runs) => html("td", {}, figure(runs)))),
    );
    byId("records-title").textContent = `Records on ${sizeName(size)}`;
    byId("records-table").replaceChildren(
      html("tr", {}, ...heads.map((head) => html("th", { scope: "col" }, head))),
      ...rows,
    );
    records.showModal();
  });
}
