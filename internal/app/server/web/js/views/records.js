// The timer, the bests beside it, and the dialog of records.

import { visit } from "../address.js";
import { button, byId, dialog, find, html, onPress, setIcon, setTerms } from "../dom.js";
import { titleOf } from "../model/families.js";
import {
  addRuns,
  allRecords,
  average,
  best,
  exportRecords,
  importRecords,
  removeRun,
  runsOf,
} from "../model/records.js";
import { settings } from "../model/settings.js";
import { watchOtherTabs } from "../model/storage.js";
import { count, duration, moment, pace, reason } from "../words.js";

/**
 * @typedef {import("../model/records.js").Run} Run
 * @typedef {import("../model/records.js").Level} Level
 * @typedef {import("../model/table.js").Table} Table
 * @typedef {{ size: string, level: Level }} Group the runs that are compared with each other
 */

const MOST_IMPORTED_MB = 20;

/** @type {[string, (runs: Run[]) => string][]} */
const FIGURES = [
  ["Best", (runs) => duration(best(runs))],
  ["Average of 5", (runs) => duration(average(runs, 5))],
  ["Average of 12", (runs) => duration(average(runs, 12))],
  ["Runs", (runs) => String(runs.length)],
];

/** @type {(steps: number, ms: number, multi: number | null) => string} */
const rate = (steps, ms, multi) => `${pace(steps, ms)}/s${multi === null ? "" : ` · ${multi} multi-tile`}`;

/** @param {Group} group */
const runsIn = ({ size, level }) => runsOf(size).filter((run) => run.level === level);

/** @param {Group} group */
function nameOf({ size, level }) {
  if (typeof level === "number") return `${titleOf(size)} at ${count(level, "step")}`;
  return `${titleOf(size)}, ${level ? "fully shuffled" : "distance not proven"}`;
}

/** @param {Table} table */
export function mountRecords(table) {
  /** @returns {Group} */
  const present = () => ({ size: table.game?.rules.group(table.game.goal) ?? "", level: table.level });

  function tick() {
    const { game } = table;
    if (!game) return;
    setText("timer", duration(game.elapsed, 1));
    byId("pace").hidden = !settings.pace;
    if (!settings.pace) return;
    setText("pace", rate(game.made, game.elapsed, game.rules.multiTile(game.moves.slice(0, game.made))));
  }

  let shown = "";
  function showBests() {
    const group = present();
    const runs = group.level === null ? [] : runsIn(group);
    shown = nameOf(group);
    byId("bests-title").textContent = shown;
    setTerms(
      "bests",
      FIGURES.slice(0, 3).map(([name, figure]) => [name, figure(runs)]),
    );
  }

  setInterval(tick, 100);
  table.listen((_, what) => {
    tick();
    if (what === "win" || what === "start" || nameOf(present()) !== shown) showBests();
  });
  watchOtherTabs((name) => name === "records" && showBests());
  mountDialog(present, showBests);
}

/**
 * @param {string} id
 * @param {string} text
 */
function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/**
 * @param {() => Group} present
 * @param {() => void} onChange
 */
function mountDialog(present, onChange) {
  const records = dialog("records");
  const choice = find("records-group", HTMLSelectElement);
  const status = byId("records-status");
  /** @type {Map<string, Group>} by name */
  let groups = new Map();

  /** @param {Group} group */
  function show(group) {
    const stored = [...allRecords()].flatMap(([size, runs]) => runs.map(({ level }) => ({ size, level })));
    groups = new Map([...stored, group].map((each) => [nameOf(each), each]));
    const names = [...groups.keys()].sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
    choice.replaceChildren(...names.map((name) => html("option", {}, name)));
    choice.value = nameOf(group);
    const runs = runsIn(group);
    const columns = [runs, runs.filter((run) => run.fair)];
    byId("records-table").replaceChildren(
      head("Seconds", "All", "Fair"),
      ...FIGURES.slice(group.level === null ? -1 : 0).map(([name, figure]) => row(name, ...columns.map(figure))),
    );
    byId("runs").hidden = runs.length === 0;
    byId("runs-table").replaceChildren(...runs.toReversed().map((run) => runRow(run, () => forget(group, run))));
  }

  const chosen = () => groups.get(choice.value) ?? present();

  /** @param {...(string | Node)} words */
  function changed(...words) {
    show(chosen());
    status.replaceChildren(...words);
    onChange();
  }

  /**
   * @param {Group} group
   * @param {Run} run
   */
  function forget({ size }, run) {
    const restore = () => {
      addRuns(new Map([[size, [run]]]));
      changed();
    };
    const undo = button("Undo", restore, { class: "link" });
    removeRun(size, run.id);
    changed(`The run of ${duration(run.ms)} is deleted. `, undo);
    undo.focus();
  }

  choice.addEventListener("change", () => show(chosen()));
  onPress("open-records", () => {
    show(present());
    status.replaceChildren();
    records.showModal();
  });
  mountFiles(changed);
}

/** @param {...string} names */
const head = (...names) => html("tr", {}, ...names.map((name) => html("th", { scope: "col" }, name)));

/**
 * @param {string | Node} name
 * @param {...(string | Node)} cells
 */
const row = (name, ...cells) =>
  html("tr", {}, html("th", { scope: "row" }, name), ...cells.map((cell) => html("td", {}, cell)));

/**
 * @param {Run} run
 * @param {() => void} onDelete
 */
function runRow({ ms, steps, multi, fair, date, replay }, onDelete) {
  const time = duration(ms);
  /** @type {(icon: string, verb: string, action: () => void) => HTMLElement} */
  const tool = (icon, verb, action) =>
    setIcon(button("", action, { class: "round", title: verb, "aria-label": `${verb} the run of ${time}` }), icon);
  const tools = html("div", { class: "choices" }, tool("delete", "Delete", onDelete));
  if (replay) tools.prepend(tool("play", "Replay", () => visit("replay", replay)));
  const name = html("div", {}, html("b", {}, time), fair ? " fair" : "", html("small", {}, moment(date)));
  return row(name, html("div", {}, count(steps, "step"), html("small", {}, rate(steps, ms, multi))), tools);
}

/** @param {(words: string) => void} onImport */
function mountFiles(onImport) {
  onPress("export-records", () => {
    const href = URL.createObjectURL(new Blob([exportRecords()], { type: "application/json" }));
    html("a", { href, download: "taquin-records.json" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  });

  const input = find("records-file", HTMLInputElement);
  onPress("import-records", () => input.click());
  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    if (!file) return;
    try {
      if (file.size > MOST_IMPORTED_MB * 1e6) throw new Error(`it is larger than ${MOST_IMPORTED_MB} MB`);
      const { listed, sound, added } = importRecords(await file.text());
      const damaged = listed > sound ? ` ${listed - sound} could not be read.` : "";
      onImport(`Added ${added} of the file's ${count(listed, "run")}.${damaged}`);
    } catch (error) {
      const why = error instanceof SyntaxError ? "it is not JSON" : reason(error);
      onImport(`Nothing was imported from ${file.name}: ${why}.`);
    }
    input.value = "";
  });
}
