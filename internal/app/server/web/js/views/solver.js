// The solver view. The engine reads the texts, so it takes every form that the command line does.

import { note, visit } from "../address.js";
import { ask, Latest, Refusal, Unreachable, whenBack } from "../api.js";
import { button, byId, choices, enable, html, onPress } from "../dom.js";
import { BlocksRules, blocksPuzzle, METRICS } from "../model/blocks.js";
import { exchange, format, isPlayable, labelOf, sizeOf } from "../model/board.js";
import { builtInGame } from "../model/dealing.js";
import { GOAL_NAMES, goalText } from "../model/goals.js";
import { LEVELS } from "../model/levels.js";
import { readLink, readPuzzle, spell, writeLink } from "../model/link.js";
import { pairIn, parse } from "../model/notation.js";
import { slides, slidingPuzzle } from "../model/sliding.js";
import { fields, textOr } from "../model/storage.js";
import { isVariant } from "../model/variant.js";
import { pastedGoal } from "../pasted.js";
import { Editor } from "../widgets/editor.js";
import { count, reason } from "../words.js";
import { Drawing } from "./drawing.js";
import { mountEntry } from "./entry.js";
import { Playback } from "./playback.js";

/**
 * @typedef {import("../api.js").Verdict} Verdict
 * @typedef {import("../api.js").Solution} Solution
 * @typedef {import("../address.js").Place} Place
 * @typedef {import("../model/rules.js").Puzzle} Puzzle
 */

const TYPING_PAUSE_MS = 350;

/** @param {Puzzle} puzzle */
const shortly = (puzzle) =>
  slides(puzzle.rules) ? { board: format(puzzle.board), goal: goalText(puzzle.goal) } : spell(puzzle);

/** @param {Puzzle} puzzle */
const piecesIn = ({ rules }) => (rules instanceof BlocksRules ? rules.pieces : "");

/**
 * @param {import("../model/table.js").Table} table
 * @returns {import("../main.js").View}
 */
export function mountSolver(table) {
  const latest = new Latest();
  const playback = new Playback(() => notePlace(false));
  const editor = new Editor(edited);
  const { board, goal } = editor;
  const showPreset = choices("solver-presets", (name) => {
    goal.enter(name);
    goal.chosen = true;
    edited(false);
  });
  const showMetric = choices("solver-metric", (name) => {
    metric = name;
    answer(solution !== null);
  });
  const showPieces = choices("solver-pieces", choosePieces);
  const drawing = new Drawing((drawn, kind) => {
    board.write(drawn.board);
    goal.write(drawn.goal);
    setPieces(kind);
    edited(false, true);
  });
  /** "" for tiles: the engine tells from the texts whether there are several blanks. */
  let pieces = "";
  /** "" is the default of the pieces. */
  let metric = "";
  /** @type {Puzzle | null} what the texts, as they stand, have been read as */
  let puzzle = null;
  /** @type {Solution | null} */
  let solution = null;
  /** @type {Place | null} */
  let place = null;
  /** @type {(() => void) | null} what to ask again when the server is back */
  let retry = null;
  let typing = 0;

  /**
   * The link asks for the solution anew. The memory holds this very one, since on a large board another may be found.
   * @param {boolean} push
   */
  function notePlace(push) {
    const texts = { board: board.text.value, goal: goal.text.value };
    const step = solution ? playback.at : undefined;
    const link = puzzle && {
      metric: metric === "multi" ? metric : undefined,
      ...shortly(puzzle),
      step,
    };
    place = { link: link ? writeLink(link) : "", memory: { ...texts, pieces, metric, solution, step } };
    note("solver", place, push);
  }

  /** @param {string} name */
  function setPieces(name) {
    if (name !== pieces) metric = "";
    pieces = name;
  }

  /**
   * Between tiles and blocks, texts that have been read make way for an example. Those that have not may be meant for these pieces.
   * @param {string} name
   */
  function choosePieces(name) {
    const example = LEVELS.findLast(({ kind }) => kind === name)?.puzzle ?? builtInGame().puzzle;
    if (puzzle && (name ? slides(puzzle.rules) : !slides(puzzle.rules))) return take(example);
    setPieces(name);
    edited(false);
  }

  /** @param {Puzzle} given */
  function take(given) {
    const { rules } = given;
    board.write(given.board);
    if (slides(rules)) goal.enter(goalText(given.goal));
    else goal.write(given.goal);
    setPieces(piecesIn(given));
    if (rules instanceof BlocksRules) metric = rules.metric;
    edited(false);
  }

  /** @param {string} kind of the pieces, or "" for tiles with one blank */
  function showControls(kind) {
    byId("solver").dataset.kind = kind ? "blocks" : "sliding";
    showPieces(kind === "tiles" ? "" : kind);
    showMetric(metric || (kind ? "" : "single"));
  }

  /** Ends all that belongs to the texts as they were. */
  function forget() {
    clearTimeout(typing);
    latest.abort();
    [puzzle, solution, retry] = [null, null, null];
    playback.hide();
    byId("answer-actions").hidden = true;
  }

  /**
   * Back leads to a solution that an edit has ended.
   * @param {boolean} typed
   */
  function edited(typed, solve = false) {
    const push = solution !== null;
    forget();
    notePlace(push);
    if (typed) typing = setTimeout(() => answer(solve), TYPING_PAUSE_MS);
    else answer(solve);
  }

  /**
   * @param {string} title
   * @param {string} text
   * @param {boolean} no
   */
  function say(title, text, no = false) {
    byId("answer-title").textContent = title;
    byId("answer-text").textContent = text;
    byId("answer").classList.toggle("no", no);
    byId("answer-working").hidden = true;
    byId("answer-fixes").replaceChildren();
  }

  /** @param {Verdict} checked */
  function showVerdict(checked) {
    if (checked.pieces) {
      const read = blocksPuzzle({ ...checked, metric: METRICS.has(metric) ? metric : "" });
      [puzzle, metric] = [read, read.rules.metric];
    } else {
      [puzzle, metric] = [slidingPuzzle(pairIn(checked)), metric === "multi" ? metric : ""];
    }
    showControls(piecesIn(puzzle));
    const start = puzzle.board;
    editor.show(puzzle);
    const verdict = checked.solvable === null ? "Not decided" : checked.solvable ? "Solvable" : "Unsolvable";
    say(verdict, checked.reason ?? "", checked.solvable === false);
    // Its paragraphs come broken into lines for a terminal; its tables are indented, and must not wrap.
    const lines = (checked.explanation ?? "").replaceAll(/(?<=^\S.*)\n(?=\S)/gm, " ").split(/(?<=\n)/);
    byId("answer-working").replaceChildren(
      ...lines.map((line) => (line.startsWith(" ") ? html("span", {}, line) : line)),
    );
    byId("answer-working").hidden = !checked.explanation;
    byId("answer-actions").hidden = false;
    byId("solver-play").hidden = !isPlayable(start);
    byId("solver-search").hidden = !checked.solvable || !slides(puzzle.rules);
    if (!checked.swap) return;
    const [a, b] = checked.swap;
    const fix = () => {
      board.write(exchange(start, start.tiles.indexOf(a), start.tiles.indexOf(b)));
      byId("solver-solve").focus();
      edited(false);
    };
    byId("answer-fixes").append(button(`Exchange ${labelOf(start, a)} and ${labelOf(start, b)}`, fix));
  }

  /**
   * @param {Solution} found
   * @param {number} step
   */
  function showSolution(found, step) {
    const { length, lower_bound, optimal, moves } = found;
    const unit = metric === "multi" ? "multi-tile move" : "step";
    const proof = optimal ? "Proven shortest." : `Not proven shortest: no solution has fewer than ${lower_bound}.`;
    if (length === null) return say("No solution in time", `None has fewer than ${count(lower_bound, unit)}.`, true);
    if (length === 0) return say("Solved already", "The board is on its goal.");
    say(count(length, unit), proof);
    solution = found;
    if (!puzzle) return;
    playback.show(puzzle, moves, metric === "multi", step);
    if (isPlayable(puzzle.board)) table.reveal(puzzle);
  }

  /**
   * Has the engine read the texts. Only a verdict on one blank has a working.
   * @param {string} target the goal's text
   * @param {AbortSignal} signal
   */
  async function check(target, signal) {
    const pasted = pieces ? "" : await pastedGoal(board.text.value, goal.chosen ? target : "", signal);
    if (pasted && pasted !== target) {
      goal.enter(pasted);
      showPreset(pasted);
    }
    const request = { board: board.text.value, goal: (!pasted && target) || undefined, pieces: pieces || undefined };
    const verdict = await ask("check", request, signal);
    return verdict.pieces ? verdict : ask("check", { ...request, explain: true }, signal);
  }

  /**
   * @param {boolean} solve or only check
   * @param {number} step of the solution to show
   * @param {Solution | null} known need not be asked for
   */
  async function answer(solve, step = 0, known = null) {
    forget();
    const signal = latest.start();
    const target = goal.text.value.trim();
    showPreset(target);
    if (pieces) showControls(pieces);
    for (const field of [board, goal]) field.text.ariaInvalid = null;
    try {
      if (solve) say("Searching…", "");
      // To check blocks is to search them, so one request does both.
      const request = { board: board.text.value, goal: target || undefined, pieces, metric: metric || undefined };
      const direct = solve && pieces ? (known ?? (await ask("solve", request, signal))) : null;
      const checked = direct ?? (await check(target, signal));
      showVerdict(checked);
      if (solve && checked.solvable !== false) {
        say("Searching…", "");
        const read = { board: checked.board, goal: checked.goal, pieces: checked.pieces, metric: metric || undefined };
        showSolution(direct ?? known ?? (await ask("solve", read, signal)), step);
      }
      notePlace(false);
    } catch (error) {
      if (signal.aborted) return;
      if (!puzzle) showControls(pieces);
      if (error instanceof Unreachable) retry = () => answer(solve, step, known);
      failed(error);
    }
    if (solve) byId("answer").scrollIntoView({ block: "nearest" });
  }

  /** @param {unknown} error */
  function failed(error) {
    const unread = error instanceof Refusal;
    if (unread) (reason(error).startsWith("goal") ? goal : board).text.ariaInvalid = "true";
    say(unread ? "That cannot be read" : "No answer", reason(error), true);
  }

  function fromGame() {
    const game = table.game && table.game.rules.kind !== "permutation" ? table.game : builtInGame();
    take(game.at(game.now));
  }

  async function shuffle() {
    if (!editor.pair) return;
    const { rules, goal: end } = slidingPuzzle(editor.pair);
    const target = end.labels ? rules.target(end) : { goal: goal.text.value.trim() };
    const { boards } = await ask("scramble", { size: sizeOf(end), ...target }, latest.start());
    for (const dealt of boards) board.write({ ...end, ...parse(dealt.board) });
    edited(false);
  }

  /** @param {Place} wanted */
  function enter(wanted) {
    enable("solver-from-game", table.game !== null && table.game.rules.kind !== "permutation");
    if (wanted === place) return;
    forget();
    place = wanted;
    try {
      const asked = typeof wanted.memory.board === "string" ? wanted.memory : readLink(wanted.link);
      if (!asked) return fromGame();
      board.enter(textOr(asked.board));
      [pieces, metric] = [textOr(asked.pieces), textOr(asked.metric)];
      goal.enter(textOr(asked.goal, pieces ? "" : "last"));
      goal.chosen = goal.text.value !== "last";
      const known = wanted.memory.solution ? /** @type {Solution} */ (fields(wanted.memory.solution)) : null;
      answer(asked.step !== undefined, Math.trunc(Number(asked.step)) || 0, known);
    } catch (error) {
      say("That link cannot be read", reason(error), true);
    }
  }

  mountEntry((entered) => {
    board.write(entered);
    setPieces("");
    const end = editor.pair?.goal;
    const suits = end && !isVariant(end) && !end.labels && sizeOf(end) === sizeOf(entered);
    if (!suits && !GOAL_NAMES.includes(goal.text.value.trim())) goal.enter("last");
    edited(false, true);
  });
  byId("solver-form").addEventListener("submit", (event) => {
    event.preventDefault();
    answer(true);
  });
  onPress("open-drawing", () => drawing.open(puzzle));
  onPress("solver-from-game", fromGame);
  onPress("solver-shuffle", () => shuffle().catch((error) => error.name === "AbortError" || failed(error)));
  onPress("solver-play", () => {
    if (!puzzle) return;
    const game = readPuzzle(spell(puzzle)); // as its save will be read
    table.play(game);
    if (solution) table.reveal(game);
    visit("play");
  });
  onPress("solver-search", () => puzzle && visit("search", writeLink(shortly(puzzle))));
  whenBack(() => retry?.());
  return { enter, leave: () => playback.pause() };
}
