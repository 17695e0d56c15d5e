// The address bar and the history. The query names a view, and the fragment is that view's link.
// Each entry of the history also holds every view's place, so that a reload loses none.

import { fields, textOr } from "./model/storage.js";

/**
 * A view's link, and what else it needs to return to just where it was.
 * @typedef {{ link: string, memory: import("./model/storage.js").Fields }} Place
 */

// WebKit throws at the 101st change of address in 10 s.
const MOST_A_SECOND = 8;

/** @type {Map<string, Place>} */
const places = new Map();
let current = "play";
/** @type {(view: string) => void} */
let onVisit = () => {};

/** @type {number[]} */
let recentWrites = [];
/** @type {"push" | "replace" | null} */
let pending = null;

/** The help has no link of its own, and carries the game's. */
const owner = (/** @type {string} */ view) => (view === "help" ? "play" : view);

/**
 * @param {string} view
 * @returns {Place}
 */
export const placeOf = (view) => places.get(view) ?? { link: "", memory: {} };

/**
 * @param {string} view
 * @param {string} link
 */
export const addressOf = (view, link) =>
  `${location.origin}${location.pathname}${view === "play" ? "" : `?view=${view}`}${link}`;

/** @param {boolean} push */
function write(push) {
  const waiting = pending !== null;
  pending = push || pending === "push" ? "push" : "replace";
  if (!waiting) flush();
}

function flush() {
  if (!pending) return;
  const now = performance.now();
  recentWrites = recentWrites.filter((time) => now - time < 1000);
  if (recentWrites.length >= MOST_A_SECOND) return void setTimeout(flush, 1000 / MOST_A_SECOND);
  recentWrites.push(now);
  const address = addressOf(current, placeOf(owner(current)).link);
  history[pending === "push" ? "pushState" : "replaceState"](Object.fromEntries(places), "", address);
  pending = null;
}

/**
 * Records where a view is.
 * @param {string} view
 * @param {Place} place
 * @param {boolean} push Back shall return to the place before, if the view is the one in sight
 */
export function note(view, place, push = false) {
  places.set(view, place);
  write(push && view === current);
}

/**
 * Goes to a view: to a link in it, or else to where it was.
 * @param {string} view
 * @param {string} [link]
 */
export function visit(view, link) {
  if (view === current && !link) return;
  if (link) places.set(view, { link, memory: {} });
  current = view;
  write(true);
  onVisit(view);
}

/** @param {unknown} value */
function readPlace(value) {
  const { link, memory } = fields(Object(value));
  return { link: textOr(link), memory: fields(Object(memory)) };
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
    const kept = readPlace(history.state?.[owner(current)]);
    places.set(owner(current), kept.link === location.hash ? kept : { link: location.hash, memory: {} });
    listener(current);
  }
  for (const view of views) if (history.state?.[view]) places.set(view, readPlace(history.state[view]));
  onVisit = listener;
  addEventListener("popstate", arrive);
  arrive();
}
