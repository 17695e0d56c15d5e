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

  /**
   * @param {Size} size
   * @param {boolean} inPlay its button is pressed
   */
  show(size, inPlay = true) {
    this.width.value = String(size.width);
    this.height.value = String(size.height);
    for (const preset of this.presets) preset.ariaPressed = String(inPlay && preset.value === sizeOf(size));
  }
}
