import { button, html } from "../dom.js";
import { MIN_SIDE, sizeOf } from "../model/board.js";
import { sizeName } from "../words.js";

/** @typedef {{ width: number, height: number }} Size */

/** The usual sizes as buttons, and any other by its columns and rows. */
export class SizePicker {
  /**
   * @param {HTMLElement} element
   * @param {string[]} presets
   * @param {number} maxSide
   * @param {string} verb labels the button that takes the columns and rows
   * @param {(size: Size) => void} onPick
   */
  constructor(element, presets, maxSide, verb, onPick) {
    const sides = Array.from({ length: maxSide - MIN_SIDE + 1 }, (_, i) => String(MIN_SIDE + i));
    const select = () => html("select", {}, ...sides.map((side) => html("option", {}, side)));
    /** @param {string[]} size */
    const pick = ([width, height]) => onPick({ width: Number(width), height: Number(height) });
    this.width = select();
    this.height = select();
    this.presets = presets.map((size) => button(sizeName(size), () => pick(size.split("x")), { value: size }));
    const other = [
      html("label", {}, "Columns ", this.width),
      html("label", {}, "Rows ", this.height),
      button(verb, () => pick([this.width.value, this.height.value]), { class: "primary" }),
    ];
    element.classList.add("size-picker");
    element.append(html("div", { class: "presets" }, ...this.presets), html("div", { class: "choices" }, ...other));
  }

  /** @param {import("../model/board.js").Board} board */
  show(board) {
    this.width.value = String(board.width);
    this.height.value = String(board.height);
    for (const preset of this.presets) preset.ariaPressed = String(preset.value === sizeOf(board));
  }
}
