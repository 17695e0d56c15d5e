// Dragging the pieces of a permutation puzzle.

/** @typedef {import("./shapes.js").Point} Point */

/** A dragged piece moves on once the pointer is this much nearer to its next cell than to its own. */
const HYSTERESIS = 0.1;

/** @type {(a: Point | undefined, b: Point) => number} */
const gap = (a, b) => (a ? Math.hypot(a.x - b.x, a.y - b.y) : Infinity);

/**
 * A piece follows the pointer, by the moves that take it to a neighbouring cell. Where
 * two do, as between two blocks of Twiddle, the one whose handle is nearer is made.
 * @param {import("./pieces.js").PiecesView} view
 * @param {HTMLElement} frame holds the pieces and the handles
 */
export function addDrag(view, frame) {
  const { cells, handles, width, entry } = view.shape;
  /** @type {{ pointer: number, cell: number } | null} */
  let held = null;

  /** @param {PointerEvent} event */
  function pointOf({ clientX, clientY }) {
    const box = view.field.getBoundingClientRect();
    return { x: ((clientX - box.x) * width) / box.width, y: ((clientY - box.y) * width) / box.width };
  }

  /** @type {(cell: number, point: Point) => { move: import("../model/permutation.js").Move, to: number } | undefined} */
  function bestStep(cell, point) {
    const from = cells[cell] ?? point;
    const steps = handles.flatMap((handle) => {
      const to = handle.move.from.indexOf(cell);
      const target = cells[to] ?? from;
      const wraps = entry && gap(entry(from, target), from) > 0;
      const nearer = gap(target, point) < gap(from, point) - HYSTERESIS;
      return nearer && !wraps ? { move: handle.move, to, rank: gap(target, point) + gap(handle, point) / 100 } : [];
    });
    return steps.sort((a, b) => a.rank - b.rank)[0];
  }

  frame.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || (event.target instanceof Element && event.target.closest("button"))) return;
    const gaps = cells.map((cell) => gap(cell, pointOf(event)));
    if (Math.min(...gaps) > Math.SQRT1_2) return;
    held = { pointer: event.pointerId, cell: gaps.indexOf(Math.min(...gaps)) };
    frame.setPointerCapture(event.pointerId);
  });
  frame.addEventListener("pointermove", (event) => {
    if (held?.pointer !== event.pointerId) return;
    const point = pointOf(event);
    for (let step = bestStep(held.cell, point); step; step = bestStep(held.cell, point)) {
      held.cell = step.to;
      view.make(step.move);
    }
  });
  frame.addEventListener("lostpointercapture", () => {
    held = null;
  });
}
