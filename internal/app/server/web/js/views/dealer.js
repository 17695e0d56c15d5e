// The difficulty slider, the New button and the choice of size.

import { button, byId, dialog, find, html, onPress, setRange } from "../dom.js";
import { MAX_SIDE, MIN_SIDE, sizeOf } from "../model/board.js";
import { count } from "../words.js";

const PRESETS = ["2x2", "3x2", "3x3", "4x3", "4x4", "5x5", "7x7", "10x10"];

/** @param {string} size */
export const sizeName = (size) => size.replace("x", "×");

/** @param {import("../model/table.js").Table} table */
export function mountDealer(table) {
  const slider = find("difficulty", HTMLInputElement);

  // The stop past the greatest distance, where there is one, is "fully shuffled".
  function chosen() {
    const value = slider.valueAsNumber;
    return value > (table.game?.position.max_distance ?? 0) ? null : value;
  }

  function describe() {
    const level = chosen();
    setRange(slider, slider.valueAsNumber, Number(slider.max));
    slider.ariaValueText = level === null ? "fully shuffled" : count(level, "step");
    byId("difficulty-text").textContent = slider.ariaValueText;
  }

  function deal() {
    table.level = chosen();
    table.deal();
  }

  slider.addEventListener("input", describe);
  slider.addEventListener("change", deal);
  onPress("deal", deal);
  table.listen(({ position, goal }, what) => {
    if (what !== "start") return;
    const end = position.max_distance + Number(position.shuffled_stop);
    setRange(slider, Math.min(table.level ?? end, table.level ? position.max_distance : end), end);
    describe();
    byId("size-name").textContent = sizeName(sizeOf(goal));
  });
  mountSizes(table);
}

/** @param {import("../model/table.js").Table} table */
function mountSizes(table) {
  const sizes = dialog("sizes");
  const [width, height] = [find("size-width", HTMLSelectElement), find("size-height", HTMLSelectElement)];
  for (let side = MIN_SIDE; side <= MAX_SIDE; side++) {
    for (const select of [width, height]) select.append(html("option", {}, String(side)));
  }

  /** @param {string} size */
  function choose(size) {
    sizes.close();
    table.deal(size);
  }

  const presets = PRESETS.map((size) => button(sizeName(size), () => choose(size), { value: size }));
  byId("size-presets").append(...presets);
  byId("size-form").addEventListener("submit", (event) => {
    event.preventDefault();
    choose(`${width.value}x${height.value}`);
  });
  onPress("open-sizes", () => {
    const goal = table.game?.goal;
    if (!goal) return;
    width.value = String(goal.width);
    height.value = String(goal.height);
    for (const preset of presets) preset.ariaPressed = String(preset.value === sizeOf(goal));
    sizes.showModal();
  });
}
