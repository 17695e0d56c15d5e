import { load, store } from "./storage.js";

/** @param {import("./storage.js").Fields} stored */
const read = (stored) => ({
  theme: stored.theme === "light" || stored.theme === "dark" ? stored.theme : "auto",
  needleHidden: stored.needleHidden === true,
  letterKeys: stored.letterKeys !== false,
});

export const settings = load("settings", read) ?? read({});

/** @param {Partial<typeof settings>} changes */
export function changeSettings(changes) {
  store("settings", Object.assign(settings, changes));
}
