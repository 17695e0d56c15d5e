// The solver view. The engine reads the texts, so it takes every form that the command line does.

import { note, visit, visitBoard } from "../address.js";
import { ask, Latest, Refusal, Unreachable, whenBack } from "../api.js";
import { byId, choices, enable, find, onPress } from "../dom.js";
import { BlocksRules, blocksPuzzle, METRICS } from "../model/blocks.js";
import { format, sizeOf } from "../model/board.js";
import { builtInGame } from "../model/dealing.js";
import { goalText } from "../model/goals.js";
import { LEVELS } from "../model/levels.js";
import { asGame, MAX_MOVES, readLink, spell, writeLink } from "../model/link.js";
import { pairIn, parse } from "../model/notation.js";
import { slides, slidingPuzzle } from "../model/sliding.js";
import { readSolution, solves } from "../model/solution.js";
import { fieldsOf, textOr } from "../model/storage.js";
import { boardsOwnGoal } from "../pasted.js";
import { Editor } from "../widgets/editor.js";
import { reason } from "../words.js";
import { Drawing } from "./drawing.js";
import { mountEntry } from "./entry.js";
import { Guide } from "./guide.js";
import { VerdictCard } from "./verdict.js";

/**
 * @typedef {import("../api.js").Verdict} Verdict
 * @typedef {import("../address.js").Place} Place
 * @typedef {import("../pasted.js").Texts} Texts
 * @typedef {import("../model/rules.js").Puzzle} Puzzle
 * @typedef {{ moves?: string, step: number }} Linked the solution in a link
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
  const editor = new Editor(edited);
  const { board, goal } = editor;
  const card = new VerdictCard((repaired) => {
    board.write(repaired);
    byId("solver-solve").focus({ preventScroll: true });
    edited("replaced", solving);
  });
  const guide = new Guide(card, () => notePlace(false));
  const showMetric = choices("solver-metric", (name) => {
    if (puzzle && name === (metric || "single")) return;
    metric = name;
    answer();
  });
  const showPieces = choices("solver-pieces", choosePieces);
  const drawing = new Drawing((drawn, kind) => {
    board.write(drawn.board);
    goal.write(drawn.goal);
    setPieces(kind);
    edited("replaced", true);
  });
  const entry = mountEntry((entered) => {
    editor.takeReal(entered);
    setPieces("");
    edited("replaced", true);
  });
  /** "" for tiles: the engine tells from the texts whether there are several blanks. */
  let pieces = "";
  /** "" is the default of the pieces. */
  let metric = "";
  /** Whether a solution has been asked for, and not only a verdict. */
  let solving = false;
  /** @type {Verdict | null} on the texts as they stand */
  let verdict = null;
  /** @type {Puzzle | null} what they have been read as */
  let puzzle = null;
  /** @type {import("../model/storage.js").Fields} their solutions by metric, each at its step */
  let solutions = {};
  /** @type {Place | null} */
  let place = null;
  /** @type {(() => void) | null} what to ask again when the server is back */
  let retry = null;
  let typing = 0;

  /**
   * A link holds the solution's moves, since another search may find others.
   * @param {boolean} push
   */
  function notePlace(push) {
    const solution = guide.followed?.solution;
    const link = puzzle && {
      ...shortly(puzzle),
      ...(metric === "multi" && { metric }),
      ...(solution && solution.moves.length <= MAX_MOVES && { moves: solution.moves, step: solution.step }),
    };
    const memory = { ...editor.memory, pieces, metric, solving, verdict, solutions };
    place = { link: link ? writeLink(link) : "", memory };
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
    if (puzzle && name === piecesIn(puzzle).replace("tiles", "")) return;
    const example = LEVELS.findLast(({ kind }) => kind === name)?.puzzle ?? builtInGame().puzzle;
    if (puzzle && (name ? slides(puzzle.rules) : !slides(puzzle.rules))) return take(example);
    setPieces(name);
    edited("pressed");
  }

  /** @param {Puzzle} given */
  function take(given) {
    const replaces = board.source !== "";
    editor.take(given);
    setPieces(piecesIn(given));
    if (given.rules instanceof BlocksRules) metric = given.rules.metric;
    edited(replaces ? "replaced" : "pressed");
  }

  /** @param {string} kind of the pieces, or "" for tiles with one blank */
  function showControls(kind) {
    byId("solver").dataset.kind = kind ? "blocks" : "sliding";
    showPieces(kind === "tiles" ? "" : kind);
    showMetric(metric || (kind ? "" : "single"));
  }

  /** Ends the answer that is shown or under way. */
  function stop() {
    clearTimeout(typing);
    latest.abort();
    retry = null;
    guide.hide();
    byId("answer-actions").hidden = true;
  }

  /**
   * Back leads to a solution that an edit has ended, and to texts that were replaced whole.
   * @param {import("../widgets/editor.js").Edit} how
   */
  function edited(how, solve = false) {
    const push = how === "replaced" || Object.keys(solutions).length > 0;
    stop();
    [solving, verdict, puzzle, solutions] = [solve, null, null, {}];
    notePlace(push);
    if (how === "typed") typing = setTimeout(answer, TYPING_PAUSE_MS);
    else answer();
  }

  /** @param {Verdict} checked */
  function read(checked) {
    verdict = checked;
    if (checked.pieces) {
      const blocks = blocksPuzzle({ ...checked, metric: METRICS.has(metric) ? metric : "" });
      [puzzle, metric] = [blocks, blocks.rules.metric];
    } else {
      [puzzle, metric] = [slidingPuzzle(pairIn(checked)), metric === "multi" ? metric : ""];
    }
    showControls(piecesIn(puzzle));
    editor.show(puzzle);
    return { ...puzzle, metric };
  }

  /**
   * Settles which goal is meant, shows that, and returns the texts to send.
   * @param {AbortSignal} signal
   * @returns {Promise<Texts>}
   */
  async function settleGoal(signal) {
    const texts = { board: board.source, goal: goal.source.trim() || undefined, pieces: pieces || undefined };
    const own = await boardsOwnGoal(texts, { typed: board.typed, chosen: goal.chosen }, signal);
    if (!own) return texts;
    if (own !== texts.goal) goal.enter(own);
    return { ...texts, goal: undefined };
  }

  /** @type {(texts: Texts, signal: AbortSignal) => Promise<Verdict>} Only a verdict on one blank has a working. */
  async function check(texts, signal) {
    const checked = await ask("check", texts, signal);
    return checked.pieces ? checked : ask("check", { ...texts, explain: true }, signal);
  }

  /** @type {(texts: Texts, signal: AbortSignal) => Promise<import("../api.js").Solution>} */
  function solve(texts, signal) {
    const request = { board: texts.board, goal: texts.goal, pieces: texts.pieces };
    return ask("solve", { ...request, metric: metric || undefined }, signal);
  }

  /**
   * Shows the verdict and, if it is asked for, a solution: the one that there is already, or a link's, or a new one.
   * @param {AbortSignal} signal
   * @param {Linked} linked
   */
  async function respond(signal, { moves, step }) {
    if (solving && !verdict) card.say(null, "Searching…", "");
    const texts = verdict ?? (await settleGoal(signal));
    // To check blocks is to search them, so one request does both.
    const direct = solving && pieces && !verdict && !moves ? await solve(texts, signal) : null;
    const checked = verdict ?? direct ?? (await check(texts, signal));
    const problem = read(checked);
    if (!solving || checked.solvable === false) return card.show(problem, checked);
    if (moves && !solves(problem, moves))
      return card.say(problem, "That link is damaged", "Its moves do not reach the goal. Press Solve.", true);

    const known = readSolution(solutions[metric]);
    let solution = known ?? (moves ? { moves, lowerBound: 0, step } : null);
    if (!solution) {
      card.say(problem, "Searching…", "");
      const found = direct ?? (await solve(checked, signal));
      if (found.solvable === false) return card.show(problem, found);
      if (found.length === 0) return card.say(problem, "Solved already", "The board is on its goal.");
      if (found.length === null)
        return card.say(problem, "No solution in time", `None has fewer than ${found.lower_bound} moves.`, true);
      // A link without moves may have been to any of the long solutions.
      solution = { moves: found.moves, lowerBound: found.lower_bound, step: found.optimal ? step : 0 };
    }
    solutions = { ...solutions, [metric]: solution };
    guide.show(problem, solution);
    if (!known?.lowerBound) guide.lookFurther(0);
    table.reveal(problem);
  }

  /** @param {Linked} linked */
  async function answer(linked = { step: 0 }) {
    stop();
    const signal = latest.start();
    editor.showOrder();
    if (pieces) showControls(pieces);
    for (const field of [board, goal]) field.text.ariaInvalid = null;
    try {
      await respond(signal, linked);
      notePlace(false);
    } catch (error) {
      if (signal.aborted) return;
      if (!puzzle) showControls(pieces);
      if (error instanceof Unreachable) retry = () => answer(linked);
      failed(error);
    }
    if (solving) bringIntoView();
  }

  function bringIntoView() {
    // The card may be higher than the screen, and its top is what matters.
    byId("answer").scrollIntoView({ block: byId("answer").offsetHeight > innerHeight / 2 ? "start" : "nearest" });
    // On a low screen Next matters more.
    if (guide.followed) byId("playback-step").scrollIntoView({ block: "nearest" });
  }

  /** @param {unknown} error */
  function failed(error) {
    const unread = error instanceof Refusal;
    if (unread) (reason(error).startsWith("goal") ? goal : board).text.ariaInvalid = "true";
    // The choice of pieces may be the cause.
    if (unread && (pieces || /\bpieces\b/.test(reason(error)))) find("solver-editor", HTMLDetailsElement).open = true;
    card.say(puzzle, unread ? "That cannot be read" : "No answer", reason(error), true);
  }

  function fromGame() {
    const game = table.game && table.game.rules.kind !== "permutation" ? table.game : builtInGame();
    if (game === table.game) table.lend();
    take(game.at(game.now));
  }

  async function shuffle() {
    if (!editor.pair) return;
    const { rules, goal: end } = slidingPuzzle(editor.pair);
    const target = end.labels ? rules.target(end) : { goal: goal.source.trim() };
    const { boards } = await ask("scramble", { size: sizeOf(end), ...target }, latest.start());
    for (const dealt of boards) board.write({ ...end, ...parse(dealt.board) });
    edited("replaced");
  }

  /** @param {import("../model/storage.js").Fields} memory */
  function recall(memory) {
    editor.restore(memory);
    [pieces, metric, solving] = [textOr(memory.pieces), textOr(memory.metric), memory.solving === true];
    verdict = memory.verdict ? /** @type {Verdict} */ (fieldsOf(memory.verdict)) : null;
    solutions = fieldsOf(memory.solutions);
    answer();
  }

  /** @param {Record<string, string> | null} link */
  function follow(link) {
    if (!link) return fromGame();
    [pieces, metric] = [textOr(link.pieces), textOr(link.metric)];
    solving = "step" in link || "moves" in link;
    board.enter(textOr(link.board));
    goal.enter(textOr(link.goal, pieces ? "" : "last"));
    answer({ moves: link.moves, step: Math.trunc(Number(link.step)) || 0 });
  }

  /** @param {Place} wanted */
  function enter(wanted) {
    enable("solver-from-game", table.game !== null && table.game.rules.kind !== "permutation");
    if (wanted === place) return;
    if (!place) for (const dialog of [entry, drawing]) dialog.resume();
    stop();
    [place, verdict, puzzle, solutions] = [wanted, null, null, {}];
    try {
      if (typeof wanted.memory.board === "string") return recall(wanted.memory);
      editor.restore({});
      follow(readLink(wanted.link));
    } catch (error) {
      card.say(null, "That link cannot be read", reason(error), true);
    }
  }

  byId("solver-form").addEventListener("submit", (event) => {
    event.preventDefault();
    if (guide.followed) return bringIntoView();
    solving = true;
    notePlace(false);
    answer();
  });
  onPress("open-drawing", () => drawing.open(puzzle));
  onPress("solver-from-game", fromGame);
  onPress("solver-shuffle", () => shuffle().catch((error) => error.name === "AbortError" || failed(error)));
  onPress("solver-play", () => {
    const game = puzzle && asGame(puzzle);
    if (!game) return;
    table.play(game);
    if (guide.followed) table.reveal(game);
    visit("play");
  });
  onPress("solver-search", () => puzzle && visitBoard("search", writeLink(shortly(puzzle))));
  whenBack(() => retry?.());
  return { enter, leave: () => guide.pause() };
}
