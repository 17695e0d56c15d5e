import { setIcon } from "../dom.js";

/** Repeats a step at a pace that the eye can follow, and keeps a Watch/Pause button true. */
export class Player {
  #timer = 0;

  /**
   * @param {HTMLElement} button
   * @param {() => number} step makes a step, and returns how many are left
   */
  constructor(button, step) {
    this.button = button;
    this.step = step;
  }

  toggle() {
    if (this.#timer) this.pause();
    else this.#go();
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    setIcon(this.button, "play", "Watch");
  }

  #go() {
    const left = this.step();
    if (left === 0) return this.pause();
    setIcon(this.button, "pause", "Pause");
    // A long solution goes faster, and slows down for its end.
    this.#timer = setTimeout(() => this.#go(), Math.max(50, Math.min(380, 16000 / left)));
  }
}
