// Plays a run back at its real pace. Its link holds all that it needs.

import { addressOf, visit } from "../address.js";
import { Latest } from "../api.js";
import { byId, find, onPress, setRange, setTerms } from "../dom.js";
import { readReplay } from "../model/link.js";
import { played, reachedGoal } from "../model/rules.js";
import { LinkField } from "../widgets/link-field.js";
import { Player } from "../widgets/player.js";
import { PuzzleView } from "../widgets/puzzle.js";
import { duration, pace, reason } from "../words.js";

const FRAME_MS = 16;

/**
 * @param {import("../model/table.js").Table} table
 * @returns {import("../main.js").View}
 */
export function mountReplay(table) {
  const view = new PuzzleView(byId("replay-board"), "The board at this moment");
  const position = find("replay-position", HTMLInputElement);
  const link = new LinkField("replay-link");
  const player = new Player(byId("replay-play"), advance, () => FRAME_MS);
  /** @type {import("../model/link.js").Replay | null} */
  let replay = null;
  /** @type {import("../model/board.js").Board | undefined} the goal that it reaches */
  let aim;
  /** The run's clock, and the page's when the run's was 0. */
  let [clock, began] = [0, 0];
  let made = -1;
  const latest = new Latest();

  const length = () => replay?.times.at(-1) ?? 0;

  /** @param {number} time */
  function seek(time) {
    if (!replay) return;
    const { rules, moves, times } = replay;
    clock = Math.min(time, length());
    // The first move starts the clock, so the start is shown for a time below 0.
    const reached = times.findLastIndex((at) => at <= clock) + 1;
    if (reached !== made) view.show({ ...played(replay, moves.slice(0, reached)), goal: aim ?? replay.goal });
    made = reached;
    setRange(position, clock, length());
    position.ariaValueText = `${duration(Math.max(0, clock))} seconds`;
    const multi = rules.multiTile(moves.slice(0, made));
    /** @type {[string, string][]} */
    const figures = [
      ["time", duration(Math.max(0, clock))],
      ["steps", String(made)],
      ["steps/s", pace(made, clock)],
    ];
    setTerms("replay-figures", multi === null ? figures : figures.toSpliced(2, 0, ["multi-tile", String(multi)]));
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
    if (replay) table.play(replay, replay.shuffled);
    visit("play");
  });

  /** @param {import("../address.js").Place} place */
  async function enter(place) {
    const signal = latest.start();
    player.pause();
    byId("replay-fault").textContent = "";
    try {
      replay = await readReplay(place.link, signal);
    } catch (error) {
      if (signal.aborted) return;
      replay = null;
      byId("replay-fault").textContent = `That replay cannot be shown: ${reason(error)}.`;
    }
    byId("replay").classList.toggle("empty", !replay);
    if (!replay) return;
    table.reveal(replay);
    aim = reachedGoal(played(replay, replay.moves));
    byId("replay").dataset.partition = replay.rules.partition(replay.board) || "blue";
    link.show(addressOf("replay", place.link));
    [clock, made] = [Infinity, -1];
    toggle();
  }

  function leave() {
    latest.abort();
    player.pause();
  }
  return { enter, leave };
}
