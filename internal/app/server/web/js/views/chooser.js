// The choice of puzzle and size, and the field for a definition of the player's own.

import { Latest } from "../api.js";
import { button, byId, dialog, find, html, onPress, setIcon } from "../dom.js";
import { MAX_SIDE } from "../model/board.js";
import { draftOf, keepDraft } from "../model/draft.js";
import { FAMILIES, partsOf, sizeTitle } from "../model/families.js";
import { namedGoal, resizeGoal } from "../model/goals.js";
import { LEVELS, levelOf } from "../model/levels.js";
import { askRules } from "../model/library.js";
import { PermutationRules } from "../model/permutation.js";
import { hasRun } from "../model/records.js";
import { sliding } from "../model/sliding.js";
import { textOr } from "../model/storage.js";
import { thumbnail } from "../widgets/figure.js";
import { SizePicker } from "../widgets/size-picker.js";
import { count, reason } from "../words.js";

const SLIDING_SIZES = ["2x2", "3x2", "3x3", "4x3", "4x4", "5x5", "7x7", "10x10"];
/** The distance of a sliding board that follows another kind of puzzle. */
const SLIDING_DISTANCE = 10;

/**
 * @param {import("../model/table.js").Table} table
 * @param {(target: import("../model/dealing.js").Target) => void} deal at the slider's distance
 */
export function mountChooser(table, deal) {
  const chooser = dialog("sizes");
  const definition = find("definition", HTMLTextAreaElement);
  const latest = new Latest();

  const titles = [
    ["sliding", "Sliding"],
    ["lessons", "Lessons"],
    ["levels", "Levels"],
    ["blocks", "Blocks"],
    ["cars", "Cars"],
    ...[...FAMILIES].map(([kind, { title }]) => [kind, title]),
    ["own", "Your own"],
  ];
  const cards = titles.map(([kind = "", title = ""]) => button(title, () => showKind(kind), { value: kind }));
  byId("kinds").append(...cards.map((card) => setIcon(card, card.value)));

  /** @param {string} kind */
  function showKind(kind) {
    const family = FAMILIES.get(kind);
    latest.abort();
    for (const card of cards) card.ariaPressed = String(card.value === kind);
    byId("kind-sliding").hidden = kind !== "sliding";
    byId("kind-own").hidden = kind !== "own";
    byId("kind-family").hidden = !family;
    const levels = LEVELS.filter((level) => level.kind === kind);
    byId("kind-levels").hidden = levels.length === 0;
    byId("level-list").replaceChildren(...levels.map(levelButton));
    say("");
    byId("family-summary").textContent = family?.summary ?? "";
    byId("family-sizes").replaceChildren(...(family?.sizes ?? []).map((size) => sizeButton(kind, size)));
  }

  /** @param {import("../model/levels.js").Level} level */
  function levelButton({ title, puzzle, par }) {
    const play = () => {
      chooser.close();
      table.playLevel(puzzle);
    };
    const picture = thumbnail(par ? puzzle : { ...puzzle, board: puzzle.goal });
    picture.ariaHidden = "true";
    const element = button("", play, { value: title });
    const label = new Text(title);
    element.append(picture, label);
    hasRun(puzzle).then((won) => won && label.appendData(" ✓"));
    if (par) element.append(html("small", {}, count(par, "step")));
    return element;
  }

  /** @type {(kind: string, size: string) => HTMLElement} */
  function sizeButton(kind, size) {
    const puzzle = size ? `${kind}:${size}` : kind;
    const pressed = String(table.game?.rules.group(table.game.goal) === puzzle);
    return button(sizeTitle(kind, size) || "Play", () => open({ puzzle }), { value: puzzle, "aria-pressed": pressed });
  }

  /**
   * The chooser stays open until the puzzle has a game.
   * @param {import("../model/permutation.js").Source} source
   */
  async function open(source) {
    const signal = latest.start();
    say("Opening…");
    try {
      const rules = await askRules(source, signal);
      await table.choose(rules);
      signal.throwIfAborted();
      if (table.game?.rules !== rules) throw new Error(table.trouble.replace(/^No/, "no"));
      if ("definition" in source) keepDraft("definition", {});
      chooser.close();
    } catch (error) {
      if (signal.aborted) return;
      say(`That cannot be played: ${reason(error).replace(/^definition: /, "")}.`, true);
    }
  }

  /** @param {string} text */
  function say(text, trouble = false) {
    const status = byId("chooser-status");
    status.textContent = text;
    status.classList.toggle("trouble", trouble);
    if (trouble) status.scrollIntoView({ block: "nearest" });
  }

  const picker = new SizePicker(byId("size-picker"), SLIDING_SIZES, MAX_SIDE, "Deal", (size) => {
    chooser.close();
    if (table.game?.rules === sliding) deal({ rules: sliding, goal: resizeGoal(table.game.goal, size) });
    else table.deal(SLIDING_DISTANCE, { rules: sliding, goal: namedGoal("last", size) });
  });
  onPress("play-definition", () => open({ definition: definition.value }));
  definition.addEventListener("input", () => keepDraft("definition", { text: definition.value }));
  chooser.addEventListener("close", () => chooser.open || latest.abort());
  onPress("open-sizes", () => {
    if (!table.game) return;
    const { rules, goal } = table.game;
    if (rules instanceof PermutationRules) {
      if ("definition" in rules.source) definition.value = rules.source.definition;
      picker.show({ width: 3, height: 3 }, false);
      showKind(FAMILIES.has(rules.family) ? rules.family : "own");
    } else {
      picker.show(goal, rules === sliding);
      showKind(levelOf(rules.group(goal))?.kind ?? rules.kind);
    }
    // A text that has not been played yet is nowhere else, so it comes before the game's.
    definition.value = textOr(draftOf("definition").text, definition.value);
    chooser.showModal();
  });
  table.listen(({ rules, goal }, what) => {
    if (what !== "start") return;
    const { kind, size } = partsOf(rules.group(goal));
    const own = size.startsWith("#");
    const level = levelOf(rules.group(goal));
    byId("method").textContent = level?.kind === "lessons" ? level.tip : "";
    byId("kind-name").textContent = own || !size ? "Puzzle" : kind.replace(/ #\w+$/, "") || "Sliding";
    byId("size-name").textContent = own || !size ? kind : size;
  });
}
