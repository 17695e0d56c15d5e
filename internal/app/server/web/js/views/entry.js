// Copies a real puzzle with one thumb: a size, and then a key for each tile, in reading order.

import { button, byId, dialog, enable, html, onPress, styled } from "../dom.js";
import { SizePicker } from "../widgets/size-picker.js";

const PRESETS = ["3x3", "4x4", "5x5", "6x6"];
/** Beyond this the keys are too many to search, and typing is quicker. */
const MAX_SIDE = 10;

/**
 * What is entered stays if the dialog is closed before the end.
 * @param {(board: import("../model/board.js").Board) => void} onBoard
 */
export function mountEntry(onBoard) {
  const entry = dialog("entry");
  let width = 0;
  let cells = 0;
  /** @type {number[]} those entered so far */
  let tiles = [];

  /** @param {{ width: number, height: number } | null} size null asks for one */
  function begin(size) {
    width = size?.width ?? 0;
    cells = width * (size?.height ?? 0);
    tiles = [];
    const keys = Array.from({ length: cells }, (_, i) => (i + 1) % cells);
    byId("entry-keys").replaceChildren(
      ...keys.map((tile) => button(`${tile || "Gap"}`, () => put(tile), { value: tile })),
    );
    draw();
  }

  /** @param {number} tile */
  function put(tile) {
    if (tiles.includes(tile)) return;
    if (tiles.push(tile) < cells) return draw();
    const board = { width, height: cells / width, tiles };
    begin(null);
    entry.close();
    onBoard(board);
  }

  function takeBack() {
    tiles.pop();
    draw();
  }

  function draw() {
    const next = tiles.length;
    byId("entry-size").hidden = width > 0;
    byId("entry-tiles").hidden = width === 0;
    byId("entry-text").textContent = width
      ? `Which tile is in row ${Math.floor(next / width) + 1}, column ${(next % width) + 1}?`
      : "How large is your puzzle?";
    const boxes = Array.from({ length: cells }, (_, cell) =>
      html("span", cell === next ? { class: "next" } : {}, cell < next ? `${tiles[cell] || "·"}` : ""),
    );
    styled(byId("entry-board"), { columns: width }).replaceChildren(...boxes);
    for (const key of byId("entry-keys").querySelectorAll("button"))
      key.ariaDisabled = String(tiles.includes(Number(key.value)));
    enable("entry-back", tiles.length > 0);
  }

  new SizePicker(byId("entry-size"), PRESETS, MAX_SIDE, "Next", begin);
  onPress("entry-back", takeBack);
  onPress("entry-resize", () => begin(null));
  onPress("open-entry", () => {
    draw();
    entry.showModal();
  });
}
