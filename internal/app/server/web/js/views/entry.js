// Copies a real puzzle with one thumb: a size, and then a key for each tile, in reading order.

import { button, byId, dialog, enable, html, onPress, styled } from "../dom.js";
import { draftOf, keepDraft } from "../model/draft.js";
import { isCount } from "../model/storage.js";
import { SizePicker } from "../widgets/size-picker.js";

const PRESETS = ["3x3", "4x4", "5x5", "6x6"];
/** Beyond this the keys are too many to search, and typing is quicker. */
const MAX_SIDE = 10;

/**
 * What is entered stays in the tab's draft until the last tile.
 * @param {(board: import("../model/board.js").Board) => void} onBoard
 */
export function mountEntry(onBoard) {
  const entry = dialog("entry");
  const draft = draftOf("entry");
  let width = isCount(draft.width) ? draft.width : 0;
  let cells = isCount(draft.cells) ? draft.cells : 0;
  /** Those entered so far. */
  let tiles = Array.isArray(draft.tiles) ? draft.tiles.filter(isCount) : [];
  let sizing = cells === 0;

  const keep = () => keepDraft("entry", { width, cells, tiles, open: entry.open });

  /** @param {{ width: number, height: number }} size the same as before keeps the tiles */
  function begin(size) {
    if (size.width !== width || size.width * size.height !== cells) tiles = [];
    [width, cells, sizing] = [size.width, size.width * size.height, false];
    layKeys();
  }

  function layKeys() {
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
    [width, cells, tiles, sizing] = [0, 0, [], true];
    entry.close();
    keep();
    onBoard(board);
  }

  function open() {
    sizing ||= tiles.length === 0;
    layKeys();
    entry.showModal();
    keep();
  }

  function draw() {
    const next = tiles.length;
    byId("entry-size").hidden = !sizing;
    byId("entry-tiles").hidden = sizing;
    byId("entry-text").textContent = sizing
      ? "How large is your puzzle?"
      : `Which tile is in row ${Math.floor(next / width) + 1}, column ${(next % width) + 1}?`;
    const boxes = Array.from({ length: cells }, (_, cell) =>
      html("span", cell === next ? { class: "next" } : {}, cell < next ? `${tiles[cell] || "·"}` : ""),
    );
    styled(byId("entry-board"), { columns: width }).replaceChildren(...boxes);
    for (const key of byId("entry-keys").querySelectorAll("button"))
      key.ariaDisabled = String(tiles.includes(Number(key.value)));
    for (const id of ["entry-back", "entry-clear"]) enable(id, tiles.length > 0);
    keep();
  }

  const picker = new SizePicker(byId("entry-size"), PRESETS, MAX_SIDE, "Next", begin);
  picker.show(cells ? { width, height: cells / width } : { width: 4, height: 4 }, false);
  onPress("entry-back", () => {
    tiles.pop();
    draw();
  });
  onPress("entry-clear", () => {
    tiles = [];
    draw();
  });
  onPress("entry-resize", () => {
    sizing = true;
    draw();
  });
  onPress("open-entry", open);
  entry.addEventListener("close", keep);
  return { resume: () => draft.open === true && open() };
}
