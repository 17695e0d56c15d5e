import { byId, onPress } from "../dom.js";
import { Player } from "../widgets/player.js";

/** Hint, Watch and Step. Each waits until the solver has a move worth showing. */
export class Coach {
  /** @type {import("../model/stop.js").Stop | null} where a hint was asked for */
  #hinted = null;
  #hint = "";
  #owed = 0;
  #player = new Player(byId("watch"), () => this.#watch());

  /** @param {import("../model/table.js").Table} table */
  constructor(table) {
    this.table = table;
    onPress("watch", () => this.#player.toggle());
    onPress("hint", () => {
      this.stop();
      this.#hinted = table.game?.now ?? null;
      this.#pay();
    });
    onPress("step", () => {
      this.#player.pause();
      this.#owed++;
      this.#pay();
    });
    table.listen((_, what) => {
      if (what === "start" || what === "win") this.stop();
      else if (what === "news") queueMicrotask(() => this.#pay());
    });
  }

  /** The move to point out, or "". */
  get hint() {
    return this.#hinted === this.table.game?.now ? this.#hint : "";
  }

  stop() {
    this.#player.pause();
    this.#hinted = null;
    this.#hint = "";
    this.#owed = 0;
  }

  // On a small board the proof is a moment away; on a large one it may never come.
  get #advice() {
    const { now, hard } = this.table.game ?? {};
    const ready = now && (now.exact || now.searched || hard);
    return (ready && now.path?.move) || "";
  }

  #step() {
    const move = this.#advice;
    if (!move) return;
    this.table.change((game) => {
      game.aided = true;
      game.make(move);
    });
  }

  /** Gives the hint or the steps that were asked for, as far as there is advice. Only that is help. */
  #pay() {
    if (this.#hinted === this.table.game?.now && this.#hint !== this.#advice) {
      this.#hint = this.#advice;
      this.table.change((game) => Object.assign(game, { aided: true }));
    }
    while (this.#owed > 0 && this.#advice) {
      this.#owed--;
      this.#step();
    }
  }

  #watch() {
    this.#step();
    return this.table.game?.now.upper ?? Infinity;
  }
}
