// The difficulty slider, the New button and the choice of puzzle.

import { byId, find, onPress, setRange } from "../dom.js";
import { count, span } from "../words.js";
import { mountChooser } from "./chooser.js";

/** @typedef {import("../model/table.js").Table} Table */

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

  /** @param {import("../model/dealing.js").Target} [target] */
  function deal(target) {
    shown = "";
    table.deal(chosen(), target);
  }

  slider.addEventListener("input", () => show(chosen(), wording(chosen())));
  slider.addEventListener("change", () => deal());
  onPress("deal", () => deal());
  table.listen((game) => {
    // News that leaves the standing as it is must not pull the knob from under a finger.
    const { distance, text } = standing(table, game);
    const now = JSON.stringify([distance, text, table.range]);
    if (now !== shown) show(distance, text);
    shown = now;
  });

  mountChooser(table, deal);
}
