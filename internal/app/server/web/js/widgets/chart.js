// The review's plot of distance against steps made.

import { html, styled, svg } from "../dom.js";
import { roundScale } from "./gauge.js";

/**
 * Draws the plot, and returns a button for each wasted step.
 * @param {HTMLElement} element
 * @param {import("../model/stop.js").Bounds[]} distances at the start and after each step
 * @param {number[]} wasted the steps, from 1
 * @param {(index: number) => void} onPick gets a place in wasted
 */
export function drawChart(element, distances, wasted, onPick) {
  const steps = distances.length - 1;
  const lows = distances.map((bounds) => bounds.lower);
  const highs = distances.map((bounds, i) => bounds.upper ?? steps - i);
  const scale = roundScale(
    highs.reduce((most, high) => Math.max(most, high)),
    5,
  );
  const x = (/** @type {number} */ step) => (100 * step) / Math.max(1, steps);
  const y = (/** @type {number} */ distance) => 100 - (100 * distance) / scale.end;
  const points = (/** @type {number[]} */ values) => values.map((value, i) => `${x(i)},${y(value)}`);
  /** @type {(name: string, text: string | number, left: number, top: number) => HTMLElement} */
  const label = (name, text, left, top) =>
    styled(html("span", { class: name, "aria-hidden": "true" }, String(text)), { x: `${left}%`, y: `${top}%` });

  const plot = svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img" });
  plot.ariaLabel = `The distance from the goal over ${steps} steps, of which ${wasted.length} led no nearer`;
  element.replaceChildren(plot, label("y-name", "distance", 0, 0), label("x-name", "steps made", 100, 100));
  for (let distance = 0; distance <= scale.end; distance += scale.step) {
    plot.append(svg("path", { class: "rule", d: `M0,${y(distance)}H100` }));
    element.append(label("y", distance, 0, y(distance)));
  }
  for (let step = 0; step <= steps; step += roundScale(steps, 8).step) element.append(label("x", step, x(step), 100));
  const first = highs[0] ?? 0;
  plot.append(
    svg("path", { class: "under", d: `M0,100L${points(lows).join(" ")}z` }),
    svg("path", { class: "doubt", d: `M${[...points(highs), ...points(lows).reverse()].join(" ")}z` }),
    svg("path", { class: "ideal", d: `M0,${y(first)}L${x(first)},100` }),
    svg("path", { class: "trace", d: `M${points(highs).join(" ")}` }),
  );

  const marks = wasted.map((step, index) => {
    const mark = html("button", { type: "button", "aria-label": `Wasted step ${step}` });
    // Marks overlap in a long game, so a pointer gets the nearest and not the topmost.
    mark.addEventListener("click", (event) => onPick(event.detail > 0 ? nearest(marks, event) : index));
    return styled(mark, { x: `${x(step)}%`, y: `${y(highs[step] ?? 0)}%` });
  });
  element.classList.toggle("crowded", steps > 90);
  element.append(...marks);
  return marks;
}

/**
 * @param {HTMLElement[]} marks
 * @param {MouseEvent} event
 */
function nearest(marks, { clientX, clientY }) {
  const gaps = marks.map((mark) => {
    const { x, y, width, height } = mark.getBoundingClientRect();
    return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
  });
  return gaps.indexOf(Math.min(...gaps));
}
