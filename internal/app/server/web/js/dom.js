// Small tools for building and finding elements. Text only ever goes in as text.

const SVG = "http://www.w3.org/2000/svg";

/** It matches if the player wants no animation. */
export const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return element;
}

/** @param {string} id */
export const byId = (id) => find(id, HTMLElement);

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...(Node | string)} children
 */
export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...(Node | string)} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS(SVG, tag), attributes, children);

/**
 * Sets CSS variables; the content security policy forbids style attributes.
 * @template {HTMLElement} T
 * @param {T} element
 * @param {Attributes} variables
 */
export function styled(element, variables) {
  for (const [name, value] of Object.entries(variables)) element.style.setProperty(`--${name}`, String(value));
  return element;
}

/**
 * @param {string} label
 * @param {() => void} action
 * @param {Attributes} attributes
 */
export function button(label, action, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", action);
  return element;
}

/**
 * @param {string | Node} name
 * @param {...(string | Node)} cells
 */
export const tableRow = (name, ...cells) =>
  html("tr", {}, html("th", { scope: "row" }, name), ...cells.map((cell) => html("td", {}, cell)));

/**
 * @param {string} id
 * @param {() => void} action
 */
export function onPress(id, action) {
  const element = byId(id);
  element.addEventListener("click", () => {
    if (element.ariaDisabled !== "true") action();
  });
}

/**
 * Makes the buttons in an element a choice among their values. Returns what marks one as chosen.
 * @param {string} id
 * @param {(value: string) => void} onChoose
 */
export function choices(id, onChoose) {
  const buttons = [...byId(id).querySelectorAll("button")];
  for (const each of buttons) each.addEventListener("click", () => onChoose(each.value));
  return (/** @type {string} */ value) => {
    for (const each of buttons) each.ariaPressed = String(each.value === value);
  };
}

/**
 * Unlike the disabled attribute, this leaves the keyboard's focus where it is.
 * @param {string} id
 * @param {boolean} enabled
 */
export function enable(id, enabled) {
  byId(id).ariaDisabled = String(!enabled);
}

/**
 * Gives a button one of the icons in index.html, and a new label if there is one.
 * @param {HTMLElement} element
 * @param {string} name
 * @param {string} [label]
 */
export function setIcon(element, name, label) {
  const old = element.querySelector(".icon");
  if (old && element.dataset.icon === name) return element;
  old?.remove();
  if (label) element.textContent = label;
  element.dataset.icon = name;
  element.prepend(svg("svg", { class: "icon", "aria-hidden": "true" }, svg("use", { href: `#icon-${name}` })));
  return element;
}

/**
 * Sets a range input, and the share of its track that is coloured.
 * @param {HTMLInputElement} input
 * @param {number} value
 * @param {number} max
 */
export function setRange(input, value, max) {
  input.max = String(max);
  input.value = String(value);
  styled(input, { share: (value - Number(input.min)) / Math.max(1, max - Number(input.min)) });
}

/**
 * Sets an element's text only if that changes it, since a screen reader would read a status out again.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/**
 * Fills a description list.
 * @param {string} id
 * @param {[string, string][]} pairs
 */
export function setTerms(id, pairs) {
  byId(id).replaceChildren(
    ...pairs.map(([term, value]) => html("div", {}, html("dt", {}, term), html("dd", {}, value))),
  );
}

/**
 * Gives a dialog its close button, and closes it at a press outside.
 * @param {string} id
 */
export function dialog(id) {
  const element = find(id, HTMLDialogElement);
  const close = button("", () => element.close(), { class: "round", "aria-label": "Close" });
  element.querySelector(".dialog-head")?.append(setIcon(close, "close"));
  // WebKit lacks the closedby attribute. A press on the backdrop has the dialog as its target, and lies outside it.
  let pressedOutside = false;
  element.addEventListener("pointerdown", ({ target, clientX, clientY }) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    pressedOutside = target === element && (clientX < left || clientX > right || clientY < top || clientY > bottom);
  });
  element.addEventListener("click", ({ target }) => pressedOutside && target === element && element.close());
  return element;
}

let announcing = 0;

/**
 * Tells screen readers. Of many messages in quick succession, they get the last.
 * @param {string} text
 */
export function announce(text) {
  clearTimeout(announcing);
  announcing = setTimeout(() => {
    byId("announcer").textContent = text;
  }, 200);
}
