// The dialog of records.

import { visit } from "../address.js";
import { Latest } from "../api.js";
import { button, byId, dialog, find, html, onPress, setIcon, tableRow } from "../dom.js";
import { titleOf } from "../model/families.js";
import {
  addRun,
  allGroups,
  archiveFails,
  countRuns,
  exportRecords,
  firstRuns,
  followRecords,
  importRecords,
  removeRun,
} from "../model/records.js";
import { average } from "../model/runs.js";
import { persists } from "../model/storage.js";
import { deleteTool } from "../widgets/delete-tool.js";
import { count, duration, moment, pace, reason } from "../words.js";

/**
 * @typedef {import("../model/runs.js").Run} Run
 * @typedef {import("../model/runs.js").Group} Group
 */

/** Chromium's longest text has 536 million characters. */
const MOST_IMPORTED_MB = 500;
/** The list grows by so many runs at a time. */
const PAGE = 50;
const AVERAGES = [5, 12];
export const FIGURES = ["Best", ...AVERAGES.map((n) => `Average of ${n}`)];
const PARTIAL = "The browser's database cannot be read, so earlier runs are missing.";

/** @type {(steps: number, ms: number, multi: number | null) => string} */
export const rate = (steps, ms, multi) => `${pace(steps, ms)}/s${multi === null ? "" : ` · ${multi} multi-tile`}`;

/** @param {Group} group */
export function nameOf({ size, level }) {
  if (typeof level === "number") return `${titleOf(size)} at ${count(level, "step")}`;
  return `${titleOf(size)}, ${level ? "fully shuffled" : "distance not proven"}`;
}

/**
 * The times of FIGURES, for all runs and for the fair ones.
 * @param {Group} group
 */
export async function figuresOf(group) {
  const [fastest, latest] = await Promise.all([
    firstRuns(group, "fastest", 1),
    firstRuns(group, "latest", Math.max(...AVERAGES)),
  ]);
  /** @param {"all" | "fair"} which */
  const figures = (which) => [fastest[which][0]?.ms ?? null, ...AVERAGES.map((n) => average(latest[which], n))];
  return { all: figures("all"), fair: figures("fair") };
}

/** @param {import("../model/table.js").Table} table */
export function mountRecords(table) {
  const records = dialog("records");
  const choice = find("records-group", HTMLSelectElement);
  const order = find("records-order", HTMLSelectElement);
  const status = byId("records-status");
  const [grouping, figuring, listing] = [new Latest(), new Latest(), new Latest()];
  /** @type {Map<string, Group>} by name */
  let groups = new Map();
  let listed = PAGE;
  /** @type {Group | null} until the player picks a group, the game's is shown */
  let picked = null;

  const chosen = () => picked ?? table.group;

  async function showGroups() {
    const signal = grouping.start();
    const stored = await allGroups();
    if (signal.aborted) return;
    groups = new Map([...stored, chosen()].map((each) => [nameOf(each), each]));
    const names = [...groups.keys()].sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
    choice.replaceChildren(...names.map((name) => html("option", {}, name)));
    choice.value = nameOf(chosen());
    if (archiveFails()) status.textContent = PARTIAL;
    await show();
  }

  async function showFigures() {
    const signal = figuring.start();
    const group = chosen();
    const [{ all, fair }, runs] = await Promise.all([figuresOf(group), countRuns(group)]);
    if (signal.aborted) return;
    const names = group.level === null ? [] : FIGURES;
    byId("records-table").replaceChildren(
      head("Seconds", "All", "Fair"),
      ...names.map((name, i) => tableRow(name, duration(all[i] ?? null), duration(fair[i] ?? null))),
      tableRow("Runs", String(runs.all), String(runs.fair)),
    );
  }

  /** @param {number} most */
  async function showRuns(most) {
    const signal = listing.start();
    const { all } = await firstRuns(chosen(), order.value === "fastest" ? "fastest" : "latest", most + 1);
    if (signal.aborted) return;
    listed = most;
    byId("runs").hidden = all.length === 0;
    byId("more-runs").hidden = all.length <= most;
    byId("runs-table").replaceChildren(...all.slice(0, most).map((run) => runRow(run, () => forget(run))));
    byId("records-tools").hidden = false;
  }

  // The figures come first, since they push the list down.
  const show = () => showFigures().then(() => showRuns(PAGE));

  /** @param {Run} run */
  async function forget(run) {
    try {
      await removeRun(run);
    } catch {
      status.textContent = "The run was not deleted: the browser's database cannot be written.";
      showRuns(listed);
    }
  }

  choice.addEventListener("change", () => {
    picked = groups.get(choice.value) ?? null;
    show();
  });
  order.addEventListener("change", show);
  onPress("more-runs", () => showRuns(listed + PAGE));
  // The list stays as it is, since a row must not move under a finger.
  followRecords(() => records.open && showFigures());
  // A game changes its group when its distance is proven.
  table.listen(() => records.open && choice.value && choice.value !== nameOf(chosen()) && showGroups());
  onPress("open-records", async () => {
    picked = null;
    for (const id of ["records-group", "records-table", "runs-table", "records-status"]) byId(id).replaceChildren();
    // The tools come with the list, which would push them from under a finger.
    byId("records-tools").hidden = true;
    records.showModal();
    byId("records-risk").hidden = await persists();
    showGroups();
  });
  mountFiles(status, showGroups);
}

/** @param {...string} names */
const head = (...names) => html("tr", {}, ...names.map((name) => html("th", { scope: "col" }, name)));

/**
 * @param {Run} run
 * @param {() => void} onDelete
 */
function runRow(run, onDelete) {
  const { ms, steps, multi, fair, date, replay } = run;
  const time = duration(ms);
  const erase = deleteTool(`the run of ${time}`, onDelete, () => addRun(run));
  const labels = { class: "round", title: "Replay", "aria-label": `Replay the run of ${time}` };
  const watch = button("", () => visit("replay", replay), labels);
  const tools = html("div", { class: "choices" }, replay ? setIcon(watch, "play") : "", erase);
  const name = html("div", {}, html("b", {}, time), fair ? " fair" : "", html("small", {}, moment(date)));
  return tableRow(name, html("div", {}, count(steps, "step"), html("small", {}, rate(steps, ms, multi))), tools);
}

/**
 * @param {HTMLElement} status
 * @param {() => Promise<unknown>} onImport
 */
function mountFiles(status, onImport) {
  onPress("export-records", async () => {
    const href = URL.createObjectURL(new Blob([await exportRecords()], { type: "application/json" }));
    if (archiveFails()) status.textContent = PARTIAL;
    html("a", { href, download: "taquin-records.json" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  });

  /** @param {File} file */
  async function read(file) {
    try {
      if (file.size > MOST_IMPORTED_MB * 1e6) throw new Error(`it is larger than ${MOST_IMPORTED_MB} MB`);
      const { listed, sound, added } = await importRecords(await file.text());
      await onImport();
      const damaged = listed > sound ? ` ${listed - sound} could not be read.` : "";
      return `Added ${added} of the file's ${count(listed, "run")}.${damaged}`;
    } catch (error) {
      const why = error instanceof SyntaxError ? "it is not JSON" : reason(error);
      return `Nothing was imported from ${file.name}: ${why}.`;
    }
  }

  const input = find("records-file", HTMLInputElement);
  onPress("import-records", () => input.click());
  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    if (!file) return;
    status.textContent = "Importing…";
    status.textContent = await read(file);
    input.value = "";
  });
}
