// How each kind of permutation puzzle lies on the screen. The unit is the width of a piece, and y runs down.

import { isReversed, runOf } from "../model/families.js";

/**
 * @typedef {import("../model/permutation.js").PermutationRules} Rules
 * @typedef {import("../model/permutation.js").Move} Move
 * @typedef {{ x: number, y: number }} Point
 * @typedef {Point & { w: number, h: number }} Box by its centre
 * @typedef {Box & { move: Move, icon: string, angle?: number, mirrored?: boolean }} Handle where a move is pressed
 *
 * @typedef {object} Shape
 * @property {string} style its class in pieces.css
 * @property {number} width
 * @property {number} height
 * @property {Point[]} cells
 * @property {Box[]} trays what the pieces lie on
 * @property {Handle[]} handles with none, the moves are buttons below the board
 * @property {number} [margin] the room that the handles need around the board
 * @property {number} [footer] the room that they need below it
 * @property {(Point & { name: string, cells: number[] })[]} [sums] the lines whose sums are shown, and where
 * @property {boolean} [dragged] a piece can be dragged to where a move would take it
 * @property {(move: Move) => number} [turn] the radians, clockwise, of the arcs on which it takes its pieces
 * @property {(move: Move) => Point} [pivot] what a move turns round, if a piece can be dragged round several
 * @property {(from: Point, to: Point) => Point} [entry] where a piece that wraps around comes in
 * @property {(label: string) => number} [pieceWidth]
 */

/** The tray shows so far beyond the pieces, and neighbours on a ring are so far apart. */
const [RIM, BEAD_SPACING] = [0.07, 1.04];
/** A definition with no rows of its own is wrapped once a row has more cells than this. */
const LONGEST_ROW = 6;
/** At this angle each of two crossing rings passes through the other's centre. At a right angle they would be one. */
const WIDEST_SPREAD = Math.PI / 3;

/**
 * @param {number[]} rows the cells of each
 * @returns {Shape}
 */
function grid(rows) {
  const [width, height] = [Math.max(...rows) + 2 * RIM, rows.length + 2 * RIM];
  const cells = rows.flatMap((length, y) => Array.from({ length }, (_, x) => ({ x: RIM + x + 0.5, y: RIM + y + 0.5 })));
  const trays = [{ x: width / 2, y: height / 2, w: width, h: height }];
  return { style: "grid", width, height, cells, trays, handles: [] };
}

/** @param {Rules} rules */
function plain({ rows, listing, start }) {
  const most = listing.width || Math.max(LONGEST_ROW, Math.ceil(Math.sqrt(start.tiles.length)));
  return grid(
    rows.flatMap((length) => {
      const each = Math.ceil(length / Math.ceil(length / most));
      return Array.from({ length: Math.ceil(length / each) }, (_, i) => Math.min(each, length - i * each));
    }),
  );
}

/** @type {(cells: Point[], chosen: number[]) => Point} */
function middle(cells, chosen) {
  const mean = (/** @type {"x" | "y"} */ axis) =>
    chosen.reduce((sum, i) => sum + (cells[i]?.[axis] ?? 0), 0) / chosen.length;
  return { x: mean("x"), y: mean("y") };
}

/** @type {(rules: Rules, margin?: number) => Shape} An arrow at each end of each row and column. */
function torus(rules, margin = 0.36 + 0.03 * rules.rows.length) {
  const shape = grid(rules.rows);
  const handles = [...rules.moves.values()].map((move) => {
    const { x, y } = middle(shape.cells, move.cells);
    const end = (/** @type {number} */ side) => (isReversed(move) ? -margin / 2 : side + margin / 2);
    const angle = isReversed(move) ? 180 : 0;
    if (move.name.startsWith("R")) return { move, icon: "step", x: end(shape.width), y, w: margin, h: 0.9, angle };
    return { move, icon: "step", x, y: end(shape.height), w: 0.9, h: margin, angle: angle + 90 };
  });
  /** @type {(from: number, to: number) => number} */
  const wrapped = (from, to) => (Math.abs(to - from) > 1.5 ? to + Math.sign(to - from) : from);
  /** @type {Shape["entry"]} */
  const entry = (from, to) => ({ x: wrapped(from.x, to.x), y: wrapped(from.y, to.y) });
  return { ...shape, style: "grid torus", handles, margin, dragged: true, entry };
}

/** @type {(rules: Rules) => Shape} Each line has its sum at its end, before the arrow. */
function magicSquare(rules) {
  const shape = torus(rules, 0.68);
  const [first, last] = [-0.23, shape.width + 0.23];
  const lines = [0, 1, 2].flatMap((i) => [
    { name: `Row ${i + 1}`, cells: [3 * i, 3 * i + 1, 3 * i + 2], x: last, y: RIM + i + 0.5 },
    { name: `Column ${i + 1}`, cells: [i, i + 3, i + 6], x: RIM + i + 0.5, y: last },
  ]);
  const diagonals = [
    { name: "Falling diagonal", cells: [0, 4, 8], x: last, y: last },
    { name: "Rising diagonal", cells: [2, 4, 6], x: last, y: first },
  ];
  return { ...shape, style: `${shape.style} magic`, sums: [...lines, ...diagonals] };
}

/**
 * One half of a knob, whose left turns anticlockwise and whose right clockwise.
 * @type {(move: Move, centre: Point, size: number) => Handle}
 */
function halfKnob(move, { x, y }, size) {
  const mirrored = isReversed(move);
  return { move, icon: "turn", x: x + (mirrored ? -size : size) / 2, y, w: size, h: size * 1.15, mirrored };
}

/** @type {(rules: Rules) => Shape} A knob in the middle of each block. */
function blocks(rules) {
  const shape = grid(rules.rows);
  const pivot = (/** @type {Move} */ move) => middle(shape.cells, move.cells);
  const handles = [...rules.moves.values()].map((move) => halfKnob(move, pivot(move), 0.36));
  const turn = (/** @type {Move} */ move) => (isReversed(move) ? -Math.PI : Math.PI) / 2;
  return { ...shape, style: "grid blocks knobs", handles, dragged: true, turn, pivot };
}

/** @type {(rules: Rules) => Shape} Each pancake's whole row flips the stack down to it. */
function stack({ moves, start }) {
  const count = start.tiles.length;
  const width = Math.max(7, count + 1);
  const cells = start.tiles.map((_, i) => ({ x: width / 2, y: i + 0.5 }));
  const handles = [...moves.values()].map((move) => {
    return { move, icon: "flip", x: width / 2, y: Number(move.name.slice(1)) - 0.5, w: width, h: 1 };
  });
  return {
    ...{ style: "stack", width, height: count + 0.5, cells, handles },
    trays: [{ x: width / 2, y: count + 0.25, w: width, h: 0.42 }],
    turn: () => 0.7,
    pieceWidth: (label) => width * (0.2 + (0.62 * (Number(label) - 1)) / (count - 1)),
  };
}

/** @type {(centre: Point, radius: number, angle: number) => Point} The angle runs clockwise from the top. */
const around = ({ x, y }, radius, angle) => ({ x: x + radius * Math.sin(angle), y: y - radius * Math.cos(angle) });

/** @type {(centre: Point, radius: number) => Box} */
const track = (centre, radius) => ({ ...centre, w: 2 * (radius + 0.5 + RIM), h: 2 * (radius + 0.5 + RIM) });

/** @type {(rules: Rules) => Shape} A button outside the middle of each run that can be reversed. */
function ring(rules) {
  const count = rules.start.tiles.length;
  const step = (2 * Math.PI) / count;
  const radius = BEAD_SPACING / 2 / Math.sin(step / 2);
  const width = track({ x: 0, y: 0 }, radius).w;
  const centre = { x: width / 2, y: width / 2 };
  const size = 0.42 + 0.02 * count;
  const handles = [...rules.moves.values()].map((move) => {
    const run = runOf(move, rules);
    const angle = ((run[0] ?? 0) + (run.length - 1) / 2) * step;
    const place = around(centre, width / 2 + size * 0.6, angle);
    return { move, icon: "swap", ...place, w: size, h: size, angle: (angle * 180) / Math.PI };
  });
  const cells = rules.start.tiles.map((_, i) => around(centre, radius, i * step));
  const trays = [track(centre, radius)];
  return { style: "beads ring", width, height: width, cells, trays, handles, margin: size * 1.15, turn: () => Math.PI };
}

/** @type {(rules: Rules) => Shape} Two rings of one size that cross at two cells, with a knob under each. */
function rings({ moves }) {
  const [left = [], right = []] = ["L", "R"].map((name) => cycleOf(moves.get(name)));
  const crossing = left.find((cell) => cell > 0 && right.includes(cell)) ?? 0;
  // Seen from a ring's centre, the crossings lie so far above and below the other's.
  const even = (Math.PI * (left.indexOf(crossing) + right.length - right.indexOf(crossing))) / (2 * left.length);
  const spread = Math.min(even, WIDEST_SPREAD);
  /** @type {Point[]} on rings of radius 1, about the origin */
  const points = [];
  for (const [cycle, side] of /** @type {const} */ ([
    [left, -1],
    [right, 1],
  ])) {
    const [split, top] = [cycle.indexOf(crossing), -side * (Math.PI / 2 - spread)];
    const down = side < 0 ? 2 * spread : 2 * (Math.PI - spread);
    for (const [i, cell] of cycle.entries()) {
      const angle =
        i < split ? (down * i) / split : down + ((2 * Math.PI - down) * (i - split)) / (cycle.length - split);
      points[cell] = around({ x: side * Math.cos(spread), y: 0 }, 1, top + angle);
    }
  }
  const gaps = points.flatMap((a, i) => points.slice(0, i).map((b) => Math.hypot(a.x - b.x, a.y - b.y)));
  const radius = BEAD_SPACING / Math.min(...gaps);
  const offset = radius * Math.cos(spread);
  const height = track({ x: 0, y: 0 }, radius).h;
  const width = height + 2 * offset;
  /** @param {number} x from the middle */
  const level = (x) => ({ x: width / 2 + x, y: height / 2 });
  // A knob grows with the rings, so that it stays a thumb wide however small the beads are.
  const knob = width / 6;
  const handles = [...moves.values()].map((move) => {
    const x = width * (move.name.startsWith("L") ? 0.28 : 0.72);
    return halfKnob(move, { x, y: height + 0.7 * knob }, knob);
  });
  return {
    ...{ style: "beads rings knobs", width, height, handles, footer: 1.3 * knob, dragged: true },
    cells: points.map(({ x, y }) => ({ x: width / 2 + radius * x, y: height / 2 + radius * y })),
    trays: [track(level(-offset), radius), track(level(offset), radius)],
    turn: (move) => (isReversed(move) ? -2 * Math.PI : 2 * Math.PI) / left.length,
  };
}

/**
 * The cells that a move takes the first cell's piece through.
 * @param {Move | undefined} move
 */
function cycleOf(move) {
  const cells = [0];
  for (let at = move?.from.indexOf(0) ?? 0; at > 0; at = move?.from.indexOf(at) ?? 0) cells.push(at);
  return cells;
}

const SHAPES = new Map([
  ["magic-square", magicSquare],
  ["loopover", torus],
  ["twiddle", blocks],
  ["pancake", stack],
  ["topspin", ring],
  ["wreath", rings],
]);

/** @param {Rules} rules */
export const shapeOf = (rules) => (SHAPES.get(rules.family) ?? plain)(rules);
