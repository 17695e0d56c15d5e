// The address bar and the history. The query names a view, and the fragment is that view's link.
//
// The page's state has four owners:
// - A game owns its board, goal, moves, clock and flags (model/game.js). They are saved under its id, for all tabs.
// - A view owns its place: what it shows, as a link and a memory. Back returns to an earlier place as it was left.
// - A tab owns which place each view is at, and the drafts that belong to no place (model/draft.js).
// - The player owns the runs, the settings and which boards were tried, for all tabs.

import { draftOf, keepDraft } from "./model/draft.js";
import { fieldsOf, textOr } from "./model/storage.js";

/**
 * A view's link, and what else it needs to return to just where it was.
 * @typedef {{ link: string, memory: import("./model/storage.js").Fields }} Place
 *
 * Edits change a place and keep its id. So all entries of the history that have one id lead to the latest edit.
 * @typedef {{ id: number, place: Place }} Stay
 */

// WebKit throws at the 101st change of address in 10 s. Edits leave part of that to new entries, which Back must find at once.
const MOST_IN_TEN_SECONDS = 95;
const EDITS_A_SECOND = 7;

/** @type {Map<string, Stay>} by view */
const stays = new Map();
let current = "play";
/** @type {(view: string) => void} */
let onVisit = () => {};

/** @type {number[]} */
let recentWrites = [];
/** @type {"push" | "replace" | null} */
let pending = null;
let retry = 0;

/** The help has no link of its own, and carries the game's. */
const owner = (/** @type {string} */ view) => (view === "help" ? "play" : view);

/**
 * @param {string} view
 * @returns {Place}
 */
export const placeOf = (view) => stays.get(view)?.place ?? { link: "", memory: {} };

/**
 * @param {string} view
 * @param {string} link
 */
export const addressOf = (view, link) =>
  `${location.origin}${location.pathname}${view === "play" ? "" : `?view=${view}`}${link}`;

/** The address of what is shown. The address bar may still lag behind it. */
export const presentAddress = () => addressOf(current, placeOf(owner(current)).link);

/** @param {boolean} push */
function write(push) {
  pending = push || pending === "push" ? "push" : "replace";
  flush(push);
}

/** @param {boolean} urgent */
function flush(urgent) {
  clearTimeout(retry);
  if (!pending) return;
  const now = performance.now();
  recentWrites = recentWrites.filter((time) => now - time < 10000);
  const busy = !urgent && recentWrites.filter((time) => now - time < 1000).length >= EDITS_A_SECOND;
  if (busy || recentWrites.length >= MOST_IN_TEN_SECONDS) {
    retry = setTimeout(() => flush(false), 1000 / EDITS_A_SECOND);
    return;
  }
  recentWrites.push(now);
  history[pending === "push" ? "pushState" : "replaceState"](Object.fromEntries(stays), "", presentAddress());
  pending = null;
}

/**
 * @param {string} view
 * @param {Stay} stay
 */
function settle(view, stay) {
  stays.set(view, stay);
  keepDraft(`place.${view}`, stay);
}

/** @param {Place} place */
const newStay = (place) => ({ id: Math.random(), place });

/**
 * Records where a view is.
 * @param {string} view
 * @param {Place} place
 * @param {boolean} push It is another place, and no edit. Back shall return to the one before.
 */
export function note(view, place, push = false) {
  const stay = stays.get(view);
  if (push) flush(true);
  settle(view, stay && !push ? { ...stay, place } : newStay(place));
  write(push && view === current);
}

/**
 * Goes to a view: to a link in it, or else to where it was.
 * @param {string} view
 * @param {string} [link]
 */
export function visit(view, link) {
  if (view === current && !link) return;
  flush(true);
  if (link) settle(view, newStay({ link, memory: {} }));
  current = view;
  write(true);
  onVisit(view);
}

/**
 * Goes to a link's board in a view. A view that has that board and goal already stays as it is.
 * @param {string} view
 * @param {string} link
 */
export function visitBoard(view, link) {
  const [wanted, shown] = [new URLSearchParams(link), new URLSearchParams(placeOf(view).link)];
  visit(view, ["board", "goal"].every((name) => wanted.get(name) === shown.get(name)) ? undefined : link);
}

/**
 * @param {unknown} value
 * @returns {Stay | null}
 */
function readStay(value) {
  const { id, place } = fieldsOf(value);
  const { link, memory } = fieldsOf(place);
  return typeof id === "number" ? { id, place: { link: textOr(link), memory: fieldsOf(memory) } } : null;
}

/**
 * The stay that the address and its entry of the history mean. An address without a link means the tab's latest.
 * @param {string} view
 */
function stayInAddress(view) {
  const link = location.hash;
  const latest = stays.get(view);
  const entry = readStay(history.state?.[view]);
  if (entry?.place.link === link) return entry.id === latest?.id ? latest : entry;
  return latest && ["", latest.place.link].includes(link) ? latest : newStay({ link, memory: {} });
}

/**
 * Calls a listener with the view in the address: now, and whenever that or its place changes from outside the view.
 * @param {string[]} views
 * @param {(view: string) => void} listener
 */
export function followAddress(views, listener) {
  function arrive() {
    pending = null;
    const named = new URLSearchParams(location.search).get("view") ?? "";
    current = views.includes(named) ? named : "play";
    settle(owner(current), stayInAddress(owner(current)));
    write(false);
    listener(current);
  }

  /** Other pages may have been shown in this tab meanwhile. Where storage is off, the history has the places. */
  function load() {
    for (const view of views) {
      const stay = readStay(draftOf(`place.${view}`)) ?? readStay(history.state?.[view]);
      if (stay) stays.set(view, stay);
    }
    arrive();
  }
  onVisit = listener;
  addEventListener("popstate", arrive);
  addEventListener("pageshow", ({ persisted }) => persisted && load());
  load();
}
