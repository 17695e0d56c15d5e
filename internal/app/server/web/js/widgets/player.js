import { setIcon } from "../dom.js";

/**
 * A pace that the eye can follow. A long solution goes faster, and slows down for its end.
 * @param {number} left
 */
const followable = (left) => Math.max(50, Math.min(380, 16000 / left));

/** Repeats a step, and keeps a Watch/Pause button true. */
export class Player {
  #timer = 0;

  /**
   * @param {HTMLElement} button
   * @param {() => number} step makes a step, and returns how many are left
   * @param {(left: number) => number} delay the milliseconds until the next
   */
  constructor(button, step, delay = followable) {
    this.delay = delay;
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
    this.#timer = setTimeout(() => this.#go(), this.delay(left));
  }
}
