// The difficulty slider, the New button and the choice of size.

import { byId, dialog, find, onPress, setRange } from "../dom.js";
import { MAX_SIDE, sizeOf } from "../model/board.js";
import { resizeGoal } from "../model/goals.js";
import { SizePicker } from "../widgets/size-picker.js";
import { count, sizeName, span } from "../words.js";

/** @typedef {import("../model/table.js").Table} Table */

const PRESETS = ["2x2", "3x2", "3x3", "4x3", "4x4", "5x5", "7x7", "10x10"];

/** @param {number | null} distance */
const wording = (distance) => (distance === null ? "fully shuffled" : count(distance, "step"));

/**
 * Where the slider belongs: at the deal under way, or else at the game in play.
 * @param {Table} table
 * @param {import("../model/game.js").Game} game
 * @returns {{ distance: number | null, text: string }}
 */
function standing({ dealing }, { shuffled, solvable, start }) {
  if (dealing) return { ...dealing, text: wording(dealing.distance) };
  if (!solvable) return { distance: null, text: "unsolvable" };
  if (shuffled) return { distance: null, text: wording(null) };
  return { distance: start.lower, text: start.exact ? wording(start.lower) : `${span(start)} steps` };
}

/** @param {Table} table */
export function mountDealer(table) {
  const slider = find("difficulty", HTMLInputElement);
  let shown = "";

  // The stop past the greatest distance, where there is one, is "fully shuffled".
  const chosen = () => (slider.valueAsNumber > table.range.max ? null : slider.valueAsNumber);

  /**
   * @param {number | null} distance
   * @param {string} text
   */
  function show(distance, text) {
    const end = table.range.max + Number(table.range.shuffled);
    setRange(slider, Math.max(1, Math.min(distance ?? end, end)), end);
    slider.ariaValueText = text;
    byId("difficulty-text").textContent = text;
  }

  /** @param {import("../model/board.js").Board} [goal] */
  function deal(goal) {
    shown = "";
    table.deal(chosen(), goal);
  }

  slider.addEventListener("input", () => show(chosen(), wording(chosen())));
  slider.addEventListener("change", () => deal());
  onPress("deal", () => deal());
  table.listen((game) => {
    byId("size-name").textContent = sizeName(sizeOf(game.goal));
    // News that leaves the standing as it is must not pull the knob from under a finger.
    const { distance, text } = standing(table, game);
    const now = JSON.stringify([distance, text, table.range]);
    if (now !== shown) show(distance, text);
    shown = now;
  });

  const sizes = dialog("sizes");
  const picker = new SizePicker(byId("size-picker"), PRESETS, MAX_SIDE, "Deal", (size) => {
    sizes.close();
    if (table.game) deal(resizeGoal(table.game.goal, size));
  });
  onPress("open-sizes", () => {
    if (table.game) picker.show(table.game.goal);
    sizes.showModal();
  });
}
