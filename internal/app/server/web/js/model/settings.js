// The player's settings, the same in every tab.

import { load, store, watchOtherTabs } from "./storage.js";

/** @param {import("./storage.js").Fields} stored */
const read = (stored) => ({
  theme: stored.theme === "light" || stored.theme === "dark" ? stored.theme : "auto",
  colours: stored.colours === "fringe" || stored.colours === "rows" ? stored.colours : "home",
  needleHidden: stored.needleHidden === true,
  letterKeys: stored.letterKeys !== false,
  hover: stored.hover === true,
  pace: stored.pace === true,
});

const readStored = () => load("settings", 1, read) ?? read({});

export const settings = readStored();

/** @type {(() => void)[]} */
const listeners = [];

/**
 * Calls a listener now, and after each change here or in another tab.
 * @param {() => void} listener
 */
export function followSettings(listener) {
  listeners.push(listener);
  listener();
}

function refresh() {
  Object.assign(settings, readStored());
  for (const listener of listeners) listener();
}

/** @param {Partial<typeof settings>} changes */
export function changeSettings(changes) {
  store("settings", { version: 1, ...readStored(), ...changes });
  refresh();
}

watchOtherTabs((name) => name === "settings" && refresh());
