// Starts the page. A view is a section of index.html, a line below and, for most, a button in the nav.

import { followAddress, placeOf, visit } from "./address.js";
import { byId, setIcon } from "./dom.js";
import { Table } from "./model/table.js";
import { mountDealer } from "./views/dealer.js";
import { mountGames } from "./views/games.js";
import { mountOptions } from "./views/options.js";
import { mountPlay } from "./views/play.js";
import { mountRecords } from "./views/records.js";
import { mountReplay } from "./views/replay.js";
import { mountReview } from "./views/review.js";
import { mountSearch } from "./views/search.js";
import { mountSolver } from "./views/solver.js";
import { mountTimer } from "./views/timer.js";

/**
 * enter is given the view's place, which is either the very one that it last noted or one to go to.
 * @typedef {{ enter?: (place: import("./address.js").Place) => void, leave?: () => void }} View
 */

for (const element of document.querySelectorAll("button")) {
  if (element.dataset.icon) setIcon(element, element.dataset.icon);
}

const table = new Table();

/** @type {Map<string, View>} */
const views = new Map([
  ["play", mountPlay(table)],
  ["solver", mountSolver(table)],
  ["search", mountSearch(table)],
  ["replay", mountReplay(table)],
  ["help", {}],
]);
mountOptions(table);
mountDealer(table);
mountGames(table);
mountTimer(table);
mountRecords(table);
mountReview(table);

const tabs = [...document.querySelectorAll("nav button")].filter((tab) => tab instanceof HTMLElement);
for (const tab of tabs) tab.addEventListener("click", () => visit(tab.dataset.view ?? "play"));

const main = byId("main");
/** @type {Map<string, { link: string, top: number }>} how far each view was scrolled when it was left */
const scrolled = new Map();
let shown = "";

/** @param {string} name of a view. If it still has the link that it was left with, it is scrolled as it was then. */
function show(name) {
  if (name === shown) return;
  scrolled.set(shown, { link: placeOf(shown).link, top: main.scrollTop });
  shown = name;
  for (const other of views.keys()) byId(other).hidden = other !== name;
  const left = scrolled.get(name);
  main.scrollTop = left?.link === placeOf(name).link ? left.top : 0;
}

followAddress([...views.keys()], async (name) => {
  for (const [other, view] of views) if (other !== name) view.leave?.();
  // Every view may ask for the game.
  const opening = table.open(placeOf("play"));
  if (!table.game) await opening;
  for (const open of document.querySelectorAll("dialog")) open.close();
  show(name);
  views.get(name)?.enter?.(placeOf(name));
  for (const tab of tabs) tab.ariaCurrent = tab.dataset.view === name ? "page" : null;
});
