// Dragging the pieces of a permutation puzzle, and choosing its moves with the arrow keys.

import { offsetOf } from "../model/layout.js";

/**
 * @typedef {import("./shapes.js").Point} Point
 * @typedef {import("../model/permutation.js").Move} Move
 *
 * @typedef {object} Grip
 * @property {number} pointerId
 * @property {number} cell of the piece that is held
 * @property {Point} at where the piece would be if it never wrapped around
 * @property {Move[]} moves that this drag may make; none until its knob is known
 * @property {Point[]} trail of the pointer, until then
 */

/** A dragged piece moves on once the pointer is this much nearer to its next cell than to its own. */
const HYSTERESIS = 0.1;
/** The cells that a pointer goes before its knob is chosen: most of a quarter turn, so that its curve shows. */
const TELLING_LENGTH = 0.9;
/** A trail with a wider radius counts as straight. The middles of a block's tiles lie on a radius of 0.71. */
const WIDEST_CURVE = 1.3;

/** @type {(a: Point | undefined, b: Point) => number} */
const gap = (a, b) => (a ? Math.hypot(a.x - b.x, a.y - b.y) : Infinity);

/** @type {(trail: Point[]) => number} */
const lengthOf = (trail) => trail.reduce((sum, point, i) => sum + gap(trail[i - 1] ?? point, point), 0);

/**
 * The item with the lowest finite score.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} score
 */
const best = (items, score) => items.filter((item) => score(item) < Infinity).sort((a, b) => score(a) - score(b))[0];

/**
 * The point that a trail goes round or, if it is straight, its own middle.
 * @type {(from: Point, trail: Point[], to: Point) => Point}
 */
function pivotOf(from, trail, to) {
  const middle = best(trail, (point) => Math.abs(gap(from, point) - gap(to, point))) ?? from;
  const a = { x: from.x - middle.x, y: from.y - middle.y };
  const b = { x: to.x - middle.x, y: to.y - middle.y };
  const [aa, bb, area] = [a.x ** 2 + a.y ** 2, b.x ** 2 + b.y ** 2, 2 * (a.x * b.y - a.y * b.x)];
  const centre = { x: middle.x + (aa * b.y - bb * a.y) / area, y: middle.y + (bb * a.x - aa * b.x) / area };
  return gap(centre, middle) < WIDEST_CURVE ? centre : { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
}

/**
 * A piece follows the pointer, by the moves that take it to a neighbouring cell. Where
 * it belongs to several blocks, as in Twiddle, a drag turns only the one that it goes round.
 * @param {import("./pieces.js").PiecesView} view
 * @param {HTMLElement} frame holds the pieces and the handles
 */
export function addDrag(view, frame) {
  const { cells, width, entry, pivot } = view.shape;
  const moves = [...view.rules.moves.values()];
  /** @type {Grip | null} */
  let grip = null;

  /** @param {PointerEvent} event */
  function pointOf({ clientX, clientY }) {
    const box = view.field.getBoundingClientRect();
    return { x: ((clientX - box.x) * width) / box.width, y: ((clientY - box.y) * width) / box.width };
  }

  /** @type {(grip: Grip, point: Point) => Move[]} The turns of the block that a trail goes round. */
  function turnsRound({ cell, trail }, point) {
    const centre = pivotOf(trail[0] ?? point, trail, point);
    const own = moves.filter((move) => move.cells.includes(cell));
    const turn = best(own, (move) => gap(pivot?.(move), centre));
    return own.filter((move) => move === turn || move.name === turn?.inverse);
  }

  /** @type {(grip: Grip, point: Point) => { move: Move, cell: number, at: Point } | undefined} */
  function bestStep({ cell, at, moves: allowed }, point) {
    const steps = allowed.flatMap((move) => {
      const next = move.from.indexOf(cell);
      const [here = at, there = at] = [cells[cell], cells[next]];
      const from = entry?.(here, there) ?? here;
      // A line of two cells shifts both ways by one move.
      return (move.inverse === move.name ? [1, -1] : [1]).map((sign) => {
        return { move, cell: next, at: { x: at.x + sign * (there.x - from.x), y: at.y + sign * (there.y - from.y) } };
      });
    });
    const nearer = steps.filter((step) => gap(step.at, point) < gap(at, point) - HYSTERESIS);
    return best(nearer, (step) => gap(step.at, point));
  }

  /** @param {PointerEvent} event */
  function follow(event) {
    if (grip?.pointerId !== event.pointerId) return;
    const point = pointOf(event);
    if (grip.moves.length === 0) {
      grip.trail.push(point);
      if (lengthOf(grip.trail) < TELLING_LENGTH && event.type !== "pointerup") return;
      grip.moves = turnsRound(grip, point);
    }
    for (let step = bestStep(grip, point); step; step = bestStep(grip, point)) {
      [grip.cell, grip.at] = [step.cell, step.at];
      view.make(step.move);
    }
  }

  frame.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || (event.target instanceof Element && event.target.closest("button"))) return;
    const point = pointOf(event);
    const at = best(cells, (cell) => gap(cell, point));
    if (!at || gap(at, point) > Math.SQRT1_2) return;
    grip = { pointerId: event.pointerId, cell: cells.indexOf(at), at, moves: pivot ? [] : moves, trail: [point] };
    frame.setPointerCapture(event.pointerId);
  });
  frame.addEventListener("pointermove", follow);
  frame.addEventListener("pointerup", follow);
  frame.addEventListener("lostpointercapture", () => {
    grip = null;
  });
}

/**
 * The element that lies next to one on the screen, in the way of an arrow key.
 * @param {HTMLElement} element
 * @param {HTMLElement[]} others
 * @param {string} way
 */
export function nextTo(element, others, way) {
  /** @param {HTMLElement} each */
  function middle(each) {
    const { x, y, width, height } = each.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  }
  const [from, step] = [middle(element), offsetOf(way)];
  return best(others, (other) => {
    const [x, y] = [middle(other).x - from.x, middle(other).y - from.y];
    const [along, aside] = [x * step.x + y * step.y, Math.abs(x * step.y - y * step.x)];
    return along > 1 ? along + 2 * aside : Infinity;
  });
}
