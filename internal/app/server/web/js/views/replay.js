// Plays a run back at its real pace. Its link holds all that it needs.

import { addressOf, visit } from "../address.js";
import { byId, find, onPress, setRange, setTerms } from "../dom.js";
import { multiTile, partition, slide } from "../model/board.js";
import { readReplay } from "../model/link.js";
import { BoardView } from "../widgets/board.js";
import { LinkField } from "../widgets/link-field.js";
import { Player } from "../widgets/player.js";
import { duration, pace, reason } from "../words.js";

const FRAME_MS = 16;

/**
 * @param {import("../model/table.js").Table} table
 * @returns {import("../main.js").View}
 */
export function mountReplay(table) {
  const view = new BoardView(byId("replay-board"), "The board at this moment");
  const position = find("replay-position", HTMLInputElement);
  const link = new LinkField("replay-link");
  const player = new Player(byId("replay-play"), advance, () => FRAME_MS);
  /** @type {import("../model/link.js").Replay | null} */
  let replay = null;
  /** The run's clock, and the page's when the run's was 0. */
  let [clock, began] = [0, 0];
  let made = -1;

  const length = () => replay?.times.at(-1) ?? 0;

  /** @param {number} time */
  function seek(time) {
    if (!replay) return;
    const { board, goal, moves, times } = replay;
    clock = Math.min(time, length());
    // The first move starts the clock, so the start is shown for a time below 0.
    const reached = times.findLastIndex((at) => at <= clock) + 1;
    if (reached !== made) view.show(slide(board, moves.slice(0, reached)), goal);
    made = reached;
    setRange(position, clock, length());
    position.ariaValueText = `${duration(Math.max(0, clock))} seconds`;
    setTerms("replay-figures", [
      ["time", duration(Math.max(0, clock))],
      ["steps", String(made)],
      ["multi-tile", String(multiTile(moves.slice(0, made)).length)],
      ["steps/s", pace(made, clock)],
    ]);
  }

  function advance() {
    seek(performance.now() - began);
    return length() - clock;
  }

  function toggle() {
    began = performance.now() - (clock < length() ? clock : Number(position.min));
    player.toggle();
  }

  position.addEventListener("input", () => {
    player.pause();
    seek(position.valueAsNumber);
  });
  onPress("replay-play", toggle);
  onPress("replay-try", () => {
    if (replay) table.play(replay);
    visit("play");
  });

  /** @param {import("../address.js").Place} place */
  function enter(place) {
    player.pause();
    byId("replay-fault").textContent = "";
    try {
      replay = readReplay(place.link);
    } catch (error) {
      replay = null;
      byId("replay-fault").textContent = `That replay cannot be shown: ${reason(error)}.`;
    }
    byId("replay").classList.toggle("empty", !replay);
    if (!replay) return;
    table.reveal(replay);
    view.element.dataset.partition = partition(replay.board);
    link.show(addressOf("replay", place.link));
    [clock, made] = [Infinity, -1];
    toggle();
  }
  return { enter, leave: () => player.pause() };
}
