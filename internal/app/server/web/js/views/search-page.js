// The elements of the search view.

import { html, setIcon } from "../dom.js";

const ALGORITHMS = {
  astar: "A*",
  "weighted-astar": "Weighted A*",
  idastar: "IDA*",
  greedy: "Greedy",
  bfs: "Breadth-first",
  dfs: "Depth-first",
  iddfs: "Iterative deepening",
  bidirectional: "Bidirectional",
};
const HEURISTICS = {
  manhattan: "Manhattan",
  misplaced: "Misplaced tiles",
  "linear-conflict": "Linear conflict",
  walking: "Walking distance",
  pdb: "Pattern databases",
};
const KEY = { expanded: "expanded", frontier: "frontier", dropped: "cut off or replaced", path: "solution" };

/**
 * @param {string} name
 * @param {string} label
 * @param {HTMLElement} control
 */
function field(name, label, control) {
  control.id = `search-${name}`;
  return html("label", { class: `for-${name}` }, html("span", { class: "caption" }, label), control);
}

/** @param {Record<string, string>} options */
const select = (options) =>
  html("select", {}, ...Object.entries(options).map(([value, name]) => html("option", { value }, name)));

/** @param {string} value */
const text = (value) => html("input", { type: "text", value, spellcheck: "false", autocomplete: "off" });

/** @param {string} value A text area, so that pasted rows stay rows. */
const grid = (value) => html("textarea", { spellcheck: "false", autocapitalize: "off" }, value);

/**
 * @param {string} name
 * @param {string} label
 * @param {string} icon
 */
const tool = (name, label, icon) => setIcon(html("button", { type: "button", id: `search-${name}` }, label), icon);

/**
 * @param {string} name
 * @param {string} title
 */
const shelf = (name, title) =>
  html(
    "div",
    { class: "shelf" },
    html("h3", { class: "caption", id: `search-${name}-title` }, title),
    html("div", { id: `search-${name}`, role: "group", "aria-labelledby": `search-${name}-title` }),
  );

/** @param {HTMLElement} section */
export function buildSearchPage(section) {
  const settings = html(
    "div",
    { id: "search-settings" },
    field("algorithm", "Search", select(ALGORITHMS)),
    field("heuristic", "Heuristic", select(HEURISTICS)),
    field("weight", "Weight", text("2")),
    field("order", "Blank tries", text("UDLR")),
    html(
      "div",
      { class: "choices" },
      html("button", { type: "button", id: "search-from-game" }, "From the game"),
      html("button", { type: "button", id: "search-solver" }, "To the Solver"),
      html("button", { type: "submit", id: "search-run", class: "primary" }, "Search"),
    ),
  );
  const boards = [field("board", "Board", grid("1 0 3\n7 2 5\n8 4 6")), field("goal", "Goal", grid("last"))];
  const form = html("form", { id: "search-form" }, ...boards, settings);
  const tree = html(
    "div",
    { id: "search-stage", class: "card" },
    html(
      "div",
      { class: "card-head" },
      html("div", { role: "status" }, html("h2", { id: "search-title" }), html("p", { id: "search-text" })),
      html("figure", { id: "search-aim" }),
    ),
    html("canvas", { id: "search-tree", role: "img" }),
    html("ul", { id: "search-key" }, ...Object.entries(KEY).map(([name, word]) => html("li", { class: name }, word))),
    html(
      "div",
      { id: "search-controls" },
      html("input", { type: "range", id: "search-position", min: 0, value: 0, "aria-label": "Step of the search" }),
      html(
        "div",
        { class: "tools" },
        tool("back", "Back", "back"),
        tool("play", "Watch", "play"),
        tool("step", "Step", "step"),
        tool("end", "End", "redo"),
      ),
    ),
  );
  const details = html(
    "div",
    { id: "search-details" },
    html("dl", { id: "search-counts" }),
    shelf("node", "Parent and node"),
    shelf("children", "Children"),
    shelf("frontier", "Frontier"),
    html("p", { id: "search-formula", class: "note" }),
  );
  section.append(form, tree, details);
}
