// What survives a reload: JSON under taquin.NAME in localStorage, each with a version.

/** @typedef {Record<string, unknown>} Fields */

const PREFIX = "taquin.";

/**
 * What the browser refused to keep. It serves this tab, and is offered again with the next write that succeeds.
 * @type {Map<string, string>}
 */
const unsaved = new Map();

/** Whether something will be lost when the page is closed. */
export const storageFails = () => unsaved.size > 0;

/**
 * Returns null in place of an error. An access to the browser's storage throws if that is full or switched off.
 * @template T
 * @param {() => T} access
 */
export function attempt(access) {
  try {
    return access();
  } catch {
    return null;
  }
}

/**
 * Opens what is stored under a name. What cannot be read, being damaged or from
 * a later release, is kept aside under taquin.NAME.unread and counts as absent.
 * @template T
 * @param {string} name
 * @param {number} newest the latest version that read knows
 * @param {(fields: Fields) => T} read throws if the fields make no sense
 * @returns {T | null}
 */
export function load(name, newest, read) {
  const text = unsaved.get(name) ?? attempt(() => localStorage.getItem(PREFIX + name));
  if (text === null) return null;
  try {
    return read(versioned(text, newest));
  } catch {
    put(`${name}.unread`, text);
    return null;
  }
}

/**
 * Reads a JSON object whose version is from 1 to the newest.
 * @param {string} text
 * @param {number} newest
 */
export function versioned(text, newest) {
  const stored = fields(JSON.parse(text));
  if (!isCount(stored.version) || stored.version < 1) throw new Error("it has no version");
  if (stored.version > newest) throw new Error("it is from a later release");
  return stored;
}

/**
 * Reports whether the browser kept the fields; the game goes on if it did not.
 * @param {string} name
 * @param {Fields & { version: number }} values
 */
export function store(name, values) {
  const text = JSON.stringify(values);
  if (!put(name, text)) {
    unsaved.set(name, text);
    return false;
  }
  unsaved.delete(name);
  for (const [other, waiting] of unsaved) if (put(other, waiting)) unsaved.delete(other);
  return true;
}

/**
 * @param {string} name
 * @param {string} text
 */
const put = (name, text) => attempt(() => localStorage.setItem(PREFIX + name, text)) !== null;

/** @param {string} name */
export function remove(name) {
  unsaved.delete(name);
  attempt(() => localStorage.removeItem(PREFIX + name));
}

let askedToPersist = false;

/** Asks the browser not to erase what is stored. Firefox asks the player, so this waits until there is something to lose. */
export function askToPersist() {
  if (!askedToPersist) navigator.storage?.persist().catch(() => false);
  askedToPersist = true;
}

/** Whether the browser has promised not to erase what is stored. It makes no promise to a page on plain HTTP. */
export const persists = async () => (await navigator.storage?.persisted().catch(() => false)) === true;

/** The names of all that is stored. */
export function names() {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  const stored = keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  return [...new Set([...stored, ...unsaved.keys()])];
}

/**
 * Calls a listener with the name of whatever another tab stores.
 * @param {(name: string) => void} listener
 */
export const watchOtherTabs = (listener) =>
  addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && listener(key.slice(PREFIX.length)));

/** @param {unknown} value */
export function fields(value) {
  if (typeof value !== "object" || value === null) throw new Error("not an object");
  return /** @type {Fields} */ (value);
}

/** @param {unknown} value that may be no object, and then has no fields */
export const fieldsOf = (value) => fields(Object(value));

/**
 * @param {unknown} value
 * @returns {value is number}
 */
export const isCount = (value) => typeof value === "number" && Number.isSafeInteger(value) && value >= 0;

/** @param {unknown} value */
export const textOr = (value, otherwise = "") => (typeof value === "string" ? value : otherwise);
