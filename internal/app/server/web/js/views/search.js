// The search view. The server runs a textbook search once, and the page steps through its trace.

import { note, visitBoard } from "../address.js";
import { ask, Latest, Refusal, Unreachable, whenBack } from "../api.js";
import { announce, button, byId, enable, find, html, onPress, setRange, setTerms, setText, styled } from "../dom.js";
import { format, labelOf } from "../model/board.js";
import { draftOf, keepDraft } from "../model/draft.js";
import { goalText } from "../model/goals.js";
import { readLink, writeLink } from "../model/link.js";
import { pairIn } from "../model/notation.js";
import { slides, slidingPuzzle } from "../model/sliding.js";
import { textOr } from "../model/storage.js";
import { Trace } from "../model/trace.js";
import { boardsOwnGoal } from "../pasted.js";
import { Figure } from "../widgets/figure.js";
import { Player } from "../widgets/player.js";
import { TreeView } from "../widgets/tree.js";
import { count, reason } from "../words.js";
import { buildSearchPage } from "./search-page.js";

/**
 * @typedef {import("../model/trace.js").Node} Node
 * @typedef {import("../model/trace.js").Answer} Answer
 */

const INFORMED = ["astar", "weighted-astar", "idastar", "greedy"];
/** A shelf holds the first few nodes of the frontier, or a stretch of the solution. */
const MOST_SHELVED = 40;
/** A box for a board grows with its text. A search is traced on up to 10×10. */
const [FEWEST_ROWS, MOST_ROWS] = [4, 10];

/** @param {number} n */
const number = (n) => n.toLocaleString("en");

/**
 * @param {import("../model/table.js").Table} table
 * @returns {import("../main.js").View}
 */
export function mountSearch(table) {
  buildSearchPage(byId("search"));
  const latest = new Latest();
  const tree = new TreeView(find("search-tree", HTMLCanvasElement), pick);
  const position = find("search-position", HTMLInputElement);
  const player = new Player(byId("search-play"), stride);
  const board = find("search-board", HTMLTextAreaElement);
  const goal = find("search-goal", HTMLTextAreaElement);
  const aim = new Figure(byId("search-aim"), "Goal");
  const [weight, order] = [find("search-weight", HTMLInputElement), find("search-order", HTMLInputElement)];
  const algorithm = find("search-algorithm", HTMLSelectElement);
  const heuristic = find("search-heuristic", HTMLSelectElement);
  /** @type {Trace | null} */
  let trace = null;
  /** @type {(() => void) | null} asks for the rest of a search that has outgrown its tree */
  let countOn = null;
  /** @type {Answer | string} that search run to its end, or else what to say of it */
  let whole = "";
  /** @type {import("../address.js").Place | null} */
  let place = null;
  /** @type {(() => void) | null} what to ask again when the server is back */
  let retry = null;
  /** @type {import("../pasted.js").Authors} */
  let authors = { typed: false, chosen: false };
  /** The fields of the form, by their names in a link, and their values at first. */
  const form = Object.entries({ board, goal, algorithm, heuristic, weight, order });
  const defaults = values();

  function values() {
    return Object.fromEntries(form.map(([name, field]) => [name, field.value]));
  }

  /** @param {boolean} push */
  function notePlace(push) {
    keepDraft("search", {
      algorithm: algorithm.value,
      heuristic: heuristic.value,
      weight: weight.value,
      order: order.value,
    });
    const link = trace && {
      board: format(trace.board),
      goal: goalText(trace.goal),
      algorithm: algorithm.value,
      heuristic: heuristic.disabled ? undefined : heuristic.value,
      weight: trace.answer.weight ?? undefined,
      order: order.value,
      step: trace.step,
    };
    place = { link: link ? writeLink(link) : "", memory: { ...values(), ...authors, step: trace?.step } };
    note("search", place, push);
  }

  /** Ends the trace, which is not of the form as it stands. */
  function forget() {
    player.pause();
    latest.abort();
    [trace, retry, countOn, whole] = [null, null, null, ""];
    for (const box of [board, goal])
      box.rows = Math.max(FEWEST_ROWS, Math.min(box.value.split("\n").length, MOST_ROWS));
    for (const id of ["search-aim", "search-tree", "search-controls", "search-details"]) byId(id).inert = true;
  }

  /** Back leads to the trace that an edit has ended. */
  function edited() {
    const push = trace !== null;
    forget();
    notePlace(push);
    say("Not searched yet", "Press Search.");
  }

  /**
   * @param {string} title
   * @param {string} text
   */
  function say(title, text) {
    setText("search-title", title);
    setText("search-text", text);
  }

  async function run(step = 0) {
    forget();
    heuristic.disabled = !INFORMED.includes(algorithm.value);
    weight.disabled = algorithm.value !== "weighted-astar";
    const signal = latest.start();
    const texts = { board: board.value, goal: goal.value.trim() || undefined };
    const request = {
      ...texts,
      algorithm: algorithm.value,
      heuristic: heuristic.disabled ? undefined : heuristic.value,
      weight: weight.disabled ? undefined : Number(weight.value.replace(",", ".")) || -1,
      move_order: order.value,
      move_style: "blank",
    };
    try {
      const own = await boardsOwnGoal(texts, authors, signal);
      const asked = own ? { ...request, goal: undefined } : request;
      const answer = await ask("search", asked, signal);
      if (own) [goal.value, authors.chosen] = [own, false];
      aim.showGoal(slidingPuzzle(pairIn(answer)));
      if (answer.stopped) countOn = () => searchWhole(asked, signal);
      trace = answer.tree.length > 0 ? new Trace(answer) : null;
      if (!trace) say("Unsolvable", answer.reason ?? "");
    } catch (error) {
      if (signal.aborted) return;
      if (error instanceof Unreachable) retry = () => run(step);
      aim.show(null);
      say(error instanceof Refusal ? "That cannot be searched" : "No answer", reason(error));
    }
    byId("search").classList.toggle("empty", !trace);
    for (const element of byId("search").querySelectorAll("[inert]")) element.removeAttribute("inert");
    go(step);
  }

  /** @type {(request: object, signal: AbortSignal) => Promise<void>} Runs a search again, without its tree. */
  async function searchWhole(request, signal) {
    [countOn, whole] = [null, "Counting on without it…"];
    try {
      whole = await ask("search", { ...request, count_only: true }, signal);
    } catch (error) {
      if (signal.aborted) return;
      if (error instanceof Unreachable) retry = () => searchWhole(request, signal);
      whole = `The rest was not counted: ${reason(error)}.`;
    }
    if (trace?.done) go(trace.step);
  }

  /** @param {number} step */
  function go(step) {
    if (!trace) return;
    trace.go(step);
    if (trace.done) countOn?.();
    setRange(position, trace.step, trace.last);
    enable("search-back", trace.step > 0);
    for (const id of ["search-step", "search-end"]) enable(id, !trace.done);
    say(...outcome(trace, whole));
    pick(trace.current);
    notePlace(false);
    const { length } = typeof whole === "string" ? trace.answer : whole;
    if (trace.done && length !== null) table.reveal(slidingPuzzle(trace));
  }

  /** Plays one step at first, and more at a time as the tree grows. */
  function stride() {
    if (!trace) return 0;
    go(trace.done ? 0 : trace.step + 1 + Math.floor(trace.step / 60));
    return Math.min(trace.last - trace.step, 30 + 4 * trace.step);
  }

  /** @param {Node | undefined} node */
  function pick(node) {
    if (!trace || !node) return;
    const [frontier, path] = [trace.frontier(), trace.path()];
    const from = Math.max(0, Math.min(path.length - MOST_SHELVED, path.indexOf(node) - MOST_SHELVED / 2));
    const focused = document.activeElement?.closest(".shelf > div");
    tree.show(trace, node);
    tree.canvas.ariaLabel = `The search tree: ${count(trace.nodes.length, "node")}`;
    const counted = trace.done && typeof whole !== "string" ? whole : null;
    /** @type {[string, string]} */
    const waiting = trace.deepening ? ["Bound", String(node.bound)] : ["Frontier", number(frontier.length)];
    setTerms("search-counts", [
      ["Expanded", number((counted ?? trace).expanded)],
      ["Generated", number((counted ?? trace).generated)],
      counted ? ["Peak frontier", number(counted.peak_frontier)] : waiting,
    ]);
    shelve("node", node.above ? "Parent, and this node" : "The root", [node.above ?? [], node].flat(), node);
    shelve("children", "Its children, without duplicates", trace.children(node), node);
    if (path.length > 0) shelve("frontier", "The solution", path.slice(from), node);
    else shelve("frontier", trace.deepening ? "The path back" : "The frontier, the next first", frontier, node);
    byId("search-formula").textContent = `${formula(trace.answer)} A lone number in the tree is f.`;
    if (focused) {
      const own = focused.querySelector("[aria-current]") ?? byId("search-node").lastElementChild;
      if (own instanceof HTMLElement) own.focus();
    }
  }

  /**
   * @param {string} name
   * @param {string} title
   * @param {Node[]} nodes
   * @param {Node} picked
   */
  function shelve(name, title, nodes, picked) {
    byId(`search-${name}-title`).textContent = title;
    byId(`search-${name}`).replaceChildren(...nodes.slice(0, MOST_SHELVED).map((node) => card(node, node === picked)));
  }

  /**
   * @param {Node} node
   * @param {boolean} picked
   */
  function card(node, picked) {
    const status = trace?.status(node) ?? "frontier";
    const element = button("", () => pick(node), { class: `node ${status}`, title: status });
    const cells = node.board.tiles.map((tile) => html("span", {}, tile ? `${labelOf(node.board, tile)} ` : ""));
    element.append(
      styled(html("span", { class: "cells" }, ...cells), { columns: node.board.width }),
      html("span", { class: "values" }, costs(node)),
    );
    element.ariaCurrent = picked ? "true" : null;
    return element;
  }

  /** @param {(trace: Trace) => number} step */
  function jump(step) {
    player.pause();
    if (!trace) return;
    go(step(trace));
    if (trace.current && !trace.done) announce(`Step ${trace.step}: ${costs(trace.current)}`);
  }

  function fromGame() {
    if (!table.game || !slides(table.game.rules)) return;
    table.lend();
    board.value = format(table.game.now.board);
    goal.value = goalText(table.game.goal);
    authors = { typed: false, chosen: false };
    edited();
    run();
  }

  /** @param {import("../address.js").Place} wanted */
  function enter(wanted) {
    enable("search-from-game", table.game !== null && slides(table.game.rules));
    if (wanted === place) return;
    place = wanted;
    try {
      const asked = typeof wanted.memory.board === "string" ? wanted.memory : (readLink(wanted.link) ?? {});
      // A setting that the link does not name stays as it was last set.
      const last = { ...defaults, ...draftOf("search") };
      for (const [name, field] of form) field.value = textOr(asked[name] ?? last[name]);
      authors = { typed: wanted.memory.typed === true, chosen: wanted.memory.chosen === true };
      run(Math.trunc(Number(asked.step)) || 0);
    } catch (error) {
      forget();
      say("That link cannot be read", reason(error));
    }
  }

  byId("search-form").addEventListener("submit", (event) => {
    event.preventDefault();
    run();
  });
  byId("search-form").addEventListener("input", edited);
  board.addEventListener("input", () => Object.assign(authors, { typed: true }));
  goal.addEventListener("input", () => Object.assign(authors, { chosen: true }));
  for (const choice of [algorithm, heuristic]) choice.addEventListener("change", () => run());
  for (const box of [board, goal]) {
    box.addEventListener("keydown", (event) => {
      // Enter searches after "1 2/3 0", a list or a single word. In a grid it begins the next row.
      if (event.key !== "Enter" || event.shiftKey || !/[/[]|^\S+$/.test(box.value.trim())) return;
      event.preventDefault();
      run();
    });
  }
  position.addEventListener("input", () => jump(() => position.valueAsNumber));
  onPress("search-back", () => jump(({ step }) => step - 1));
  onPress("search-step", () => jump(({ step }) => step + 1));
  onPress("search-end", () => jump(({ last }) => last));
  onPress("search-play", () => player.toggle());
  onPress("search-from-game", fromGame);
  onPress("search-solver", () => {
    const texts = trace
      ? { board: format(trace.board), goal: goalText(trace.goal) }
      : { board: board.value, goal: goal.value };
    visitBoard("solver", writeLink(texts));
  });
  whenBack(() => retry?.());
  return { enter, leave: () => player.pause() };
}

/** @param {Node} node */
const costs = ({ g, h, f }) => `g${g} h${h} f${+f.toFixed(2)}`;

/** @param {Answer} answer */
function formula({ algorithm, heuristic, weight }) {
  if (!heuristic) return "g counts the moves so far. This search is blind, so h is 0.";
  const f = algorithm === "greedy" ? "h" : `g + ${weight ? `${weight}·` : ""}h`;
  return `g counts the moves so far, h estimates those left, and f = ${f}.`;
}

/**
 * @param {Trace} trace
 * @param {Answer | string} whole the search without its tree, or what to say of that
 * @returns {[string, string]}
 */
function outcome({ done, answer }, whole) {
  if (!done) return ["Watch it search", "Each step expands one node. Press a node to look at it."];
  const tree = `The tree ends at ${number(answer.tree.length)} nodes`;
  if (typeof whole === "string") return whole ? [tree, whole] : result(answer);
  const [title, text] = result(whole);
  return [title, `${text} ${tree}; the counts go on.`];
}

/** @type {(answer: Answer) => [string, string]} */
function result({ length, optimal, lower_bound, moves, stopped }) {
  const bound = `No solution has fewer than ${count(lower_bound, "move")}.`;
  if (length === null) return [`Out of ${stopped}`, `${bound} Try a stronger search.`];
  const letters = length > 0 && length <= 80 ? ` The blank goes ${moves}.` : "";
  return [count(length, "move"), (optimal ? "Proven shortest." : `Not proven shortest. ${bound}`) + letters];
}
