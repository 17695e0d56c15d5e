// Starts the page. A view is a section of index.html, a button in its nav, and a line below.

import { byId, html, setIcon } from "./dom.js";
import { Table } from "./model/table.js";
import { mountDealer } from "./views/dealer.js";
import { mountOptions } from "./views/options.js";
import { mountPlay } from "./views/play.js";
import { mountRecords } from "./views/records.js";
import { mountReview } from "./views/review.js";
import { mountSearch } from "./views/search.js";
import { mountSolver } from "./views/solver.js";
import { reason } from "./words.js";

/** @typedef {{ enter?: () => void, leave?: () => void }} View */

for (const element of document.querySelectorAll("button")) {
  if (element.dataset.icon) setIcon(element, element.dataset.icon);
}

const table = new Table();
mountOptions(table);

/** @type {Map<string, View>} */
const views = new Map([
  ["play", mountPlay(table)],
  ["solver", mountSolver(table, () => show("play"))],
  ["search", mountSearch(table)],
  ["help", {}],
]);
mountDealer(table);
mountRecords(table);
mountReview(table);

const tabs = [...document.querySelectorAll("nav button")].filter((tab) => tab instanceof HTMLElement);

/** @param {string} wanted */
function show(wanted) {
  const name = views.has(wanted) ? wanted : "play";
  for (const [other, view] of views) {
    byId(other).hidden = other !== name;
    (other === name ? view.enter : view.leave)?.();
  }
  for (const tab of tabs) tab.ariaCurrent = tab.dataset.view === name ? "page" : null;
  const address = new URL(location.href);
  address.search = name === "play" ? "" : `view=${name}`;
  history.replaceState(null, "", address);
}

for (const tab of tabs) tab.addEventListener("click", () => show(tab.dataset.view ?? ""));
addEventListener("pagehide", () => table.save());
addEventListener("hashchange", () => table.open().then(() => show("play")));

try {
  await table.open();
  show(new URLSearchParams(location.search).get("view") ?? "play");
} catch (error) {
  const words = `The game could not start (${reason(error)}). Reload the page to try again.`;
  document.querySelector("main")?.replaceChildren(html("p", { class: "prose", role: "alert" }, words));
}
