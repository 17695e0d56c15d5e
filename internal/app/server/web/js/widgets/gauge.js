// The dial. It has a needle only while the distance is proven, and a band otherwise.

import { svg } from "../dom.js";
import { spokenSpan } from "../words.js";

/** @typedef {import("../model/stop.js").Bounds} Bounds */

const SWEEP = 250;

/**
 * The end and the numbered step of a round scale that reaches a value.
 * @param {number} value
 * @param {number} most the most steps that it may have
 */
export function roundScale(value, most) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(value / most)));
  const step = power * ([1, 2, 5].find((factor) => value <= most * factor * power) ?? 10);
  return { step, end: Math.max(1, Math.ceil(value / step)) * step };
}

/**
 * @param {number} share of the sweep
 * @param {number} radius
 * @returns {[number, number]}
 */
function polar(share, radius) {
  const angle = ((share - 0.5) * SWEEP * Math.PI) / 180;
  return [radius * Math.sin(angle), -radius * Math.cos(angle)];
}

/**
 * @param {string} name
 * @param {number} radius
 */
const arc = (name, radius) =>
  svg("path", {
    class: `arc ${name}`,
    pathLength: 1,
    d: `M${polar(0, radius)}A${radius} ${radius} 0 1 1 ${polar(1, radius)}`,
  });

export class Gauge {
  #end = 0;
  #scale = svg("g");
  #ahead = arc("ahead", 81.5);
  #band = arc("band", 51);
  #startBand = arc("start-band", 90);
  #start = svg("path", { class: "start", d: "M0-84 8-102H-8z" });
  #needle = svg("path", { class: "needle", d: "M0-85 3.4 0 5 20H-5L-3.4 0z" });
  #word = svg("text", { class: "word", y: 56 });

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    const face = [svg("circle", { class: "face", r: 98 }), svg("circle", { class: "keyline", r: 92 })];
    const marks = [this.#ahead, this.#band, this.#startBand, this.#scale, this.#start, this.#word, this.#needle];
    const hub = svg("circle", { class: "hub", r: 7.5 });
    element.append(svg("svg", { viewBox: "-100 -100 200 200", "aria-hidden": "true" }, ...face, ...marks, hub));
  }

  /**
   * @param {Bounds | null} now null hides the needle
   * @param {Bounds} start
   * @param {number} reach the least that the scale must show
   * @param {string} why the needle is hidden
   */
  show(now, start, reach, why) {
    this.#drawScale(Math.max(reach, start.upper ?? start.lower, now?.upper ?? now?.lower ?? 0));
    this.#turn(this.#start, start.lower);
    this.#start.style.opacity = start.lower === start.upper ? "1" : "0";
    this.#cover(this.#startBand, start.lower, start.upper ?? start.lower);
    const state = !now ? "hidden" : now.lower === now.upper ? "exact" : "band";
    this.element.dataset.state = state;
    this.#word.textContent = state === "hidden" ? why : "steps to go";
    this.element.ariaLabel = `Gauge: ${now ? `${spokenSpan(now)} to go` : why}`;
    if (!now) return;
    // Unseen, the needle waits in the middle of the band, so that it has not far to swing.
    this.#turn(this.#needle, (now.lower + (now.upper ?? now.lower)) / 2);
    this.#cover(this.#ahead, 0, now.lower);
    this.#cover(this.#band, now.lower, now.upper ?? this.#end);
  }

  /** @param {number} value */
  #drawScale(value) {
    // The scale stays while it will do, so that the needle's moves mean something.
    if (value <= this.#end && value > 0.7 * this.#end) return;
    const { step, end } = roundScale(value, value < 100 ? 8 : 6);
    if (end === this.#end) return;
    this.#end = end;
    const parts = Math.min(step, 5);
    const ticks = (end / step) * parts;
    this.#scale.replaceChildren();
    for (let i = 0; i <= ticks; i++) {
      const major = i % parts === 0;
      const d = `M${polar(i / ticks, 87)}L${polar(i / ticks, major ? 76 : 81)}`;
      this.#scale.append(svg("path", { class: major ? "tick major" : "tick", d }));
      const [x, y] = polar(i / ticks, end < 1000 ? 63 : 59);
      const number = (i / parts) * step;
      if (major) this.#scale.append(svg("text", { x, y }, end < 10000 || !number ? `${number}` : `${number / 1000}k`));
    }
  }

  /**
   * @param {SVGElement} pointer
   * @param {number} value
   */
  #turn(pointer, value) {
    pointer.style.rotate = `${(value / this.#end - 0.5) * SWEEP}deg`;
  }

  /**
   * @param {SVGElement} path
   * @param {number} from
   * @param {number} to
   */
  #cover(path, from, to) {
    path.style.strokeDasharray = `${(to - from) / this.#end} 2`;
    path.style.strokeDashoffset = `${-from / this.#end}`;
  }
}
