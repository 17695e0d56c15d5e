// The solver view. The server reads the texts, so it takes every form that the command line does.

import { ask, Latest, Refusal } from "../api.js";
import { button, byId, onPress } from "../dom.js";
import { exchange, isPlayable, parse, sizeOf } from "../model/board.js";
import { Editor } from "../widgets/editor.js";
import { count, reason } from "../words.js";
import { Playback } from "./playback.js";

/** @typedef {import("../api.js").Verdict} Verdict */

const TYPING_PAUSE_MS = 350;

/**
 * @param {import("../model/table.js").Table} table
 * @param {() => void} showGame
 * @returns {import("../main.js").View}
 */
export function mountSolver(table, showGame) {
  const latest = new Latest();
  const playback = new Playback();
  const board = new Editor("solver-board", "Board", edited);
  const goal = new Editor("solver-goal", "Goal", edited);
  const presets = [...byId("solver-presets").querySelectorAll("button")];
  /** @type {Verdict | null} */
  let verdict = null;
  let typing = 0;

  /** @param {boolean} typed */
  function edited(typed) {
    clearTimeout(typing);
    latest.abort();
    typing = setTimeout(() => answer(false), typed ? TYPING_PAUSE_MS : 0);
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
    playback.show(null);
  }

  /** @param {Verdict} checked */
  function showVerdict(checked) {
    const [start, end] = [parse(checked.board), parse(checked.goal)];
    board.show(start, end);
    goal.show(end, end);
    say(checked.solvable ? "Solvable" : "Unsolvable", checked.reason, !checked.solvable);
    // Its paragraphs come broken into lines for a terminal; its tables are indented.
    byId("answer-working").textContent = checked.explanation?.replaceAll(/(?<=^\S.*)\n(?=\S)/gm, " ") ?? "";
    byId("answer-working").hidden = !checked.explanation;
    if (!checked.swap) return;
    const [a, b] = checked.swap;
    const fix = () => {
      board.write(exchange(start, start.tiles.indexOf(a), start.tiles.indexOf(b)));
      byId("solver-solve").focus();
      edited(false);
    };
    byId("answer-fixes").append(button(`Exchange ${a} and ${b}`, fix));
  }

  /** @param {import("../api.js").Solution} solution */
  function showSolution({ board: start, goal: end, length, lower_bound, optimal, moves }) {
    const proof = optimal ? "Proven shortest." : `Not proven shortest: no solution has fewer than ${lower_bound}.`;
    if (length === null) return say("No solution in time", `None has fewer than ${count(lower_bound, "step")}.`, true);
    if (length === 0) return say("Solved already", "The board is on its goal.");
    say(count(length, "step"), proof);
    playback.show({ board: parse(start), goal: parse(end), moves });
    byId("playback-try").hidden = !isPlayable(parse(start));
  }

  /** @param {boolean} solve or only check */
  async function answer(solve) {
    clearTimeout(typing);
    const signal = latest.start();
    const target = goal.text.value.trim();
    for (const preset of presets) preset.ariaPressed = String(preset.value === target);
    for (const editor of [board, goal]) editor.text.ariaInvalid = null;
    try {
      verdict = await ask("check", { board: board.text.value, goal: target, explain: true }, signal);
      showVerdict(verdict);
      if (solve && verdict.solvable) {
        say("Searching…", "");
        showSolution(await ask("solve", { board: verdict.board, goal: verdict.goal }, signal));
      }
    } catch (error) {
      if (signal.aborted) return;
      const unread = error instanceof Refusal;
      if (unread) (reason(error).startsWith("goal") ? goal : board).text.ariaInvalid = "true";
      say(unread ? "That cannot be read" : "No answer", reason(error), true);
    }
    if (solve) byId("answer").scrollIntoView({ block: "nearest" });
  }

  function fromGame() {
    if (!table.game) return;
    board.write(table.game.now.board);
    // A preset's name, unlike its tiles, goes on to suit a board of another size.
    const { goal_name } = table.game.position;
    if (goal_name) goal.text.value = goal_name;
    else goal.write(table.game.goal);
    edited(false);
  }

  async function shuffle() {
    if (!verdict) return;
    const { boards } = await ask("scramble", { size: sizeOf(parse(verdict.goal)), goal: verdict.goal });
    for (const dealt of boards) board.write(parse(dealt.board));
    edited(false);
  }

  async function play() {
    if (verdict) await table.play({ board: verdict.board, goal: verdict.goal });
    table.change((game) => Object.assign(game, { aided: true }));
    showGame();
  }

  /** @param {unknown} error */
  const failed = (error) => say("No answer", reason(error), true);

  for (const preset of presets) {
    preset.addEventListener("click", () => {
      goal.text.value = preset.value;
      edited(false);
    });
  }
  byId("solver-form").addEventListener("submit", (event) => {
    event.preventDefault();
    answer(true);
  });
  onPress("solver-from-game", fromGame);
  onPress("solver-shuffle", () => shuffle().catch(failed));
  onPress("playback-try", () => play().catch(failed));
  return { enter: () => board.text.value || fromGame(), leave: () => playback.pause() };
}
