// Draws a search tree on a canvas, always whole. Nodes are boards while there is
// room, then discs with their f, and at last dots.

import { labelOf } from "../model/board.js";
import { lineage } from "../model/trace.js";

/**
 * @typedef {import("../model/trace.js").Node} Node
 * @typedef {import("../model/trace.js").Trace} Trace
 * @typedef {{ x: number, y: number }} Point
 */

const AXIS = 38;
const MARGIN = 12;
const WIDEST = 104;

export class TreeView {
  /** @type {Map<Node, Point>} */ #places = new Map();
  #room = 0;
  #redraw = () => {};

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {(node: Node) => void} onPick
   */
  constructor(canvas, onPick) {
    this.canvas = canvas;
    canvas.addEventListener("click", ({ offsetX, offsetY }) => {
      /** @param {[Node, Point]} entry */
      const away = ([, { x, y }]) => Math.hypot(x - offsetX, y - offsetY);
      if (this.#places.size) onPick([...this.#places].reduce((a, b) => (away(b) < away(a) ? b : a))[0]);
    });
    const redraw = () => this.#redraw();
    new ResizeObserver(redraw).observe(canvas);
    new MutationObserver(redraw).observe(document.documentElement, { attributes: true });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
  }

  /**
   * @param {Trace} trace
   * @param {Node | undefined} picked
   */
  show(trace, picked) {
    this.#redraw = () => this.show(trace, picked);
    const { canvas } = this;
    const pen = canvas.getContext("2d");
    if (!pen || !canvas.clientWidth) return;
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    const colours = this.#colours();
    const path = trace.path();
    this.#axis(pen, this.#layOut(trace), colours.soft);
    const { nodes } = trace;
    this.#edges(pen, nodes, colours.soft, Math.min(1, Math.max(0.25, this.#room / 12)));
    this.#edges(pen, lineage(picked), colours.ink, 1.5);
    this.#edges(pen, path, colours.needle, 3);
    const onPath = new Set(path);
    // The path comes last, so that nothing covers it.
    for (const node of [...nodes, ...path]) {
      const colour = onPath.has(node) ? colours.needle : colours[trace.status(node)];
      this.#node(pen, node, trace.status(node), colour, colours);
    }
    const at = picked && this.#places.get(picked);
    if (!at) return;
    const reach = Math.max(7, this.#room * 0.45);
    Object.assign(pen, { strokeStyle: colours.ink, lineWidth: 2 });
    pen.beginPath();
    pen.roundRect(at.x - reach, at.y - reach, 2 * reach, 2 * reach, 7);
    pen.stroke();
  }

  /** A canvas cannot read light-dark(), so the page resolves each colour. */
  #colours() {
    /** @param {string} name */
    const resolve = (name) => {
      this.canvas.style.color = `var(--${name})`;
      return getComputedStyle(this.canvas).color;
    };
    const [ink, soft, card, needle] = [resolve("ink"), resolve("soft"), resolve("card"), resolve("needle")];
    return { ink, soft, card, needle, expanded: resolve("accent"), frontier: resolve("brass"), dropped: soft };
  }

  /**
   * Gives each leaf a column, and centres each parent over its leaves. Returns the y of each depth.
   * @param {Trace} trace
   */
  #layOut({ nodes }) {
    /** @type {Map<Node | undefined, number>} */
    const leaves = new Map();
    for (const node of [...nodes].reverse()) {
      leaves.set(node, leaves.get(node) ?? 1);
      leaves.set(node.above, (leaves.get(node.above) ?? 0) + (leaves.get(node) ?? 1));
    }
    const depths = 1 + nodes.reduce((deepest, node) => Math.max(deepest, node.g), 0);
    const [width, columns] = [this.canvas.clientWidth - AXIS - MARGIN, leaves.get(undefined) ?? 1];
    const across = Math.min(WIDEST, width / columns);
    const down = Math.min(WIDEST, (this.canvas.clientHeight - 2 * MARGIN) / depths);
    const rows = Array.from({ length: depths }, (_, g) => MARGIN + (g + 0.5) * down);
    /** @type {Map<Node | undefined, number>} the left edge of the next child */
    const free = new Map([[undefined, AXIS + (width - across * columns) / 2]]);
    this.#room = Math.min(across, down);
    this.#places.clear();
    for (const node of nodes) {
      const [left, span] = [free.get(node.above) ?? 0, across * (leaves.get(node) ?? 1)];
      free.set(node, left).set(node.above, left + span);
      this.#places.set(node, { x: left + span / 2, y: rows[node.g] ?? 0 });
    }
    return rows;
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {number[]} rows
   * @param {string} colour
   */
  #axis(pen, rows, colour) {
    Object.assign(pen, { fillStyle: colour, font: "11px system-ui, sans-serif" });
    const every = [1, 2, 5, 10, 20, 50, 100, 200, 500].find((n) => rows.length / n <= 16) ?? 1000;
    for (const [g, y] of rows.entries()) if (g % every === 0) pen.fillText(g ? String(g) : "g = 0", AXIS / 2, y);
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Node[]} nodes
   * @param {string} strokeStyle
   * @param {number} lineWidth
   */
  #edges(pen, nodes, strokeStyle, lineWidth) {
    Object.assign(pen, { strokeStyle, lineWidth });
    for (const node of nodes) {
      const [from, to] = [node.above && this.#places.get(node.above), this.#places.get(node)];
      if (!from || !to) continue;
      // One stroke each: a single path of thousands of crossing lines is far slower to fill.
      pen.beginPath();
      pen.moveTo(from.x, from.y);
      pen.lineTo(to.x, to.y);
      pen.stroke();
    }
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Node} node
   * @param {import("../model/trace.js").Status} status
   * @param {string} colour
   * @param {{ ink: string, card: string }} colours
   */
  #node(pen, node, status, colour, { ink, card }) {
    const { x, y } = this.#places.get(node) ?? { x: 0, y: 0 };
    const half = Math.max(status === "frontier" ? 1.6 : 1.1, this.#room * 0.4);
    pen.fillStyle = colour;
    if (this.#room < 19) return pen.fillRect(x - half, y - half, 2 * half, 2 * half);
    const { width, height, tiles } = node.board;
    const cell = (1.45 * half) / Math.max(width, height);
    Object.assign(pen, { fillStyle: card, strokeStyle: colour, lineWidth: status === "dropped" ? 1 : 2 });
    pen.setLineDash(status === "dropped" ? [3, 3] : []);
    pen.beginPath();
    pen.roundRect(x - half, y - half, 2 * half, 2 * half, status === "frontier" && cell < 11 ? half : 4);
    pen.fill();
    pen.stroke();
    pen.setLineDash([]);
    Object.assign(pen, { fillStyle: ink, font: `600 ${Math.min(13, Math.max(10, half))}px system-ui, sans-serif` });
    if (cell < 11) return pen.fillText(String(Math.round(node.f)), x, y + 0.5);
    pen.font = `600 ${Math.min(11, half / 3)}px system-ui, sans-serif`;
    pen.fillText(`g${node.g} h${node.h} f${+node.f.toFixed(1)}`, x, y + half * 0.76, 1.9 * half);
    pen.font = `${cell * 0.78}px system-ui, sans-serif`;
    for (const [i, tile] of tiles.entries()) {
      const [column, row] = [(i % width) + 0.5 - width / 2, Math.floor(i / width) + 0.5 - height / 2];
      if (tile) pen.fillText(labelOf(node.board, tile), x + column * cell, y - half * 0.18 + row * cell, 0.85 * cell);
    }
  }
}
