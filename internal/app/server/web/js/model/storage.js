// What survives a reload: JSON under taquin.NAME in localStorage, each with a version.

/** @typedef {Record<string, unknown>} Fields */

/**
 * Opens what is stored under a name. What cannot be read, being damaged or from
 * a later release, is kept aside under taquin.NAME.unread and counts as absent.
 * @template T
 * @param {string} name
 * @param {(fields: Fields) => T} read throws if the fields make no sense
 * @returns {T | null}
 */
export function load(name, read) {
  let text = null;
  try {
    text = localStorage.getItem(`taquin.${name}`);
    if (text === null) return null;
    const stored = fields(JSON.parse(text));
    if (stored.version !== 1) throw new Error("an unknown version");
    return read(stored);
  } catch {
    if (text !== null) put(`${name}.unread`, text);
    return null;
  }
}

/**
 * Reports whether the browser kept the fields; the game goes on if it did not.
 * @param {string} name
 * @param {Fields} values
 */
export const store = (name, values) => put(name, JSON.stringify({ version: 1, ...values }));

/**
 * @param {string} name
 * @param {string} text
 */
function put(name, text) {
  try {
    localStorage.setItem(`taquin.${name}`, text);
    return true;
  } catch {
    return false;
  }
}

/** @param {unknown} value */
export function fields(value) {
  if (typeof value !== "object" || value === null) throw new Error("not an object");
  return /** @type {Fields} */ (value);
}

/**
 * @param {unknown} value
 * @returns {value is number}
 */
export const isCount = (value) => typeof value === "number" && Number.isSafeInteger(value) && value >= 0;
