// A level with a par and a hint button. docs/game-developers.md says how to run it.

import { scramble, solve } from "taquin";

const WIDTH = 4;
const SIZE = `${WIDTH}x${WIDTH}`;
const PAR = 14;

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

// The seed gives every player the same board, whose shortest solution has exactly PAR moves.
const [level] = (await scramble({ size: SIZE, distance: PAR, seed: "level-1" })).boards;
if (!level) throw new Error("no board was dealt");
const tiles = level.board.split(/[ /]/).map(Number);
const goal = level.goal.split(/[ /]/).map(Number);
const won = () => tiles.every((tile, cell) => tile === goal[cell]);
let moves = 0;
let hinting = new AbortController();

const buttons = tiles.map((_, cell) => {
  const button = document.createElement("button");
  button.onclick = () => slide(cell);
  return button;
});
element("board").append(...buttons);

/** @param {number} [hinted] the tile to point out */
function draw(hinted) {
  buttons.forEach((button, cell) => {
    button.value = button.textContent = String(tiles[cell]);
    button.classList.toggle("hint", tiles[cell] === hinted);
  });
  element("status").textContent = `${won() ? "Solved! " : ""}Moves: ${moves}. Par: ${PAR}.`;
}

/** @param {number} cell */
function slide(cell) {
  const blank = tiles.indexOf(0);
  const rows = Math.abs(Math.floor(cell / WIDTH) - Math.floor(blank / WIDTH));
  const columns = Math.abs((cell % WIDTH) - (blank % WIDTH));
  if (won() || rows + columns !== 1) return;
  hinting.abort(); // a hint that is on its way is for the board before this move
  tiles[blank] = Number(tiles[cell]);
  tiles[cell] = 0;
  moves++;
  draw();
}

element("hint").onclick = async () => {
  hinting.abort();
  hinting = new AbortController();
  const { signal } = hinting;
  try {
    const solution = await solve({ board: tiles, size: SIZE, move_style: "numbers", time: 2 }, { signal });
    draw(Number.parseInt(solution.moves, 10));
  } catch (error) {
    if (!signal.aborted) element("status").textContent = `No hint: ${error}`;
  }
};

draw();
